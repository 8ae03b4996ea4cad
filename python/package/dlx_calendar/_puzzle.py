"""Calendar puzzles and other tilings."""

from __future__ import annotations

import datetime
import os
import sys
import warnings
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native, _parts
from ._limits import ENGINES, Counting, Limits, TimeLimitError, any_seed, checked, counting, whole
from ._native import Solution
from ._parts import Box, Flip
from ._problem import Problem

if TYPE_CHECKING:
    from typing_extensions import Unpack

When = str | datetime.date | None
Board = str | Solution | None
Table = dict[str, list[Any]]
Over = Literal["dates", "all"] | None
Scan = Literal["random", "top-left"]


class Challenge(NamedTuple):
    """A position, and the one way to finish it."""

    start: Solution
    answer: Solution

    def __str__(self) -> str:
        return str(self.start)


class Sampling(NamedTuple):
    """What a run of the stochastic sampler has found.

    `distinct` is the number of different solutions that were hit; a lower bound unless `is_distinct_exact`.
    `ending` is "coverage", "attempts" or "time_limit" for the limit that was reached, or "gave_up".
    """

    table: Table
    seed: int
    attempts: int
    distinct: int
    is_distinct_exact: bool
    ending: str


class Puzzle:
    """A board and its pieces.

    `when` says what stays open: a date, or text such as "Oct 6" or the labels "Jan, Feb". Without it
    that is what `board` shows open, or else today, or nothing on a board that is no calendar.

    `board` has the pieces that lie already: a `Solution` such as a hint, or the text that one prints.
    A table is a dict of the program's columns, as `pandas.DataFrame` takes it.
    `over="dates"` or `over="all"` stands in place of `when`, for all real dates or all sets of open labels.

    Every count takes `verify`, which raises an error unless a separate checker agrees, and `checkpoint`, a
    file that keeps the progress and from which the same call goes on.

    >>> Puzzle.load("soma").count(distinct=True)
    240
    >>> Puzzle([(0, 0), (0, 1), (1, 0), (1, 1)], {"D": [(0, 0), (0, 1)]}, copies=2).count()
    2
    """

    def __init__(self, board: Any = None, pieces: Any = None, **keys: Any) -> None:
        """A cell is (row, column), or (layer, row, column) in a solid.

        `board` is cells from 0, a dict from each cell to its label or "_", or a drawing as in a file.
        `pieces` is a dict of shapes by name, or a list of them. A shape is cells, a drawing, or a dict
        such as {"shape": ..., "copies": 2}. Any other key of a puzzle file is a keyword.
        """
        if pieces is None and "include" not in keys:
            raise TypeError("a puzzle needs pieces; Puzzle.load takes a name or a path, Puzzle.parse a text")
        self._adopt(_parts.build(board, pieces, keys))

    def _adopt(self, native: _native.Puzzle) -> Puzzle:
        self._inner = native
        if flaw := native.flaw():
            warnings.warn(f"there is no solution, because {flaw}", stacklevel=3)
        return self

    @classmethod
    def load(
        cls,
        name_or_path: str | os.PathLike[str],
        *,
        box: Box = None,
        flip: Flip = None,
        problem: int | None = None,
    ) -> Puzzle:
        """A built-in puzzle, a puzzle file, or a `problem` of a BurrTools file, from 1.

        A `box` such as "5x12" or (2, 5, 6) replaces the board. `flip` is True, False, or the pieces that
        may be turned over.
        """
        number = None if problem is None else whole("problem", problem, 1)
        return cls.__new__(cls)._adopt(_native.Puzzle.load(name_or_path, number, _parts.variant(box, flip)))

    @classmethod
    def parse(cls, text: str, *, box: Box = None, flip: Flip = None) -> Puzzle:
        """From the text of a puzzle file."""
        return cls.__new__(cls)._adopt(_native.Puzzle(text, _parts.variant(box, flip)))

    @property
    def name(self) -> str:
        """The name that its file gives it."""
        return self._inner.name()

    def __repr__(self) -> str:
        return f"<Puzzle {self.name!r}>"

    def to_toml(self) -> str:
        """The puzzle as a file."""
        return self._inner.to_toml()

    def describe(self) -> dict[str, Any]:
        """The figures of its board, its pieces and its matrix. It does not search."""
        return self._inner.describe()

    def place(self, *pieces: str, board: Board = None) -> Solution:
        """The board with more pieces on it, each such as "L=Jan,Feb,Mar,Apr,Jul" or "D=r0c0,r0c1"."""
        return self._inner.place(_parts.texts("pieces", pieces), self._board(board))

    def count(
        self, when: When = None, distinct: bool = False, *, board: Board = None, **limits: Unpack[Counting]
    ) -> int:
        """The number of solutions; with `distinct`, of those that are no turn or reflection of another."""
        count: int = self._counts(*self._span(when, None, board), distinct, False, limits)["solutions"][0]
        return count

    def count_by(
        self, piece: str, when: When = None, *, board: Board = None, **limits: Unpack[Counting]
    ) -> dict[int, int]:
        """The solutions for each number of copies of a piece, from 0 to the most in any."""
        span, board = self._span(when, None, board)
        tables, care = self._counter(board, limits)
        return dict(enumerate(tables.count_by(span[1], piece, care)))

    def solve(self, when: When = None, *, board: Board = None, **limits: Unpack[Limits]) -> Solution | None:
        """The solution that flips fewest pieces, or None if there is none."""
        return self._query(when, board, limits).solve(None)

    def hint(
        self, when: When = None, n: int = 1, *, board: Board = None, **limits: Unpack[Limits]
    ) -> Solution | None:
        """The pieces of `board` and `n` more of the solution that `solve` gives."""
        return self._query(when, board, limits).solve(whole("n", n))

    def solutions(
        self,
        when: When = None,
        distinct: bool = False,
        *,
        over: Over = None,
        board: Board = None,
        **limits: Unpack[Limits],
    ) -> Iterator[Solution]:
        """Every solution, as it is asked for. Dropping the iterator ends its search."""
        matrix = _native.Matrix(self._inner, *self._span(when, over, board))
        return matrix.solutions(bool(distinct), checked(**limits))

    def sample(
        self,
        n: int,
        when: When = None,
        seed: int | None = None,
        *,
        board: Board = None,
        **limits: Unpack[Limits],
    ) -> list[Solution]:
        """So many independent, uniform draws, the same for the same seed; none without a solution."""
        draws = whole("n", n)
        return self._query(when, board, limits).sample(draws, any_seed(seed))

    def fullest(self, when: When = None, *, board: Board = None, **limits: Unpack[Limits]) -> Solution | None:
        """A solution that covers most cells, where cells are optional."""
        solution, is_proved = self._query(when, board, limits).fullest()
        if not is_proved:
            raise TimeLimitError("time ran out; so_far is the fullest met, not proved fullest", solution)
        return solution

    def nearest(
        self, near: str | Solution, when: When = None, *, board: Board = None, **limits: Unpack[Limits]
    ) -> Solution | None:
        """The solution that moves fewest pieces from the board `near`."""
        if (before := self._board(near)) is None:
            raise TypeError("near must be a Solution or the text that one prints, not None")
        return self._query(when, board, limits).nearest(before)

    def why_not(
        self, when: When = None, *, board: Board = None, **limits: Unpack[Limits]
    ) -> list[str] | None:
        """The reasons that can be found why there is no solution; None if there is one."""
        return self._query(when, board, limits).why_not()

    def usage(
        self,
        when: When = None,
        by: Literal["cell", "piece"] = "cell",
        *,
        over: Over = None,
        board: Board = None,
        **limits: Unpack[Limits],
    ) -> Table:
        """The table of how often each piece covers each cell, or `by` piece how often it is turned over."""
        if by not in ("cell", "piece"):
            raise ValueError(f"by must be 'cell' or 'piece', not {by!r}")
        span, board = self._span(when, over, board)
        return self._tables(board, limits).usage(span, by == "piece")

    def challenge(
        self, when: When = None, pieces: str | Iterable[str] = (), **limits: Unpack[Limits]
    ) -> Challenge | None:
        """A position with one completion and as few pieces as possible, or None if there is none.

        With `pieces`, only those are given.
        """
        found = self._query(when, None, limits).challenges(_parts.texts("pieces", pieces), 1)
        return Challenge(*found[0]) if found else None

    def challenges(
        self, when: When = None, pieces: str | Iterable[str] = (), **limits: Unpack[Limits]
    ) -> list[Challenge]:
        """Every such position."""
        found = self._query(when, None, limits).challenges(_parts.texts("pieces", pieces), sys.maxsize)
        return [Challenge(*pair) for pair in found]

    def daily_challenges(
        self, first: When, last: When, pieces: str | Iterable[str] = (), **limits: Unpack[Limits]
    ) -> Table:
        """The table of a `challenge` or None for each day from one to another, all from one search."""
        given = _parts.texts("pieces", pieces)
        days = self._tables(None, limits).daily_challenges(*_days(first, last), given)
        return {"date": [day for day, _ in days], "challenge": [it and Challenge(*it) for _, it in days]}

    def problem(self, when: When = None, *, over: Over = None, board: Board = None) -> Problem:
        """The exact-cover problem. Its items are cells and pieces, and each option is named (piece, cells).

        An option that leaves cells open or empty has the piece None. If a piece can lie on the same cells
        in several ways, the later ones are (piece, cells, 1) and so on.
        """
        return Problem._of(*_native.Matrix(self._inner, *self._span(when, over, board)).problem())

    def solution(
        self, options: Iterable[Hashable], when: When = None, *, over: Over = None, board: Board = None
    ) -> Solution:
        """The board that a solution of `problem`, with the same arguments, stands for."""
        matrix = _native.Matrix(self._inner, *self._span(when, over, board))
        return matrix.solution(Problem._of(*matrix.problem())._numbered("options", options))

    def count_all(
        self, distinct: bool = False, *, stats: bool = False, board: Board = None, **limits: Unpack[Counting]
    ) -> Table:
        """The table of every set of labels that can stay open. `stats` adds flips and forcing placements."""
        return self._counts(("all", "", ""), board, distinct, stats, limits)

    def count_dates(
        self, distinct: bool = False, *, stats: bool = False, board: Board = None, **limits: Unpack[Counting]
    ) -> Table:
        """The table of every real date."""
        return self._counts(("dates", "", ""), board, distinct, stats, limits)

    def count_days(
        self,
        first: When,
        last: When,
        distinct: bool = False,
        *,
        stats: bool = False,
        board: Board = None,
        **limits: Unpack[Counting],
    ) -> Table:
        """The table of each calendar day from one to another."""
        return self._counts(("days", *_days(first, last)), board, distinct, stats, limits)

    def count_each(
        self,
        whens: Iterable[When],
        distinct: bool = False,
        *,
        board: Board = None,
        **limits: Unpack[Counting],
    ) -> list[int]:
        """The count for each of some dates or sets of labels, from one search if they are many."""
        if isinstance(whens, str):
            raise TypeError(f"whens must be a list; write [{whens!r}]")
        tables, care = self._counter(board, limits)
        return tables.count_each(list(map(_text, whens)), bool(distinct), care)

    def tour(self, first: When, last: When, start: Board = None, **limits: Unpack[Limits]) -> Table:
        """The table of a solution for each day, so that fewest pieces move, from the board `start` on."""
        stops = self._tables(start, limits).tour(*_days(first, last))
        return dict(zip(("date", "pieces_moved", "solution"), map(list, zip(*stops))))

    def sequence(
        self,
        box: str,
        n: range | int,
        m: range | int | None = None,
        distinct: bool = False,
        **limits: Unpack[Counting],
    ) -> Table:
        """The table of the solutions in boxes such as "7xn", "2nx2n" or "mxn", for ranges of the letters."""
        widths = None if m is None else _ends("m", m)
        tables, care = self._counter(None, limits)
        table, is_whole = tables.sequence(box, widths, _ends("n", n), bool(distinct), care)
        if not is_whole:
            raise TimeLimitError("time ran out; so_far has the first terms", table)
        return table

    def generating_function(self, box: str, m: int | None = None, **limits: Unpack[Limits]) -> str:
        """That of the sequence of a strip such as "3xn", proved and in lowest terms, as SymPy reads it."""
        return self._tables(None, limits).generating_function(box, None if m is None else whole("m", m))

    def run_sampler(
        self,
        seed: int | None = None,
        *,
        attempts: int | None = None,
        coverage: float | None = 100,
        scan: Scan = "random",
        all_sets: bool = False,
        **limits: Unpack[Limits],
    ) -> Sampling:
        """Places pieces at random, without backtracking, until `coverage` percent of the dates are found.

        With None for `coverage` it goes on to `attempts` or `time_limit`. `all_sets` aims for every set of
        labels that can stay open. The solutions are not drawn uniformly; `sample` does that.
        """
        if coverage is None and attempts is None and limits.get("time_limit") is None:
            raise ValueError("without a coverage the sampler would not end; give attempts or time_limit")
        settings = _settings(seed, attempts, coverage, scan, all_sets)
        table, outcome = _native.Sampler(self._inner, settings, checked(**limits)).run()
        sampling = Sampling(table, settings[0], *outcome)
        if sampling.ending == "time_limit" and coverage is not None:
            raise TimeLimitError("time ran out; so_far has what the sampler had found", sampling)
        return sampling

    def compare(
        self,
        seed: int | None = None,
        *,
        engines: Iterable[str] = ENGINES[1:],
        attempts: int | None = None,
        coverage: float = 100,
        scan: Scan = "random",
        all_sets: bool = False,
        **limits: Unpack[Limits],
    ) -> Table:
        """The table of the time, work and results of the `engines` and the sampler.

        `time_limit` is for each of them, by default 30 seconds. One that reaches it is "unfinished".
        """
        names = _parts.texts("engines", engines)
        settings = _settings(seed, attempts, coverage, scan, all_sets)
        if not names or not set(names) <= set(ENGINES[1:]):
            raise ValueError(f"engines must be some of {ENGINES[1:]}, not {names}")
        return _native.Sampler(self._inner, settings, checked(**limits)).compare(names)

    def _board(self, board: Board) -> Solution | None:
        if not isinstance(board, str | Solution | None):
            raise TypeError(f"a board must be a Solution or the text that one prints, not {type(board)}")
        return self._inner.position(board) if isinstance(board, str) else board

    def _query(self, when: When, board: Board, limits: Limits) -> _native.Query:
        span, board = self._span(when, None, board, stacklevel=4)
        return _native.Query(self._inner, span[1], board, checked(**limits))

    def _span(
        self, when: When, over: Over, board: Board, stacklevel: int = 3
    ) -> tuple[_native._Span, Solution | None]:
        board = self._board(board)
        if over is None:
            if remark := self._inner.note(_text(when), board):
                warnings.warn(remark, stacklevel=stacklevel)
        elif over not in ("dates", "all") or when is not None:
            raise ValueError(f"over must be 'dates' or 'all', and stand in place of when; it is {over!r}")
        return (over or "one", _text(when), ""), board

    def _counter(self, board: Board, keywords: Counting) -> tuple[_native.Tables, _native._Care]:
        limits, care = counting(**keywords)
        return _native.Tables(self._inner, self._board(board), limits), care

    def _counts(
        self, span: _native._Span, board: Board, distinct: bool, stats: bool, keywords: Counting
    ) -> Table:
        tables, care = self._counter(board, keywords)
        return tables.counts(span, bool(distinct), bool(stats), care)

    def _tables(self, board: Board, limits: Limits) -> _native.Tables:
        return _native.Tables(self._inner, self._board(board), checked(**limits))


