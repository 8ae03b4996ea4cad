"""Each call beside the command that asks the same. DLX_CALENDAR names the program."""

import csv
import io
import json
import os
import random
import re
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest
from dlx_calendar import Problem, Puzzle, design

ROOT = Path(__file__).parents[2]
PROGRAM = os.environ.get("DLX_CALENDAR", ROOT / "target/debug/dlx-calendar")
CALENDAR = Puzzle.load("dragonfjord")


def launch(*words, given=""):
    command = [PROGRAM, *map(str, words), "--quiet"]
    return subprocess.run(command, input=given, text=True, capture_output=True, check=False)


def run(*words, given=""):
    """What the command prints; None if it has nothing to show."""
    done = launch(*words, given=given)
    assert done.returncode in (0, 1), done.stderr
    return None if done.returncode else done.stdout.rstrip("\n")


def as_csv(table):
    csv.writer(out := io.StringIO(), lineterminator="\n").writerows([table, *zip(*table.values())])
    return out.getvalue().rstrip("\n")


def text(solution):
    return None if solution is None else str(solution)


def line(solution):
    return " ".join(str(option + 1) for option in solution)


@pytest.mark.parametrize("seed", range(12))
def test_a_problem_answers_as_cover_does(seed):
    rng = random.Random(seed)
    options = [[item] for item in "abcde"] + [rng.sample("abcde", rng.randint(1, 3)) for _ in range(9)]
    lines = [f"{' '.join(it)} {rng.choice(['', 'x', 'x:r', 'x:g']) * (len(it) > 1)}" for it in options]
    given = "a b c 1:2|d 0:2|e | x\n" + "".join(f"{it} |{rng.randint(-9, 30) / 2}\n" for it in lines)
    problem = Problem.parse(given)

    def cover(*words):
        return run("cover", "-", *words, given=given)

    assert cover() == str(problem.count())
    assert cover("--limit", 3) == f">={problem.count(limit=3)}"
    assert cover("--list", "--limit", 1) == line(problem.first())
    assert cover("--list") == "\n".join(map(line, problem.solutions()))
    assert cover("--random", 4, "--seed", seed) == "\n".join(map(line, problem.sample(4, seed)))
    assert cover("--usage") == as_csv({"option": range(1, 15), "solutions": problem.usage()})
    by_cost = problem.count_by_cost()
    assert cover("--by-cost") == as_csv({"cost": by_cost, "solutions": by_cost.values()})
    assert cover("--cheapest", 3) == "\n".join(f"{cost}: {line(it)}" for cost, it in problem.cheapest(3))
    for name in ("dlx", "cnf", "lp"):
        assert cover("--convert", name) == problem.convert(name).rstrip("\n")
    estimate = problem.estimate(500, seed)
    for name, value, _ in list(csv.reader(cover("--estimate", "--probes", 500, "--seed", seed).split()))[1:]:
        assert round(estimate[name][0], -Decimal(value).as_tuple().exponent) == float(value)


def test_files_are_read_as_cover_reads_them(tmp_path):
    (matrix := tmp_path / "matrix.txt").write_text("1;2;3\n7;1;0\n8;0;1\n9;1;1\n")
    problem = Problem.read(matrix, header=True, row_names=True, delimiter=";")
    flags = ["--input-format", "csv", "--header", "yes", "--row-names", "--delimiter", ";"]
    assert run("cover", matrix, *flags, "--convert", "dlx") == problem.convert("dlx").rstrip("\n")
    assert (problem.items, problem.row_names) == (["2", "3"], ["7", "8", "9"])
    path = ROOT / "tests/cases/or-library.txt"
    [(cost, solution)] = Problem.read(path, input_format="orlib").cheapest()
    assert run("cover", path, "--input-format", "orlib", "--cheapest") == f"{cost}: {line(solution)}"


