"""Exact-cover problems."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, final

from . import _matrix, _native
from ._limits import File, Limits, TimeLimitError, any_seed, checked, file_name, string, warn, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack

Cost = int | float | Decimal
Costs = Iterable[Cost] | Mapping[Any, Cost] | None
# Options, by their names if they have any, and else by their numbers.
Chosen = Iterable[Any] | None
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

    Options are numbered from 0, and a solution is a list of those numbers in ascending order. Options
    that are given as a dict go by their names instead, in the dict's order.

    Every question takes `require` and `forbid`, which are lists of options. It then considers only the
    solutions that have every required option and no forbidden one.

    `**limits` stands for the keywords `threads`, `memory_limit` (bytes, or a size such as "500M"),
    `time_limit` (seconds, after which it raises `TimeLimitError`) and `engine`.

    >>> problem = Problem([["a", "b"], ["a"], ["b"]], costs=[5, 1, 2])
    >>> problem.count(), problem.usage(), problem.cheapest()
    (2, [1, 1, 1], [(3, [1, 2])])
    >>> Problem({"both": "ab", "A": "a", "B": "b"}).first(forbid=["both"])
    ['A', 'B']
    """

    # The user's objects for the options (if they are named), the items and the colours, by number.
    _names: list[Hashable] | None = None
    _items: Sequence[Hashable] | None = None
    _colours: Sequence[Hashable] = ()
    _row_names: Sequence[str] = ()
    _has_floats = False

    def __init__(
        self,
        options: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] | None = None,
        bounds: Mapping[Any, tuple[int, int | None]] | None = None,
        costs: Costs = None,
    ) -> None:
        """Each option is some items, which are any hashable objects, or `Coloured` ones.

        A primary item is covered exactly once, or within its `bounds` (least, most), where a most of
        None is no limit. A secondary item is covered at most once. Items are primary unless they are
        listed in `secondary`, or `primary` is given and leaves them out. An option without a primary
        item is in no solution. `costs` has one for each option, in order or by name; without it, each
        costs 1.
        """
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            raise TypeError("options must be lists of items; Problem.parse reads a problem from text")
        if isinstance(options, Mapping):
            self._names, options = list(options), options.values()
        kinds: dict[Hashable, Kind] = dict.fromkeys(_items("primary", primary), ONCE)
        if bounds is not None and not isinstance(bounds, Mapping):
            raise TypeError(f"bounds must map items to (least, most), not be a {type(bounds).__name__}")
        kinds.update((item, _bounds(item, pair)) for item, pair in (bounds or {}).items())
        for item in _items("secondary", secondary):
            if kinds.setdefault(item, None):
                raise ValueError(f"the item {item!r} is secondary, so it cannot be primary or have bounds")
        others = (primary is None or secondary is None, ONCE if primary is None else None)
        native, (self._items, self._colours) = _native.Problem.build(
            options, self._names, (list(kinds.items()), *others), Coloured, self._price(costs)
        )
        self._adopt(native)

    def _adopt(self, native: _native.Problem) -> Problem:
        self._inner, self._warnings = native, native.warnings()
        return self

    def _price(self, costs: Costs) -> list[str] | None:
        """The costs as text, which keeps them exact."""
        if isinstance(costs, Mapping) and self._names is not None:
            self._numbered("costs", costs)
            if missing := [name for name in self._names if name not in costs]:
                raise ValueError(f"the option {missing[0]!r} has no cost; give one for each")
            costs = [costs[name] for name in self._names]
        if isinstance(costs, str | Mapping) or not isinstance(costs, Iterable | None):
            raise TypeError("costs must be a list of numbers, one for each option, or a dict for named ones")
        given: list[Any] = [] if costs is None else list(costs)
        for number, cost in enumerate(given):
            if not isinstance(cost, numbers.Real | Decimal):
                name = self._names[number] if self._names and number < len(self._names) else number
                raise TypeError(f"option {name!r}: the cost must be a number, not {cost!r}")
        self._has_floats = not all(isinstance(cost, numbers.Integral | Decimal) for cost in given)
        return None if costs is None else [str(int(c) if isinstance(c, bool) else c) for c in given]

    @classmethod
    def from_matrix(cls, array: Any, costs: Iterable[Cost] | None = None) -> Problem:
        """From zeros and ones, a row an option and a column a primary item.

        The matrix may be NumPy's, SciPy's, a DataFrame or nested lists.
        """
        return cls._from_ones(_matrix.ones(array, strict=True), costs)

    @classmethod
    def _from_ones(cls, ones: tuple[int, int, list[int]], costs: Iterable[Cost] | None) -> Problem:
        problem = cls.__new__(cls)
        problem._items = range(ones[1])
        return problem._adopt(_native.Problem.from_ones(*ones, problem._price(costs)))

    @classmethod
    def _of(cls, native: _native.Problem, items: list[Hashable], names: list[Hashable]) -> Problem:
        problem = cls.__new__(cls)
        problem._items, problem._names = items, names
        return problem._adopt(native)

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
        input_format: Literal["dlx", "csv", "tsv", "orlib"] | None = None,
    ) -> Problem:
        """From a file in Knuth's format, or a 0/1 matrix in a .csv or .tsv file.

        `cost_column` is a heading of the matrix, or a column's number from 1. `header`, `row_names`,
        `delimiter` and `decimal_mark` are detected if they are left out. With any of these five, the file
        is read as a matrix. `input_format` overrides the file's extension.
        """
        if input_format not in (None, "dlx", "csv", "tsv", "orlib"):
            raise ValueError(f"input_format must be 'dlx', 'csv', 'tsv' or 'orlib', not {input_format!r}")
        if delimiter is not None and len(string("delimiter", delimiter, ";").encode()) != 1:
            raise ValueError(f"delimiter must be one ASCII character, not {delimiter!r}")
        if not isinstance(header, bool | None) or not isinstance(row_names, bool | None):
            raise TypeError("header and row_names must be True or False, or None to detect them")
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
        kind, has_hints = input_format or path.suffix.lower()[1:], any(it is not None for it in layout)
        if has_hints and input_format in ("dlx", "orlib"):
            raise ValueError("only a matrix has a header, row names, a delimiter or a column of costs")
        is_matrix = kind in ("csv", "tsv", "tab") or has_hints
        try:
            return cls._parsed(path.read_bytes(), layout if is_matrix else None, kind == "orlib")
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    @classmethod
    def parse(cls, text: str) -> Problem:
        """From text in Knuth's format: a line of items, and then a line for each option."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}; Problem.read takes a file")
        return cls._parsed(text.encode(), None, False)

    @classmethod
    def _parsed(cls, content: bytes, layout: _native._Layout | None, is_orlib: bool) -> Problem:
        problem = cls.__new__(cls)
        native, problem._colours, problem._row_names = _native.Problem.parse(content, layout, is_orlib)
        for remark in native.warnings():
            warn(remark)
        return problem._adopt(native)

    @property
    def warnings(self) -> list[str]:
        """What is legal but probably a mistake, such as an item that no option covers."""
        return list(self._warnings)

    @cached_property
    def items(self) -> list[Any]:
        """The items: those that were listed, and then the others as they were met."""
        return [name for name, _ in self._inner.items()] if self._items is None else list(self._items)

    @cached_property
    def options(self) -> Any:
        """The list of each option's items; as a dict if the options have names."""
        items, colours = self.items, self._colours
        return self._by_option(
            [Coloured(items[at], colours[colour - 1]) if colour else items[at] for at, colour in option]
            for option in self._inner.entries()
        )

    @cached_property
    def bounds(self) -> dict[Any, tuple[int, int | None]]:
        """The least and the most of each primary item. Any other item is secondary."""
        kinds = zip(self.items, (kind for _, kind in self._inner.items()))
        return {item: (kind[0], None if kind[1] == UNBOUNDED else kind[1]) for item, kind in kinds if kind}

    @cached_property
    def costs(self) -> Any:
        """The cost of each option, in a list or a dict as `options` is; None if none was given."""
        texts = self._inner.costs()
        return None if texts is None else self._by_option(map(self._cost, texts))

    @cached_property
    def row_names(self) -> list[str] | None:
        """What a matrix that was read calls each option, if it has such a column."""
        return list(self._row_names) or None

    def __len__(self) -> int:
        """The number of options."""
        return self._inner.size()[1]

    def __repr__(self) -> str:
        return "<Problem: items={}, options={}>".format(*self._inner.size())

    def __getstate__(self) -> dict[str, Any]:
        cached = ("items", "options", "bounds", "costs", "row_names", "_numbers")
        return {key: value for key, value in vars(self).items() if key not in cached}

    def count(
        self,
        limit: int | None = None,
        *,
        verify: bool = False,
        checkpoint: File = None,
        require: Chosen = None,
        forbid: Chosen = None,
        **limits: Unpack[Limits],
    ) -> int:
        """The number of solutions, or `limit` if there are more.

        With `verify`, a separate checker counts them again. It raises an error unless both agree.
        A `checkpoint` is a file that keeps the progress, and from which the same call goes on.
        """
        if (verify or checkpoint is not None) and limit is not None:
            raise ValueError("only a whole count can be verified or saved; leave out the limit")
        limit = None if limit is None else whole("limit", limit)
        answers = self._answers(require, forbid, limits)
        count, is_whole = answers.count(limit, bool(verify), file_name(checkpoint))
        if not is_whole:
            count = count if limit is None else min(count, limit)
            raise TimeLimitError("time ran out; so_far is a lower bound on the count", count)
        return count

    def count_by_cost(
        self,
        *,
        checkpoint: File = None,
        require: Chosen = None,
        forbid: Chosen = None,
        **limits: Unpack[Limits],
    ) -> dict[Cost, int]:
        """The number of solutions for each total cost that occurs, ascending."""
        self._warn_of_rounding()
        counts: dict[Cost, int] = {}
        for text, count in self._answers(require, forbid, limits).count_by_cost(file_name(checkpoint)):
            # Sums that differ may be the same float.
            cost = self._cost(text)
            counts[cost] = counts.get(cost, 0) + count
        return counts

    def first(
        self,
        seed: int | None = None,
        *,
        require: Chosen = None,
        forbid: Chosen = None,
        **limits: Unpack[Limits],
    ) -> list[Any] | None:
        """A solution, or None if there is none. It varies with a `seed`, but not uniformly."""
        found = self._answers(require, forbid, limits).first(None if seed is None else any_seed(seed))
        return None if found is None else self._named(found)

    def solutions(
        self, *, require: Chosen = None, forbid: Chosen = None, **limits: Unpack[Limits]
    ) -> Iterator[list[Any]]:
        """Every solution, as it is asked for. Dropping the iterator ends its search.

        Only the time spent waiting for solutions counts against `time_limit`.
        """
        found = self._answers(require, forbid, limits).solutions()
        return found if self._names is None else map(self._named, found)

    def usage(self, *, require: Chosen = None, forbid: Chosen = None, **limits: Unpack[Limits]) -> Any:
        """For each option, the number of solutions that have it; in a list or a dict as `options` is."""
        return self._by_option(self._answers(require, forbid, limits).usage())

    def sample(
        self,
        n: int,
        seed: int | None = None,
        *,
        require: Chosen = None,
        forbid: Chosen = None,
        **limits: Unpack[Limits],
    ) -> list[list[Any]]:
        """`n` independent, uniform draws, the same for the same seed; an empty list without a solution."""
        drawn = self._answers(require, forbid, limits).sample(whole("n", n), any_seed(seed))
        return list(map(self._named, drawn))

    def cheapest(
        self, k: int = 1, *, require: Chosen = None, forbid: Chosen = None, **limits: Unpack[Limits]
    ) -> list[tuple[Cost, list[Any]]]:
        """Up to `k` solutions of least cost, as (cost, solution) with the cheapest first.

        Sums are exact. A cost is a float if any was given as one, and otherwise an int or a Decimal.
        """
        self._warn_of_rounding()
        found, is_whole = self._answers(require, forbid, limits).cheapest(whole("k", k))
        priced = [(self._cost(text), self._named(solution)) for text, solution in found]
        if not is_whole:
            raise TimeLimitError("time ran out; so_far has the cheapest met, not proved least", priced)
        return priced

    def estimate(
        self,
        probes: int = 10_000,
        seed: int | None = None,
        *,
        require: Chosen = None,
        forbid: Chosen = None,
        **limits: Unpack[Limits],
    ) -> dict[str, tuple[float, float]]:
        """Knuth's estimate of the "solutions" and the search tree's "nodes": (mean, standard error) each."""
        means = self._answers(require, forbid, limits).estimate(whole("probes", probes, 2), any_seed(seed))
        return dict(zip(("solutions", "nodes"), means))

    def convert(
        self, format: Literal["dlx", "cnf", "lp"], *, require: Chosen = None, forbid: Chosen = None
    ) -> str:
        """The problem in Knuth's format, as DIMACS or for a MIP solver. Options are numbered from 1."""
        return self._answers(require, forbid, {}).convert(str(format), list(map(str, self.items)))

    def _answers(self, require: Chosen, forbid: Chosen, limits: Limits) -> _native.Answers:
        chosen = self._numbered("require", require), self._numbered("forbid", forbid)
        return _native.Answers(self._inner, *chosen, checked(**limits))

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {name: number for number, name in enumerate(self._names or ())}

    def _numbered(self, what: str, options: Chosen) -> list[int]:
        if options is None:
            return []
        try:
            if isinstance(options, str | bytes):
                raise TypeError(f"write [{options!r}]")
            if self._names is not None:
                return list(map(self._numbers.__getitem__, options))
            options = list(options)
            if bool in map(type, options):
                raise TypeError("give their numbers, not True or False")
            found = list(map(operator.index, options))
        except KeyError as error:
            raise ValueError(f"{what}: there is no option {error.args[0]!r}") from None
        except TypeError as error:
            raise TypeError(f"{what} must be a list of options: {error}") from None
        for number in (min(found), max(found)) if found else ():
            if not 0 <= number < len(self):
                raise ValueError(f"{what}: there is no option {number}; the {len(self)} are numbered from 0")
        return found

    def _named(self, solution: list[int]) -> list[Any]:
        return solution if self._names is None else list(map(self._names.__getitem__, solution))

    def _by_option(self, values: Iterable[Any]) -> Any:
        return list(values) if self._names is None else dict(zip(self._names, values))

    def _warn_of_rounding(self) -> None:
        if not self._has_floats and (decimals := self._inner.rounds_costs_to()) is not None:
            warn(f"the costs are rounded to {decimals} decimals")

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
