//! The transitions that wait for their layers.

use super::payload::Load;
use super::rules::Course;
use crate::Monitor;
use crate::bits::Bits;

/// Some transitions from one part to another: the states that they lead to, and what they carry.
pub(super) struct Bundle<const W: usize, L> {
    pub states: Vec<Bits<W>>,
    pub load: L,
}

impl<const W: usize, L: Load> Bundle<W, L> {
    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.states[..]) + self.load.bytes()
    }
}

pub(super) struct Front<const W: usize, L> {
    pub stage: usize,
    /// The next layer, from the stage's first.
    pub layer: usize,
    workers: usize,
    /// By layer of the stage and its exit, and then by worker.
    inboxes: Vec<Vec<Bundle<W, L>>>,
    pub transitions: usize,
    pub bytes: usize,
}

impl<const W: usize, L: Load> Front<W, L> {
    /// An empty front at the start of a stage.
    pub fn new(course: &Course<W>, stage: usize) -> Self {
        let layers = course.packing.stages.get(stage).map_or(0, |pivots| pivots.len() + 1);
        let inboxes = (0..layers * course.workers).map(|_| Vec::new()).collect();
        Front { stage, layer: 0, workers: course.workers, inboxes, transitions: 0, bytes: 0 }
    }

    /// The pivot of its next layer.
    pub fn pivot(&self, course: &Course<W>) -> usize {
        let pivots = course.packing.layout.pivots;
        let start = course.packing.stages.get(self.stage).map_or(pivots, |stage| stage.start);
        (start + self.layer).min(pivots)
    }

    /// How far along the layers it stands, from 0 to below 1.
    pub fn position(&self, course: &Course<W>) -> f64 {
        self.pivot(course) as f64 / (course.packing.layout.pivots + 1) as f64
    }

    /// One transition, to the state in which nothing is covered.
    pub fn root(course: &Course<W>, load: L) -> Self {
        let mut front = Front::new(course, 0);
        let root = course.rules(0).stage.entry(None)(&Bits::EMPTY);
        front.post(0, Bundle { states: vec![root], load });
        front
    }

    pub fn is_over(&self) -> bool {
        self.transitions == 0
    }

    pub fn post(&mut self, inbox: usize, bundle: Bundle<W, L>) {
        self.transitions += bundle.states.len();
        self.bytes += bundle.bytes();
        self.inboxes[inbox].push(bundle);
    }

    /// The inboxes of the next layer.
    pub fn next(&self) -> &[Vec<Bundle<W, L>>] {
        self.inboxes
            .get(self.layer * self.workers..(self.layer + 1) * self.workers)
            .unwrap_or_default()
    }

    /// The transitions into the next layer.
    pub fn arrivals(&self) -> usize {
        self.next().iter().flatten().map(|bundle| bundle.states.len()).sum()
    }

    /// Drops the transitions into the next layer, and moves past it.
    pub fn advance(&mut self) {
        for inbox in &mut self.inboxes[self.layer * self.workers..][..self.workers] {
            for bundle in std::mem::take(inbox) {
                self.transitions -= bundle.states.len();
                self.bytes -= bundle.bytes();
            }
        }
        self.layer += 1;
    }

    /// Replaces each bundle into the next layer.
    pub fn rebuild_next(&mut self, mut rebuild: impl FnMut(&Bundle<W, L>) -> Bundle<W, L>) {
        let first = self.layer * self.workers;
        let bundles = (first..)
            .zip(self.next())
            .flat_map(|(inbox, bundles)| bundles.iter().map(move |bundle| (inbox, bundle)));
        let rebuilt: Vec<_> = bundles.map(|(inbox, bundle)| (inbox, rebuild(bundle))).collect();
        self.advance();
        self.layer -= 1;
        rebuilt.into_iter().for_each(|(inbox, bundle)| self.post(inbox, bundle));
    }

    pub fn states(&self) -> impl Iterator<Item = &Bits<W>> {
        self.inboxes.iter().flatten().flat_map(|bundle| &bundle.states)
    }

    pub fn bundles(&self) -> impl Iterator<Item = &Bundle<W, L>> {
        self.inboxes.iter().flatten()
    }

    pub fn loads(&self) -> impl Iterator<Item = &L> {
        self.inboxes.iter().flatten().map(|bundle| &bundle.load)
    }

    /// A copy in which each bundle in turn has the `load` for its number of transitions.
    pub fn with_loads<M: Load>(&self, mut load: impl FnMut(usize) -> M) -> Front<W, M> {
        let Front { stage, layer, workers, .. } = *self;
        let inboxes = self.inboxes.iter().map(|_| Vec::new()).collect();
        let mut copy = Front { stage, layer, workers, inboxes, transitions: 0, bytes: 0 };
        for (inbox, bundles) in self.inboxes.iter().enumerate() {
            bundles.iter().for_each(|it| {
                copy.post(inbox, Bundle { states: it.states.clone(), load: load(it.states.len()) })
            });
        }
        copy
    }

    /// A copy with only the transitions to those states that are `wanted`.
    pub fn only(&self, monitor: &Monitor, wanted: impl Fn(&Bits<W>) -> bool) -> Self {
        let inboxes = self.inboxes.iter().map(|_| Vec::new()).collect();
        let (mut copy, mut chosen) =
            (Front { inboxes, transitions: 0, bytes: 0, ..*self }, Vec::new());
        for (inbox, bundles) in self.inboxes.iter().enumerate() {
            for Bundle { states, load } in monitor.paced_by(bundles.iter(), |it| it.states.len()) {
                chosen.clear();
                chosen
                    .extend((0..).zip(states).filter(|(_, state)| wanted(state)).map(|(at, _)| at));
                if !chosen.is_empty() {
                    let states = chosen.iter().map(|&at: &u32| states[at as usize]).collect();
                    copy.post(inbox, Bundle { states, load: load.select(&chosen) });
                }
            }
        }
        copy
    }
}
