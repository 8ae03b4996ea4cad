"""Problems: against a brute force and against xcover, and on bad input."""

import itertools
import random
from collections import Counter
from decimal import Decimal

import numpy
import pandas
import pytest
import scipy.sparse
import xcover
from dlx_calendar import Coloured, Problem, covers, covers_bool


def sets(solutions):
    return sorted(sorted(map(int, solution)) for solution in solutions)


@pytest.mark.filterwarnings("ignore:.*(dropped|no solution)")
def test_every_question_agrees_with_a_brute_force():
    solvable = narrowed = 0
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
        check_questions(problem, list(range(8)), expected, costs, {})
        solvable += len(expected) > 1

        names = [("option", -at) for at in range(8)] if seed % 2 else list(range(8))
        if seed % 2:
            prices = dict(reversed(list(zip(names, costs))))
            problem = Problem(dict(zip(names, coloured)), secondary=["x"], bounds=bounds, costs=prices)
        require, forbid = (rng.choices(range(8), k=rng.randint(0, 2)) for _ in "rf")
        kept = [it for it in expected if set(require) <= set(it) and not set(forbid) & set(it)]
        keywords = {"require": [names[at] for at in require], "forbid": {names[at] for at in forbid}}
        check_questions(problem, names, kept, costs, keywords)
        assert Problem.parse(problem.convert("dlx", **keywords)).count() == len(kept)
        narrowed += 0 < len(kept) < len(expected)
    assert solvable > 100 and narrowed > 50


def check_questions(problem, names, expected, costs, keywords):
    named = [[names[at] for at in solution] for solution in expected]
    assert sorted(problem.solutions(**keywords)) == sorted(named)
    assert problem.count(**keywords) == len(named)
    assert [problem.count(limit=limit, **keywords) for limit in (0, 2)] == [0, min(2, len(named))]
    assert all(problem.first(seed, **keywords) in (named or [None]) for seed in (None, 1))
    usage = problem.usage(**keywords)
    assert [usage[name] for name in names] == [sum(name in it for it in named) for name in names]
    totals = sorted(sum(costs[at] for at in solution) for solution in expected)
    assert list(problem.count_by_cost(**keywords).items()) == list(Counter(totals).items())
    cheapest = problem.cheapest(3, **keywords)
    assert [cost for cost, _ in cheapest] == totals[:3] and all(it in named for _, it in cheapest)
    drawn = problem.sample(5, seed=1, **keywords)
    assert drawn == problem.sample(5, seed=1, threads=1, memory_limit="1M", **keywords)
    assert len(drawn) == 5 * bool(named) and all(it in named for it in drawn)


def test_a_problem_says_what_was_built_or_read():
    options = {"A": [1, Coloured("x", "red")], "B": [(2, 3), 1, "x"], "C": []}
    problem = Problem(options, secondary=["x"], bounds={1: (0, None)}, costs={"C": 0, "B": 2, "A": 1})
    assert (problem.options, problem.items, len(problem)) == (options, [1, "x", (2, 3)], 3)
    assert (problem.bounds, problem.costs) == ({1: (0, None), (2, 3): (1, 1)}, {"A": 1, "B": 2, "C": 0})
    read = Problem.parse("a 1:2|b | x\nb x:red\na x:blue")
    assert read.options == [["b", Coloured("x", "red")], ["a", Coloured("x", "blue")]]
    assert (read.items, read.bounds, read.costs) == (["a", "b", "x"], {"a": (1, 1), "b": (1, 2)}, None)
    assert Problem.from_matrix([[0, 1], [1, 1]]).options == [[1], [0, 1]]


def test_sums_that_are_one_float_are_counted_together():
    assert Problem([["a"], ["a"], ["b"]], costs=[0.0, 1e-20, 1.0]).count_by_cost() == {1.0: 2}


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


def test_a_count_is_verified_or_else_not_given():
    pairs = Problem([[a, b] for a in range(14) for b in range(a)])
    assert pairs.count(verify=True) == 135_135 and pairs.count(verify=True, require=[0]) == 10_395
    with pytest.raises(ValueError, match="checker could not count"):
        pairs.count(verify=True, memory_limit=0)
    with pytest.raises(ValueError, match="whole count"):
        pairs.count(2, verify=True)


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
        (lambda: Problem({"A": [1, 1]}), ValueError, "option 'A': the item 1 appears twice"),
        (lambda: Problem({"A": 30}), TypeError, "option 'A': 'int' object is not iterable"),
        (lambda: Problem({"A": [1]}, costs={}), ValueError, "'A' has no cost"),
        (lambda: Problem({"A": [1]}, costs={"A": 1, "B": 2}), ValueError, "costs: there is no option 'B'"),
        (lambda: Problem({"A": [1]}).count(require="A"), TypeError, r"write \['A'\]"),
        (lambda: Problem({"A": [1]}).count(forbid=[0]), ValueError, "forbid: there is no option 0"),
        (lambda: ONE.first(require=[1]), ValueError, "require: there is no option 1"),
        (lambda: ONE.first(require=[-1]), ValueError, "no option -1"),
        (lambda: ONE.first(require=[False]), TypeError, "not True or False"),
        (lambda: ONE.solutions(forbid=0), TypeError, "forbid must be a list"),
        (lambda: ONE.count(limit=-1), ValueError, "limit must be"),
        (lambda: ONE.count(requires=[0]), TypeError, "no keyword 'requires'"),
        (lambda: ONE.convert("sat"), ValueError, "'cnf'"),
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
