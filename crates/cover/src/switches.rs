//! A switch for each technique, so that a benchmark can show what it gains.

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// Something that makes a search faster. [Without](crate::Solver::without) it, every answer
        /// is the same, but for the order of a listing and what a seed draws.
        ///
        /// ```
        /// use dlx_cover::{Problem, Solver, Technique};
        ///
        /// let problem: Problem = "a b \n a \n b \n a b".parse()?;
        /// for &technique in Technique::ALL {
        ///     assert_eq!(Solver::new().without(technique).count(&problem)?, 2, "{}", technique.name());
        /// }
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// Every technique.
            pub const ALL: &[Technique] = &[$(Technique::$variant,)*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

techniques! {
    /// Taking forced options before the search. The next two build on it.
    Simplifying "simplifying",
    /// Dropping the options that clash with every option of some item.
    BlockedOptions "blocked-options",
    /// Solving independent parts apart.
    Parts "parts",
    /// The search for sums and products, on problems that are shaped like a tree.
    Products "products",
    /// Counting one solution of each orbit.
    Symmetry "symmetry",
    /// Finding the symmetries of a problem that is to be counted.
    Automorphisms "automorphisms",
    /// Probing for the item on which to break a symmetry.
    AnchorProbes "anchor-probes",
    /// The sweep, as a member of the portfolio.
    Sweep "sweep",
    /// Letting a search start alone on a problem of its kind.
    HeadStart "head-start",
    /// Starting a long sweep again in a better order.
    Reordering "reordering",
    /// The same, in an order that a beam search finds for an irregular problem.
    Narrowing "narrowing",
    /// Making a graph that does not fit in memory again, a slice at a time.
    Slices "slices",
    /// Merging states that differ only in their tokens.
    TokenSubsets "token-subsets",
    /// Taking a few items for tokens where none is evident.
    FewTokens "few-tokens",
    /// Dropping a state in which a pivot's neighbours are covered.
    Traps "traps",
    /// Dropping a state in which no option fits a later pivot.
    LookAhead "look-ahead",
    /// Bit sets of live options in place of dancing links.
    LiveOptions "live-options",
    /// The weighted search, as a member of the portfolio.
    Weighted "weighted",
    /// The search that learns clauses.
    Learning "learning",
    /// The local search.
    LocalSearch "local-search",
    /// The beam search, for packings of many pieces.
    Beam "beam",
    /// Proofs of no solution by equations modulo a small number.
    Congruences "congruences",
    /// Proofs of no solution by the linear bound.
    LinearBound "linear-bound",
    /// Running several searches at the same time.
    SideBySide "side-by-side",
    /// The descent, for listing in order.
    Descent "descent",
    /// Remembering the descent's dead ends.
    DeadEnds "dead-ends",
}

/// The techniques that are on, which by default is all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Switches {
    off: u64,
}

impl Switches {
    pub fn without(self, technique: Technique) -> Self {
        Switches { off: self.off | 1 << technique as u32 }
    }

    pub fn allow(self, technique: Technique) -> bool {
        self.off >> technique as u32 & 1 == 0
    }
}
