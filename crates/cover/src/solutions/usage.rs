//! How many solutions use each option.

use num_bigint::BigUint;

use super::number::{
    Number, bits_of_paths, bytes_of, paths_from, paths_to_end, width_for, with_number,
};
use super::{Edge, Edges, Graph, NoRoom};
use crate::Count;

/// The passes over a graph with fewer edges stay on one thread.
const EDGES_TO_SHARE: usize = 1 << 15;

/// Where a graph may take any memory since dividing it did not help, its numbers may take this much.
const LAST_RESORT_BYTES: usize = 4 << 20;

impl Graph {
    /// Adds to each option's count the solutions that use it, and returns the number of all.
    pub fn add_usage(&self, usage: &mut [Count]) -> Result<Count, NoRoom> {
        let bits = bits_of_paths(self);
        with_number!(width_for(self, bits), N => match self.has_products {
            true => Ok(self.add_usage_with_products::<N>(usage)),
            false => self.add_usage_in::<N>(bits, usage),
        })
    }

    /// The ways to complete a node's solutions depend on the factors beside it, so they come after the solutions
    /// of all nodes. They are long numbers, and each is dropped as soon as it has been handed down.
    fn add_usage_with_products<N: Number>(&self, usage: &mut [Count]) -> Count {
        let (inside, mut outside) = (paths_to_end::<N>(self), vec![N::from(0); self.nodes()]);
        outside[self.root() as usize] = N::from(1);
        for node in self.monitor.paced_by((1..=self.root()).rev(), |_| 256) {
            let around = std::mem::replace(&mut outside[node as usize], N::from(0));
            for edge in self.edges_from(node) {
                let to = edge.to as usize;
                if let Some(factor) = edge.factor() {
                    outside[factor].add(&around.times(&inside[to]));
                    outside[to].add(&around.times(&inside[factor]));
                    continue;
                }
                outside[to].add(&around);
                if let Some(option) = self.option_of(edge) {
                    usage[option.index()] += &around.times(&inside[to]).into_count();
                }
            }
        }
        inside[self.root() as usize].clone().into_count()
    }

    /// An edge is on as many paths as lead to it, times those that lead on from it.
    fn add_usage_in<N: Number>(&self, bits: usize, usage: &mut [Count]) -> Result<Count, NoRoom> {
        let bytes = 2 * self.nodes() * bytes_of::<N>(bits);
        let is_tight =
            self.room_after(bytes).is_err() || self.has_no_limit() && bytes > LAST_RESORT_BYTES;
        if is_tight && bits > 128 {
            return self.add_usage_by_residues(bits, usage);
        }
        self.room_after(bytes)?;
        let passes = (|| paths_to_end::<N>(self), || paths_from(self, [N::from(1)].into_iter()));
        let (to_end, from_root) = if self.edges().len() < EDGES_TO_SHARE {
            (passes.0(), passes.1())
        } else {
            rayon::join(passes.0, passes.1)
        };
        self.add_products(&from_root, &to_end, bits, usage);
        Ok(to_end[self.root() as usize].clone().into_count())
    }

    /// The products have so many `bits` at most.
    pub(super) fn add_products<N: Number>(
        &self,
        from_root: &[N],
        to_end: &[N],
        bits: usize,
        usage: &mut [Count],
    ) {
        let through = |edge: &Edge| from_root[edge.from as usize].times(&to_end[edge.to as usize]);
        if self.edges().len() < EDGES_TO_SHARE.max(usage.len()) {
            for edge in self.pass() {
                if let Some(count) = usage.get_mut(edge.option.index()) {
                    *count += &through(edge).into_count();
                }
            }
        } else {
            let options = usage.len();
            let sum_of = |edges: &[Edge]| {
                let mut sums = vec![N::from(0); options + 1];
                self.monitor
                    .paced_by(edges.iter(), |_| 1 + bits / 64)
                    .for_each(|edge| sums[edge.option.index().min(options)].add(&through(edge)));
                sums
            };
            let (first, second) = self.edges().split_at(self.edges().len() / 2);
            for sums in <[_; 2]>::from(rayon::join(|| sum_of(first), || sum_of(second))) {
                usage.iter_mut().zip(sums).for_each(|(count, sum)| *count += &sum.into_count());
            }
        }
    }

    /// The same in two words a node, however long the numbers are: once for each of several coprime
    /// moduli, whose residues are put together by the Chinese remainder theorem.
    pub(crate) fn add_usage_by_residues(
        &self,
        bits: usize,
        usage: &mut [Count],
    ) -> Result<Count, NoRoom> {
        self.room_after(2 * self.nodes() * size_of::<u64>())?;
        // By option and then for all solutions: the number modulo `product`.
        let (mut sums, mut product) = (vec![BigUint::ZERO; usage.len() + 1], BigUint::from(1u8));
        let mut moduli = (1..1u64 << 62).rev();
        while product.bits() <= bits as u64
            && let Some(modulus) = moduli.next()
        {
            let Some(inverse) = (&product % modulus).modinv(&modulus.into()) else { continue };
            let residues = self.usage_modulo(modulus, usage.len());
            for (sum, residue) in self.monitor.paced_by(sums.iter_mut().zip(residues), |_| bits / 8)
            {
                let missing = (residue + modulus - &*sum % modulus) * &inverse % modulus;
                *sum += missing * &product;
            }
            product *= modulus;
        }
        let total = sums.pop().map(Count::from_big).unwrap_or_default();
        usage.iter_mut().zip(sums).for_each(|(count, sum)| *count += &Count::from_big(sum));
        Ok(total)
    }

    /// The usage of so many options, and then the number of solutions.
    fn usage_modulo(&self, modulus: u64, options: usize) -> Vec<u64> {
        let add = |sum: &mut u64, more: u64| {
            *sum = (*sum + more).min((*sum + more).wrapping_sub(modulus))
        };
        let (mut to_end, mut from_root) = (vec![0; self.nodes()], vec![0; self.nodes()]);
        (to_end[0], from_root[self.root() as usize]) = (u64::from(self.root() > 0), 1);
        for edge in self.pass() {
            let more = to_end[edge.to as usize];
            add(&mut to_end[edge.from as usize], more);
        }
        // Taking this off a sum keeps it in range, and saves a division for each edge.
        let (mut sums, multiple) = (vec![0u128; options + 1], u128::from(modulus) << 64);
        for edge in self.pass().rev() {
            let before = from_root[edge.from as usize];
            add(&mut from_root[edge.to as usize], before);
            let sum = &mut sums[edge.option.index().min(options)];
            *sum += u128::from(before) * u128::from(to_end[edge.to as usize]);
            *sum = (*sum).min(sum.wrapping_sub(multiple));
        }
        sums[options] = to_end[self.root() as usize].into();
        sums.into_iter().map(|sum| (sum % u128::from(modulus)) as u64).collect()
    }
}
