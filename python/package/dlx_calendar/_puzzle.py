"""Calendar puzzles and other tilings."""

import datetime
import os
import warnings
from collections.abc import Iterator
from typing import Any

from . import _native
from ._limits import limits
from ._native import Solution

When = str | datetime.date | None


class Puzzle:
    """A board and its pieces, from `Puzzle.load` or `Puzzle.parse`.

    `when` says what stays open: a date, or text such as "Oct 6" or the labels "Jan, Feb". Without it
    that is today, or nothing on a board that is no calendar.

    >>> Puzzle.load("soma").count(distinct=True)
    240
    """

    def __init__(self, native: _native.Puzzle) -> None:
        if not isinstance(native, _native.Puzzle):
            raise TypeError("use Puzzle.load(name_or_path) or Puzzle.parse(text)")
        self._native = native
        self._warn(None)

    def _warn(self, when: str | None) -> None:
        if remark := self._native.warning(when):
            warnings.warn(remark, stacklevel=4)

    def _when(self, when: When) -> str:
        self._warn(text := _text(when))
        return text

    @classmethod
    def load(cls, name_or_path: str | os.PathLike[str]) -> "Puzzle":
        """A built-in puzzle, a puzzle file or a BurrTools file."""
        return cls(_native.Puzzle.load(name_or_path))

    @classmethod
    def parse(cls, text: str) -> "Puzzle":
        """From the text of a puzzle file."""
        return cls(_native.Puzzle.parse(text))

    @property
    def name(self) -> str:
        """The name that its file gives it."""
        return self._native.name()

    def __repr__(self) -> str:
        return f"<Puzzle {self.name!r}>"

    def count(
        self,
        when: When = None,
        distinct: bool = False,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> int:
        """The number of solutions; with `distinct`, of those that are no turn or reflection of another."""
        text = self._when(when)
        return self._native.count(text, bool(distinct), limits(threads, memory_limit, time_limit))

    def solve(
        self,
        when: When = None,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> Solution | None:
        """The solution that flips fewest pieces, or None if there is none."""
        return self._native.solve(self._when(when), limits(threads, memory_limit, time_limit))

    def solutions(
        self,
        when: When = None,
        distinct: bool = False,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> Iterator[Solution]:
        """Every solution, as it is asked for. Dropping the iterator ends its search."""
        text = self._when(when)
        return self._native.solutions(text, bool(distinct), limits(threads, memory_limit, time_limit))

    def count_all(
        self,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> dict[str, list[Any]]:
        """The table of every set of labels that can stay open, by column, as `pandas.DataFrame` takes it."""
        return self._native.table(False, limits(threads, memory_limit, time_limit))

    def count_dates(
        self,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> dict[str, list[Any]]:
        """The table of every real date, by column."""
        return self._native.table(True, limits(threads, memory_limit, time_limit))


def _text(when: When) -> str:
    if isinstance(when, datetime.date):
        return f"{when.year:04}-{when.month:02}-{when.day:02}"
    if not isinstance(when, str | None):
        raise TypeError(f"when must be text such as 'Oct 6' or a datetime.date, not {when!r}")
    return when or ""
