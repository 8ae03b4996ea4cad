//! Counting paths, in machine words where they are enough.
//!
//! Every node is on a path, so if the number of all paths fits in a type, so does every sum and
//! product that a question makes of them.

use std::cmp::Ordering;

use super::{Edge, Edges, Graph};
use crate::Count;

pub(super) trait Number: Clone + Ord + Send + Sync + From<u32> {
    fn is_zero(&self) -> bool;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    fn into_count(self) -> Count;

    /// Subtracts `other`, unless that is more.
    fn take(&mut self, other: &Self) -> bool;

    /// A count that fits.
    fn of(count: &Count) -> Self;

    /// Becomes the quotient, and returns the remainder.
    fn divide(&mut self, divisor: &Self) -> Self {
        let (quotient, remainder) =
            self.clone().into_count().divided(&divisor.clone().into_count());
        *self = Self::of(&quotient);
        Self::of(&remainder)
    }
}

macro_rules! machine_numbers {
    ($($word:ty),*) => {$(
        impl Number for $word {
            #[inline(always)]
            fn is_zero(&self) -> bool {
                *self == 0
            }

            #[inline(always)]
            fn add(&mut self, other: &Self) {
                *self = self.saturating_add(*other);
            }

            #[inline(always)]
            fn times(&self, other: &Self) -> Self {
                self * other
            }

            #[inline(always)]
            fn into_count(self) -> Count {
                u64::from(self).into()
            }

            #[inline(always)]
            fn take(&mut self, other: &Self) -> bool {
                self.checked_sub(*other).map(|rest| *self = rest).is_some()
            }

            fn of(count: &Count) -> Self {
                count.to_u64().unwrap_or(u64::MAX) as Self
            }
        }
    )*};
}

machine_numbers!(u32, u64);

/// A number of several words, the lowest first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wide<const N: usize>([u64; N]);

impl<const N: usize> Ord for Wide<N> {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl<const N: usize> PartialOrd for Wide<N> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const N: usize> From<u32> for Wide<N> {
    #[inline(always)]
    fn from(number: u32) -> Self {
        Wide(std::array::from_fn(|at| if at == 0 { number.into() } else { 0 }))
    }
}

impl<const N: usize> Number for Wide<N> {
    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.0 == [0; N]
    }

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        let mut carry = false;
        for (word, &more) in self.0.iter_mut().zip(&other.0) {
            (*word, carry) = word.carrying_add(more, carry);
        }
    }

    #[inline(always)]
    fn times(&self, other: &Self) -> Self {
        let mut product = [0; N];
        for (shift, &word) in self.0.iter().enumerate() {
            let mut carry = 0;
            for (sum, &factor) in product[shift..].iter_mut().zip(&other.0) {
                (*sum, carry) = word.carrying_mul_add(factor, carry, *sum);
            }
        }
        Wide(product)
    }

    fn into_count(self) -> Count {
        Count::from_words(&self.0)
    }

    #[inline(always)]
    fn take(&mut self, other: &Self) -> bool {
        let (mut rest, mut borrow) = (self.0, false);
        for (word, &less) in rest.iter_mut().zip(&other.0) {
            (*word, borrow) = word.borrowing_sub(less, borrow);
        }
        self.0 = if borrow { self.0 } else { rest };
        !borrow
    }

    fn of(count: &Count) -> Self {
        let count = count.to_big();
        let mut words = count.iter_u64_digits();
        Wide(std::array::from_fn(|_| words.next().unwrap_or(0)))
    }
}

/// A [`Count`] of any size as a [`Number`].
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Big(pub Count);

impl From<u32> for Big {
    fn from(number: u32) -> Self {
        Big(u64::from(number).into())
    }
}

