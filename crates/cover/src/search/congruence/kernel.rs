//! Gaussian elimination modulo a prime power: the weightings of the rows under which some given
//! sets of rows weigh 0.

use num_integer::gcd;

use crate::cpu::vectorised;

/// Rows are padded with zeros to a multiple of this.
const LANES: usize = 16;

/// Every such weighting is a sum of multiples of the *generators*, which are the columns of a table.
pub(super) struct Kernel {
    modulus: u16,
    /// A last row has each generator's *total*: its weights, each as often as its row is to be covered.
    table: Vec<u8>,
    stride: usize,
    generators: usize,
    /// By generator: the weight of the set at hand.
    sums: Vec<u16>,
    /// The number of sets since the last one that narrowed the kernel.
    quiet: usize,
    pub work: u64,
}

impl Kernel {
    pub fn bytes(rows: usize) -> usize {
        (rows + 1).saturating_mul(rows.next_multiple_of(LANES))
    }

    /// The kernel of no sets, which has all weightings. `times` says how often each row is to be
    /// covered.
    pub fn new(modulus: u16, times: &[u32]) -> Self {
        let (rows, stride) = (times.len(), times.len().next_multiple_of(LANES));
        let mut table = vec![0; Self::bytes(rows)];
        for (row, &times) in times.iter().enumerate() {
            (table[row * stride + row], table[rows * stride + row]) =
                (1, (times % u32::from(modulus)) as u8);
        }
        let work = table.len() as u64 / 8;
        Kernel { modulus, table, stride, generators: rows, sums: Vec::new(), quiet: 0, work }
    }

    fn totals(&self) -> &[u8] {
        &self.table[self.table.len() - self.stride..][..self.generators]
    }

    /// Whether some weighting has a total other than 0. Once none has, none ever will.
    pub fn may_refute(&self) -> bool {
        self.quiet > 0 || self.totals().iter().any(|&total| total != 0)
    }

    /// Whether it has not narrowed for long.
    pub fn is_settled(&self) -> bool {
        self.quiet > self.stride
    }

    /// The generator with the fewest non-zero weights, among those whose total is not 0.
    pub fn witness(&self) -> Vec<u8> {
        let column =
            |generator: usize| self.table[generator..].iter().step_by(self.stride).copied();
        let refuting = (0..self.generators).filter(|&generator| self.totals()[generator] != 0);
        let best = refuting
            .min_by_key(|&generator| column(generator).filter(|&weight| weight != 0).count());
        best.into_iter().flat_map(column).collect()
    }

    /// Keeps the weightings under which these rows weigh 0.
    pub fn suit(&mut self, rows: impl Iterator<Item = u32>) {
        let (width, modulus) = (self.generators.next_multiple_of(LANES), self.modulus);
        self.sums.clear();
        self.sums.resize(width, 0);
        self.work += 40;
        for row in rows {
            let weights = &self.table[row as usize * self.stride..][..width];
            self.sums
                .iter_mut()
                .zip(weights)
                .for_each(|(sum, &weight)| *sum = below(*sum + u16::from(weight), modulus));
            self.work += 4 + width as u64 / 8;
        }
        self.quiet += 1;
        // The sum with the fewest factors in common with the modulus divides all the others.
        let sums = self.sums.iter().enumerate().filter(|(_, sum)| **sum != 0);
        if let Some((common, pivot)) = sums.map(|(at, &sum)| (gcd(sum, modulus), at)).min() {
            self.eliminate(pivot, common);
        }
    }

    /// Takes multiples of the pivot from the other generators, so that their sums are 0. Of the pivot
    /// itself, only the least multiple with a sum of 0 stays.
    fn eliminate(&mut self, pivot: usize, common: u16) {
        let (modulus, last) = (self.modulus, self.generators - 1);
        let inverse = (1..modulus).find(|factor| self.sums[pivot] * factor % modulus == common);
        let negated = modulus - inverse.expect("`common` is a multiple of the sum");
        self.sums
            .iter_mut()
            .filter(|sum| **sum != 0)
            .for_each(|sum| *sum = *sum / common * negated % modulus);
        self.sums[pivot] = modulus / common - 1;
        let reciprocal = (1 << 16) / u32::from(modulus);
        vectorised(
            #[inline(always)]
            || {
                for row in self.table.chunks_exact_mut(self.stride) {
                    let own = u16::from(row[pivot]);
                    if own != 0 {
                        for (weight, &factor) in row.iter_mut().zip(&self.sums) {
                            let sum = u16::from(*weight) + own * factor;
                            let quotient =
                                ((u32::from(sum) * u32::from(reciprocal as u16)) >> 16) as u16;
                            *weight = below(sum - quotient * modulus, modulus) as u8;
                        }
                        self.work += 8 + self.sums.len() as u64 / 8;
                    }
                    if common == 1 {
                        row.swap(pivot, last);
                    }
                }
            },
        );
        self.work += (4 * self.stride + 4 * self.sums.len()) as u64;
        (self.generators, self.quiet) = (self.generators - usize::from(common == 1), 0);
    }
}

/// The residue of a number below twice the modulus.
#[inline(always)]
fn below(number: u16, modulus: u16) -> u16 {
    number.min(number.wrapping_sub(modulus))
}
