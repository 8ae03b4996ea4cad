//! A problem as constraints on Boolean variables.
//!
//! The first variables are the options. Each later one says that some option gives an item a certain
//! colour, so it follows from the options, and the formula has exactly one model for each solution.

use super::literal::Literal;
use crate::lists::Lists;
use crate::stop::Pace;
use crate::{Monitor, OptionId, Problem};

/// Up to this many literals, "at most one" becomes binary clauses, which propagate faster than a
/// group.
const MOST_IN_PAIRS: usize = 12;

pub(super) struct Formula {
    pub variables: usize,
    /// The clauses that are not binary.
    pub clauses: Lists<Literal>,
    /// By literal: those that it implies.
    pub implied: Lists<Literal>,
    /// No more literals of a group are true than its `room`.
    pub groups: Lists<Literal>,
    pub room: Vec<u32>,
    /// By literal: its groups.
    pub groups_of: Lists<u32>,
}

impl Formula {
    pub fn new(problem: &Problem, monitor: &Monitor) -> Self {
        let mut draft = Draft {
            variables: problem.option_count(),
            clauses: Lists::new(),
            pairs: Vec::new(),
            groups: Lists::new(),
            room: Vec::new(),
            pace: monitor.pace(),
        };
        let mut usable = problem.usable_options().peekable();
        for option in problem.options().filter(|option| usable.next_if_eq(option).is_none()) {
            draft.clause(vec![!chosen(option.0)]);
        }
        let columns = problem.columns(monitor);
        let mut shared = vec![0; problem.item_count()];
        for (item, column) in problem.items().iter().zip(columns.iter()) {
            let mut rivals =
                Vec::from_iter(column.iter().filter(|it| it.1 == 0).map(|it| chosen(it.0)));
            if rivals.len() < column.len() {
                let owners = problem.owners(&columns, column, &mut shared, &draft.pace);
                draft.colours(problem, column, &owners, &mut rivals);
            }
            draft.at_most(item.most as usize, &rivals);
            match rivals.len().checked_sub(item.least as usize) {
                None => draft.clause(Vec::new()),
                Some(_) if item.least == 1 => draft.clause(rivals),
                Some(spare) => draft.at_most(spare, &Vec::from_iter(rivals.iter().map(|&it| !it))),
            }
        }
        draft.finish()
    }
}

fn chosen(option: u32) -> Literal {
    Literal::new(option as usize, true)
}

struct Draft<'a> {
    variables: usize,
    clauses: Lists<Literal>,
    /// The clauses of two literals.
    pairs: Vec<[Literal; 2]>,
    groups: Lists<Literal>,
    room: Vec<u32>,
    pace: Pace<'a>,
}

impl Draft<'_> {
    fn clause(&mut self, literals: Vec<Literal>) {
        self.pace.step(literals.len());
        match literals[..] {
            [one, other] => self.pairs.push([one, other]),
            _ => self.clauses.push(literals),
        }
    }

    fn at_most(&mut self, room: usize, literals: &[Literal]) {
        self.pace.step(literals.len());
        match room {
            _ if room >= literals.len() => {}
            0 => literals.iter().for_each(|&literal| self.clause(vec![!literal])),
            1 if literals.len() <= MOST_IN_PAIRS => {
                for (at, &one) in literals.iter().enumerate() {
                    self.pairs.extend(literals[..at].iter().map(|&other| [!one, !other]));
                }
            }
            _ => {
                self.groups.push(literals.iter().copied());
                self.room.push(room as u32);
            }
        }
    }

    /// Adds a literal for each colour of an item to `rivals`, which has its options without one.
    ///
    /// Each of the item's [`owners`](Problem::owners) has to give it its colour. So a colour is
    /// ruled out as soon as one owner has no option left for it, which the search would otherwise
    /// have to learn.
    fn colours(
        &mut self,
        problem: &Problem,
        column: &[(u32, u32)],
        owners: &[usize],
        rivals: &mut Vec<Literal>,
    ) {
        let mut coloured = Vec::from_iter(column.iter().copied().filter(|it| it.1 != 0));
        coloured.sort_by_key(|it| it.1);
        let colours = Vec::from_iter(coloured.chunk_by(|a, b| a.1 == b.1));
        let is_two_valued = !owners.is_empty() && rivals.is_empty() && colours.len() == 2;
        for (at, options) in colours.into_iter().enumerate() {
            let is_negation = is_two_valued && at == 1;
            self.variables += usize::from(!is_negation);
            let colour = Literal::new(self.variables - 1, !is_negation);
            rivals.push(colour);
            self.pairs.extend(options.iter().map(|it| [!chosen(it.0), colour]));
            for owner in owners.iter().map(Some).chain(owners.is_empty().then_some(None)) {
                let has_owner = |it: &&(u32, u32)| {
                    let entries = problem.entries(OptionId(it.0));
                    owner.is_none_or(|&owner| {
                        entries.iter().any(|entry| entry.item.index() == owner)
                    })
                };
                self.pace.step(options.len());
                let owned = options.iter().filter(has_owner).map(|it| chosen(it.0));
                self.clause(owned.chain([!colour]).collect());
            }
        }
        if is_two_valued {
            rivals.clear();
        } else if !owners.is_empty() {
            self.clause(rivals.clone());
        }
    }

    fn finish(self) -> Formula {
        let Draft { variables, clauses, pairs, groups, room, pace } = self;
        let both_ways =
            pace.monitor.paced(pairs.iter()).flat_map(|&[a, b]| [((!a).0, b), ((!b).0, a)]);
        let distinct = |list: &[Literal]| {
            pace.step(8 * list.len());
            let mut list = list.to_vec();
            list.sort_unstable();
            list.dedup();
            list
        };
        let implied = Lists::grouped(2 * variables, both_ways).iter().map(distinct).collect();
        let members = (0..).zip(pace.monitor.paced_lists(groups.iter()));
        let members =
            members.flat_map(|(group, own)| own.iter().map(move |literal| (literal.0, group)));
        let groups_of = Lists::grouped(2 * variables, members);
        Formula { variables, clauses, implied, groups, room, groups_of }
    }
}
