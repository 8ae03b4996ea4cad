//! Trying every move of the next few layers, to find the pivots that states have stranded.
//!
//! That drops most states of some problems and none of others. So now and then a block *scouts*: it looks as
//! far ahead as it can, and measures what each depth saves. The other blocks look to the depth that saved most.

use super::planes::{BLOCK, Plane, Planes, first};
use super::rules::Rules;
use super::subsets::LEVELS;
use super::traps::Stranded;
use crate::Technique;

/// A block scouts after so many states.
const SCOUT_EVERY: usize = 16 * BLOCK;
/// Dropping a state saves about as much time as reading this many planes.
const PLANES_PER_STATE: isize = 60;

#[derive(Default)]
pub(super) struct LookAhead {
    /// By layer: the states in which a regular move can cover its pivot.
    coverable: Vec<Plane>,
    /// By the layers gone through, less one: what that has lately saved the scouts, in planes.
    gains: Vec<isize>,
    horizon: usize,
    /// The states since the last scout.
    unscouted: usize,
    /// The planes read so far.
    pub effort: u64,
}

impl LookAhead {
    /// Finds the stranded pivots from `layer` on, and marks them in the planes as covered.
    #[inline(always)]
    pub fn run<const W: usize>(
        &mut self,
        rules: &Rules<W>,
        layer: usize,
        planes: &mut Planes<W>,
        states: usize,
        tight: &[Plane; LEVELS],
    ) -> Stranded {
        let is_on = rules.stage.layout.switches.allow(Technique::LookAhead);
        let is_scout = is_on && self.unscouted >= SCOUT_EVERY;
        let end = rules.sized_layers.min(if is_scout { usize::MAX } else { layer + self.horizon });
        self.unscouted = if is_scout { 0 } else { self.unscouted + states };
        self.coverable.resize(rules.stage.pivots.len(), Plane::EMPTY);
        self.coverable[layer..end.max(layer)].fill(Plane::EMPTY);
        let (mut stranded, all) = (Stranded::none(planes, &rules.account_bits), first(states));
        let (mut read, mut gains) = (0, Vec::new());
        for pivot in layer..end {
            let uncovered = all & !planes.0[pivot];
            for at in rules.moves(pivot).filter(|_| !uncovered.is_empty()) {
                let (blockers, covers) = (&rules.blockers[at], &rules.covers[at]);
                let fits = !planes.any(blockers);
                for &covered in covers {
                    self.coverable[covered as usize] = self.coverable[covered as usize] | fits;
                }
                read += blockers.len() + 2 * covers.len();
            }
            let lost = uncovered & !self.coverable[pivot];
            planes.0[pivot] = planes.0[pivot] | lost;
            stranded.add(lost, rules.accounts[pivot]);
            if is_scout {
                let dropped = (all & !stranded.affordable(tight)).len();
                gains.push(dropped as isize * PLANES_PER_STATE - read as isize);
                if read as isize > states as isize * PLANES_PER_STATE {
                    break;
                }
            }
        }
        if is_scout {
            self.learn(&gains);
        }
        self.effort += read as u64;
        stranded
    }

    /// Blocks differ, so the gains are a moving average, in which the last scout weighs a quarter.
    fn learn(&mut self, gains: &[isize]) {
        self.gains.resize(gains.len(), self.gains.last().copied().unwrap_or(0));
        self.gains.iter_mut().zip(gains).for_each(|(known, new)| *known += (new - *known) / 4);
        let best =
            (1..).zip(&self.gains).filter(|&(_, &gain)| gain > 0).max_by_key(|&(_, &gain)| gain);
        self.horizon = best.map_or(0, |(layers, _)| layers);
    }
}
