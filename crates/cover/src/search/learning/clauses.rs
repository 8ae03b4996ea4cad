//! The clauses, each watched by two of its literals.
//!
//! A clause can only force a literal once all others are false. So it is looked at only when one of
//! its first two literals becomes false, and then it seeks another that is not.

use super::literal::Literal;
use super::trail::{Reason, Trail};

/// The words before a clause's literals: its length, its glue and credit, and where the search for
/// a new watch resumes.
const HEADER: usize = 3;
/// A clause whose glue is at most the first is kept as long as there is memory. One whose glue is
/// at most the second survives an extra reduction without being used.
const GLUES: [u32; 2] = [2, 6];

/// Where a clause starts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ClauseId(u32);

#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Literal,
    clause: ClauseId,
}

#[derive(Default)]
pub(super) struct Clauses {
    words: Vec<Literal>,
    /// The learnt clauses, oldest first. They lie after the formula's.
    learnt: Vec<ClauseId>,
    /// By literal.
    watches: Vec<Vec<Watch>>,
    /// The bytes that the latest reduction left.
    kept: usize,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Clauses { watches: vec![Vec::new(); 2 * variables], ..Clauses::default() }
    }

    /// Adds a clause of two literals or more. A learnt one has *glue*: the levels that it spans.
    pub fn add(&mut self, literals: &[Literal], glue: Option<u32>) -> ClauseId {
        let clause = ClauseId(self.words.len() as u32);
        self.words.extend([literals.len() as u32, 0, 2].map(Literal));
        self.words.extend(literals);
        self.watch(clause);
        if let Some(glue) = glue {
            self.learnt.push(clause);
            self.rate(clause, glue, 1);
        }
        clause
    }

    fn watch(&mut self, clause: ClauseId) {
        let [first, second] = [0, 1].map(|at| self.literals(clause)[at]);
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
    }

    #[inline(always)]
    pub fn literals(&self, clause: ClauseId) -> &[Literal] {
        &self.words[clause.0 as usize + HEADER..][..self.words[clause.0 as usize].index()]
    }

    /// 0 for a clause of the formula.
    pub fn glue(&self, clause: ClauseId) -> u32 {
        self.words[clause.0 as usize + 1].0 >> 2
    }

    /// The reductions that a clause will outlive.
    fn credit(&self, clause: ClauseId) -> u32 {
        self.words[clause.0 as usize + 1].0 & 3
    }

    fn rate(&mut self, clause: ClauseId, glue: u32, credit: u32) {
        self.words[clause.0 as usize + 1].0 = glue << 2 | credit;
    }

    /// Notes that a learnt clause had part in a conflict, and its glue there.
    pub fn used(&mut self, clause: ClauseId, glue: u32) {
        let glue = glue.clamp(1, self.glue(clause));
        self.rate(clause, glue, 1 + u32::from(glue <= GLUES[1]));
    }

    /// Whether the learnt clauses take more than this, and a reduction could change that.
    pub fn is_past(&self, memory: usize) -> bool {
        self.bytes() > memory.max(self.kept + self.kept / 2)
    }

    /// The bytes of the learnt clauses, with the room that their vectors may have to spare.
    fn bytes(&self) -> usize {
        let words = self.learnt.first().map_or(0, |first| self.words.len() - first.0 as usize);
        2 * (words * size_of::<Literal>() + self.learnt.len() * 2 * size_of::<Watch>())
    }

    /// Assigns what the clauses force now that `fallen` is false, or returns one that is all false.
    #[inline(always)]
    pub fn propagate(
        &mut self,
        fallen: Literal,
        trail: &mut Trail,
        work: &mut u64,
    ) -> Option<ClauseId> {
        let mut watches = std::mem::take(&mut self.watches[fallen.index()]);
        let (mut kept, mut next, mut conflict, mut read) = (0, 0, None, 0);
        while let Some(&watch) = watches.get(next) {
            (watches[kept], kept, next) = (watch, kept + 1, next + 1);
            if trail.value(watch.blocker) > 0 {
                continue;
            }
            read += 1;
            let (header, rest) = self.words[watch.clause.0 as usize..].split_at_mut(HEADER);
            let literals = &mut rest[..header[0].index()];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ fallen.0);
            watches[kept - 1].blocker = other;
            if trail.value(other) > 0 {
                continue;
            }
            let (from, is_possible) = (header[2].index(), |&it: &Literal| trail.value(it) >= 0);
            let later = literals[from..].iter().position(is_possible).map(|at| from + at);
            match later.or_else(|| literals[2..from].iter().position(is_possible).map(|at| 2 + at))
            {
                Some(at) if trail.value(literals[at]) > 0 => {
                    (header[2].0, watches[kept - 1].blocker) = (at as u32, literals[at]);
                }
                Some(at) => {
                    header[2].0 = at as u32;
                    (literals[0], literals[1], literals[at]) = (other, literals[at], fallen);
                    self.watches[literals[1].index()].push(Watch { blocker: other, ..watch });
                    kept -= 1;
                }
                None if trail.value(other) < 0 => {
                    conflict = Some(watch.clause);
                    break;
                }
                None => trail.assign(other, Reason::Clause(watch.clause)),
            }
        }
        *work += 4 * next as u64 + 28 * read;
        watches.drain(kept..next);
        self.watches[fallen.index()] = watches;
        conflict
    }

    /// Forgets most of the learnt clauses that have not been used lately; and any that are not the
    /// reason of a literal, the worst first, until the rest take half of `memory`. Returns the work.
    pub fn reduce(&mut self, trail: &mut Trail, memory: usize) -> u64 {
        let Some(&first) = self.learnt.first() else { return 0 };
        let work = 200 * self.learnt.len() + 10 * self.watches.len();
        let forced = |clauses: &Self, clause: ClauseId, trail: &Trail| {
            let is_forced = |&it: &Literal| {
                trail.value(it) > 0 && trail.origin(it).reason == Reason::Clause(clause)
            };
            clauses.literals(clause)[..2].iter().copied().find(is_forced)
        };
        let is_idle = |clause| self.credit(clause) == 0 && self.glue(clause) > GLUES[0];
        let mut doomed = Vec::from_iter(
            self.learnt.iter().copied().filter(|&it| forced(self, it, trail).is_none()),
        );
        doomed.sort_by_key(|&it| {
            std::cmp::Reverse((is_idle(it), self.glue(it), self.literals(it).len()))
        });
        let idle = doomed.partition_point(|&clause| is_idle(clause));
        let spared = (memory / 2) as f64 / self.bytes() as f64;
        doomed.truncate((idle * 3 / 4).max(((1.0 - spared) * doomed.len() as f64) as usize));
        doomed.sort_unstable();

        self.watches.iter_mut().for_each(|watches| watches.retain(|watch| watch.clause < first));
        let (mut doomed, mut end) = (doomed.into_iter().peekable(), first.0 as usize);
        for old in std::mem::take(&mut self.learnt) {
            if doomed.next_if_eq(&old).is_some() {
                continue;
            }
            let (new, length) = (ClauseId(end as u32), HEADER + self.literals(old).len());
            if let Some(literal) = forced(self, old, trail) {
                trail.origins[literal.variable()].reason = Reason::Clause(new);
            }
            self.words.copy_within(old.0 as usize..old.0 as usize + length, end);
            end += length;
            self.rate(new, self.glue(new), self.credit(new).saturating_sub(1));
            self.watch(new);
            self.learnt.push(new);
        }
        self.words.truncate(end);
        self.watches.iter_mut().for_each(|watches| watches.shrink_to(2 * watches.len()));
        self.kept = self.bytes();
        work as u64
    }
}
