//! The transitions that are kept as back pointers.

use std::ops::Range;

/// Tracks are handled in chunks of this many, in which the processor need not guess a branch.
pub(super) const AT_ONCE: usize = 64;

/// A transition between two states that are kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    pub from: u32,
    pub to: u32,
    pub by: u32,
}

/// Tracks in runs, each of which has its other ends in one part.
#[derive(Default)]
pub(super) struct Tracks {
    pub tracks: Vec<Track>,
    /// Each run's part, and where it ends.
    runs: Vec<(u32, u32)>,
}

impl Tracks {
    pub fn with_room(tracks: usize) -> Self {
        Tracks { tracks: Vec::with_capacity(tracks), runs: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.tracks.len()
    }

    /// Adds those tracks that are wanted, without a branch, which would be unpredictable.
    #[inline(always)]
    pub fn add(
        &mut self,
        part: usize,
        mut candidates: impl ExactSizeIterator<Item = (Track, bool)>,
    ) {
        let (start, mut wanted) = (self.len(), [Track::default(); AT_ONCE]);
        while candidates.len() > 0 {
            let mut count = 0;
            for (track, is_wanted) in candidates.by_ref().take(AT_ONCE) {
                wanted[count % AT_ONCE] = track;
                count += usize::from(is_wanted);
            }
            self.tracks.extend_from_slice(&wanted[..count]);
        }
        let end = self.len() as u32;
        match self.runs.last_mut() {
            Some(last) if last.0 == part as u32 => last.1 = end,
            _ => self.runs.extend((self.tracks.len() > start).then_some((part as u32, end))),
        }
    }

    /// Gives back the room that was not needed.
    #[must_use]
    pub fn trimmed(mut self) -> Self {
        self.tracks.shrink_to_fit();
        self
    }

    /// Each run's part, and its place among the tracks.
    pub fn runs(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let mut start = 0;
        self.runs.iter().map(move |&(part, end)| {
            (part as usize, std::mem::replace(&mut start, end as usize)..end as usize)
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.tracks[..]) + size_of_val(&self.runs[..])
    }
}
