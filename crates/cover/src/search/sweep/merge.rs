//! Finding the distinct states among those that transitions lead to.

use crate::Monitor;
use crate::bits::Bits;
use crate::cpu::prefetch;

/// In a part with more transitions than `LARGE`, which outgrows the nearer caches, what each transition needs is
/// fetched this many transitions ahead.
pub(super) const AHEAD: usize = 24;
pub(super) const LARGE: usize = 1 << 14;
/// More slots make fewer collisions.
const SLOTS_PER_TRANSITION: usize = 2;

/// The bytes that merging needs for each transition: a state, its number, and the slots.
pub(super) const fn bytes_per_transition<const W: usize>() -> usize {
    size_of::<Bits<W>>() + (1 + SLOTS_PER_TRANSITION) * size_of::<u32>()
}

/// Leaves only the first of equal states, and returns the new number of each old one.
#[inline(always)]
pub(super) fn distinct<const W: usize>(states: &mut Vec<Bits<W>>, monitor: &Monitor) -> Vec<u32> {
    let (total, size) = (states.len(), SLOTS_PER_TRANSITION * states.len() + 1);
    let (mut slots, mut numbers, mut count) = (vec![u32::MAX; size], vec![0; total], 0);
    let (slots, all) = (&mut slots[..size], &mut states[..total]);
    let home = |state: &Bits<W>| (((state.scramble() >> 32) * size as u64) >> 32) as usize;
    for (next, number) in numbers.iter_mut().enumerate() {
        if total > LARGE && next + 2 * AHEAD < total {
            if next % LARGE == 0 {
                monitor.spend(LARGE);
            }
            prefetch(&slots[home(&all[next + 2 * AHEAD])]);
            prefetch(&all[(slots[home(&all[next + AHEAD])] as usize).min(next)]);
        }
        // The state is written down as a new one first, and an empty slot finds that copy.
        // So whether it was new needs no branch, which the processor could not predict.
        let state = all[next];
        all[count] = state;
        let mut slot = home(&state);
        let index = loop {
            let index = (slots[slot] as usize).min(count);
            if all[index] == state {
                break index;
            }
            slot = if slot + 1 == size { 0 } else { slot + 1 };
        };
        (slots[slot], *number) = (index as u32, index as u32);
        count += usize::from(index == count);
    }
    states.truncate(count);
    numbers
}
