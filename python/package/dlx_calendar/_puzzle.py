"""Calendar puzzles and other tilings."""

from __future__ import annotations

import datetime
import os
import sys
import warnings
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native, _parts
from ._limits import Limits, TimeLimitError, any_seed, checked, whole
from ._native import Solution
from ._parts import Box, Flip
from ._problem import Problem

if TYPE_CHECKING:
    from typing_extensions import Unpack

When = str | datetime.date | None
Board = str | Solution | None
Table = dict[str, list[Any]]


class Challenge(NamedTuple):
    """A position, and the one way to finish it."""

    start: Solution
    answer: Solution

    def __str__(self) -> str:
        return str(self.start)


class Puzzle:
    """A board and its pieces.

    `when` says what stays open: a date, or text such as "Oct 6" or the labels "Jan, Feb". Without it
    that is what `board` shows open, or else today, or nothing on a board that is no calendar.

    `board` has the pieces that lie already: a `Solution` such as a hint, or the text that one prints.
    A table is a dict of the program's columns, as `pandas.DataFrame` takes it.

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

    def place(self, *pieces: str, board: Board = None) -> Solution:
        """The board with more pieces on it, each such as "L=Jan,Feb,Mar,Apr,Jul" or "D=r0c0,r0c1"."""
        return self._inner.place(_parts.texts("pieces", pieces), self._board(board))

    def count(
        self, when: When = None, distinct: bool = False, *, board: Board = None, **limits: Unpack[Limits]
    ) -> int:
        """The number of solutions; with `distinct`, of those that are no turn or reflection of another."""
        return self._query(when, board, limits).count(bool(distinct))

    def count_by(
        self, piece: str, when: When = None, *, board: Board = None, **limits: Unpack[Limits]
    ) -> dict[int, int]:
        """The solutions for each number of copies of a piece, from 0 to the most in any."""
        return dict(enumerate(self._query(when, board, limits).count_by(piece)))

    def solve(self, when: When = None, *, board: Board = None, **limits: Unpack[Limits]) -> Solution | None:
        """The solution that flips fewest pieces, or None if there is none."""
        return self._query(when, board, limits).solve(None)

    def hint(
        self, when: When = None, n: int = 1, *, board: Board = None, **limits: Unpack[Limits]
    ) -> Solution | None:
        """The pieces of `board` and `n` more of the solution that `solve` gives."""
        return self._query(when, board, limits).solve(whole("n", n))

    def solutions(
        self, when: When = None, distinct: bool = False, *, board: Board = None, **limits: Unpack[Limits]
    ) -> Iterator[Solution]:
        """Every solution, as it is asked for. Dropping the iterator ends its search."""
        return self._query(when, board, limits).solutions(bool(distinct))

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
        over: Literal["dates", "all"] | None = None,
        board: Board = None,
        **limits: Unpack[Limits],
    ) -> Table:
        """The table of how often each piece covers each cell, or `by` piece how often it is turned over.

        In place of `when`, it can be `over` all real dates, or all sets of labels that can stay open.
        """
        if by not in ("cell", "piece"):
            raise ValueError(f"by must be 'cell' or 'piece', not {by!r}")
        if over is None:
            return self._query(when, board, limits).usage(by == "piece")
        if over not in ("dates", "all") or when is not None:
            raise ValueError(f"over must be 'dates' or 'all', and stand in place of when; it is {over!r}")
        return self._tables(board, limits).usage(over == "dates", by == "piece")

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

    def problem(self, when: When = None, *, board: Board = None) -> Problem:
        """The exact-cover problem. Its items are cells and pieces, and each option is named (piece, cells).

        An option that leaves a cell empty has the piece None. If a piece can lie on the same cells in
        several ways, the later ones are (piece, cells, 1) and so on.
        """
        return _problem(self._query(when, board, {}))

    def solution(self, options: Iterable[Hashable], when: When = None, *, board: Board = None) -> Solution:
        """The board that a solution of `problem(when, board=board)` stands for."""
        query = self._query(when, board, {})
        return query.solution(_problem(query)._numbered("options", options))

    def count_all(
        self, distinct: bool = False, *, stats: bool = False, board: Board = None, **limits: Unpack[Limits]
    ) -> Table:
        """The table of every set of labels that can stay open. `stats` adds flips and forcing placements."""
        return self._tables(board, limits).counts(False, None, bool(distinct), bool(stats))

    def count_dates(
        self, distinct: bool = False, *, stats: bool = False, board: Board = None, **limits: Unpack[Limits]
    ) -> Table:
        """The table of every real date."""
        return self._tables(board, limits).counts(True, None, bool(distinct), bool(stats))

    def count_days(
        self,
        first: When,
        last: When,
        distinct: bool = False,
        *,
        stats: bool = False,
        board: Board = None,
        **limits: Unpack[Limits],
    ) -> Table:
        """The table of each calendar day from one to another."""
        return self._tables(board, limits).counts(True, _days(first, last), bool(distinct), bool(stats))

    def count_each(
        self, whens: Iterable[When], distinct: bool = False, *, board: Board = None, **limits: Unpack[Limits]
    ) -> list[int]:
        """The count for each of some dates or sets of labels, from one search if they are many."""
        if isinstance(whens, str):
            raise TypeError(f"whens must be a list; write [{whens!r}]")
        return self._tables(board, limits).count_each(list(map(_text, whens)), bool(distinct))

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
        **limits: Unpack[Limits],
    ) -> Table:
        """The table of the solutions in boxes such as "7xn", "2nx2n" or "mxn", for ranges of the letters."""
        widths = None if m is None else _ends("m", m)
        table, is_whole = self._tables(None, limits).sequence(box, widths, _ends("n", n), bool(distinct))
        if not is_whole:
            raise TimeLimitError("time ran out; so_far has the first terms", table)
        return table

    def generating_function(self, box: str, m: int | None = None, **limits: Unpack[Limits]) -> str:
        """That of the sequence of a strip such as "3xn", proved and in lowest terms, as SymPy reads it."""
        return self._tables(None, limits).generating_function(box, None if m is None else whole("m", m))

    def _board(self, board: Board) -> Solution | None:
        if not isinstance(board, str | Solution | None):
            raise TypeError(f"a board must be a Solution or the text that one prints, not {type(board)}")
        return self._inner.position(board) if isinstance(board, str) else board

    def _query(self, when: When, board: Board, limits: Limits) -> _native.Query:
        query = _native.Query(self._inner, _text(when), self._board(board), checked(**limits))
        if remark := query.note():
            warnings.warn(remark, stacklevel=3)
        return query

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


def _problem(query: _native.Query) -> Problem:
    native, cells, names = query.problem()
    return Problem._of(native, [cell or name for cell, (name, _) in zip(cells, native.items())], names)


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
