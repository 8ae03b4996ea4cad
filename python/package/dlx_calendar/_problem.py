"""Exact-cover problems."""

import numbers
import os
import secrets
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, final

from . import _matrix, _native
from ._limits import TimeLimitError, limits, whole

Cost = int | float | Decimal
Kind = tuple[int, int] | None
ONCE = (1, 1)
UNBOUNDED = 2**32 - 1


@final
@dataclass(frozen=True, slots=True)
class Coloured:
    """A secondary item with a colour. Options may share the item if they all give it the same one."""

    item: Hashable
    colour: Hashable


class Problem:
    """Options, of which a solution takes some so that every item is covered as often as it asks.

    Options are numbered from 0, and a solution is a list of those numbers in ascending order.

    >>> problem = Problem([["a", "b"], ["a"], ["b"]], costs=[5, 1, 2])
    >>> problem.count(), problem.usage(), problem.cheapest()
    (2, [1, 1, 1], [(3, [1, 2])])
    """

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]],
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] | None = None,
        bounds: Mapping[Any, tuple[int, int | None]] | None = None,
        costs: Iterable[Cost] | None = None,
    ) -> None:
        """Each option is some items, which are any hashable objects, or `Coloured` ones.

        A primary item is covered exactly once, or within its `bounds` (least, most), where a most of
        None is no limit. A secondary item is covered at most once. Items are primary unless they are
        listed in `secondary`, or `primary` is given and leaves them out. An option without a primary
        item is in no solution. `costs` has one for each option; without it, each costs 1.
        """
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            raise TypeError("options must be lists of items; Problem.parse reads a problem from text")
        if isinstance(options, Mapping):
            raise TypeError("options must be lists of items, not a dict; give its .values() or its .keys()")
        kinds: dict[Hashable, Kind] = dict.fromkeys(_items("primary", primary), ONCE)
        if bounds is not None and not isinstance(bounds, Mapping):
            raise TypeError(f"bounds must map items to (least, most), not be a {type(bounds).__name__}")
        kinds.update((item, _bounds(item, pair)) for item, pair in (bounds or {}).items())
        for item in _items("secondary", secondary):
            if kinds.setdefault(item, None):
                raise ValueError(f"the item {item!r} is secondary, so it cannot be primary or have bounds")
        others = (primary is None or secondary is None, ONCE if primary is None else None)
        self._native = _native.Problem(options, (list(kinds.items()), *others), Coloured, self._price(costs))

    def _price(self, costs: Iterable[Cost] | None) -> list[str] | None:
        """The costs as text, which keeps them exact."""
        if isinstance(costs, str | Mapping) or not isinstance(costs, Iterable | None):
            raise TypeError("costs must be a list of numbers, one for each option")
        given: list[Any] = [] if costs is None else list(costs)
        for number, cost in enumerate(given):
            if not isinstance(cost, numbers.Real | Decimal):
                raise TypeError(f"option {number}: the cost must be a number, not {cost!r}")
        self._has_floats = not all(isinstance(cost, numbers.Integral | Decimal) for cost in given)
        return None if costs is None else [str(int(c) if isinstance(c, bool) else c) for c in given]

    @classmethod
    def from_matrix(cls, array: Any, costs: Iterable[Cost] | None = None) -> "Problem":
        """From zeros and ones, a row an option and a column a primary item.

        The matrix may be NumPy's, SciPy's, a DataFrame or nested lists.
        """
        return cls._from_ones(_matrix.ones(array, strict=True), costs)

    @classmethod
    def _from_ones(cls, ones: tuple[int, int, list[int]], costs: Iterable[Cost] | None) -> "Problem":
        problem = cls.__new__(cls)
        problem._native = _native.Problem.from_ones(*ones, problem._price(costs))
        return problem

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        cost_column: str | int | None = None,
        *,
        header: bool | None = None,
        row_names: bool | None = None,
        delimiter: str | None = None,
        decimal_mark: str | None = None,
    ) -> "Problem":
        """From a file in Knuth's format, or a 0/1 matrix in a .csv or .tsv file.

        `cost_column` is a heading of the matrix, or a column's number from 1. The other keywords settle
        what the file leaves in doubt, and any of them says that it is a matrix.
        """
        if delimiter is not None and not (len(delimiter) == 1 and delimiter.isascii()):
            raise ValueError(f"delimiter must be one ASCII character, not {delimiter!r}")
        if decimal_mark not in (None, ".", ","):
            raise ValueError(f"decimal_mark must be '.' or ',', not {decimal_mark!r}")
        layout = (
            header,
            row_names,
            None if delimiter is None else ord(delimiter),
            None if cost_column is None else str(cost_column),
            None if decimal_mark is None else decimal_mark == ",",
        )
        path = Path(path)
        is_matrix = path.suffix.lower() in (".csv", ".tsv", ".tab") or any(it is not None for it in layout)
        try:
            return cls._parsed(_native.Problem.parse(path.read_bytes(), layout if is_matrix else None))
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    @classmethod
    def parse(cls, text: str) -> "Problem":
        """From text in Knuth's format: a line of items, and then a line for each option."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}; Problem.read takes a file")
        return cls._parsed(_native.Problem.parse(text.encode(), None))

    @classmethod
    def _parsed(cls, native: _native.Problem) -> "Problem":
        problem = cls.__new__(cls)
        problem._native, problem._has_floats = native, False
        for remark in native.warnings():
            warnings.warn(remark, stacklevel=3)
        return problem

    @property
    def warnings(self) -> list[str]:
        """What is allowed but may be a slip, such as an item that no option covers."""
        return self._native.warnings()

    def __repr__(self) -> str:
        return "<Problem: items={}, options={}>".format(*self._native.size())

    def count(
        self,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> int:
        """The number of solutions."""
        count, is_whole = self._native.count(limits(threads, memory_limit, time_limit))
        if not is_whole:
            raise TimeLimitError("time ran out; so_far is a number that the count reaches", count)
        return count

    def first(
        self,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> list[int] | None:
        """A solution, or None if there is none."""
        return self._native.first(limits(threads, memory_limit, time_limit))

    def solutions(
        self,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> Iterator[list[int]]:
        """Every solution, as it is asked for. Dropping the iterator ends its search.

        Only the time spent waiting for solutions counts against `time_limit`.
        """
        return self._native.solutions(limits(threads, memory_limit, time_limit))

    def usage(
        self,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> list[int]:
        """For each option, the number of solutions that have it."""
        return self._native.usage(limits(threads, memory_limit, time_limit))

    def sample(
        self,
        n: int,
        seed: int | None = None,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> list[list[int]]:
        """So many independent, uniform draws, the same for the same seed; none without a solution."""
        seed = secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)
        return self._native.sample(whole("n", n), seed, limits(threads, memory_limit, time_limit))

    def cheapest(
        self,
        k: int = 1,
        *,
        threads: int | None = None,
        memory_limit: int | str | None = None,
        time_limit: float | None = None,
    ) -> list[tuple[Cost, list[int]]]:
        """Up to `k` solutions of least cost, the cheapest first, each after its cost.

        Sums are exact. A cost is a float if any was given as one, and otherwise an int or a Decimal.
        """
        if not self._has_floats and (decimals := self._native.rounds_costs_to()) is not None:
            warnings.warn(f"the costs are rounded to {decimals} decimals", stacklevel=2)
        found, is_whole = self._native.cheapest(whole("k", k), limits(threads, memory_limit, time_limit))
        priced = [(self._cost(text), solution) for text, solution in found]
        if not is_whole:
            raise TimeLimitError("time ran out; so_far has the cheapest met, not proved least", priced)
        return priced

    def _cost(self, text: str) -> Cost:
        return float(text) if self._has_floats else Decimal(text) if "." in text else int(text)


def _items(name: str, items: Iterable[Hashable] | None) -> list[Hashable]:
    try:
        return [] if items is None else list(dict.fromkeys(items))
    except TypeError as error:
        raise TypeError(f"{name} must be a list of hashable items: {error}") from None


def _bounds(item: Hashable, pair: Any) -> Kind:
    name = f"the bounds of {item!r}"
    try:
        least, most = pair
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be (least, most), not {pair!r}") from None
    least, most = whole(name, least), UNBOUNDED if most is None else whole(name, most)
    if min(least, UNBOUNDED) > most:
        raise ValueError(f"{name} have a least above their most; swap them")
    return min(least, UNBOUNDED), min(most, UNBOUNDED)
