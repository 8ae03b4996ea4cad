//! Sums and products: the search for problems that are shaped like a tree.
//!
//! The sweep merges equal subproblems along one order. This search does so along a tree
//! [`decomposition`]. A *state* of a step says how often, or in what colour, the options above it
//! have covered each item that is still open in its subtree. At a step that makes a choice, a
//! state's solutions are the *sum* over the options that fit. At a step that splits, the children
//! share no open item, so each gets its own part of the state, and the solutions are the *product*
//! of theirs.
//!
//! Steps are taken from the root down, all states of one at a time. That leaves the [`Graph`] of the solutions,
//! once the states that cannot finish are pruned. If the graph outgrows its memory, the search gives up.

mod choices;
mod decomposition;

use rustc_hash::FxHashMap;

use super::member::{Given, Member, Start, Style, never};
use super::{Job, Search, Sink, Status};
use crate::solutions::{Edge, Whole};
use crate::{Count, Graph, OptionId, Technique};
use choices::Choices;
use decomposition::{Decomposition, Use};

pub(super) const MEMBER: Member = Member {
    switch: Some(Technique::Products),
    style: Style::Factoring,
    fee: |problem| 200_000 + 150 * problem.entry_count() as u64,
    promise: |_| 1.0,
    leads: never,
    start: Start::Alone(|given, job| {
        Some(("sums and products", Box::new(Products::new(given, job)?)))
    }),
};

/// It tries up to `.0` other decompositions, as long as that has taken less than the share `.1` of
/// the estimated work.
const ATTEMPTS: (u64, f64) = (16, 0.002);
/// No better tree makes up for a first estimate above this.
const HOPELESS: f64 = 1e16;
/// It seldom takes more than this share of the estimate.
const USUAL_SHARE: f64 = 0.03;
/// About what a state takes in its table, beside its values.
const STATE_BYTES: usize = 72;

/// The open items that are covered, in ascending order. Each has the number of times that it is
/// covered, or its colour plus 1.
type State = [(u32, u32)];

/// The states of a step, each with its number.
type Table = FxHashMap<Box<State>, u32>;

pub(crate) struct Products<'a> {
    tree: Decomposition,
    /// While it still looks for a better tree: the choices to arrange, and the number of the next
    /// attempt.
    planning: Option<(Choices, u64)>,
    options: usize,
    job: Job<'a>,
    /// The current step, and a stack of its states that are still to be expanded. The tables of
    /// later steps are a stack too, since steps are depth first.
    step: usize,
    states: Vec<Box<State>>,
    tables: Vec<Table>,
    /// By step that has begun: the numbers of its first state among all, and of its first edge. Until the end, an
    /// edge leads to a state by its number in its table.
    starts: Vec<(u32, usize)>,
    nodes: u32,
    edges: Vec<Edge>,
    /// The bytes of the states that wait.
    bytes: usize,
    scratch: Vec<(u32, u32)>,
    work: u64,
    /// The estimates of the steps that have begun, and of all.
    estimates: (f64, f64),
    found: Count,
}

impl<'a> Products<'a> {
    /// None if the problem is too wide, or has a starved item.
    pub fn new(Given { problem, monitor, .. }: Given, job: Job<'a>) -> Option<Self> {
        let choices =
            (!problem.has_starved_item(monitor)).then(|| Choices::new(problem, monitor))?;
        let (tree, options) = (Decomposition::new(&choices, 0, monitor)?, problem.option_count());
        if tree.estimate() > HOPELESS {
            return None;
        }
        let (step, states, starts, nodes, edges, scratch, found) = Default::default();
        let (tables, estimates) =
            (vec![Table::from_iter([(Box::default(), 0)])], (0.0, tree.estimate()));
        let (work, planning, bytes) = (tree.work, Some((choices, 1)), STATE_BYTES);
        Some(Products {
            work,
            tree,
            planning,
            options,
            job,
            step,
            states,
            tables,
            starts,
            nodes,
            edges,
            bytes,
            scratch,
            estimates,
            found,
        })
    }

