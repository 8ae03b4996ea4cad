"""Problems, puzzles and solutions in other processes."""

import multiprocessing
import operator
import pickle
from pathlib import Path

import pytest
from dlx_calendar import Coloured, Problem, Puzzle, TimeLimitError

ROOT = Path(__file__).parents[2]


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    "problem",
    [
        Problem(
            {"A": [1, Coloured("x", ())], ("B",): [1, 2, Coloured("x", ())], 3: [2], "none": []},
            secondary=["x"],
            bounds={1: (0, None)},
            costs=[0.5, 2, -1, 0],
        ),
        Problem.parse("0:2|a b | x\na x:red |1.5\nb x:red\nb x:blue\na b"),
        Problem.from_matrix([[1, 0], [0, 1], [1, 1]]),
        Problem.read(ROOT / "tests/cases/shifts-cost.csv", "cost"),
        Puzzle.load("dragonfjord").problem("Jan 1"),
        Problem([]),
    ],
)
def test_a_problem_is_the_same_after_a_pickle(problem):
    parts = operator.attrgetter("options", "items", "bounds", "costs", "row_names", "warnings")
    before, copy = parts(problem), copied(problem)
    assert parts(copy) == before
    assert (copy.sample(9, 1), copy.cheapest(3)) == (problem.sample(9, 1), problem.cheapest(3))
    assert list(copy.solutions()) == list(problem.solutions())


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle.load("soma"),
        Puzzle.load("pentomino-6x10", box="4x15", flip="F,L,P,N"),
        Puzzle.load(ROOT / "tests/cases/torus.toml", box=(2, 2)),
        Puzzle.load(ROOT / "tests/cases/colours.xmpuzzle"),
        Puzzle([(1, 1), (1, 2), (2, 2)], [[(0, 0)], "##"], name='A "bend"'),
    ],
)
def test_solutions_compare_and_hash_by_value(puzzle):
    solutions, copy = list(puzzle.solutions()), copied(puzzle)
    assert len(set(solutions)) == len(solutions) == copy.count() > 0
    assert set(copied(solutions)) == set(solutions) == set(copy.solutions())
    assert (copy.name, copy.count(board=solutions[0])) == (puzzle.name, 1)
    assert copied(solutions[0]).pieces == solutions[0].pieces and solutions[0] != str(solutions[0])


def test_a_pickle_of_many_solutions_holds_their_puzzle_once():
    puzzle = Puzzle.load("dragonfjord")
    assert pickle.dumps([*puzzle.solutions("Oct 6"), puzzle.solve("Jan 1")]).count(b"[pieces]") == 1


def test_solutions_of_different_puzzles_differ():
    assert Puzzle("_ _", {"A": "##"}).solve() != Puzzle("_ _", {"B": "##"}).solve()


def test_a_time_limit_keeps_what_it_had_found():
    assert copied(TimeLimitError("time ran out", 7)).so_far == 7


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_process_pool_works_after_the_parent_has_searched(method):
    puzzle, dates = Puzzle.load("dragonfjord"), ["Jan 1", "Oct 6", "Dec 25"]
    problems = [puzzle.problem(date) for date in dates]
    questions = [(puzzle.solve, dates), (puzzle.challenge, dates), (Problem.usage, problems)]
    questions.append((puzzle.count_each, [dates, dates[:1]]))
    questions.append((problems[1].first, range(20)))
    questions.append((Problem([["a"], ["a"]]).count, range(20)))
    expected = [list(map(question, arguments)) for question, arguments in questions]
    waiting = puzzle.solutions("Jan 25")
    next(waiting)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [pool.map(question, arguments) for question, arguments in questions] == expected
    assert sum(1 for _ in waiting) == 215
