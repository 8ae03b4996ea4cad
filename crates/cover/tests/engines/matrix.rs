//! Problems as plain data, with a solver and a checker that share no code with the engines.

use dlx_cover::{Cost, OptionId, Problem};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Primary(u32, u32),
    Secondary,
}

pub const ONCE: Kind = Kind::Primary(1, 1);

#[derive(Clone, Debug, Default)]
pub struct Matrix {
    pub items: Vec<Kind>,
    pub options: Vec<Vec<(usize, Option<u32>)>>,
    pub hint: Option<Vec<usize>>,
}

impl Matrix {
    pub fn plain(items: usize, options: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let mut matrix = Matrix { items: vec![ONCE; items], ..Matrix::default() };
        options.into_iter().for_each(|option| matrix.add(option));
        matrix
    }

    pub fn add(&mut self, items: impl IntoIterator<Item = usize>) {
        self.options.push(items.into_iter().map(|item| (item, None)).collect());
    }

    pub fn problem(&self) -> Problem {
        self.priced(&[])
    }

    /// The problem whose first options have these costs.
    pub fn priced(&self, costs: &[Cost]) -> Problem {
        let mut builder = Problem::builder();
        let add = |kind: &Kind| match *kind {
            Kind::Primary(least, most) => builder.bounded("item", least..=most),
            Kind::Secondary => builder.secondary("item"),
        };
        let ids: Vec<_> = self.items.iter().map(add).collect();
        for (number, option) in self.options.iter().enumerate() {
            let id = builder
                .coloured_option(option.iter().map(|&(at, colour)| (ids[at], colour)))
                .unwrap();
            costs.get(number).into_iter().for_each(|&cost| builder.cost(id, cost).unwrap());
        }
        if let Some(pieces) = &self.hint {
            builder.hint_pieces(pieces.iter().map(|&piece| ids[piece]));
        }
        builder.build()
    }

    /// Whether no item is covered too often and, if `complete`, none too seldom.
    pub fn allows(&self, chosen: &[usize], complete: bool) -> bool {
        let mut uses = vec![Vec::new(); self.items.len()];
        for &(item, colour) in chosen.iter().flat_map(|&option| &self.options[option]) {
            uses[item].push(colour);
        }
        self.items.iter().zip(uses).all(|(kind, uses)| match *kind {
            Kind::Primary(least, most) => {
                uses.len() <= most as usize && (!complete || uses.len() >= least as usize)
            }
            Kind::Secondary => uses.len() < 2 || uses.iter().all(|&c| c.is_some() && c == uses[0]),
        })
    }

    /// Every solution, sorted: of few options by trying every set that has no clash, and of more by
    /// plain backtracking.
    pub fn solutions(&self) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        match self.options.len() {
            ..=16 => self.extend(&mut Vec::new(), &mut found),
            options => self
                .backtrack(&mut Vec::new(), (0..options).collect(), &mut found, &mut { u64::MAX }),
        }
        found.iter_mut().for_each(|solution| solution.sort_unstable());
        found.sort();
        found
    }

    /// Whether plain backtracking ends within so many steps.
    pub fn is_easy(&self, mut steps: u64) -> bool {
        self.backtrack(
            &mut Vec::new(),
            (0..self.options.len()).collect(),
            &mut Vec::new(),
            &mut steps,
        );
        steps > 0
    }

    /// Adds every set of the `open` options to the `chosen` ones, by the first that it has of some.
    fn backtrack(
        &self,
        chosen: &mut Vec<usize>,
        mut open: Vec<usize>,
        found: &mut Vec<Vec<usize>>,
        steps: &mut u64,
    ) {
        let Some(left) = steps.checked_sub(1) else { return };
        *steps = left;
        let mut uses = vec![Vec::new(); self.items.len()];
        chosen.iter().flat_map(|&option| &self.options[option]).for_each(|e| uses[e.0].push(e.1));
        let fits = |&(item, colour): &(usize, Option<u32>)| match self.items[item] {
            Kind::Primary(_, most) => uses[item].len() < most as usize,
            Kind::Secondary => uses[item].iter().all(|&other| other.is_some() && other == colour),
        };
        let is_primary = |entry: &(usize, _)| self.items[entry.0] != Kind::Secondary;
        open.retain(|&option| {
            self.options[option].iter().all(fits) && self.options[option].iter().any(is_primary)
        });
        let mut options_of = vec![Vec::new(); self.items.len()];
        open.iter().for_each(|&option| {
            self.options[option].iter().for_each(|e| options_of[e.0].push(option))
        });
        let needs = |&item: &usize| matches!(self.items[item], Kind::Primary(least, _) if uses[item].len() < least as usize);
        let firsts =
            match (0..self.items.len()).filter(needs).min_by_key(|&item| options_of[item].len()) {
                Some(item) => options_of[item].clone(),
                None => {
                    found.push(chosen.clone());
                    open.clone()
                }
            };
        for first in firsts {
            open.retain(|&option| option != first);
            chosen.push(first);
            self.backtrack(chosen, open.clone(), found, steps);
            chosen.pop();
        }
    }

    fn extend(&self, chosen: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        if self.allows(chosen, true) {
            found.push(chosen.clone());
        }
        for option in chosen.last().map_or(0, |last| last + 1)..self.options.len() {
            chosen.push(option);
            let has_primary =
                self.options[option].iter().any(|e| self.items[e.0] != Kind::Secondary);
            if has_primary && self.allows(chosen, false) {
                self.extend(chosen, found);
            }
            chosen.pop();
        }
    }
}

pub fn indices(solution: &[OptionId]) -> Vec<usize> {
    let mut indices: Vec<_> = solution.iter().map(|option| option.index()).collect();
    indices.sort_unstable();
    indices
}
