"""Counts, lists, draws and prices the solutions of exact-cover problems and tiling puzzles.

>>> Problem([["a", "b"], ["c"], ["a"], ["b", "c"]]).count()
2
>>> Puzzle.load("dragonfjord").count("Oct 6")
7

Every search takes the keywords `threads` (by default all cores), `memory_limit` (bytes, or a size such
as "500M"; by default 2G), `time_limit` (seconds) and `engine`. It releases the GIL and stops on Ctrl-C.
"""

from ._limits import TimeLimitError
from ._native import Solution
from ._native import __version__ as __version__
from ._problem import Coloured, Problem
from ._puzzle import Challenge, Puzzle, Sampling, design
from ._xcover import covers, covers_bool

__all__ = [
    "Challenge",
    "Coloured",
    "Problem",
    "Puzzle",
    "Sampling",
    "Solution",
    "TimeLimitError",
    "covers",
    "covers_bool",
    "design",
]
