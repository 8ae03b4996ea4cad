"""Cells and polyominoes as coordinates."""

from collections.abc import Collection, Iterable
from itertools import product

from .common import Cell, Lines

Shape = tuple[Cell, ...]


def grid(height: int, width: int) -> list[Cell]:
    return list(product(range(height), range(width)))


def names(cells: Iterable[Cell]) -> list[str]:
    return [f"{y},{x}" for y, x in cells]


def beside(y: int, x: int) -> list[Cell]:
    return [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]


def drawn(rows: str) -> Shape:
    return tuple((y, x) for y, row in enumerate(rows.split("/")) for x, c in enumerate(row) if c == "#")


def forms(shape: Shape) -> list[Shape]:
    """Rotations and reflections, each with its first cell at the origin."""
    found = set()
    for a, b, swap in product((1, -1), (1, -1), (False, True)):
        cells = sorted((a * x, b * y) if swap else (a * y, b * x) for y, x in shape)
        found.add(tuple((y - cells[0][0], x - cells[0][1]) for y, x in cells))
    return sorted(found)


def placements(shape: Shape, board: Collection[Cell]) -> Lines:
    inside = set(board)
    for form, (top, left) in product(forms(shape), board):
        if inside.issuperset(cells := [(top + y, left + x) for y, x in form]):
            yield names(cells)


def tilings(rows: str, board: Collection[Cell]) -> Lines:
    yield names(board)
    yield from placements(drawn(rows), board)


def proper_colourings(n: int, edges: list[Cell], k: int) -> Lines:
    yield [f"v{v}" for v in range(n)] + ["|"] + names(grid(len(edges), k))
    for v in range(n):
        touching = [e for e, edge in enumerate(edges) if v in edge]
        yield from ([f"v{v}", *names((e, hue) for e in touching)] for hue in range(k))
