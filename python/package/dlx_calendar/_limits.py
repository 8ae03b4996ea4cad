"""The keywords that every search takes, checks on other arguments, and warnings."""

import numbers
import operator
import os
import re
import secrets
import sys
import warnings
from typing import Any, Literal, TypedDict, get_args

Checked = dict[str, Any]
Engine = Literal["auto", "sweep", "dlx", "dlx-rs"]
ENGINES = get_args(Engine)
File = str | os.PathLike[str] | None
MOST_THREADS = 1024


class Limits(TypedDict, total=False):
    """The keywords of every search."""

    threads: int | None
    memory_limit: int | str | None
    time_limit: float | None
    engine: Engine


class Counting(Limits, total=False):
    """The keywords of a puzzle's counts."""

    verify: bool
    checkpoint: File


class TimeLimitError(TimeoutError):
    """A search has reached its `time_limit`.

    For `Problem.count`, `so_far` is a lower bound on the count. For `Problem.cheapest` and
    `Puzzle.fullest` it is the best result found, which is not proved optimal. For `Puzzle.sequence` it
    is the first terms, and for `Puzzle.run_sampler` the run so far. Otherwise it is None.
    """

    def __init__(self, message: str, so_far: Any = None) -> None:
        super().__init__(message)
        self.so_far = so_far


def warn(remark: str) -> None:
    """Issues a warning that points at the first caller outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("dlx_calendar."):
        frame, level = frame.f_back, level + 1
    warnings.warn(remark, stacklevel=level)


def string(name: str, value: Any, example: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text such as {example!r}, not {value!r}")
    return value


def whole(name: str, value: Any, least: int = 0, most: int = 2**63 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def any_seed(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def file_name(checkpoint: File) -> str | None:
    if not isinstance(checkpoint, str | os.PathLike | None):
        raise TypeError(f"checkpoint must be the path of a file, not {checkpoint!r}")
    return None if checkpoint is None else os.fspath(checkpoint)


def checked(
    threads: int | None = None,
    memory_limit: int | str | None = None,
    time_limit: float | None = None,
    engine: Engine = "auto",
    **others: Any,
) -> Checked:
    if others:
        known = ", ".join(Limits.__annotations__)
        raise TypeError(f"this question has no keyword {next(iter(others))!r}; every search takes {known}")
    if engine not in ENGINES:
        raise ValueError(f"engine must be one of {ENGINES}, not {engine!r}")
    if isinstance(memory_limit, str):
        size = re.fullmatch(r"\s*(\d+\.?\d*)\s*([KMGT]?)I?B?\s*", memory_limit.upper())
        if not size:
            raise ValueError(f"memory_limit must be a size such as '500M' or '2G', not {memory_limit!r}")
        memory_limit = int(float(size[1]) * 1024 ** " KMGT".index(size[2] or " "))
    if time_limit is not None:
        if not isinstance(time_limit, numbers.Real):
            raise TypeError(f"time_limit must be a number of seconds, not {time_limit!r}")
        if not float(time_limit) >= 0:
            raise ValueError(f"time_limit must be 0 or more seconds, not {time_limit}")
    return {
        "threads": None if threads is None else whole("threads", threads, 0, MOST_THREADS),
        "memory": None if memory_limit is None else whole("memory_limit", memory_limit),
        "time": time_limit,
        "engine": engine,
    }
