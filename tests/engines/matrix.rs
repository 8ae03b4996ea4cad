//! Problems as plain data, with a solver and a checker that share no code with the engines.

use dlx_calendar::cover::{OptionId, Problem};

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
        let mut builder = Problem::builder();
        let add = |kind: &Kind| match *kind {
            Kind::Primary(least, most) => builder.bounded("item", least..=most),
            Kind::Secondary => builder.secondary("item"),
        };
        let ids: Vec<_> = self.items.iter().map(add).collect();
        for option in &self.options {
            builder.coloured_option(option.iter().map(|&(at, colour)| (ids[at], colour))).unwrap();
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

    /// Every solution, sorted, by trying every set of options that has no clash.
    pub fn solutions(&self) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        self.extend(&mut Vec::new(), &mut found);
        found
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
