"""Makes a sudoku that has exactly one solution, and no clue to spare: python minimal_sudoku.py [SEED]

The problem of the empty grid is built once. Every question is that problem with some clues required.
"""

import itertools
import random
import sys

from dlx_calendar import Problem

# A row, a column and a digit.
Clue = tuple[int, int, int]

GRID = Problem(
    {
        (r, c, d): [(r, c), ("row", r, d), ("column", c, d), ("box", r // 3, c // 3, d)]
        for r, c, d in itertools.product(range(9), range(9), range(1, 10))
    }
)


def minimal_sudoku(seed: int) -> set[Clue]:
    """Fills the grid, and then takes back each clue that the others make needless."""
    filled = GRID.first(seed=seed) or []
    clues = set(filled)
    for clue in random.Random(seed).sample(filled, len(filled)):
        clues.remove(clue)
        # Any second solution would have to differ in this cell.
        if GRID.first(require=clues, forbid=[clue]) is not None:
            clues.add(clue)
    return clues


if __name__ == "__main__":
    digits = {(r, c): str(d) for r, c, d in minimal_sudoku(int(sys.argv[1]) if sys.argv[1:] else 1)}
    for row in range(9):
        print("".join(digits.get((row, column), ".") for column in range(9)))
