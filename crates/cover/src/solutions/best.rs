//! The cheapest solutions that have been met so far.

use std::collections::BTreeSet;
use std::iter::Sum;
use std::ops::{Add, Sub};

use crate::OptionId;

/// A cost, and a pseudo-random *lot* that breaks ties in the same way for every search. Both are sums over the options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(8))]
pub(crate) struct Price {
    cost: i128,
    lot: u64,
}

impl Price {
    pub(super) fn new(cost: i128, lot: u64) -> Self {
        Price { cost, lot }
    }

    /// An option's lot is a hash of its number, small enough for any sum of them.
    pub fn of(option: OptionId, cost: i128) -> Self {
        let mix = |x: u64| (x ^ x >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        Price { cost, lot: mix(mix(mix(u64::from(option.0) + 1))) >> 26 }
    }

    pub fn cost(self) -> i128 {
        self.cost
    }
}

impl Add for Price {
    type Output = Price;

    #[inline(always)]
    fn add(self, other: Price) -> Price {
        Price { cost: self.cost + other.cost, lot: self.lot + other.lot }
    }
}

impl Sub for Price {
    type Output = Price;

    fn sub(self, part: Price) -> Price {
        Price { cost: self.cost - part.cost, lot: self.lot - part.lot }
    }
}

impl Sum for Price {
    fn sum<I: Iterator<Item = Price>>(prices: I) -> Price {
        prices.fold(Price::default(), Price::add)
    }
}

pub(crate) struct Best {
    wanted: usize,
    /// Each with its options in ascending order.
    kept: BTreeSet<(Price, Vec<OptionId>)>,
}

impl Best {
    /// Keeps so many, which is at least one.
    pub fn new(wanted: usize) -> Self {
        Best { wanted, kept: BTreeSet::new() }
    }

    pub fn wanted(&self) -> usize {
        self.wanted
    }

    /// The least cost so far.
    pub fn least(&self) -> Option<i128> {
        self.kept.first().map(|(price, _)| price.cost)
    }

    /// Once there are enough, the price of the dearest.
    pub fn bar(&self) -> Option<Price> {
        self.kept.last().filter(|_| self.kept.len() == self.wanted).map(|(price, _)| *price)
    }

    pub fn admits(&self, price: Price) -> bool {
        self.bar().is_none_or(|bar| price <= bar)
    }

    /// A solution may be offered any number of times.
    pub fn offer(&mut self, price: Price, mut options: Vec<OptionId>) {
        if self.admits(price) {
            options.sort_unstable();
            options.shrink_to_fit();
            self.kept.insert((price, options));
            if self.kept.len() > self.wanted {
                self.kept.pop_last();
            }
        }
    }

    /// The cheapest first.
    pub fn into_vec(self) -> Vec<(i128, Vec<OptionId>)> {
        self.kept.into_iter().map(|(price, options)| (price.cost, options)).collect()
    }
}
