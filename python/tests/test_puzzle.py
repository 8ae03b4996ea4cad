"""Puzzles, and the examples of the docs."""

import datetime
import doctest
import itertools
import runpy
from pathlib import Path
from xml.etree import ElementTree

import dlx_calendar
import numpy
import pandas
import pytest
import xcover
from dlx_calendar import Puzzle, TimeLimitError

ROOT = Path(__file__).parents[2]
PUZZLE = Puzzle.load("dragonfjord")


def test_the_tables_are_the_csv():
    for table, name in [(PUZZLE.count_all(), "all-pairs"), (PUZZLE.count_dates(), "dates")]:
        expected = (ROOT / f"tests/reference/dragonfjord-{name}.csv").read_text()
        assert pandas.DataFrame(table).to_csv(index=False, lineterminator="\n") == expected


def test_solutions_print_and_draw_themselves():
    solutions = list(PUZZLE.solutions("Oct 6"))
    assert len(set(map(str, solutions))) == PUZZLE.count(datetime.date(2027, 10, 6)) == 7
    best = PUZZLE.solve("Oct 6")
    assert best in solutions and "[Oct]" in str(best) and len(str(best).splitlines()) == 7
    assert sum(len(cells) for _, _, cells in best.pieces) == 41
    assert ElementTree.fromstring(best._repr_svg_()).tag.endswith("svg")
    assert PUZZLE.solve("Feb, Jul") is None


def test_any_polyform_puzzle_can_be_counted_up_to_symmetry():
    dominoes = Puzzle.parse('box = [2, 3]\n[pieces]\nD = { shape = "##", copies = "any" }')
    assert (dominoes.count(), dominoes.count(distinct=True)) == (3, 2)
    assert len(list(dominoes.solutions(distinct=True))) == 2
    assert len(Puzzle.load("soma").solve().pieces[0][2][0]) == 3


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Puzzle.load("no such puzzle"), ValueError),
        (lambda: Puzzle.parse("board = 3"), ValueError),
        (lambda: Puzzle("dragonfjord"), TypeError),
        (lambda: Puzzle([(0, 0), (0, 0)], ["#"]), ValueError),
        (lambda: Puzzle([(0, -1)], ["#"]), ValueError),
        (lambda: Puzzle([(0,)], ["#"]), ValueError),
        (lambda: Puzzle([(9999, 9999)], ["#"]), ValueError),
        (lambda: Puzzle({(0, 0): None}, ["#"]), TypeError),
        (lambda: Puzzle([0, 1], ["#"]), TypeError),
        (lambda: Puzzle({(0, 0): "two words"}, ["#"]), ValueError),
        (lambda: Puzzle("_", {"A": []}), ValueError),
        (lambda: Puzzle("_", {"A": [(0, 0), (2**31 - 1, -(2**31))]}), ValueError),
        (lambda: Puzzle("_", ["#"], flips=False), ValueError),
        (lambda: Puzzle("#.\n##", ["#"]), ValueError),
        (lambda: Puzzle.load("soma", box="3xn"), ValueError),
        (lambda: Puzzle.load("soma", flip=["Q"]), ValueError),
        (lambda: PUZZLE.count("Oct 7", board=PUZZLE.hint("Oct 6")), ValueError),
        (lambda: PUZZLE.count("Oct 6", board=Puzzle.load("soma").hint()), ValueError),
        (lambda: PUZZLE.count("Oct 6", board="L L"), ValueError),
        (lambda: PUZZLE.count("Oct 6", board=[]), TypeError),
        (lambda: PUZZLE.place("L=Jan"), ValueError),
        (lambda: PUZZLE.solution([], "Oct 6"), ValueError),
        (lambda: PUZZLE.challenge("Oct 6", "Q"), ValueError),
        (lambda: PUZZLE.sequence("3x4", 2), ValueError),
        (lambda: PUZZLE.sequence("mxn", 2), ValueError),
        (lambda: PUZZLE.sequence("3xn", range(1, 9, 2)), ValueError),
        (lambda: PUZZLE.generating_function("nxn"), ValueError),
        (lambda: PUZZLE.usage("Oct 6", over="dates"), ValueError),
        (lambda: PUZZLE.count_all(distinct=True, stats=True), ValueError),
        (lambda: PUZZLE.count("Smarch 3"), ValueError),
        (lambda: PUZZLE.solutions("Jan"), ValueError),
        (lambda: PUZZLE.solve(6), TypeError),
        (lambda: Puzzle.load("soma").count_dates(), ValueError),
    ],
)
def test_bad_input_is_refused_without_naming_a_flag(call, error):
    with pytest.raises(error) as caught:
        call()
    assert " --" not in str(caught.value).replace(" -->", "")


