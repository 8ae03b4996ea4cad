//! The payload that remembers the way: each transition carries where it came from, which is recorded when it arrives.

use super::backward::Finishers;
use super::pointers::{BackPointers, Record};
use super::tracks::{Track, Tracks};
use super::{Load, Outcome, Payload, Step, plain};
use crate::Monitor;
use crate::bits::Bits;
use crate::cpu::{prefetch, vectorised};
use crate::search::sweep::merge::{AHEAD, LARGE};
use crate::search::sweep::subsets::{Set, Sets, Subsets};
use crate::search::{Job, Sink, Status};
use crate::solutions::{Edge, Graph, NoRoom};

/// At its widest, the front of a puzzle is followed by about two kept states for each of its transitions.
const BYTES_TO_COME_PER_TRANSITION: usize = 90;

/// The transitions of a bundle, and the part that they leave.
pub(in crate::search::sweep) struct Steps {
    part: usize,
    steps: Vec<Step>,
}

impl Load for Steps {
    fn bytes(&self) -> usize {
        size_of_val(&self.steps[..])
    }

    fn select(&self, transitions: &[u32]) -> Self {
        Steps {
            part: self.part,
            steps: transitions.iter().map(|&at| self.steps[at as usize]).collect(),
        }
    }
}

impl BackPointers {
    /// Starts from so many states, and gives the loads of their transitions, so many at a time.
    pub fn entries(&mut self, states: usize) -> impl FnMut(usize) -> Steps + use<> {
        self.keep(vec![Record { states, ..Record::default() }]);
        let (mut next, by) = (0.., self.steps.len() as u32 - 1);
        move |count| Steps {
            part: 0,
            steps: next.by_ref().take(count).map(|from| Step { from, by }).collect(),
        }
    }

    /// The graph from those entries to the transitions that wait, or to the end. No token is tracked.
    pub fn slice(self, exits: &[&Steps], monitor: &Monitor) -> Graph {
        let (mut firsts, mut nodes) = (
            vec![0; self.records.len()],
            exits.iter().map(|it| it.steps.len()).sum::<usize>().max(1),
        );
        for (first, record) in firsts.iter_mut().zip(&self.records).rev() {
            (*first, nodes) = (nodes as u32, nodes + record.states);
        }
        let edge = |part: usize, from: u32, to: u32, by: u32| Edge {
            from: firsts[part] + from,
            to,
            option: self.options[by as usize],
        };
        let waiting = exits.iter().flat_map(|it| it.steps.iter().map(|step| (it.part, step)));
        let mut edges = Vec::from_iter(
            waiting.zip(0..).map(|((part, step), to)| edge(part, step.from, to, step.by)),
        );
        edges.reserve_exact(self.records.iter().map(|record| record.incoming.len()).sum());
        for (record, first) in self.records.into_iter().zip(&firsts) {
            for (part, run) in record.incoming.runs() {
                let to = |track: &Track| if record.is_end { 0 } else { first + track.to };
                edges.extend(
                    record.incoming.tracks[run]
                        .iter()
                        .map(|track| edge(part, track.from, to(track), track.by)),
                );
            }
        }
        Graph::from_unsorted(nodes, edges.iter().copied(), self.option_count, monitor)
    }

    /// The graph and the bytes that it took, unless the batch ends without one.
    fn graph_with_tokens(&mut self, mark: usize, job: &Job) -> Result<(Graph, usize), Outcome> {
        let finishers = Finishers::find(self, mark, job)?;
        let bytes = finishers.bytes()
            + match job.sink {
                Sink::Count => finishers.nodes() * size_of::<u64>(),
                _ => finishers.graph_bytes(),
            };
        if bytes > job.memory || !finishers.can_be_numbered() {
            return Err(Outcome::NoRoom { bytes });
        } else if let Sink::Count = job.sink {
            return Err(Outcome::Answered { found: finishers.count(self, job.monitor), bytes });
        }
        Ok((finishers.into_graph(self, job), bytes))
    }

    #[inline(always)]
    fn reach_of(
        &self,
        loads: &[&Steps],
        mut numbers: &[u32],
        states: usize,
        monitor: &Monitor,
    ) -> Sets {
        let (mut reach, is_large) = (Sets::empty(states), numbers.len() > LARGE);
        let (sets, shifts) = (reach.all_mut(), &self.shifts[..]);
        let moves = &self.steps[..];
        for Steps { part, steps } in monitor.paced_by(loads.iter(), |load| load.steps.len()) {
            let from = self.records[*part].reach.as_ref().expect("every part has subsets");
            for (at, (step, &to)) in steps.iter().zip(numbers).enumerate() {
                if is_large && let Some(ahead) = steps.get(at + AHEAD) {
                    prefetch(&from.all()[ahead.from as usize]);
                    prefetch(&sets[numbers[at + AHEAD] as usize]);
                }
                let (set, shift) =
                    (&mut sets[to as usize], &shifts[moves[step.by as usize] as usize]);
                *set = (Bits(*set) | from.after(step.from as usize, shift)).0;
            }
            numbers = &numbers[steps.len()..];
        }
        reach
    }
}

impl Payload for BackPointers {
    type Load = Steps;
    /// The number of states, and their subsets.
    type Values = (usize, Option<Sets>);
    type Record = Record;

    const KEEPS_LAYERS: bool = true;
    const BYTES_PER_ARRIVAL: usize = size_of::<Set>() + size_of::<Track>();