def design(
    pool: str | os.PathLike[str],
    top: int | None = None,
    *,
    box: Box = None,
    flip: Flip = None,
    **limits: Unpack[Limits],
) -> Table:
    """The table of every choice of pieces from a pool's file, or of the `top` best, best first."""
    rows = sys.maxsize if top is None else whole("top", top, 1)
    return _native.design(pool, rows, _parts.variant(box, flip), checked(**limits))


def _settings(
    seed: int | None, attempts: int | None, coverage: float | None, scan: Scan, all_sets: bool
) -> _native._Settings:
    if scan not in ("random", "top-left"):
        raise ValueError(f"scan must be 'random' or 'top-left', not {scan!r}")
    if coverage is not None and not 0 < coverage <= 100:
        raise ValueError(f"coverage must be a percentage above 0 and up to 100, not {coverage}")
    most = None if attempts is None else whole("attempts", attempts, 1)
    return any_seed(seed), most, coverage, scan == "top-left", bool(all_sets)


def _text(when: When) -> str:
    if isinstance(when, datetime.date):
        return f"{when.year:04}-{when.month:02}-{when.day:02}"
    if not isinstance(when, str | None):
        raise TypeError(f"when must be text such as 'Oct 6' or a datetime.date, not {when!r}")
    return when or ""


def _days(first: When, last: When) -> tuple[str, str]:
    return _text(first) or "today", _text(last) or "today"


def _ends(name: str, values: range | int) -> tuple[int, int]:
    if not isinstance(values, range):
        only = whole(f"{name}, unless it is a range such as range(1, 21),", values)
        values = range(only, only + 1)
    if not values or values.step != 1:
        raise ValueError(f"{name} must have values, in steps of 1; it is {values!r}")
    return whole(name, values[0], 0, 2**32 - 1), whole(name, values[-1], 0, 2**32 - 1)
