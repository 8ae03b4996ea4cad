//! Disjoint sets of numbers, by union-find.

pub(super) struct Forest(Vec<u32>);

impl Forest {
    /// Each number below `size` is in a set of its own.
    pub fn new(size: usize) -> Self {
        Forest((0..size as u32).collect())
    }

    /// The least member of a number's set.
    pub fn root(&mut self, mut number: u32) -> u32 {
        let parents = &mut self.0;
        while parents[number as usize] != number {
            parents[number as usize] = parents[parents[number as usize] as usize];
            number = parents[number as usize];
        }
        number
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one.max(other) as usize] = one.min(other);
    }
}
