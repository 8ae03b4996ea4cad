"""Searches beside the interpreter. Each endless one here would hang its test if it did not stop."""

import _thread
import itertools
import multiprocessing
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from dlx_calendar import Problem, Puzzle, TimeLimitError


def queens(side):
    squares = itertools.product(range(side), repeat=2)
    lines = [(kind, at) for kind in "rc" for at in range(side)]
    return Problem([[("r", r), ("c", c), ("+", r + c), ("-", r - c)] for r, c in squares], primary=lines)


def count_queens(side):
    return queens(side).count()


ENDLESS = queens(40)


@pytest.mark.parametrize(
    "search", [ENDLESS.count, ENDLESS.usage, lambda: sum(1 for _ in ENDLESS.solutions())]
)
def test_ctrl_c_stops_a_search(search):
    with pytest.raises(KeyboardInterrupt):
        # The timer's thread can run only because the search has released the GIL.
        threading.Timer(0.1, _thread.interrupt_main).start()
        search()
    assert count_queens(8) == 92


def test_a_time_limit_raises():
    with pytest.raises(TimeLimitError) as caught:
        ENDLESS.count(time_limit=0.05)
    assert caught.value.so_far >= 0
    for search in (ENDLESS.usage, lambda **limit: list(ENDLESS.solutions(**limit))):
        with pytest.raises(TimeoutError, match="time_limit"):
            search(time_limit=0.05)


def test_a_long_question_after_quick_ones_is_answered_in_full_and_can_be_stopped():
    problem = queens(11)
    solution = problem.first()
    for _ in range(3):
        assert [problem.count(require=solution) for _ in range(20)] == [1] * 20
        assert problem.count() == 2680
    with pytest.raises(KeyboardInterrupt):
        assert [ENDLESS.count(require=[0, 1]) for _ in range(20)] == [0] * 20
        threading.Timer(0.1, _thread.interrupt_main).start()
        ENDLESS.count()


def test_searches_run_from_several_threads_beside_waiting_iterators():
    waiting = [ENDLESS.solutions(threads=1) for _ in range(3)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count_queens, range(4, 10))) == [2, 10, 4, 40, 92, 352]
    assert [len(next(solutions)) for solutions in waiting] == [40] * 3


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="counts threads as Linux lists them")
def test_dropping_an_iterator_ends_its_threads():
    before = set(os.listdir("/proc/self/task"))
    solutions = ENDLESS.solutions(threads=5)
    next(solutions)
    started = set(os.listdir("/proc/self/task")) - before
    assert len(started) == 5
    del solutions
    while started & set(os.listdir("/proc/self/task")):
        time.sleep(0.01)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_search():
    assert count_queens(9) == 352
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(count_queens, [9, 10]) == [352, 724]


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads the memory as Linux gives it")
def test_a_search_gives_its_memory_back():
    def megabytes():
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20

    cells = itertools.product(range(17), range(16))
    pairs = [[(r, c), (r + down, c + 1 - down)] for r, c in cells for down in (0, 1)]
    dominoes = Problem(pair for pair in pairs if pair[1][0] < 17 and pair[1][1] < 16)
    before = megabytes()
    assert min(dominoes.usage(threads=2)) > 0
    deadline = time.monotonic() + 60
    while megabytes() > before + 40:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_an_iterator_that_crosses_a_fork_is_an_error_and_still_serves_the_parent():
    solutions = queens(12).solutions()
    next(solutions)
    if not (child := os.fork()):
        try:
            list(solutions)
        except RuntimeError as error:
            del solutions
            os._exit(0 if "forked" in str(error) else 1)
        os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    assert sum(1 for _ in solutions) == 14199


def test_a_stopped_count_is_saved_and_goes_on(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, _thread.interrupt_main).start()
        ENDLESS.count(checkpoint=tmp_path / "endless")
    assert (tmp_path / "endless").read_text().startswith("dlx-calendar checkpoint")
    with pytest.raises(TimeLimitError):
        queens(11).count(checkpoint=tmp_path / "queens", time_limit=0.001)
    assert queens(11).count(checkpoint=tmp_path / "queens") == 2680
    assert sorted(os.listdir(tmp_path)) == ["endless", "queens"]
    with pytest.raises(ValueError, match="regular file"):
        ENDLESS.count(checkpoint=tmp_path)
    with pytest.raises(FileNotFoundError, match="nowhere"):
        ENDLESS.count(checkpoint=tmp_path / "nowhere" / "file")


def test_the_sampler_and_a_comparison_can_be_stopped():
    puzzle = Puzzle.parse("board = 'a b c'\npieces.D = '##'")
    assert puzzle.run_sampler(coverage=None, time_limit=0.5).ending == "time_limit"
    slow = Puzzle.load("weekday")
    assert slow.compare(engines=["dlx"], time_limit=0.01)["status"] == ["unfinished", "skipped"]
    for search in (
        lambda: puzzle.run_sampler(coverage=None, attempts=10**18),
        lambda: slow.compare(engines=["dlx"], time_limit=10**6),
    ):
        with pytest.raises(KeyboardInterrupt):
            threading.Timer(0.1, _thread.interrupt_main).start()
            search()