@pytest.mark.parametrize("seed", range(6))
def test_a_position_answers_as_the_commands_do(seed):
    rng = random.Random(seed)
    when = f"{rng.choice(['Jan', 'Apr', 'Aug', 'Dec'])} {rng.randint(1, 30)}"
    flip = ["L,P,Y", None][seed % 2]
    puzzle = Puzzle.load("dragonfjord", flip=flip)
    board = puzzle.hint(when, seed % 3)

    def command(*words):
        return run(*words, *["--flip", flip] * bool(flip), "--board", "-", given=str(board))

    assert command("count") == str(puzzle.count(board=board)) == str(puzzle.count(when, board=str(board)))
    assert command("count") == str(puzzle.problem(board=board).count())
    assert command("solve") == str(puzzle.solve(board=board))
    assert command("solve", "--hint", 2) == str(puzzle.hint(n=2, board=board))
    assert command("solve", "--random", "--seed", seed) == str(puzzle.sample(3, None, seed, board=board)[0])
    assert sorted(command("solve", "--all").split("\n\n")) == sorted(map(str, puzzle.solutions(board=board)))
    assert Problem.parse(command("matrix")).usage() == list(puzzle.problem(board=board).usage().values())
    for by in ("cell", "piece"):
        assert command("usage", "--by", by) == as_csv(puzzle.usage(by=by, board=board))

    near = CALENDAR.solve("Oct 6")
    assert run("solve", when, "--near", "-", given=str(near)) == str(CALENDAR.nearest(near, when))
    challenge = CALENDAR.challenge(when)
    assert (run("challenge", when), run("challenge", when, "--answer")) == tuple(map(str, challenge))
    assert run("challenge", when, "--piece", "O") == text(CALENDAR.challenge(when, "O"))
    assert run("challenge", when, "--all") == "\n\n".join(str(it.start) for it in CALENDAR.challenges(when))


def test_tables_are_those_of_the_commands():
    piece, days = "L=Jan,Feb,Mar,Apr,Jul", ("2027-12-29", "Jan 3")
    board, span, whens = (
        CALENDAR.place(piece),
        ("--from", days[0], "--to", days[1]),
        ["Oct 6", "Jan 1", "1 2"],
    )
    for words, table in [
        (("count", "--all", "--stats"), CALENDAR.count_all(stats=True, board=board)),
        (("count", "--dates", "--distinct"), CALENDAR.count_dates(distinct=True, board=board)),
        (("count", *span), CALENDAR.count_days(*days, board=board)),
        (("count", "--each", "-"), {"open": whens, "solutions": CALENDAR.count_each(whens, board=board)}),
        (("usage", "--dates"), CALENDAR.usage(over="dates", board=board)),
        (("usage", "--all", "--by", "piece"), CALENDAR.usage(by="piece", over="all", board=board)),
    ]:
        assert run(*words, "--with", piece, given="\n".join(whens)) == as_csv(table)
    tour, rows = CALENDAR.tour(*days), list(csv.reader(run("tour", *span).splitlines()))[1:]
    assert [(day, int(moved), board.replace("/", " ").split()) for day, moved, board in rows] == [
        (day, moved, str(solution).split()) for day, moved, solution in zip(*tour.values())
    ]
    pool = ROOT / "tests/fixtures/first-release/pool.toml"
    assert run("design", "--pool", pool, "--top", 3) == as_csv(design(pool, 3))


@pytest.mark.parametrize("seed", range(8))
def test_a_puzzle_from_cells_answers_as_its_file_does(seed, tmp_path):
    rng = random.Random(seed)
    cells = {divmod(at, 4): rng.choice("___?") for at in rng.sample(range(16), 14)} | {(0, 0): "?"}
    pieces = {"D": [(0, 0), (0, 1)], "V": {"shape": [(5, -1), (5, 0), (4, 0)], "copies": (0, 3)}, "o": "#"}
    puzzle = Puzzle(cells, pieces, copies="any", optional="?")
    rows = [" ".join(cells.get((r, c), ".") for c in range(4)) for r in range(4)]
    (path := tmp_path / "file.toml").write_text(
        "copies = 'any'\noptional = '?'\nboard = '''\n" + "\n".join(rows) + "'''\n"
        "[pieces]\nD = '##'\nV = { shape = '.#/##', copies = [0, 3] }\no = '#'"
    )

    def command(*words):
        return run(*words, "--puzzle", path)

    assert command("count") == str(puzzle.count())
    assert command("count") == run("count", "--puzzle", "-", given=puzzle.to_toml())
    assert command("count", "--distinct") == str(puzzle.count(distinct=True))
    by_copies = puzzle.count_by("V")
    assert command("count", "--by", "V") == as_csv({"copies": by_copies, "solutions": by_copies.values()})
    assert command("solve", "--fullest") == str(puzzle.fullest())
    box = f"{seed % 3 + 1}xn"
    assert command("sequence", "--box", box, "--n", "0..9") == as_csv(puzzle.sequence(box, range(10)))
    assert command("sequence", "--box", "mxn", "--m", "1..2", "--n", "2..3", "--distinct") == as_csv(
        puzzle.sequence("mxn", range(2, 4), range(1, 3), distinct=True)
    )


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"box": (3, 20)}, ["--box", "3x20"]),
        ({"box": "4x15", "flip": False}, ["--box", "4x15", "--no-flip"]),
        ({"box": "4x15", "flip": ["F", "L", "P"]}, ["--box", "4x15", "--flip", "F,L,P"]),
    ],
)
def test_a_puzzle_is_loaded_as_the_options_say(keywords, flags):
    puzzle = Puzzle.load("pentomino-6x10", **keywords)
    assert run("count", "--puzzle", "pentomino-6x10", *flags) == str(puzzle.count())
    assert run("puzzle", "pentomino-6x10", "--toml", *flags) == puzzle.to_toml().rstrip("\n")


