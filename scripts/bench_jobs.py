"""What bench.py times."""

from typing import NamedTuple


class Problem(NamedTuple):
    # The arguments of instances.py.
    name: str
    # Published, or found by a program that shares no code with ours. Without one, counts are compared.
    solutions: int | None = None
    limit: int | None = None
    # With `--cheapest`, whose least cost stands in for the solutions.
    is_priced: bool = False

    def question(self) -> str:
        return f"--limit {self.limit}" if self.limit else "--cheapest" * self.is_priced


def each(start: str, *ends: str) -> list[str]:
    return [f"{start} {end}".strip() for end in ends]


DISTINCT = "dlx-calendar count --distinct --puzzle"

# They run in the root of the repository. `{dominoes 14}` stands for a file of instances.py.
COMMANDS = {
    "main": [
        *each("dlx-calendar count --all-pairs", "", "--threads 1", "--memory-limit 0"),
        *each("dlx-calendar count --all-pairs --engine", "dlx", "dlx-rs"),
        "env DLX_CALENDAR_PORTABLE=1 dlx-calendar count --all-pairs",
        "dlx-calendar solve Oct 6",
    ],
    "weekday": each("dlx-calendar count --puzzle weekday", "--all", "--dates"),
    "hex61": ["dlx-calendar count --dates --puzzle tests/puzzles/hex61.toml"],
    "memory": each("dlx-calendar count --puzzle weekday", "--all", "--dates"),
    "sampler": each(
        "dlx-calendar sample --seed 1 --keep-going --attempts",
        *("3M --threads 1", "30M --threads 1", "30M --threads 2"),
    ),
    "design": ["dlx-calendar design --pool data/pools/pool-hexominoes.toml"],
    "growth": each("dlx-calendar count --all --puzzle", "dragonfjord", "therammer", "calendarium", "weekday"),
    "tetris": each(f"{DISTINCT} data/polyforms/tetris-cube.toml", "--threads 1", "--threads 2"),
    "bedlam": each(f"{DISTINCT} data/polyforms/bedlam-cube.toml", "--threads 1", "--threads 2"),
    "solid-pentominoes": each(f"{DISTINCT} solid-pentominoes", "--threads 1", "--threads 2"),
    "polyforms": each(
        f"{DISTINCT} data/polyforms/one-sided.toml --box",
        *("5x18", "6x15", "9x10 --memory-limit 16G"),
    )
    + [f"{DISTINCT} data/polyforms/{name}.toml" for name in ("y-square", "y-cube", "four-holes")],
    "questions": [
        f"dlx-calendar cover -q {{{problem}}} {question}".strip()
        for problem in ("dominoes 14", "pentominoes 6", "queens 13", "colourings 10")
        for question in ("", "--usage", "--random 1000 --seed 1")
    ],
    "analyze": ["mastermind analyze -s4,4 -c6,6"],
    "strategy": ["mastermind strategy -s5 -c8 --opener 11223"],
    "optimal": ["mastermind optimal --objective total"],
}
# These run again with a quarter and a sixteenth of the memory that they took.
SQUEEZED = ("memory",)

# The job `stopping` puts each of these questions to each of these problems.
QUESTIONS = ("", "--limit 1", "--list", "--usage", "--random 1", "--cheapest", "--estimate", "--engine dlx")
NEAR_LIMITS = ("one-item 450000", "loose-triples 100000", "dominoes 1000", "queens 3000")

# The job `hard` looks for one solution of each, at these seeds.
HARD = (
    *("t-square 34", "roster 21", "mutilated 24", "hexominoes 15", "y-hexomino 21", "nonogram 30"),
    *("chromatic 280", "large-sudoku 36", "eternity 8", "y-hexomino 23", "threshold 80", "hexominoes 19"),
    *("f-packing 16", "golfers 18", "timetable 14", "orthogonal 8", "roster 20"),
)
SEEDS = range(1, 6)

PROBLEMS = {
    "classic": [
        Problem("pentominoes 6", 9356),
        Problem("queens 14", 365596),
        Problem("langford 12", 216288),
        Problem("partitions 13", 27644437),
        Problem("matchings 18", 34459425),
        Problem("dominoes 8", 12988816),
    ],
    "counting": [
        Problem("one-sided 3", 184),
        Problem("one-sided 6", 10268732),
        Problem("y-square 15", 1696),
        Problem("latin 7", 16942080),
        Problem("colourings 8", 40724629633188),
        Problem("colourings 10", 508279521493590763140),
        Problem("colourings 12", 198475392061658571459051861720),
        Problem("edge-tiles 4", 106624),
        Problem("domination 8", 4860),
        Problem("groups 10", 10**10),
        Problem("linked-groups 10", 10**10),
        Problem("dominoes 20", 1269984011256235834242602753102293934298576249856),
        Problem("bounded-band 30", 296421),
        Problem("bounded-band 127"),
        Problem("band 256"),
        Problem("sudoku 9"),
        Problem("one-item 200000", 200000),
    ],
    "first": [
        Problem("queens 100", 1, limit=1),
        Problem("langford 40", 1, limit=1),
        Problem("completion 35 1", 1, limit=1),
        Problem("sudoku 25", 1, limit=1),
        Problem("mutilated-strip 90", 0, limit=1),
        Problem("dominoes 10", 10**9, limit=10**9),
    ],
    "completion": [Problem(f"completion 40 {seed}", 1, limit=1) for seed in range(1, 21)],
    "cheapest": [
        Problem("crews 50", 40021, is_priced=True),
        Problem("crews 100", 79674, is_priced=True),
        Problem("crews 200", 159244, is_priced=True),
        Problem("assignment 30", 1423, is_priced=True),
        Problem("assignment 100", 1618, is_priced=True),
    ],
    "designs": [
        Problem("steiner 13", 115200),
        Problem("factorisations 8", 6240),
        Problem("graceful 7", 1876),
        Problem("regular-graphs 10", 11180820),
        Problem("no-three-in-line 8", 380),
        Problem("partridge 6", 0),
        Problem("tetrominoes 2", 3106),
        Problem("sparse-matchings 64"),
        Problem("permanent 22"),
        Problem("packing 16"),
        Problem("triples 27", 102),
        Problem("word-rectangles 500", 950),
    ],
    "logic": [
        Problem("sudoku 16"),
        Problem("killer-sudoku 5", 4),
        Problem("kakuro 9", 194507),
        Problem("fillomino 6"),
        Problem("loops 20", 119537664),
        Problem("dominosa 20", 24576),
    ],
    "trees": [
        *(Problem(f"three-tree {vertices} 1") for vertices in (80, 200, 2000)),
        *(Problem(f"tree {nodes} 1") for nodes in (3000, 6000, 60000)),
        *(Problem(name) for name in ("rooms 12 1", "rooms 16 1", "minesweeper 60 1", "minesweeper 80 1")),
        Problem("roads 700 1"),
    ],
    "sizes": [
        *(Problem(f"dominoes {side}") for side in (12, 16, 18)),
        *(Problem(f"chain {10**power}", 1) for power in (4, 5, 6)),
    ],
}