    fn still_to_come(transitions: usize, _: usize) -> usize {
        transitions * BYTES_TO_COME_PER_TRANSITION
    }

    fn seed(&mut self) -> Steps {
        let reach = self.tracks_tokens().then(|| Sets::of([Subsets::NO_TOKEN].into_iter()));
        self.keep(vec![Record { states: 1, reach, ..Record::default() }]);
        Steps { part: 0, steps: vec![Step { from: 0, by: self.steps.len() as u32 - 1 }] }
    }

    fn gather(
        &self,
        loads: &[&Steps],
        numbers: &[u32],
        states: usize,
        monitor: &Monitor,
    ) -> Self::Values {
        let reach = || {
            vectorised(
                #[inline(always)]
                || self.reach_of(loads, numbers, states, monitor),
            )
        };
        (states, self.tracks_tokens().then(reach))
    }

    fn reach(values: &mut Self::Values) -> Option<&mut Sets> {
        values.1.as_mut()
    }

    fn load(&self, _: &Self::Values, _: &[u32], worker: usize, transitions: &[Step]) -> Steps {
        Steps { part: self.records.len() + worker, steps: transitions.to_vec() }
    }

    fn record(
        &self,
        values: Self::Values,
        kept: &[u32],
        loads: &[&Steps],
        mut numbers: &[u32],
        is_end: bool,
    ) -> Record {
        let (states, reach) = values;
        let reach = reach.map(|all| Sets::of(kept.iter().map(|&at| all.get(at as usize))));
        let mut new_numbers = vec![u32::MAX; states];
        (0..).zip(kept).for_each(|(new, &old)| new_numbers[old as usize] = new);
        let mut incoming = Tracks::with_room(numbers.len());
        for Steps { part, steps } in loads {
            let track = |(&Step { from, by }, &old): (_, &u32)| Track {
                from,
                to: new_numbers[old as usize],
                by,
            };
            incoming.add(
                *part,
                steps.iter().zip(numbers).map(track).map(|track| (track, track.to != u32::MAX)),
            );
            numbers = &numbers[steps.len()..];
        }
        let incoming = incoming.trimmed();
        let bytes = size_of::<Record>() + reach.as_ref().map_or(0, Sets::bytes) + incoming.bytes();
        Record { states: kept.len(), reach, incoming, is_end, bytes }
    }

    fn keep(&mut self, records: Vec<Record>) {
        self.layers.push(self.records.len());
        self.bytes += records.iter().map(|record| record.bytes).sum::<usize>();
        self.records.extend(records);
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn mark(&self) -> usize {
        self.records.len()
    }

    fn rewind(&mut self, mark: usize) {
        self.bytes -= self.records.drain(mark..).map(|record| record.bytes).sum::<usize>();
        self.layers.truncate(self.layers.partition_point(|&start| start < mark));
    }

    fn finish(&mut self, mark: usize, job: &Job) -> Outcome {
        let made = match self.tracks_tokens() {
            true => self.graph_with_tokens(mark, job),
            false => plain::graph(self, mark, job),
        };
        let (mut graph, bytes) = match made {
            Ok(made) => made,
            Err(outcome) => return outcome,
        };
        graph.whole = self.ranks.filter(|_| mark == 1);
        let bytes = bytes.max(graph.bytes_to_ask());
        match job.answer(graph) {
            Ok(Status::Done) => Outcome::Answered { found: Default::default(), bytes },
            Ok(_) => Outcome::Stopped,
            Err(NoRoom) => Outcome::NoRoom { bytes },
        }
    }

    fn take_rereading(&mut self) -> u64 {
        std::mem::take(&mut self.rereading)
    }
}

#[cfg(test)]
mod tests {
    use super::super::pointers::TRACK_WORK;
    use super::*;
    use crate::Problem;
    use crate::search::layout::Layout;

    /// The portfolio is fair only if the sweep owns up to this work.
    #[test]
    fn a_batch_pays_for_the_layers_before_it_if_it_has_a_solution() {
        let mut builder = Problem::builder();
        let item = builder.primary("a");
        builder.option([item]).unwrap();
        let monitor = Monitor::new();
        let layout = Layout::new(&builder.build(), 64, Default::default(), &monitor).unwrap();
        let sink = Sink::Graphs(&|_| Ok(()));
        let job = Job {
            sink,
            grading: None,
            portion: None,
            memory: 1 << 20,
            threads: 1,
            wanted: u64::MAX,
            monitor: &monitor,
        };
        let mut pointers = BackPointers::new(&layout, &Subsets::new(&layout));
        // One state, to which so many transitions lead from the last layer's.
        let add_layer = |pointers: &mut BackPointers, transitions: usize, is_end: bool| {
            let load =
                Steps { part: pointers.mark() - 1, steps: vec![Step::default(); transitions] };
            let record = pointers.record((1, None), &[0], &[&load], &vec![0; transitions], is_end);
            pointers.keep(vec![record]);
        };
        pointers.seed();
        add_layer(&mut pointers, 100, false);
        let mark = pointers.mark();
        for (is_end, tracks) in [(true, 100), (false, 0), (true, 100)] {
            add_layer(&mut pointers, 3, is_end);
            assert!(matches!(pointers.finish(mark, &job), Outcome::Answered { .. }));
            assert_eq!(pointers.take_rereading(), tracks * TRACK_WORK);
            pointers.rewind(mark);
        }
    }
}