impl Number for Big {
    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    fn add(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    fn times(&self, other: &Self) -> Self {
        Big(self.0.times(&other.0))
    }

    fn into_count(self) -> Count {
        self.0
    }

    fn take(&mut self, other: &Self) -> bool {
        self.0.minus(&other.0).map(|rest| self.0 = rest).is_some()
    }

    fn of(count: &Count) -> Self {
        Big(count.clone())
    }

    #[inline]
    fn divide(&mut self, divisor: &Self) -> Self {
        let remainder;
        (self.0, remainder) = self.0.divided(&divisor.0);
        Big(remainder)
    }
}

/// Evaluates `$body` with `$number` as a type that has room for so many bits.
macro_rules! with_number {
    ($bits:expr, $number:ident => $body:expr) => {{
        use $crate::solutions::number::{Big, Wide};
        with_number!($bits, $number => $body,
            0..64 => u64, 64..=128 => Wide<2>, 129..=192 => Wide<3>, 193..=384 => Wide<6>,
            385..=640 => Wide<10>, _ => Big)
    }};
    ($bits:expr, $number:ident => $body:expr, $($range:pat => $type:ty),*) => {
        match $bits {$(
            $range => {
                type $number = $type;
                $body
            }
        )*}
    };
}
pub(super) use with_number;

/// No fewer bits than the number of solutions has, and at most a few more.
pub(super) fn bits_of_paths(graph: &Graph) -> usize {
    let mut paths = vec![0.0; graph.nodes()];
    paths[0] = 1.0;
    let mut bits = f64::INFINITY;
    if !graph.has_products {
        graph.pass().for_each(|edge| paths[edge.from as usize] += paths[edge.to as usize]);
        bits = f64::log2(paths[graph.nodes() - 1]);
    }
    if bits == f64::INFINITY {
        // Past the range of a float, the same in logarithms.
        paths.fill(f64::NEG_INFINITY);
        paths[0] = 0.0;
        for edge in graph.pass() {
            let (sum, more) =
                (paths[edge.from as usize], edge.children().map(|node| paths[node]).sum());
            paths[edge.from as usize] = sum.max(more) + (1.0 + (-(sum - more).abs()).exp2()).log2();
        }
        bits = paths[graph.nodes() - 1];
    }
    (bits + 0.01) as usize + 1
}

/// The bits of the type for a graph whose number of solutions has so many. Under products, most numbers are
/// far smaller than that one, and do best in a type that grows.
pub(super) fn width_for(graph: &Graph, bits: usize) -> usize {
    if graph.has_products && bits >= 64 { usize::MAX } else { bits }
}

impl Edge {
    /// Its solutions, from those of each node.
    #[inline(always)]
    pub(super) fn add_to<N: Number>(&self, sum: &mut N, solutions: &[N]) {
        match self.factor() {
            None => sum.add(&solutions[self.to as usize]),
            Some(factor) => sum.add(&solutions[self.to as usize].times(&solutions[factor])),
        }
    }
}

/// For each node, its solutions.
pub(super) fn paths_to_end<N: Number>(graph: &impl Edges) -> Vec<N> {
    paths_to_end_from(graph, vec![N::from(u32::from(graph.nodes() > 1))])
}

/// The same, given those of the first nodes.
pub(super) fn paths_to_end_from<N: Number>(graph: &impl Edges, mut paths: Vec<N>) -> Vec<N> {
    paths.reserve_exact(graph.nodes() - paths.len());
    paths.resize(graph.nodes(), N::from(0));
    graph.for_each(
        #[inline(always)]
        |edge| {
            let (later, own) = paths.split_at_mut(edge.from as usize);
            edge.add_to(&mut own[0], later);
        },
    );
    paths
}

/// For each node of a graph without products, the paths to it, given those to the last nodes.
pub(super) fn paths_from<N: Number>(
    graph: &Graph,
    last: impl ExactSizeIterator<Item = N>,
) -> Vec<N> {
    let mut paths =
        Vec::from_iter(std::iter::repeat_n(N::from(0), graph.nodes() - last.len()).chain(last));
    for edge in graph.pass().rev() {
        let (later, own) = paths.split_at_mut(edge.from as usize);
        later[edge.to as usize].add(&own[0]);
    }
    paths
}

fn count_in<N: Number>(graph: &impl Edges) -> Count {
    paths_to_end::<N>(graph).pop().map_or_else(Count::default, N::into_count)
}

/// The number of solutions of a graph without products.
pub(crate) fn count_paths(graph: &impl Edges) -> Count {
    Some(count_in::<u64>(graph))
        .filter(|total| *total != u64::MAX)
        .unwrap_or_else(|| count_in::<Big>(graph))
}

impl Graph {
    /// The number of solutions.
    pub fn count(&self) -> Count {
        if self.has_products { count_in::<Big>(self) } else { count_paths(self) }
    }
}

/// The bytes of a number of so many bits, with what the allocator adds to a large one.
pub(super) fn bytes_of<N>(bits: usize) -> usize {
    size_of::<N>() + if std::mem::needs_drop::<N>() && bits > 64 { 48 + bits / 4 } else { 0 }
}
