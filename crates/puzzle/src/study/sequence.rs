//! The counts of a puzzle's pieces in boxes that grow.

use std::ops::RangeInclusive;
use std::str::FromStr;

use dlx_cover::{Count, Engine, GeneratingFunction, Problem, Solver, Strip, StripShape};

use super::Which;
use crate::limits::MAX_CELLS;
use crate::text::grouped;
use crate::{CellSet, Class, Encoding, Error, Point, Puzzle, Shape};

/// If the limited pieces can be partly used in more combinations than this, each term is counted separately.
const MOST_SUPPLIES: usize = 64;

/// The sides of a box, such as `7xn`, `2nx2n` or `mxnx3`: each a number, or a letter with a factor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boxes(Vec<(usize, Option<char>)>);

impl FromStr for Boxes {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |side: &str| {
            let (side, letter) =
                (side.trim(), side.trim().chars().next_back().filter(|it| "mn".contains(*it)));
            match &side[..side.len() - usize::from(letter.is_some())] {
                "" => letter.map(|_| (1, letter)),
                factor => Some((
                    factor.trim_end_matches('*').parse().ok().filter(|&factor| factor > 0)?,
                    letter,
                )),
            }
        };
        let sides: Option<Vec<_>> =
            text.to_ascii_lowercase().split(['x', '×', ',']).map(side).collect();
        sides
            .filter(|sides| matches!(sides.len(), 2 | 3))
            .map(Boxes)
            .ok_or("write it like 7xn, 2nx2n, mxn or 2x3xn")
    }
}

impl Boxes {
    /// Whether a side has this letter, `m` or `n`.
    pub fn has(&self, letter: char) -> bool {
        self.0.iter().any(|side| side.1 == Some(letter))
    }

    /// The sides for these values of the letters.
    pub fn sides(&self, m: usize, n: usize) -> Vec<usize> {
        let value = |letter| if letter == 'm' { m } else { n };
        self.0
            .iter()
            .map(|&(factor, letter)| factor.saturating_mul(letter.map_or(1, value)))
            .collect()
    }
}

/// A puzzle's pieces in the boxes of one `m` and any `n`. [`Puzzle::sequence`] makes one.
#[derive(Clone, Debug)]
pub struct Sequence<'a> {
    /// Only its pieces and its rules matter.
    pub(super) puzzle: &'a Puzzle,
    pub(super) boxes: Boxes,
    m: usize,
    pub(super) which: Which,
}

impl Puzzle {
    /// Its pieces in boxes that grow. The sides of `boxes` are as in `7xn`, `2nx2n` or `mxnx3`, and `m` is
    /// given if they have that letter.
    ///
    /// ```
    /// use dlx_cover::Solver;
    /// use dlx_puzzle::{Error, Puzzle, study::Which};
    ///
    /// let dominoes = Puzzle::from_toml("box = [2, 2]\npieces.D = { shape = '##', copies = 'any' }")?;
    /// let (strip, solver) = (dominoes.sequence("mxn", Some(2), Which::All)?, Solver::new());
    /// let mut terms = Vec::new();
    /// strip.terms(1..=5, &solver, |_, term| Ok::<_, Error>(terms.push(term)))?;
    /// assert_eq!(terms, [1, 2, 3, 5, 8]);
    /// assert_eq!(strip.generating_function(&solver)?.unwrap().to_string(), "1/(1 - x - x^2)");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `boxes` cannot be read or has no `n`, or if `m` is given without that letter or is missing with it.
    pub fn sequence(
        &self,
        boxes: &str,
        m: Option<usize>,
        which: Which,
    ) -> Result<Sequence<'_>, Error> {
        let fault = |help| Error::new(format!("`{boxes}` is no box that grows")).help(help);
        Sequence::new(self, boxes.parse().map_err(fault)?, m, which)
    }
}

impl<'a> Sequence<'a> {
    /// The same as [`Puzzle::sequence`], from boxes that have been read.
    pub fn new(
        puzzle: &'a Puzzle,
        boxes: Boxes,
        m: Option<usize>,
        which: Which,
    ) -> Result<Self, Error> {
        match (boxes.has('n'), boxes.has('m') == m.is_some()) {
            (false, _) => {
                Err(Error::new("no side of the box has `n`").help("write it like 7xn or nxn"))
            }
            (_, false) => Err(Error::new("`m` needs both a side of the box and its values")
                .help("write the box like mxn and give m, or leave both out")),
            _ => Ok(Sequence { puzzle, boxes, m: m.unwrap_or(0), which }),
        }
    }

    /// Refuses boxes with the wrong number of sides, and a last box that is too large. A strip may have any length.
    pub fn check(&self, last: usize) -> Result<(), Error> {
        self.puzzle.in_box(&vec![1; self.boxes.0.len()])?;
        let cells = self.boxes.sides(self.m, last).into_iter().fold(1, usize::saturating_mul);
        let error =
            Error::new(format!("the last box has over {} cells, the limit", grouped(MAX_CELLS)));
        (cells <= MAX_CELLS || self.axis().is_ok() && self.supplies() <= MOST_SUPPLIES)
            .then_some(())
            .ok_or(error.help("ask for fewer terms"))
    }

    /// The puzzle of one term; none for a box without cells.
    pub fn puzzle(&self, n: usize) -> Result<Option<Puzzle>, Error> {
        let sides = self.boxes.sides(self.m, n);
        (!sides.contains(&0)).then(|| self.puzzle.in_box(&sides)).transpose()
    }

