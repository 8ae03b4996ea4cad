"""Calendar puzzles and other tilings."""

from __future__ import annotations

import datetime
import numbers
import os
import sys
from collections.abc import Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from . import _native, _parts
from ._limits import (
    ENGINES,
    Counting,
    Limits,
    TimeLimitError,
    any_seed,
    checked,
    file_name,
    string,
    warn,
    whole,
)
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

    `when` says which cells stay open: a date, or text such as "Oct 6" or the labels "Jan, Feb". By
    default they are those that `board` shows open, or else today's, or none on a board without dates.
    `over="dates"` or `over="all"` replaces `when`, for all real dates or all sets of open labels.

    `board` gives the pieces already placed: a `Solution` such as a hint, or the text that one prints.
    A table is a dict with a list for each column, as `pandas.DataFrame` takes it.

    `**limits` stands for the keywords `threads`, `memory_limit` (bytes, or a size such as "500M"),
    `time_limit` (seconds, after which it raises `TimeLimitError`) and `engine`. Every count also takes
    `verify`, which raises an error unless a separate checker agrees, and `checkpoint`, a file that keeps
    the progress and from which the same call resumes.

    >>> Puzzle.load("soma").count(distinct=True)
    240
    >>> Puzzle([(0, 0), (0, 1), (1, 0), (1, 1)], {"D": [(0, 0), (0, 1)]}, copies=2).count()
    2
    """

    def __init__(self, board: Any = None, pieces: Any = None, **keys: Any) -> None:
        """A cell is (row, column), or (layer, row, column) in a solid.

        `board` is cells counted from 0, a dict from each cell to its label or "_", or a drawing with a
        word for each cell and a line for each row, such as "_ _ a".
        `pieces` is a dict of shapes by name, or a list of shapes, which are then named "0", "1" and so on.
        A shape is cells, a drawing such as "##/#.", or a dict such as {"shape": ..., "copies": 2}.
        Any other key of a puzzle file is a keyword, such as `box=(6, 10)` in place of `board`.
        """
        if pieces is None and "include" not in keys:
            raise TypeError("a puzzle needs pieces; Puzzle.load takes a name or a path, Puzzle.parse a text")
        self._adopt(_parts.build(board, pieces, keys))

    def _adopt(self, native: _native.Puzzle) -> Puzzle:
        self._inner = native
        if flaw := native.flaw():
            warn(f"there is no solution, because {flaw}")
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
        text = string("text", text, "box = [6, 10] ...")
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
        """The number of solutions; with `distinct`, rotations and reflections of one count once."""
        job, care = self._counting(board, limits)
        count: int = _native.counts(job, care, _span(job, when), bool(distinct), False)["solutions"][0]
        return count

    def count_by(
        self, piece: str, when: When = None, *, board: Board = None, **limits: Unpack[Counting]
    ) -> dict[int, int]:
        """The solutions for each number of copies of a piece, from 0 to the most in any."""
        job, care = self._counting(board, limits)
        return dict(enumerate(_native.count_by(job, care, _span(job, when)[1], str(piece))))

    def solve(self, when: When = None, *, board: Board = None, **limits: Unpack[Limits]) -> Solution | None:
        """The solution that flips fewest pieces, or None if there is none."""
        return _native.solve(*self._query(when, board, limits), None)

    def hint(
        self, when: When = None, n: int = 1, *, board: Board = None, **limits: Unpack[Limits]
    ) -> Solution | None:
        """The pieces of `board` and `n` more of the solution that `solve` gives."""
        return _native.solve(*self._query(when, board, limits), whole("n", n))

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
        job = self._job(board, limits)
        return _native.boards(job, _span(job, when, over), bool(distinct))

    def sample(
        self,
        n: int,
        when: When = None,
        seed: int | None = None,
        *,
        board: Board = None,
        **limits: Unpack[Limits],
    ) -> list[Solution]:
        """`n` independent, uniform draws, the same for the same seed; an empty list without a solution."""
        draws = whole("n", n)
        return _native.sample(*self._query(when, board, limits), draws, any_seed(seed))

    def fullest(self, when: When = None, *, board: Board = None, **limits: Unpack[Limits]) -> Solution | None:
        """A solution that covers most cells, where cells are optional."""
        solution, is_proved = _native.fullest(*self._query(when, board, limits))
        if not is_proved:
            raise TimeLimitError("time ran out; so_far is the fullest met, not proved fullest", solution)
        return solution

    def nearest(
        self, near: str | Solution, when: When = None, *, board: Board = None, **limits: Unpack[Limits]
    ) -> Solution | None:
        """The solution that moves fewest pieces from the board `near`."""
        if (before := self._board(near)) is None:
            raise TypeError("near must be a Solution or the text that one prints, not None")
        return _native.nearest(*self._query(when, board, limits), before)

    def why_not(
        self, when: When = None, *, board: Board = None, **limits: Unpack[Limits]
    ) -> list[str] | None:
        """The reasons that can be found why there is no solution; None if there is one."""
        return _native.why_not(*self._query(when, board, limits))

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
        job = self._job(board, limits)
        return _native.usage(job, _span(job, when, over), by == "piece")

    def challenge(
        self, when: When = None, pieces: str | Iterable[str] = (), **limits: Unpack[Limits]
    ) -> Challenge | None:
        """A position with one completion and as few pieces as possible, or None if there is none.

        With `pieces`, only those may be placed in the starting position.
        """
        found = _native.challenges(*self._query(when, None, limits), _parts.texts("pieces", pieces), 1)
        return Challenge(*found[0]) if found else None

    def challenges(
        self, when: When = None, pieces: str | Iterable[str] = (), **limits: Unpack[Limits]
    ) -> list[Challenge]:
        """Every smallest position with one completion, of which `challenge` gives the first."""
        given = _parts.texts("pieces", pieces)
        found = _native.challenges(*self._query(when, None, limits), given, sys.maxsize)
        return [Challenge(*pair) for pair in found]

    def daily_challenges(
        self, first: When, last: When, pieces: str | Iterable[str] = (), **limits: Unpack[Limits]
    ) -> Table:
        """The table of a `challenge` or None for each day from one to another, all from one search."""
        given = _parts.texts("pieces", pieces)
        days = _native.daily_challenges(self._job(None, limits), _days(first, last), given)
        return {"date": [day for day, _ in days], "challenge": [it and Challenge(*it) for _, it in days]}

    def problem(self, when: When = None, *, over: Over = None, board: Board = None) -> Problem:
        """The exact-cover problem. Its items are cells and pieces, and each option is named (piece, cells).

        An option that leaves cells open or empty has the piece None. If a piece can lie on the same cells
        in several ways, the later ones are (piece, cells, 1) and so on.
        """
        job = self._job(board, {})
        return Problem._of(*_native.problem_of(job, _span(job, when, over)))

    def solution(
        self, options: Iterable[Hashable], when: When = None, *, over: Over = None, board: Board = None
    ) -> Solution:
        """The board that a solution of `problem`, with the same arguments, stands for."""
        job = self._job(board, {})
        span = _span(job, when, over)
        chosen = Problem._of(*_native.problem_of(job, span))._numbered("options", options)
        return _native.board_of(job, span, chosen)

    def count_all(
        self, distinct: bool = False, *, stats: bool = False, board: Board = None, **limits: Unpack[Counting]
    ) -> Table:
        """The table of every set of labels that can stay open. `stats` adds flips and forcing placements."""
        return _native.counts(*self._counting(board, limits), ("all", "", ""), bool(distinct), bool(stats))

    def count_dates(
        self, distinct: bool = False, *, stats: bool = False, board: Board = None, **limits: Unpack[Counting]
    ) -> Table:
        """The table of every real date."""
        return _native.counts(*self._counting(board, limits), ("dates", "", ""), bool(distinct), bool(stats))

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
        span = ("days", *_days(first, last))
        return _native.counts(*self._counting(board, limits), span, bool(distinct), bool(stats))

    def count_each(
        self,
        whens: Iterable[When],
        distinct: bool = False,
        *,
        board: Board = None,
        **limits: Unpack[Counting],
    ) -> list[int]:
        """The count for each of some dates or sets of labels, from one search if they are many."""
        if isinstance(whens, str) or not isinstance(whens, Iterable):
            raise TypeError(f"whens must be a list; write [{whens!r}]")
        return _native.count_each(*self._counting(board, limits), list(map(_text, whens)), bool(distinct))

    def tour(self, first: When, last: When, start: Board = None, **limits: Unpack[Limits]) -> Table:
        """The table of a solution for each day, so that fewest pieces move, from the board `start` on."""
        stops = _native.tour(self._job(start, limits), _days(first, last))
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
        box, widths = string("box", box, "3xn"), None if m is None else _ends("m", m)
        job, care = self._counting(None, limits)
        table, is_whole = _native.sequence(job, care, box, widths, _ends("n", n), bool(distinct))
        if not is_whole:
            raise TimeLimitError("time ran out; so_far has the first terms", table)
        return table

    def generating_function(self, box: str, m: int | None = None, **limits: Unpack[Limits]) -> str:
        """The generating function of a strip such as "3xn", in lowest terms, as text that SymPy reads."""
        box, m = string("box", box, "3xn"), None if m is None else whole("m", m)
        return _native.generating_function(self._job(None, limits), box, m)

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
        counts, (hits, firsts, boards), outcome = _native.run_sampler(self._job(None, limits), settings)
        table = {name: column for name, column in counts.items() if name not in ("kind", "solutions")}
        table.update(hits=hits, first_attempt=firsts, solutions=counts["solutions"], first_solution=boards)
        sampling = Sampling(table, settings["seed"], *outcome)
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
        return _native.compare(self._job(None, limits), settings, names)

    def _board(self, board: Board) -> Solution | None:
        if not isinstance(board, str | Solution | None):
            raise TypeError(f"a board must be a Solution or the text that one prints, not {type(board)}")
        return self._inner.position(board) if isinstance(board, str) else board

    def _job(self, board: Board, limits: Limits) -> _native._Job:
        return self._inner, self._board(board), checked(**limits)

    def _query(self, when: When, board: Board, limits: Limits) -> tuple[_native._Job, str]:
        job = self._job(board, limits)
        return job, _span(job, when)[1]

    def _counting(self, board: Board, keywords: Counting) -> tuple[_native._Job, _native._Care]:
        limits = keywords.copy()
        care = bool(limits.pop("verify", False)), file_name(limits.pop("checkpoint", None))
        return self._job(board, limits), care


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


def _span(job: _native._Job, when: When, over: Over = None) -> _native._Span:
    """The rows that `when` or `over` stands for. A wrong date is refused here, before any search."""
    puzzle, board, _ = job
    if over is None:
        if remark := puzzle.note(_text(when), board):
            warn(remark)
    elif over not in ("dates", "all") or when is not None:
        raise ValueError(f"over must be 'dates' or 'all', and stand in place of when; it is {over!r}")
    return over or "one", _text(when), ""


def _settings(
    seed: int | None, attempts: int | None, coverage: float | None, scan: Scan, all_sets: bool
) -> dict[str, Any]:
    if scan not in ("random", "top-left"):
        raise ValueError(f"scan must be 'random' or 'top-left', not {scan!r}")
    if not isinstance(coverage, numbers.Real | None):
        raise TypeError(f"coverage must be a number, not {coverage!r}")
    if coverage is not None and not 0 < float(coverage) <= 100:
        raise ValueError(f"coverage must be a percentage above 0 and up to 100, not {coverage}")
    return {
        "seed": any_seed(seed),
        "attempts": None if attempts is None else whole("attempts", attempts, 1),
        "coverage": coverage,
        "top_left": scan == "top-left",
        "all_sets": bool(all_sets),
    }


def _text(when: When) -> str:
    if isinstance(when, datetime.date):
        return f"{when.year:04}-{when.month:02}-{when.day:02}"
    if not isinstance(when, str | None):
        raise TypeError(f"when must be a datetime.date, or one text such as 'Oct 6' or 'a, b', not {when!r}")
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
