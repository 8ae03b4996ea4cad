"""Problems that suit a SAT solver, where one solution is wanted or there is none."""

import math
import string
from collections import Counter
from itertools import combinations, groupby, product

from .common import Lines, rng
from .shapes import beside, drawn, forms, grid, names, placements, proper_colourings, tilings

COLOURS = string.digits + string.ascii_letters  # Knuth's programs take one character.


def hexominoes(width: int) -> Lines:
    """All 35 in rows of this width, the rest centred below. Parity forbids rectangles; 11 and 19 work."""
    shapes = {drawn("#")}
    for _ in range(5):
        shapes = {forms((*s, c))[0] for s in shapes for cell in s for c in beside(*cell) if c not in s}
    height, rest = divmod(210, width)
    board = grid(height, width) + [(height, (width - rest) // 2 + x) for x in range(rest)]
    yield [f"p{i}" for i in range(35)] + names(board)
    for i, shape in enumerate(sorted(shapes)):
        yield from ([f"p{i}", *cells] for cells in placements(shape, board))


def f_packing(n: int) -> Lines:
    """F pentominoes in a square, with about n cells to spare."""
    yield [f"{(n - 1) * n // 5}|F", "|", *names(grid(n, n))]
    yield from (["F", *cells] for cells in placements(drawn(".##/##./.#."), grid(n, n)))


def y_hexomino(n: int) -> Lines:
    """Does it tile n by 24? The first that does is 23."""
    return tilings("#####/.#...", grid(n, 24))


def t_square(n: int) -> Lines:
    """T tetrominoes tile a square only if 4 divides its side."""
    return tilings("###/.#.", grid(n, n))


def mutilated(n: int) -> Lines:
    """Dominoes on a square without two opposite corners."""
    return tilings("##", grid(n, n)[1:-1])


def eternity(n: int) -> Lines:
    """Square tiles that may turn, cut from a random framed picture with n colours."""
    sides = {cell: [f"{cell[0] + y},{cell[1] + x}" for y, x in beside(*cell)] for cell in grid(n, n)}
    uses = Counter(side for four in sides.values() for side in four)
    paint = {side: rng.choice(COLOURS[:n]) for side in uses if uses[side] == 2}
    tiles = rng.sample([[paint.get(side, "") for side in four] for four in sides.values()], n * n)
    yield [f"{kind}{i}" for kind in "tc" for i in range(n * n)] + ["|", *paint]
    for (t, tile), (c, four) in product(enumerate(tiles), enumerate(sides.values())):
        for turned in sorted({(*tile[i:], *tile[:i]) for i in range(4)}):
            if all((side in paint) == bool(hue) for side, hue in zip(four, turned)):
                yield [f"t{t}", f"c{c}"] + [f"{side}:{hue}" for side, hue in zip(four, turned) if hue]


def chromatic(n: int) -> Lines:
    """Four colours on a random graph of mean degree 8.4, near the threshold."""
    return proper_colourings(n, rng.sample(list(combinations(range(n), 2)), round(4.2 * n)), 4)


def timetable(n: int) -> Lines:
    """CSPLib 26: n teams all meet, play once a week, and at most twice in any period."""
    slots, games = grid(n - 1, n // 2), list(combinations(range(n), 2))
    once = [f"s{s}" for s in names(slots)] + [f"g{g}" for g in names(games)]
    yield once + [f"w{w}" for w in names(grid(n - 1, n))] + [f"1:2|p{p}" for p in names(grid(n // 2, n))]
    for (w, p), (a, b) in product(slots, games):
        yield [f"s{w},{p}", f"g{a},{b}", f"w{w},{a}", f"w{w},{b}", f"p{p},{a}", f"p{p},{b}"]


def golfers(n: int) -> Lines:
    """Threesomes of n players on n // 2 - 1 days, no pair twice. The first day is given."""
    days = n // 2 - 1
    yield [f"d{d}" for d in names(grid(days, n))] + ["|"] + names(combinations(range(n), 2))
    for day, group in product(range(days), combinations(range(n), 3)):
        if day or group[0] // 3 == group[2] // 3:
            yield [f"d{day},{p}" for p in group] + names(combinations(group, 2))


def orthogonal(n: int) -> Lines:
    """Two orthogonal Latin squares, with their first rows and one first column in order."""
    yield [f"{kind}{pair}" for kind in "abcdef" for pair in names(grid(n, n))]
    for r, c, s, t in product(range(n), repeat=4):
        if (r or s == t == c) and (c or s == r):
            yield [kind + pair for kind, pair in zip("abcdef", names(combinations((r, c, s, t), 2)))]


def nonogram(n: int) -> Lines:
    """A random half-black picture. Each line steps through the shortest pattern that fits its clue."""
    board = grid(n, n)
    black = {cell: rng.choice("01") for cell in board}
    lines = [board[i * n : i * n + n] for i in range(n)] + [board[i::n] for i in range(n)]
    yield [f"l{s}" for s in names(grid(2 * n, n))] + ["|", *names(board)] + [f"s{s}" for s in names(grid(2 * n, n + 1))]
    for k, line in enumerate(lines):
        runs = ["".join(run) for hue, run in groupby(black[cell] for cell in line) if hue == "1"]
        pattern = "0".join(["", *runs, ""])
        for (i, (y, x)), a, step in product(enumerate(line), range(len(pattern)), (0, 1)):
            b = a + step
            if b < len(pattern) and a <= i and len(pattern) - 1 - b <= n - i and (step or pattern[a] == "0"):
                yield [f"l{k},{i}", f"{y},{x}:{pattern[b]}", f"s{k},{i}:{COLOURS[a]}", f"s{k},{i + 1}:{COLOURS[b]}"]


def roster(n: int) -> Lines:
    """Four weeks of three shifts for n nurses: 19 to 21 each, 5 to 7 nights, 4 to 6 a week, rest after a night."""
    need = (n * 3 // 10, n // 5, n // 5)
    header = [f"{need[s]}|s{d},{s}" for d, s in grid(28, 3)] + [f"4:6|w{w}" for w in names(grid(n, 4))]
    header += [f"{bounds}{p}" for bounds in ("19:21|t", "5:7|n") for p in range(n)]
    yield header + ["|"] + [f"{kind}{day}" for kind in "dr" for day in names(grid(n, 29))]
    for p, d in grid(n, 28):
        for s in range(3) if rng.random() > 0.05 else ():
            rest = [f"n{p}", f"r{p},{d + 1}"] if s == 2 else [f"r{p},{d}"]
            yield [f"s{d},{s}", f"w{p},{d // 7}", f"t{p}", f"d{p},{d}", *rest]


def threshold(n: int) -> Lines:
    """Five random options of four items for each item: about the fewest that leave a solution."""
    yield [f"x{i}" for i in range(n)]
    yield from ([f"x{i}" for i in rng.sample(range(n), 4)] for _ in range(5 * n))


def large_sudoku(n: int) -> Lines:
    """Of side 25 or 36, with 45% of its cells given."""
    box = math.isqrt(n)
    rows, columns = ([box * band + i for band in rng.sample(range(box), box) for i in rng.sample(range(box), box)] for _ in "rc")
    clues = set(rng.sample(grid(n, n), round(0.45 * n * n)))
    yield [kind + pair for kind in "prcb" for pair in names(grid(n, n))]
    for (y, x), digit in product(grid(n, n), range(n)):
        if (y, x) not in clues or digit == (rows[y] * box + rows[y] // box + columns[x]) % n:
            yield [f"p{y},{x}", f"r{y},{digit}", f"c{x},{digit}", f"b{y // box * box + x // box},{digit}"]


def halves(n: int) -> Lines:
    """A few items, and 100,000 options that each have about half of them."""
    options: set[tuple[int, ...]] = set()
    while len(options) < 100_000:
        options.add(tuple(sorted(rng.sample(range(n), rng.randint(n // 2 - 3, n // 2 + 3)))))
    yield [f"x{i}" for i in range(n)]
    yield from ([f"x{i}" for i in option] for option in sorted(options))


FIXED = (hexominoes, f_packing, y_hexomino, t_square, mutilated, timetable, golfers, orthogonal)
RANDOM = (eternity, chromatic, nonogram, roster, threshold, large_sudoku, halves)
