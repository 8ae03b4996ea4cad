"""Problems: against a brute force and against xcover, and on bad input."""

import itertools
import random
from decimal import Decimal

import numpy
import pandas
import pytest
import scipy.sparse
import xcover
from dlx_calendar import Coloured, Problem, covers, covers_bool


def sets(solutions):
    return sorted(sorted(map(int, solution)) for solution in solutions)


def test_every_question_agrees_with_a_brute_force():
    solvable = 0
    for seed in range(200):
        rng = random.Random(seed)
        bounds = {0: (1, 1), "b": (rng.randint(0, 2), 2), (1, 2): (0, None)}
        options = [rng.sample(list(bounds), rng.randint(1, 2)) for _ in range(8)]
        colours = [rng.choice([None, None, "red", 0]) for _ in options]
        costs = [rng.randint(-3, 5) for _ in options]
        expected = sorted(
            list(chosen)
            for size in range(9)
            for chosen in itertools.combinations(range(8), size)
            if len({colours[at] for at in chosen} - {None}) < 2
            and all(
                least <= sum(item in options[at] for at in chosen) <= (most or 9)
                for item, (least, most) in bounds.items()
            )
        )
        coloured = [o + [Coloured("x", c)] * (c is not None) for o, c in zip(options, colours)]
        problem = Problem(coloured, secondary=["x"], bounds=bounds, costs=costs)
        assert (problem.count(), sorted(problem.solutions())) == (len(expected), expected)
        assert problem.first() in (expected or [None])
        assert problem.usage() == [sum(at in solution for solution in expected) for at in range(8)]
        least = sorted(sum(costs[at] for at in solution) for solution in expected)[:3]
        assert [cost for cost, _ in problem.cheapest(3)] == least
        assert problem.sample(5, seed=seed) == problem.sample(5, seed=seed, threads=1, memory_limit="1M")
        assert all(drawn in expected for drawn in problem.sample(5))
        solvable += len(expected) > 1
    assert solvable > 100


def test_covers_gives_what_xcover_does():
    solvable = 0
    for seed in range(200):
        rng = random.Random(seed)
        primary, secondary, colored = list("abcd"), list("xy"), seed % 2 == 1
        options = [[item] for item in primary] + [rng.sample(primary, rng.randint(1, 3)) for _ in range(8)]
        for option in options:
            option += [
                x + rng.choice(["", ":1", ":2"]) * colored for x in rng.sample("xy", rng.randint(0, 1))
            ]
        lists = [(primary, secondary), (primary, None), (None, None if not colored else secondary)][seed % 3]
        lists = (primary, secondary) if colored and lists[0] is None else lists
        expected = sets(xcover.covers(options, *lists, colored=colored))
        assert sets(covers(options, *lists, colored=colored)) == expected
        matrix = numpy.array([[2 * (item in option) for item in primary] for option in options])
        assert sets(covers_bool(matrix)) == sets(xcover.covers_bool(matrix))
        solvable += len(expected) > 1
    assert solvable > 100


ROWS = [[1, 0, 0], [0, 1, 1], [0, 0, 0], [1, 1, 0], [0, 0, 1]]


@pytest.mark.parametrize(
    "matrix",
    [
        ROWS,
        numpy.array(ROWS, dtype=bool),
        numpy.asfortranarray(ROWS, dtype=float),
        pandas.DataFrame(ROWS),
        scipy.sparse.csc_array(ROWS),
        scipy.sparse.coo_matrix(ROWS),
    ],
)
def test_a_matrix_may_be_of_any_kind(matrix):
    assert sorted(Problem.from_matrix(matrix).solutions()) == [[0, 1], [3, 4]]