def test_a_strip_has_the_generating_function_of_the_command():
    path = ROOT / "data/polyforms/dominoes.toml"
    for width in range(1, 5):
        function = Puzzle.load(path).generating_function(f"{width}xn")
        assert run("sequence", "--puzzle", path, "--box", f"{width}xn", "--gf") == function


def test_the_reasons_for_no_solution_are_those_of_solve():
    for when, pieces in [("Feb, Jul", []), ("Oct 6", ["L=Jan,Feb,Mar,Apr,Jul"])]:
        reasons = CALENDAR.why_not(when, board=CALENDAR.place(*pieces))
        said = launch("solve", when, *(f"--with={piece}" for piece in pieces)).stderr
        assert reasons and "\n  ".join(reasons) in said
    assert CALENDAR.why_not("Oct 6") is None


SMALL = "board = '''\na b c d\ne f g h\ni j k l'''\npieces = { L = '###/#..', V = '##/#.', I = '###' }"
DOMINOES = ROOT / "data/polyforms/dominoes.toml"


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({"attempts": 60_000}, ["--attempts", "60k"]),
        ({"coverage": 5, "scan": "top-left"}, ["--coverage", 5, "--scan", "top-left"]),
        ({"attempts": 30_000, "all_sets": True}, ["--attempts", "30k", "--all"]),
    ],
)
def test_the_sampler_finds_what_the_command_does(keywords, flags, tmp_path):
    found, saved = CALENDAR.run_sampler(3, **keywords), tmp_path / "first.json"
    firsts = [it.open for it in found.table.pop("first_solution") if it]
    assert run("sample", "--seed", 3, *flags, "--solutions", saved) == as_csv(found.table)
    assert firsts and firsts == [it["open"] for it in json.loads(saved.read_text())]
    assert found.ending == ("attempts" if "attempts" in keywords else "coverage")
    assert found.attempts == keywords.get("attempts", max(filter(None, found.table["first_attempt"])))


def test_methods_compare_as_in_the_command():
    table = Puzzle.parse(SMALL).compare(5, threads=1)
    assert len(table.pop("seconds")) == 4
    for name, decimals in (("percent_of_solutions", 2), ("rank_correlation", 3)):
        table[name] = [None if it is None else f"{it:.{decimals}f}" for it in table[name]]
    assert run("compare", "--puzzle", "-", "--seed", 5, "--no-times", given=SMALL) == as_csv(table)


@pytest.mark.parametrize("name", ["dragonfjord", "weekday", "soma"])
def test_a_description_has_the_figures_of_the_command(name):
    facts = Puzzle.load(name).describe()
    board, said = facts["board"], re.sub(r"(?<=\d),(?=\d)", "", run("puzzle", name))
    for words in [
        f"{board['cells']} {board['grid']} cells",
        *(f"{number} {kind}s" for kind, number in board["labels"].items()),
        "with {forms} forms and {placements} placements",
        "{items} items ({piece_items} pieces",
        "and {options} options",
        "{form_combinations} ",
        "{placement_combinations} ",
        *["{open_cells} cells, in {open_sets} ways", " {dates}", "{label_options} options"]
        * (name != "soma"),
    ]:
        assert words.format(**facts) in said
    assert run("puzzle", name, "--format", "csv").splitlines()[1:] == [
        "{name},{copies[0]},{cells},{0},{forms},{placements},{1}".format(
            "yes" if it["flips"] else "no", it["same_as"] or "", **it
        )
        for it in facts["pieces"]
    ]


