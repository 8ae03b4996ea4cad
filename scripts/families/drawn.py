"""Matrices that are drawn at random."""

import itertools

from .common import Lines, declared, rng


def groups(n: int) -> Lines:
    """Groups that share no item. Each splits in two in ten ways, among options that lead nowhere."""
    yield [f"g{g},{i}" for g in range(n) for i in range(50)]
    for g in range(n):
        for _ in range(10):
            sides = [rng.randrange(2) for _ in range(50)]
            yield from ([f"g{g},{i}" for i in range(50) if sides[i] == side] for side in (0, 1))
        yield from ([f"g{g},{i}" for i in sorted(rng.sample(range(50), 25))] for _ in range(100))


def linked_groups(n: int) -> Lines:
    """The same, tied by one item, so that they fall apart only after a choice."""
    items, *options = groups(n)
    yield [*items, "hub"]
    yield from options
    yield ["hub"]
    for _ in range(4):
        yield ["hub"] + [f"g{g},{i}" for g in range(n) for i in rng.sample(range(50), 1)]


def completion(n: int) -> Lines:
    """A Latin square with holes, about as many as make it hardest to complete."""
    square = [[(i + j) % n for j in range(n)] for i in range(n)]
    for _ in range(40 * n):
        square = [list(line) for line in zip(*square)]
        if rng.randrange(2):
            square = [sorted(range(n), key=line.__getitem__) for line in square]
        (one, other), cycle = rng.sample(square, 2), [rng.randrange(n)]
        while (column := one.index(other[cycle[-1]])) != cycle[0]:
            cycle.append(column)
        for column in cycle:
            one[column], other[column] = other[column], one[column]
    holes = sorted(rng.sample(list(itertools.product(range(n), repeat=2)), round(1.9 * n**1.55)))
    items = {x for i, j in holes for x in (f"p{i},{j}", f"r{i},{square[i][j]}", f"c{j},{square[i][j]}")}
    yield sorted(items)
    options = ([f"p{i},{j}", f"r{i},{k}", f"c{j},{k}"] for i, j in holes for k in range(n))
    yield from filter(items.issuperset, options)


def crews(n: int) -> Lines:
    """Flights in order of time, and priced duties of up to five. Costs are written as for DLX5."""
    yield [f"f{i}" for i in range(n)]
    yield from ([f"f{i}", "|9000"] for i in range(n))
    duties: set[tuple[int, ...]] = set()
    while len(duties) < 20 * n:
        steps = [rng.randrange(n)] + [rng.randint(1, 8) for _ in range(rng.randint(1, 4))]
        duties.add(tuple(f for f in itertools.accumulate(steps) if f < n))
    for duty in sorted(duties):
        yield [f"f{f}" for f in duty] + [f"|{200 + 700 * len(duty) + rng.randrange(2000)}"]


def assignment(n: int) -> Lines:
    yield [f"{side}{i}" for side in "wj" for i in range(n)]
    yield from ([f"w{i}", f"j{j}", f"|{rng.randrange(1000)}"] for i in range(n) for j in range(n))


def band(n: int) -> Lines:
    """Options of up to four items within a band 13 wide, in a file that hides the order."""
    options = [
        [first, *rng.sample(range(first + 1, first + 13), rng.randrange(4))]
        for first in range(n)
        for _ in range(rng.randint(2, 3))
    ]
    options += [[item] for item in range(n) if item >= n - 13 or rng.random() < 0.1]
    yield [f"i{item}" for item in rng.sample(range(n), n)]
    yield from ([f"i{item}" for item in option if item < n] for option in rng.sample(options, len(options)))


def bounded_band(n: int) -> Lines:
    """A band 7 wide, with four items with bounds and three secondary ones that are met all along it."""
    wide = ["0:2|w0", "0:3|w1", "2|w2", "1:6|w3", "|", "s0", "s1", "s2"]
    yield [f"i{item}" for item in rng.sample(range(n), n)] + wide
    options = [[f"i{item}"] for item in range(n) if rng.random() < 0.5]
    for first in list(range(n)) * 3:
        near = [first, *rng.sample(range(first + 1, first + 7), rng.randrange(4))]
        far = [item.split("|")[-1] for item in wide if item != "|" and rng.random() < 4 / n]
        options.append([f"i{item}" for item in near if item < n] + far)
    yield from rng.sample(options, len(options))


def sparse_matchings(n: int) -> Lines:
    """Perfect matchings of a graph on n vertices, n even, that is the union of four random ones."""
    orders = [rng.sample(range(n), n) for _ in range(4)]
    edges = {(min(edge), max(edge)) for order in orders for edge in zip(order[::2], order[1::2])}
    return declared([f"v{v}", f"v{w}"] for v, w in sorted(edges))


def permanent(n: int) -> Lines:
    """Perfect matchings of n rows and n columns, with three in five of the pairs allowed."""
    pairs = [[f"r{row}", f"c{column}"] for row in range(n) for column in range(n)]
    return declared(pair for pair in pairs if rng.random() < 0.6)


def triples(n: int) -> Lines:
    """Exact cover of 3n items by 9n random triples, among which is one solution at least."""
    order = rng.sample(range(3 * n), 3 * n)
    options = [order[at : at + 3] for at in range(0, 3 * n, 3)] + [rng.sample(order, 3) for _ in range(8 * n)]
    return declared([f"i{item}" for item in option] for option in sorted(map(sorted, options)))


def loose_triples(n: int) -> Lines:
    """n items, each the first of four random triples."""
    yield [f"i{item}" for item in range(n)]
    for option in range(4 * n):
        yield [f"i{(option + step) % n}" for step in (0, *rng.sample(range(1, n), 2))]


def word_rectangles(n: int) -> Lines:
    """Four words across and five down, from n made-up words of each length."""
    letters, weights = "etaoinshrdlcumwf", [1 / (rank + 3) for rank in range(16)]
    across = [[(y, x) for x in range(5)] for y in range(4)]
    words = {k: sorted({"".join(rng.choices(letters, weights, k=k)) for _ in range(n)}) for k in (4, 5)}
    return declared(
        [f"line{number}"] + [f"{y},{x}:{letter}" for (y, x), letter in zip(line, word)]
        for number, line in enumerate([*across, *zip(*across)])
        for word in words[len(line)]
    )


RANDOM = (groups, linked_groups, completion, crews, assignment, band, bounded_band, sparse_matchings,
          permanent, triples, loose_triples, word_rectangles)  # fmt: skip
