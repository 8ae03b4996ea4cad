//! Many short lists in one allocation.

use std::ops::Index;

use super::Monitor;

#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    values: Vec<T>,
    starts: Vec<u32>,
}

impl<T> Lists<T> {
    pub fn new() -> Self {
        Self::with_capacity(0, 0)
    }

    pub fn with_capacity(lists: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Lists { values: Vec::with_capacity(values), starts }
    }

    #[inline(always)]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of values in all lists.
    pub fn total(&self) -> usize {
        self.values.len()
    }

    /// The values of all lists, one list after another.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The values, and where each list starts and the last ends.
    pub fn into_parts(self) -> (Vec<T>, Vec<u32>) {
        (self.values, self.starts)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|list| &self[list])
    }
}

impl<T: Copy + Default> Lists<T> {
    /// Makes `lists` lists by a stable counting sort of pairs of a list's index and a value.
    pub fn grouped(lists: usize, values: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; lists + 2];
        values.clone().for_each(|(list, _)| starts[list as usize + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut sorted = vec![T::default(); starts[lists + 1] as usize];
        values.for_each(|(list, value)| {
            let next = &mut starts[list as usize + 1];
            sorted[*next as usize] = value;
            *next += 1;
        });
        starts.pop();
        Lists { values: sorted, starts }
    }
}

impl Lists<u32> {
    /// For each value below `values`, the lists that have it.
    pub fn transpose(&self, values: usize, monitor: &Monitor) -> Self {
        let lists = (0..).zip(monitor.paced_lists(self.iter()));
        Lists::grouped(
            values,
            lists.flat_map(|(at, list)| list.iter().map(move |&value| (value, at))),
        )
    }
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.values[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Lists::new();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