@pytest.mark.parametrize("over", ["dates", "all"])
def test_a_whole_table_has_the_problem_and_the_solutions_of_the_commands(over):
    board = CALENDAR.place(piece := "L=Jan,Feb,Mar,Apr,Jul")
    problem = CALENDAR.problem(over=over, board=board)
    read = Problem.parse(run("matrix", f"--{over}", "--with", piece))
    assert (len(read.items), read.usage()) == (len(problem.items), list(problem.usage().values()))
    listed = list(CALENDAR.solutions(over=over, board=board))
    flag = "--all-pairs" if over == "all" else "--dates"
    assert run("solve", "--all", flag, "--with", piece) == "\n\n".join(map(str, listed))
    assert len(listed) == problem.count()
    assert CALENDAR.solution(problem.first(), over=over, board=board) in listed


def test_the_distinct_solutions_of_a_table_are_those_of_solve():
    listed = Puzzle.parse(SMALL).solutions(distinct=True, over="all")
    said = run("solve", "--all", "--all-pairs", "--distinct", "--puzzle", "-", given=SMALL)
    assert said == "\n\n".join(map(str, listed))


@pytest.mark.parametrize("pieces", [[], ["O"]])
def test_daily_challenges_are_those_of_the_command(pieces):
    table = CALENDAR.daily_challenges("2027-10-04", "Oct 7", pieces)
    assert table["date"] == [f"2027-10-0{day}" for day in range(4, 8)]
    words = ["challenge", "--from", "2027-10-04", "--to", "Oct 7", *(f"--piece={it}" for it in pieces)]
    starts, answers = zip(*filter(None, table["challenge"]))
    assert run(*words) == "\n\n".join(map(str, starts))
    assert run(*words, "--answer") == "\n\n".join(map(str, answers))


def counts():
    """Each kind of count: its command, that command's input, and the call that gives its last column."""
    small, dominoes, pairs = Puzzle.parse(SMALL), Puzzle.load(DOMINOES, box="4x4"), "a b c\na b\nc\na\nb c\n"
    in_box, whens = ["--puzzle", DOMINOES, "--box"], ["Oct 6", "Jan 1"]
    piece = dominoes.describe()["pieces"][0]["name"]
    return [
        (["cover", "-"], pairs, lambda **it: [Problem.parse(pairs).count(**it)]),
        (["count", "Oct 6"], "", lambda **it: [CALENDAR.count("Oct 6", **it)]),
        (["count", *in_box, "4x4", "--distinct"], "", lambda **it: [dominoes.count(distinct=True, **it)]),
        (["count", *in_box, "4x4", "--by", piece], "", lambda **it: dominoes.count_by(piece, **it).values()),
        (["count", "--each", "-"], "\n".join(whens), lambda **it: CALENDAR.count_each(whens, **it)),
        (["count", "--all", "--puzzle", "-"], SMALL, lambda **it: small.count_all(**it)["solutions"]),
        (
            ["sequence", *in_box, "3xn", "--n", "0..8"],
            "",
            lambda **it: dominoes.sequence("3xn", range(9), **it)["solutions"],
        ),
    ]


@pytest.mark.parametrize(("words", "given", "call"), counts())
def test_a_count_is_verified_and_saved_as_by_its_command(words, given, call, tmp_path):
    theirs, ours = tmp_path / "theirs", tmp_path / "ours"
    said = run(*words, "--verify", "--checkpoint", theirs, given=given)
    expected = [int(row.split(",")[-1]) for row in said.splitlines() if row[-1].isdigit()]
    assert list(call(verify=True)) == list(call(engine="dlx")) == list(call(checkpoint=ours)) == expected
    with pytest.raises(ValueError, match="checker could not count"):
        call(verify=True, memory_limit=0)
    # Each goes on from the other's file, and finds nothing left to do.
    saved = theirs.read_bytes(), ours.read_bytes()
    assert list(call(checkpoint=theirs)) == expected
    assert run(*words, "--checkpoint", ours, given=given) == said
    assert all(saved) and saved == (theirs.read_bytes(), ours.read_bytes())
    with pytest.raises(ValueError, match="cannot go on from"):
        Problem([[1]]).count(checkpoint=ours)


def test_an_engine_refuses_what_it_does_in_the_program():
    given = "0:2|a\na\n"
    with pytest.raises(ValueError, match="dlx-rs engine cannot handle") as caught:
        Problem.parse(given).count(engine="dlx-rs")
    assert str(caught.value) in launch("cover", "-", "--engine", "dlx-rs", given=given).stderr
