"""Problems that are shaped like a tree, which suit a model counter."""

import math
from itertools import combinations

from .common import Cell, Lines, rng
from .shapes import beside, grid, names, proper_colourings, tilings


def all_matchings(n: int, edges: list[Cell]) -> Lines:
    yield [f"v{v}" for v in range(n)]
    yield from ([f"v{v}"] for v in range(n))
    yield from ([f"v{v}", f"v{w}"] for v, w in edges)


def tree(n: int) -> Lines:
    """Matchings of a random tree."""
    return all_matchings(n, [(rng.randrange(v), v) for v in range(1, n)])


def three_tree(n: int) -> Lines:
    """Four colours on a random 3-tree that keeps 70% of its edges."""
    cliques, edges = [(0, 1, 2)], [(0, 1), (0, 2), (1, 2)]
    for v in range(3, n):
        clique = rng.choice(cliques)
        edges += [(w, v) for w in clique]
        cliques += [(*pair, v) for pair in combinations(clique, 2)]
    return proper_colourings(n, rng.sample(edges, len(edges) * 7 // 10), 4)


def roads(n: int) -> Lines:
    """Matchings of random towns, joined unless a third is nearer to both."""
    towns = [(rng.random(), rng.random()) for _ in range(n)]
    far = [[math.dist(p, q) for q in towns] for p in towns]
    pairs = combinations(range(n), 2)
    return all_matchings(n, [(v, w) for v, w in pairs if all(max(d) >= far[v][w] for d in zip(far[v], far[w]))])


def rooms(n: int) -> Lines:
    """Dominoes in n by n rooms of side 4, joined in a random tree by doors two cells wide."""
    reached, board = [(0, 0)], {(5 * r + y, 5 * c + x) for r, c in grid(n, n) for y, x in grid(4, 4)}
    while len(reached) < n * n:
        r, c = rng.choice(reached)
        y, x = rng.choice(beside(r, c))
        if 0 <= y < n and 0 <= x < n and (y, x) not in reached:
            reached.append((y, x))
            board |= {(5 * y + i, 5 * max(c, x) - 1) if y == r else (5 * max(r, y) - 1, 5 * x + i) for i in (1, 2)}
    return tilings("##", sorted(board))


def minesweeper(n: int) -> Lines:
    """Mines on 30% of a square, and a number on 30% of the rest. Counts the layouts beside the numbers."""
    mines = {cell for cell in grid(n, n) if rng.random() < 0.3}
    around = {(y, x): [(y + i - 1, x + j - 1) for i, j in grid(3, 3)] for y, x in grid(n, n)}
    clues = {c: len(mines.intersection(around[c])) for c in around if c not in mines and rng.random() < 0.3}
    yield [f"{count}|{y},{x}" for (y, x), count in clues.items() if count]
    for cell, neighbours in around.items():
        seen = [c for c in neighbours if c in clues]
        if seen and cell not in clues and all(map(clues.get, seen)):
            yield names(seen)


RANDOM = (tree, three_tree, roads, rooms, minesweeper)
