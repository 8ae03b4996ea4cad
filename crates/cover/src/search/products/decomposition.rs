//! The choices of a problem in a tree, such that all the options of an item are decided on one path from the root.
//!
//! A *step* either makes a choice and goes on to one child, or *splits* into two children that share nothing
//! from there on. Steps are numbered depth first. An item *closes* at the last step that has an option of it,
//! and items are numbered in the order in which they close. So the items of a subtree are a range.

use super::choices::Choices;
use crate::lists::Lists;
use crate::search::elimination::Elimination;
use crate::{Entry, Monitor, OptionId};

/// Finding the tree may take `.0` work, and `.1` more for each entry.
const EFFORT: (u64, u64) = (2_000_000, 1500);
/// About the work of trying a move on a state.
const MOVE_WORK: f64 = 60.0;

pub(super) struct Step {
    /// Whether the next step is its child, and its second child if it splits.
    pub goes_on: bool,
    pub second: Option<u32>,
    /// The first item that closes here or later.
    pub first_item: u32,
    /// A bound on its work, from the states that there could be.
    pub estimate: f64,
}

/// An item in an option.
#[derive(Clone, Copy)]
pub(super) struct Use {
    pub item: u32,
    pub colour: u32,
    /// The number of later steps that could cover it.
    pub later: u32,
}

pub(super) struct Decomposition {
    pub steps: Vec<Step>,
    /// By step: its moves, and pairs of an item and the least number of times that it must be
    /// covered after the step.
    pub moves: Lists<u32>,
    pub checks: Lists<(u32, u32)>,
    /// By move; the uses in ascending order.
    pub options: Vec<OptionId>,
    pub uses: Lists<Use>,
    /// By item.
    pub bounds: Vec<(u32, u32)>,
    pub work: u64,
}

impl Decomposition {
    /// None if this [attempt](Elimination::new) finds it too wide.
    pub fn new(choices: &Choices, attempt: u64, monitor: &Monitor) -> Option<Self> {
        let effort = (EFFORT.0 + EFFORT.1 * choices.entries.total() as u64)
            * if attempt > 0 { 8 } else { 1 };
        let elimination =
            Elimination::new(choices.count, &choices.cliques, attempt, effort, monitor)?;
        let top =
            |deciders: &[u32]| deciders.iter().map(|&it| elimination.places[it as usize]).max();
        let deciding = Vec::from_iter(monitor.paced_lists(choices.deciders.iter()).filter_map(top));
        let by_place = Lists::grouped(choices.count + 1, deciding.iter().copied().zip(0..));
        let (mut steps, places) = arrange(&elimination, &by_place);
        let moves: Lists<u32> = places
            .iter()
            .map(|&(place, makes)| by_place[place].iter().copied().filter(move |_| makes))
            .collect();

        // By item: its first and its last step, how many steps have it, and the greatest of its colours.
        let mut spans = vec![(0, u32::MAX, 0, 0); choices.bounds.len()];
        let entries_of =
            |step: usize| moves[step].iter().flat_map(|&at| &choices.entries[at as usize]);
        for step in monitor.paced_by(0..steps.len(), |&step| 4 * moves[step].len()) {
            for entry in entries_of(step) {
                let (first, last, times, colours) = &mut spans[entry.item.index()];
                *first = if *times == 0 { step } else { *first };
                *times += u32::from(std::mem::replace(last, step as u32) != step as u32);
                *colours = entry.colour.max(*colours);
            }
        }
        let used = (0..).zip(&spans).filter(|(_, span)| span.2 > 0);
        let closing = Lists::grouped(steps.len(), used.map(|(item, span)| (span.1, item)));
        let (mut numbers, mut bits, mut next) = (vec![0; spans.len()], vec![0.0; steps.len()], 0);
        for (step, items) in closing.iter().enumerate() {
            steps[step].first_item = next;
            for &item in items {
                let (first, _, times, colours) = spans[item as usize];
                let width =
                    f64::from(1 + colours + choices.bounds[item as usize].1.min(times)).log2();
                (numbers[item as usize], next) = (next, next + 1);
                bits[step] += width;
                bits[first] -= width;
            }
        }

        let (mut checks, mut own, mut later) = (Lists::new(), Vec::new(), Lists::new());
        for step in monitor.paced_by(0..steps.len(), |&step| 16 * moves[step].len()) {
            own.clear();
            for item in entries_of(step).map(|entry| entry.item.index()) {
                let (first, _, times, _) = &mut spans[item];
                if std::mem::replace(first, usize::MAX - step) != usize::MAX - step {
                    *times -= 1;
                    own.push((numbers[item], choices.bounds[item].0.saturating_sub(*times)));
                }
            }
            own.sort_unstable();
            checks.push(own.iter().copied().filter(|check| check.1 > 0));
            for &at in &moves[step] {
                let used = |it: &Entry| Use {
                    item: numbers[it.item.index()],
                    colour: it.colour,
                    later: spans[it.item.index()].2,
                };
                let mut uses = Vec::from_iter(choices.entries[at as usize].iter().map(used));
                uses.sort_unstable_by_key(|used| used.item);
                later.push(uses);
            }
        }
        // A step has no more states than its open items have combinations of values, nor than the
        // choices in its separator have combinations of options.
        for step in (0..steps.len()).rev() {
            let first = steps[step].goes_on.then_some(step + 1);
            let children = first.into_iter().chain(steps[step].second.map(|it| it as usize));
            bits[step] += children.map(|child| bits[child]).sum::<f64>();
            let (place, makes) = places[step];
            let separator =
                if place < choices.count { &elimination.separators[place] } else { &[] };
            let above = separator.iter().map(|&it| elimination.places[it as usize] as usize);
            let above = above.chain((!makes).then_some(place));
            let chosen: f64 = above.map(|place| 1.0 + by_place[place].len() as f64).product();
            steps[step].estimate =
                MOVE_WORK * chosen.min(bits[step].exp2()) * (2 + moves[step].len()) as f64;
        }
        let options = moves.values().iter().map(|&at| choices.options[at as usize]).collect();
        let mut numbered = 0..;
        Some(Decomposition {
            moves: moves
                .iter()
                .map(|own| Vec::from_iter(numbered.by_ref().take(own.len())))
                .collect(),
            bounds: closing.values().iter().map(|&item| choices.bounds[item as usize]).collect(),
            work: elimination.work + 80 * choices.entries.total() as u64,
            uses: later,
            steps,
            checks,
            options,
        })
    }

