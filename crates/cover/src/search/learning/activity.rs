//! The VSIDS heuristic: a heap of the variables, by how often and how recently they took part in
//! conflicts.

use rand::{Rng, SeedableRng};

use crate::{Monitor, Random};

/// The weight of a conflict relative to the next one.
const DECAY: f64 = 0.97;
const ABSENT: u32 = u32::MAX;

pub(super) struct Activity {
    /// By variable: its score, and its place in the heap.
    scores: Vec<f64>,
    places: Vec<u32>,
    heap: Vec<u32>,
    /// What a conflict adds now. It grows, so that earlier ones fade.
    gain: f64,
}

impl Activity {
    /// The first order is random, so that it does not depend on how the problem was written.
    pub fn new(variables: usize, monitor: &Monitor) -> Self {
        let mut rng = Random::seed_from_u64(0);
        let scores = Vec::from_iter((0..variables).map(|_| 1e-3 * rng.random::<f64>()));
        let mut activity =
            Activity { scores, places: vec![ABSENT; variables], heap: Vec::new(), gain: 1.0 };
        monitor.paced_by(0..variables, |_| 4).for_each(|variable| activity.insert(variable));
        activity
    }

    #[inline(always)]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(variable as u32, self.heap.len() - 1);
        }
    }

    /// Rewards the variables of a conflict.
    pub fn bump(&mut self, variables: &[u32]) {
        self.gain /= DECAY;
        if self.gain > 1e150 {
            self.scores.iter_mut().for_each(|score| *score /= self.gain);
            self.gain = 1.0;
        }
        for &variable in variables {
            self.scores[variable as usize] += self.gain;
            if self.places[variable as usize] != ABSENT {
                self.rise(variable, self.places[variable as usize] as usize);
            }
        }
    }

    /// Takes the most active out.
    pub fn pop(&mut self) -> Option<usize> {
        let (&top, last) = (self.heap.first()?, self.heap[self.heap.len() - 1]);
        self.heap.pop();
        let (score, mut place) = (|variable: u32| self.scores[variable as usize], 0);
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).copied().unwrap_or(left);
            let child = 2 * place + 1 + usize::from(score(right) > score(left));
            let moved = self.heap[child];
            if score(moved) <= score(last) {
                break;
            }
            (self.heap[place], self.places[moved as usize]) = (moved, place as u32);
            place = child;
        }
        if last != top {
            (self.heap[place], self.places[last as usize]) = (last, place as u32);
        }
        self.places[top as usize] = ABSENT;
        Some(top as usize)
    }

    fn rise(&mut self, variable: u32, mut place: usize) {
        while place > 0
            && self.scores[self.heap[(place - 1) / 2] as usize] < self.scores[variable as usize]
        {
            let parent = self.heap[(place - 1) / 2];
            (self.heap[place], self.places[parent as usize]) = (parent, place as u32);
            place = (place - 1) / 2;
        }
        (self.heap[place], self.places[variable as usize]) = (variable, place as u32);
    }
}