def test_the_examples_print_what_they_show():
    modules = [dlx_calendar, dlx_calendar._problem, dlx_calendar._puzzle, dlx_calendar._xcover]
    results = [doctest.testmod(module) for module in modules]
    pages = ["docs/python.md", "tests/fixtures/release-741baf8/python.md"]
    results += [doctest.testfile(str(ROOT / page), module_relative=False) for page in pages]
    assert all(result.attempted and not result.failed for result in results)


def test_the_worked_example_makes_sudokus_with_one_solution_and_no_clue_to_spare():
    example = runpy.run_path(ROOT / "python/examples/minimal_sudoku.py")
    options = example["GRID"].options

    def count(clues):
        digits = {(r, c): d for r, c, d in clues}
        allowed = [items for (r, c, d), items in options.items() if digits.get((r, c), d) == d]
        return len(list(itertools.islice(xcover.covers(allowed), 2)))

    first, second = (example["minimal_sudoku"](seed) for seed in (1, 2))
    assert first != second and count(first) == count(second) == 1
    assert all(count(first - {clue}) == 2 for clue in first)


def test_a_puzzles_problem_names_its_placements():
    problem = PUZZLE.problem("Oct 6")
    assert {PUZZLE.solution(it, "Oct 6") for it in problem.solutions()} == set(PUZZLE.solutions("Oct 6"))
    best = [(name, tuple(cells)) for name, _, cells in PUZZLE.solve("Oct 6").pieces]
    assert problem.first(require=best) == best and problem.options[best[0]] == ["L", *best[0][1]]
    torus = Puzzle(pieces=["##"], box=(2, 2), wrap="both", copies="any").problem()
    assert len(torus.options) == len(torus) == 8 and sum(torus.usage().values()) == 2 * torus.count() == 16
    assert (None, ((0, 0),)) in Puzzle("? _", ["#"], optional="?").problem().options


def test_cells_may_lie_in_layers_or_carry_labels():
    cube = list(itertools.product(range(2), repeat=3))
    assert Puzzle(cube, {"D": [(0, 0), (0, 1)]}, copies=4).count() == 9
    row = Puzzle({(0, at): at for at in range(1, 4)}, [numpy.array([[7, 7], [8, 7]])])
    assert row.count_all()["solutions"] == [1, 0, 1]
    assert Puzzle(box=(3, 20), include=["pentominoes"]).count(distinct=True) == 2


def test_a_board_may_be_rows_or_a_box_as_load_takes_it():
    assert Puzzle(["_ _", "_ _"], ["##"], copies=2).count_by(0) == {0: 0, 1: 0, 2: 2}
    assert Puzzle(["_", "_"], ["##"], grid="cube").solve().pieces[0][2] == [(0, 0, 0), (1, 0, 0)]
    assert Puzzle(box="2x3", pieces=["##"], copies=3).count() == 3


def test_warnings_point_at_the_caller():
    with pytest.warns(UserWarning, match="told apart") as caught:
        Puzzle(box="2x2", pieces={"D": "##"}, copies=2).solve(board="D D\nD D")
    assert [it.filename for it in caught] == [__file__]


def test_a_sequence_that_runs_out_of_time_has_its_first_terms():
    with pytest.raises(TimeLimitError) as caught:
        Puzzle("_ _", ["##"], copies="any").sequence("2nx2n", range(1, 60), time_limit=0.2)
    terms = caught.value.so_far["solutions"]
    assert terms[:3] == [2, 36, 6728][: len(terms)]


def test_remarks_on_a_puzzle_or_a_date_are_warnings():
    with pytest.warns(UserWarning, match="the pieces cover 2 cells"):
        assert Puzzle.parse("box = [1, 3]\npieces.domino = '##'").count() == 0
    with pytest.warns(UserWarning, match="Feb"):
        assert Puzzle.load("dragonfjord").count("Feb 30") > 0


def test_a_solution_whose_flips_are_not_proved_fewest_says_so():
    puzzle = Puzzle.parse("box = [15, 22]\npieces.Y = { shape = '####/.#..', copies = 'any' }")
    with pytest.warns(UserWarning, match="fewer flips"):
        assert len(puzzle.solve().pieces) == 66