    /// Tries for a better tree. False once that is no longer worth it.
    pub fn plan(&mut self) -> bool {
        let is_worth = |(_, attempt): &(_, u64)| {
            *attempt <= ATTEMPTS.0 && (self.work as f64) < ATTEMPTS.1 * self.estimates.1
        };
        let Some((choices, attempt)) = self.planning.take().filter(is_worth) else { return false };
        let Some(other) = Decomposition::new(&choices, attempt, self.job.monitor) else {
            return false;
        };
        self.work += other.work;
        if other.estimate() < self.estimates.1 {
            (self.estimates.1, self.tree) = (other.estimate(), other);
        }
        (self.tree.work, self.planning) = (self.work, Some((choices, attempt + 1)));
        true
    }

    fn advance(&mut self) -> Status {
        if let Some(state) = self.states.pop() {
            self.bytes -= STATE_BYTES + size_of_val(&*state);
            self.expand(&state);
            self.nodes += 1;
            let is_full = self.bytes + 3 * size_of_val(&self.edges[..]) > self.job.memory
                || self.edges.len() >= 1 << 30;
            return if is_full { Status::Spent } else { Status::Paused };
        }
        if self.plan() {
            return Status::Paused;
        }
        self.step = self.starts.len();
        self.starts.push((self.nodes, self.edges.len()));
        let Some(step) = self.tree.steps.get(self.step) else { return self.answer() };
        let table = self.tables.pop().unwrap_or_default();
        let last = table.len().wrapping_sub(1);
        self.states.resize(table.len(), Box::default());
        table.into_iter().for_each(|(state, number)| self.states[last - number as usize] = state);
        let children = usize::from(step.goes_on) + usize::from(step.second.is_some());
        self.tables.resize_with(self.tables.len() + children, Table::default);
        (self.estimates.0, self.work) = (self.estimates.0 + step.estimate, self.work + 100);
        let (states, moves) = (self.states.len(), self.tree.moves[self.step].len());
        self.job.monitor.add_work(states as u64, (states * moves) as u64);
        Status::Paused
    }

    /// Makes the edges of a state.
    fn expand(&mut self, state: &State) {
        let Products { tree, step, tables, edges, bytes, scratch, work, nodes, .. } = self;
        let (own, top) = (&tree.steps[*step], tables.len());
        let mut number = |table: &mut Table, state: &State| {
            *work += 30 + 2 * state.len() as u64;
            table.get(state).copied().unwrap_or_else(|| {
                (*bytes, *work) = (*bytes + STATE_BYTES + size_of_val(state), *work + 120);
                table.insert(state.into(), table.len() as u32);
                table.len() as u32 - 1
            })
        };
        if let Some(second) = own.second {
            let (first, second) = state.split_at(
                state.partition_point(|it| it.0 < tree.steps[second as usize].first_item),
            );
            let (factor, to) =
                (number(&mut tables[top - 1], first), number(&mut tables[top - 2], second));
            return edges.push(Edge { from: *nodes, to, option: OptionId(factor) });
        }
        let open = tree.steps.get(*step + 1).map_or(u32::MAX, |next| next.first_item);
        let moves = tree.moves[*step]
            .iter()
            .map(|&at| (tree.options[at as usize], &tree.uses[at as usize]));
        for (option, uses) in moves.chain([(Graph::PASS, &[][..])]) {
            if apply(state, uses, &tree.bounds, scratch) && passes(scratch, &tree.checks[*step]) {
                let rest = &scratch[scratch.partition_point(|it| it.0 < open)..];
                let to = if own.goes_on { number(&mut tables[top - 1], rest) } else { 0 };
                edges.push(Edge { from: *nodes, to, option });
            }
        }
        *work += (1 + tree.moves[*step].len() as u64) * (15 + state.len() as u64);
    }

