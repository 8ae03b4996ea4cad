"""Puzzles, and the examples of the docs."""

import datetime
import doctest
from pathlib import Path
from xml.etree import ElementTree

import dlx_calendar
import pandas
import pytest
from dlx_calendar import Puzzle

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
    results.append(doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False))
    assert all(result.attempted and not result.failed for result in results)


def test_remarks_on_a_puzzle_or_a_date_are_warnings():
    with pytest.warns(UserWarning, match="the pieces cover 2 cells"):
        assert Puzzle.parse("box = [1, 3]\npieces.domino = '##'").count() == 0
    with pytest.warns(UserWarning, match="Feb"):
        assert Puzzle.load("dragonfjord").count("Feb 30") > 0


def test_a_solution_whose_flips_are_not_proved_fewest_says_so():
    puzzle = Puzzle.parse("box = [15, 22]\npieces.Y = { shape = '####/.#..', copies = 'any' }")
    with pytest.warns(UserWarning, match="fewer flips"):
        assert len(puzzle.solve().pieces) == 66
