//! What the fillers of a solution can cover at most.

use super::{Layout, Place};

/// How a pivot can still be covered once no regular move fits it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rescue {
    Never,
    /// Only by a filler of size 1 that also takes this place, which can be taken once.
    Through(u32),
    Otherwise,
}

impl Layout {
    pub(super) fn find_slack(&self) -> usize {
        self.slack_by_tokens().min(self.slack_by_fillers())
    }

    /// The pivots that the tokens which must be used leave to the fillers.
    fn slack_by_tokens(&self) -> usize {
        let size = |(_, token): (_, &Place)| token.least as usize * token.sizes.0 as usize;
        self.sized.saturating_sub(self.tokens().map(size).sum())
    }

    fn fillers(&self) -> impl Iterator<Item = usize> {
        self.monitor.paced(0..self.moves.len()).filter(|&at| self.moves[at].is_filler)
    }

    /// A filler's *account*: of its items that only fillers have, the one with the lowest bound.
    fn account(&self, filler: usize) -> Option<usize> {
        let places = self.uses[filler].iter().map(|used| used.place as usize);
        let caps = |place: &Place| place.fillers == place.moves && place.colours == 0;
        places.filter(|&at| caps(&self.places[at])).min_by_key(|&at| self.places[at].most)
    }

    /// The slack by the bounds: an account allows only so many of the fillers that are charged to it.
    fn slack_by_fillers(&self) -> usize {
        let mut largest = vec![0; self.places.len()];
        for filler in self.fillers().filter(|&filler| self.moves[filler].size > 0) {
            let Some(account) = self.account(filler) else { return usize::MAX };
            largest[account] = largest[account].max(self.moves[filler].size as usize);
        }
        largest.iter().zip(&self.places).map(|(size, place)| size * place.most as usize).sum()
    }

    /// By sized pivot.
    pub fn rescues(&self) -> Vec<Rescue> {
        let mut rescues = vec![Rescue::Never; self.sized];
        for filler in self.fillers() {
            let size = self.moves[filler].size as usize;
            let account = self.account(filler).filter(|&at| size == 1 && self.places[at].most == 1);
            let own = account.map_or(Rescue::Otherwise, |at| Rescue::Through(at as u32));
            for used in &self.uses[filler][..size] {
                let rescue = &mut rescues[used.place as usize];
                *rescue =
                    if [Rescue::Never, own].contains(rescue) { own } else { Rescue::Otherwise };
            }
        }
        rescues
    }

    /// Whether the sizes alone keep this item within its bounds, as they do for one that counts
    /// the fillers of a problem whose tokens are all used.
    pub(super) fn follows_from_sizes(&self, place: &Place) -> bool {
        let is_fixed = |token: &Place| token.least == token.most && token.sizes.0 == token.sizes.1;
        let (smallest, largest) = (place.sizes.0 as usize, place.sizes.1 as usize);
        (place.fillers, place.colours) == (place.moves, 0)
            && place.moves > 0
            && smallest > 0
            && self.fillers == place.moves
            && self.tokens().all(|(_, token)| is_fixed(token))
            && place.least as usize <= self.slack_by_tokens().div_ceil(largest)
            && self.slack_by_tokens() / smallest <= place.most as usize
    }
}