    /// Numbers the nodes from the end, as a graph has them.
    fn answer(&mut self) -> Status {
        let (mut edges, nodes) = (std::mem::take(&mut self.edges), self.nodes.max(1));
        let node = |step: usize, state: u32| nodes - self.starts[step].0 - state;
        for (at, (step, ends)) in
            self.job.monitor.paced(self.tree.steps.iter().zip(self.starts.windows(2))).enumerate()
        {
            for edge in &mut edges[ends[0].1..ends[1].1] {
                edge.from = nodes - edge.from;
                match step.second {
                    Some(second) => {
                        *edge = Edge::product(
                            edge.from,
                            node(second as usize, edge.to),
                            node(at + 1, edge.option.0),
                        )
                    }
                    None if step.goes_on => edge.to = node(at + 1, edge.to),
                    None => {}
                }
            }
        }
        if self.tree.steps.is_empty() {
            edges.push(Edge { from: 1, to: 0, option: Graph::PASS });
        }
        edges.reverse();
        self.work += 30 * edges.len() as u64;
        // The graph gets no memory limit, because it cannot be made again in smaller pieces. A
        // question takes about as much memory as the search did.
        let mut graph =
            Graph::pruned(edges, nodes as usize + 1, self.options, usize::MAX, self.job.monitor);
        graph.whole = Some(Whole::Products);
        if let Sink::Count = self.job.sink {
            self.found = graph.count();
            return Status::Done;
        }
        self.job.answer(graph).unwrap_or(Status::Spent)
    }
}

/// Makes the state after a move, unless the move does not fit.
#[inline(always)]
fn apply(
    mut state: &State,
    uses: &[Use],
    bounds: &[(u32, u32)],
    after: &mut Vec<(u32, u32)>,
) -> bool {
    after.clear();
    for &Use { item, colour, later } in uses {
        while let [earlier, rest @ ..] = state
            && earlier.0 < item
        {
            after.push(*earlier);
            state = rest;
        }
        let before = state.first().filter(|it| it.0 == item).map_or(0, |it| it.1);
        state = &state[usize::from(before > 0)..];
        let (least, most) = bounds[item as usize];
        let value = match colour {
            0 if before >= most => return false,
            // If the upper bound is out of reach, all counts that meet the lower bound are
            // equivalent.
            0 if before + 1 + later <= most => least.min(before + 1),
            0 => before + 1,
            _ if before != 0 && before != colour + 1 => return false,
            _ => colour + 1,
        };
        after.extend((value > 0).then_some((item, value)));
    }
    after.extend_from_slice(state);
    true
}

/// Whether each of some items is covered at least so often.
#[inline(always)]
fn passes(state: &State, checks: &[(u32, u32)]) -> bool {
    let mut values = state.iter();
    checks.iter().all(|&(item, least)| {
        values.find(|it| it.0 >= item).is_some_and(|it| it.0 == item && it.1 >= least)
    })
}

impl Search for Products<'_> {
    fn resume(&mut self, work: u64) -> Status {
        let monitor = self.job.monitor;
        super::in_steps(self, work, monitor, Self::advance)
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn progress(&self) -> f64 {
        self.starts.len() as f64 / (1 + self.tree.steps.len()) as f64
    }

    /// The bound for the best tree so far.
    fn bound(&self) -> f64 {
        self.estimates.1
    }

    /// Most possible states never occur, so the bound is scaled by the share that has occurred so
    /// far.
    fn forecast(&mut self, _: u64) -> f64 {
        let (begun, all) = self.estimates;
        let share = ((self.work - self.tree.work) as f64 + 1e4) / (begun + 1e4);
        let step = self.tree.steps.get(self.step);
        let own = step.map_or(0.0, |step| (self.states.len() as f64 * 300.0).min(step.estimate));
        own + (all - begun).max(0.0) * share.min(USUAL_SHARE)
    }

    fn found(&self) -> Count {
        self.found.clone()
    }
}