    /// A bound on the work of searching it.
    pub fn estimate(&self) -> f64 {
        self.steps.iter().map(|step| step.estimate).sum()
    }
}

/// Turns the elimination tree into a binary tree of steps. Each step comes with its place in the
/// elimination, and whether it makes that choice or splits below it. Choices without a move are
/// left out.
fn arrange(elimination: &Elimination, moves: &Lists<u32>) -> (Vec<Step>, Vec<(usize, bool)>) {
    let (all, mut children) = (elimination.children(), Lists::<u32>::new());
    for own in all.iter() {
        let is_needed = |&&child: &&u32| {
            !moves[child as usize].is_empty() || !children[child as usize].is_empty()
        };
        children.push(Vec::from_iter(own.iter().filter(is_needed).copied()));
    }
    let (mut steps, mut places) = (Vec::<Step>::new(), Vec::new());
    let root = elimination.order.len();
    // Some children of a place, and the step whose second child they are.
    let mut pending = vec![(root, &children[root], None::<usize>)];
    while let Some((parent, siblings, of)) = pending.pop() {
        let mut step = Step { goes_on: true, second: None, first_item: 0, estimate: 0.0 };
        match *siblings {
            [] => continue,
            [only] if moves[only as usize].is_empty() => {
                pending.push((only as usize, &children[only as usize], of));
                continue;
            }
            [only] => {
                step.goes_on = !children[only as usize].is_empty();
                pending.push((only as usize, &children[only as usize], None));
                places.push((only as usize, true));
            }
            _ => {
                let (large, small) = siblings.split_at(siblings.len() / 2);
                pending.extend([(parent, large, Some(steps.len())), (parent, small, None)]);
                places.push((parent, false));
            }
        }
        if let Some(split) = of {
            steps[split].second = Some(steps.len() as u32);
        }
        steps.push(step);
    }
    (steps, places)
}