    /// Hands each term to `emit` as it is found. Once a strip is at least as long as it is wide, all its
    /// remaining terms come from one transfer matrix.
    pub fn terms<E: From<Error>>(
        &self,
        range: RangeInclusive<usize>,
        solver: &Solver,
        mut emit: impl FnMut(usize, Count) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check(*range.end())?;
        let may_sweep = solver.chosen_engine() == Engine::Auto && self.supplies() <= MOST_SUPPLIES;
        let mut axis = self.axis().ok().filter(|_| may_sweep);
        for n in range.clone() {
            let sides = self.boxes.sides(self.m, n);
            if let Some(axis) = axis.take_if(|axis| sides.iter().all(|&side| side <= sides[*axis]))
                && let Some(strip) = self.strip(axis, solver)?
            {
                let terms = (0..).zip(strip.terms().step_by(self.boxes.0[axis].0));
                for (at, term) in terms.take(range.end().saturating_add(1)) {
                    let term = term.map_err(Error::from)?;
                    if at >= n {
                        emit(at, term)?;
                    }
                }
                return Ok(());
            }
            let count = match self.puzzle(n)? {
                Some(puzzle) => {
                    self.which.count(&Encoding::of_labels(&puzzle, &[], &[])?, solver)?
                }
                None => {
                    u64::from(self.puzzle.pieces().iter().all(|piece| piece.required == 0)).into()
                }
            };
            emit(n, count)?;
        }
        Ok(())
    }

    /// The generating function of a strip, in which the power of `x` is `n`. None if it is too wide.
    pub fn generating_function(
        &self,
        solver: &Solver,
    ) -> Result<Option<GeneratingFunction>, Error> {
        let why = |why| {
            Error::new(format!("a generating function needs a strip, and {why}"))
                .help("ask for some terms instead")
        };
        let axis = self.axis().map_err(why)?;
        let strip = self.strip(axis, solver)?;
        Ok(strip.map(|strip| strip.generating_function(self.boxes.0[axis].0)).transpose()?)
    }

    /// The side along which the boxes are a strip, or the reason why they are not one.
    fn axis(&self) -> Result<usize, &'static str> {
        let (sides, wrap) = (&self.boxes.0, self.puzzle.board().wrap());
        let mut growing = (0..sides.len()).filter(|&at| sides[at].1 == Some('n'));
        match (growing.next(), growing.next()) {
            _ if self.which == Which::Distinct => {
                Err("distinct solutions are counted a box at a time")
            }
            _ if self.boxes.sides(self.m, 1).contains(&0) => Err("this box has no cell"),
            (Some(axis), None) if [wrap.rows, wrap.columns].get(axis) == Some(&true) => {
                Err("this one's ends are joined")
            }
            (Some(axis), None) => Ok(axis),
            _ => Err("so just one side with `n`"),
        }
    }

    /// The number of combinations in which the limited pieces can be partly used.
    fn supplies(&self) -> usize {
        let limited = self.puzzle.pieces().iter().filter(|piece| !piece.is_unlimited);
        limited.map(|piece| piece.copies + 1).fold(1, usize::saturating_mul)
    }

    fn strip(&self, axis: usize, solver: &Solver) -> Result<Option<Strip>, Error> {
        let (board, mut sides) = (self.puzzle.board(), self.boxes.sides(self.m, 1));
        let axis_of_three = 3 - sides.len() + axis;
        let along = |point: Point| [point.layer, point.row, point.column][axis_of_three] as usize;
        let period = board.rules().pattern.as_ref().map_or(1, |pattern| along(pattern.period()))
            * board.grid().kinds();
        let forms = self.puzzle.classes().iter().flat_map(|class| &class.forms);
        sides[axis] = period + forms.map(Shape::far_corner).map(along).max().unwrap_or(0);
        let puzzle = self.puzzle.in_box(&sides)?;
        let (board, mut builder) = (puzzle.board(), Problem::builder());

        // A strip's counters cannot express a least number of pieces without a greatest.
        if puzzle.classes().iter().any(|class| class.is_unlimited && class.required > 0) {
            return Ok(None);
        }
        let counter = |class: &Class| {
            let copies = class.required as u32..=class.copies as u32;
            (!class.is_unlimited).then(|| builder.bounded("", copies))
        };
        let counters = Vec::from_iter(puzzle.classes().iter().map(counter));
        let (mut cells, mut items) = (Vec::from_iter(board.cells()), vec![None; board.area()]);
        cells.sort_by_key(|&cell| along(board.point(cell)));
        cells.iter().for_each(|cell| items[cell.index()] = Some(builder.primary("")));
        let gaps = Vec::from_iter(board.optional().iter().map(|cell| CellSet::from_iter([cell])));
        let placements = puzzle
            .placements()
            .iter()
            .map(|placement| (counters[placement.class.index()], &placement.cells));
        for (counter, cells) in placements.chain(gaps.iter().map(|gap| (None, gap))) {
            if cells.iter().any(|cell| along(board.point(cell)) < period) {
                builder
                    .option(cells.iter().filter_map(|cell| items[cell.index()]).chain(counter))?;
            }
        }
        let shape = StripShape {
            counters: counters.iter().flatten().count(),
            slice: board.area() / sides[axis],
            period,
        };
        Ok(solver.strip(&builder.build(), shape)?)
    }
}
