"""Times the installed module beside exact-cover, xcover and the program: python bench.py PROGRAM"""

import random
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import exact_cover
import numpy
import xcover
from dlx_calendar import Problem, covers

# Arto Inkala's of 2012, whose digits, rows and columns are then shuffled.
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def sudoku(seed: int, clues: str = HARD) -> list[list[int]]:
    rng = random.Random(seed)
    rows, columns = (
        [3 * a + b for a in rng.sample(range(3), 3) for b in rng.sample(range(3), 3)] for _ in "rc"
    )
    digits = rng.sample("123456789", 9)
    return [
        [9 * r + c, 81 + 9 * r + d, 162 + 9 * c + d, 243 + 9 * (r // 3 * 3 + c // 3) + d]
        for r in range(9)
        for c in range(9)
        for d in range(9)
        if clues[9 * rows[r] + columns[c]] in (".", digits[d])
    ]


def as_matrix(options: list[list[int]]) -> numpy.ndarray:
    matrix = numpy.zeros((len(options), 324), dtype=bool)
    matrix[numpy.arange(len(options))[:, None], options] = True
    return matrix


def minimal_sudokus(is_needed: Callable[[set[int], int], bool], grids: list[list[int]]) -> list[set[int]]:
    """Takes back each needless clue of each grid. A clue is an option of the empty grid."""
    sudokus = [set(grid) for grid in grids]
    for grid, clues in zip(grids, sudokus):
        for clue in grid:
            clues.remove(clue)
            if is_needed(clues, clue):
                clues.add(clue)
    return sudokus


def compare_minimal_sudokus() -> None:
    problem = Problem(options := sudoku(0, "." * 81))
    grids = [random.Random(seed).sample(problem.first(seed=seed) or [], 81) for seed in range(20)]
    matrix = as_matrix(options)

    def by_exact_cover(clues: set[int], clue: int) -> bool:
        given, rows = numpy.fromiter(clues, int), numpy.ones((81, 9), dtype=bool)
        rows[given // 9] = False
        rows.flat[given], rows.flat[clue] = True, False
        try:
            exact_cover.get_exact_cover(matrix[rows.ravel()])
        except exact_cover.error.NoSolution:
            return False
        return True

    compare(
        "20 minimal sudokus, beside exact-cover",
        lambda: minimal_sudokus(lambda clues, it: bool(problem.first(require=clues, forbid=[it])), grids),
        lambda: minimal_sudokus(by_exact_cover, grids),
    )


def compare(job: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    if ours() != theirs():
        sys.exit(f"{job}: the answers differ")
    own, peer = (min(timeit.repeat(work, number=1, repeat=5)) for work in (ours, theirs))
    print(f"| {job} | {1000 * own:.1f} ms | {1000 * peer:.1f} ms | {peer / own:.2f} |", flush=True)


def compare_counts(program: str, problem: str, path: Path) -> None:
    generator = Path(__file__).parents[1] / "scripts/instances.py"
    path.write_bytes(subprocess.check_output([sys.executable, str(generator), *problem.split()]))
    compare(
        f"`{problem}`, beside the program",
        lambda: Problem.read(path).count(),
        lambda: int(subprocess.check_output([program, "cover", "-q", str(path)])),
    )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print("| Job | Ours | Theirs | Ratio |\n| --- | --: | --: | --: |")
    sudokus = [sudoku(seed) for seed in range(200)]
    compare(
        "200 sudokus, beside exact-cover",
        lambda: [Problem(options).count() for options in sudokus],
        lambda: [exact_cover.get_solution_count(as_matrix(options)) for options in sudokus],
    )
    compare_minimal_sudokus()
    langford = [[-k, at, at + k + 1] for k in range(1, 12) for at in range(21 - k)]
    compare(
        "Listing Langford 11, beside xcover",
        lambda: len(list(covers(langford))),
        lambda: len(list(xcover.covers(langford))),
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in ("pentominoes 6", "queens 14", "colourings 10", "latin 7"):
            compare_counts(sys.argv[1], name, Path(folder) / "problem.dlx")
