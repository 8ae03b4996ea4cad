//! What a sweep leaves at any moment, and what becomes of that in a checkpoint.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use rand::Rng;

use super::cases;
use crate::checkpoint::{Entry, Task, Totals, name, numbers_of};
use crate::search::layout::Layout;
use crate::search::{Job, Sink, Status, sweep};
use crate::solutions::Marks;
use crate::{Checkpoint, Count, Graph, Monitor, Problem, Solver, Technique, locked};

/// The answer that a solver gives from the entry, once that has been through a file.
fn resumed(problem: &Problem, marks: &[i128], entry: &Entry, solver: Solver) -> Totals {
    let bytes = Arc::new(Mutex::new(Vec::new()));
    let (disk, later) = (bytes.clone(), Checkpoint::new("job", |_| ()));
    let first = Checkpoint::new("job", move |content| content(&mut *locked(&disk)).unwrap());
    first.update(&name("sums", numbers_of(problem).chain(marks.iter().copied())), true, |own| {
        *own = entry.clone()
    });
    first.save();
    later.load(&locked(&bytes)).unwrap();
    let monitor = Monitor::new().saving_to(&later);
    let sums =
        solver.monitor(&monitor).count_by(problem, |option| marks[option.index()] as i64).unwrap();
    assert!(monitor.remarks().contains(&"from a checkpoint"));
    sums
}

#[test]
fn the_rest_of_a_sweep_completes_its_answer_in_the_sweep_and_as_plain_problems() {
    let mut seen = BTreeSet::new();
    for (matrix, solutions, mut rng) in cases(500).filter(|case| case.0.is_easy(20_000)) {
        let (problem, monitor) =
            (matrix.problem(), Monitor::new().saving_to(&Checkpoint::new("", |_| ())));
        let most_mark = rng.random_range(0..2) * 1000;
        let marks: Arc<[i128]> =
            problem.options().map(|_| rng.random_range(0..=most_mark)).collect();
        let mut expected = Totals::new();
        for solution in &solutions {
            *expected.entry(solution.iter().map(|&option| marks[option]).sum()).or_default() +=
                &Count::from(1u64);
        }

        let (whole, tally) = (Task::new(&problem, 0, marks.clone()), Mutex::default());
        let by_option = Marks::new(marks.len(), |option| marks[option.index()]);
        let ask = |graph: Graph| graph.add_tally(&by_option, &tally);
        let sink = if whole.is_marked() { Sink::Graphs(&ask) } else { Sink::Count };
        let layout = Layout::new(&problem, sweep::MAX_BITS, Default::default(), &monitor).unwrap();
        let memory = 1 << rng.random_range(9..16);
        let mut search =
            sweep::new(&layout, Job::new(sink, memory, rng.random_range(1..4), &monitor)).unwrap();
        let mut stops = 0;
        while search.resume(1 + search.work() / 2) == Status::Paused && stops < 4 {
            let Some(rest) = search.rest().filter(|rest| rest.len() < 40 && rng.random_ratio(1, 2))
            else {
                continue;
            };
            let tasks = rest
                .into_iter()
                .map(|(portion, _)| Task { portion: Some(portion), ..whole.clone() });
            let mut entry = Entry {
                totals: Totals::from_iter(locked(&tally).clone()),
                tasks: tasks.collect(),
                ..Entry::default()
            };
            *entry.totals.entry(0).or_default() += &search.found();
            for portion in
                entry.tasks.iter().flat_map(|task| &task.portion).filter(|_| solutions.len() > 1)
            {
                let fields = portion.states.iter().flat_map(|states| &states.cut.fields);
                let traits = [
                    (portion.conditions.len() > 1, "nested conditions"),
                    (fields.clone().any(|field| field.zero > 0), "counters"),
                    (fields.clone().any(|field| !field.colours.is_empty()), "colours"),
                    (portion.states.is_some() && entry.tasks.len() > 1, "states in batches"),
                ];
                seen.extend(traits.into_iter().filter(|it| it.0).map(|it| it.1));
            }
            for solver in [Solver::new().threads(1), Solver::new().without(Technique::TokenSubsets)]
            {
                assert_eq!(resumed(&problem, &marks, &entry, solver), expected, "{matrix:?}");
            }
            // As if a later version had other pivots.
            entry
                .tasks
                .iter_mut()
                .flat_map(|task| &mut task.portion)
                .for_each(|portion| portion.order.items.push(u32::MAX));
            assert_eq!(resumed(&problem, &marks, &entry, Solver::new()), expected, "{matrix:?}");
            stops += 1;
        }
    }
    assert_eq!(
        Vec::from_iter(seen),
        ["colours", "counters", "nested conditions", "states in batches"]
    );
}