def test_counts_and_costs_are_exact():
    assert Problem([[at // 3] for at in range(30_000)]).count() == 3**10_000
    options = [["a"], ["b"], ["a", "b"]]
    assert Problem(options, costs=[0.1, 0.2, 1]).cheapest() == [(0.3, [0, 1])]
    assert Problem(options, costs=numpy.array([2**62, 2**62, 5])).cheapest(2)[1] == (2**63, [0, 1])
    assert Problem.parse("a b\na |0.1\nb |0.2").cheapest() == [(Decimal("0.3"), [0, 1])]


def test_files_are_read_however_they_were_saved(tmp_path):
    (tmp_path / "p.dlx").write_text("é b\r\né\r\nb\r\né b", encoding="utf-16")
    assert Problem.read(tmp_path / "p.dlx").count() == 2
    (tmp_path / "m.csv").write_text("a;b;pay\n1;0;4\n0;1;3\n1;1;8\n")
    assert Problem.read(tmp_path / "m.csv", cost_column="pay").cheapest() == [(7, [0, 1])]
    assert Problem.read(tmp_path / "m.csv", cost_column=3).cheapest() == [(7, [0, 1])]
    with pytest.raises(ValueError, match='m.csv: line 2.*cost_column="pay"'):
        Problem.read(tmp_path / "m.csv")
    with pytest.warns(UserWarning, match="no option covers the item `b`"):
        assert Problem.parse("a b\na").first() is None


ONE = Problem([["a"]])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Problem("a b"), TypeError, "Problem.parse"),
        (lambda: Problem({"A": [1, 2], "B": [1]}), TypeError, r"not a dict; give its \.values"),
        (lambda: Problem.from_matrix([[1, float("nan")]]), ValueError, "column 1; fill the blanks"),
        (lambda: Problem([["a"], 3]), TypeError, "option 1: 'int' object is not iterable"),
        (lambda: Problem([[["a"]]]), TypeError, "option 0: .*unhashable"),
        (lambda: Problem([["a", "a"]]), ValueError, "option 0: the item 'a' appears twice"),
        (lambda: Problem([[Coloured("a", 1)]]), ValueError, "list it in secondary"),
        (lambda: Problem([["a", 7]], ["a"], []), ValueError, "the item 7 is in neither"),
        (lambda: Problem([], ["a"], ["a"]), ValueError, "'a' is secondary"),
        (lambda: Problem([], 3), TypeError, "primary must be a list"),
        (lambda: Problem([], bounds={"a": (2, 1)}), ValueError, "least above their most"),
        (lambda: Problem([], bounds={"a": (-1, 1)}), ValueError, "the bounds of 'a' must be from 0"),
        (lambda: Problem([], bounds={"a": 2}), TypeError, r"\(least, most\)"),
        (lambda: Problem([["a"]], costs=[1, 2]), ValueError, "1 options and 2 costs"),
        (lambda: Problem([["a"]], costs=["1"]), TypeError, "must be a number"),
        (lambda: Problem([["a"]], costs=[float("nan")]), ValueError, "option 0: the cost `nan`"),
        (lambda: Problem([["a"]], costs=[1e99]), ValueError, "36 digits"),
        (lambda: Problem.from_matrix([[1, 0], [1]]), ValueError, "row 1 has 1 entries"),
        (lambda: Problem.from_matrix(numpy.array([[1, 2]])), ValueError, "2 in row 0, column 1"),
        (lambda: Problem.from_matrix(numpy.ones(3)), ValueError, "two dimensions"),
        (lambda: Problem.from_matrix([1, 0]), TypeError, "list of rows"),
        (lambda: Problem.parse("a\nb"), ValueError, "line 2: unknown item `b`"),
        (lambda: ONE.count(threads=-1), ValueError, "threads"),
        (lambda: ONE.count(memory_limit="lots"), ValueError, "500M"),
        (lambda: ONE.count(time_limit="1s"), TypeError, "seconds"),
        (lambda: ONE.sample(-1), ValueError, "n must be"),
        (lambda: ONE.cheapest(1.5), TypeError, "k must be a whole number"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words) as caught:
        call()
    assert "--" not in str(caught.value)


def test_costs_from_floats_work_whatever_their_residue():
    problem = Problem([["a"], ["b"]], costs=[0.1 + 0.2 - 0.3, 10_000])
    assert (problem.count(), problem.cheapest()) == (1, [(10_000.0, [0, 1])])


def test_slips_are_there_to_be_asked_for():
    assert Problem([["a"], ["x"]], primary=["a", "b"]).warnings == [
        "option 1: this option has no primary item, so it is dropped",
        "no option covers the item `b`, so there is no solution",
    ]
    assert Problem([["a"]]).warnings == []


def test_a_matrix_in_doubt_names_the_keyword_that_settles_it(tmp_path):
    (path := tmp_path / "m.csv").write_text("a;cost\n1;1.500\n")
    with pytest.raises(ValueError, match="decimal_mark"):
        Problem.read(path, "cost")
    assert Problem.read(path, "cost", decimal_mark=",", delimiter=";").cheapest() == [(1500, [0])]
