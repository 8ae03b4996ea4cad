#!/usr/bin/env python3
"""Time whole processes, ours and any peers', in one run, and print Markdown tables.

Needs GNU time. A job is a group, a family or a problem of bench_jobs.py.

A peer is a command that does the same work, run in the root of the repository. For `cover`
it reads the problem from standard input, or from the file `{}`, and `{limit}` stands for the --limit.
`{cnf}` is a file of the problem as DIMACS, whose writing is not timed. Its count is the number before
the word `solution` in its output, or else the first line; a SAT solver says 1 or 0. Its least
cost is the number before a `:` that starts its output, or else the last after a `$`.
"""

import argparse
import math
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from bench_jobs import COMMANDS, HARD, NEAR_LIMITS, PROBLEMS, QUESTIONS, SEEDS, SQUEEZED, Problem

ROOT = Path(__file__).resolve().parent.parent
ENGINES = ("sweep", "dlx")
# A run without a technique is ended once it has taken this many times as long as with it.
SLOWEST = 4


@dataclass
class Timing:
    seconds: float
    output: str
    # The exit status; none if time ran out.
    status: int | None
    kilobytes: int = 0

    def count(self) -> int | None:
        if verdict := re.search(r"(?m)^s (UN)?SATISFIABLE", self.output):
            return int(not verdict[1])
        forms = (r"\A(?:>=)?(\d+)[\n:]", r"(?s)\A.*\$(\d+)", r"(\d+) solution")
        found = next(filter(None, (re.search(form, self.output) for form in forms)), None)
        return int(found[1]) if found and self.status is not None else None

    def contradicts(self, expected: int | None, bits: int = 0, limit: int | None = None) -> bool:
        count = self.count()
        if count is None or expected is None:
            return False
        count = min(count, limit or count)
        return (count - expected) % (1 << bits) != 0 if bits else count != expected

    def memory(self) -> str:
        return f"{self.kilobytes / 1024:.0f} MB" if self.kilobytes else ""

    def __str__(self) -> str:
        if self.status is None:
            return f">{self.seconds:g} s"
        return f"{1000 * self.seconds:.1f} ms" if self.seconds < 1 else f"{self.seconds:.2f} s"


def seconds_of(timing: Timing) -> float:
    return timing.seconds


def run_once(words: list[str], stdin: str, timeout: float) -> Timing:
    with open(stdin, "rb") as source, tempfile.TemporaryFile() as sink:
        start = time.perf_counter()
        child = subprocess.Popen(words, stdin=source, stdout=sink, stderr=sink, start_new_session=True)
        # `wait` with a time-out would poll, and so round the time up.
        timer = threading.Timer(timeout, os.killpg, (child.pid, signal.SIGKILL))
        timer.start()
        try:
            status = child.wait()
        except KeyboardInterrupt:
            os.killpg(child.pid, signal.SIGKILL)
            raise
        finally:
            seconds = time.perf_counter() - start
            timer.cancel()
        sink.seek(0)
        output = sink.read().decode(errors="replace")
    return Timing(min(seconds, timeout), output, status if seconds < timeout else None)


def measure(command: str, stdin: str = os.devnull, timeout: float = threading.TIMEOUT_MAX) -> Timing:
    """The median of as many runs as fit in --seconds, after one under GNU time for the memory."""
    # A shell costs most of a millisecond, so only a pipe gets one.
    words = ["sh", "-c", command] if "|" in command else shlex.split(command)
    with tempfile.NamedTemporaryFile("r") as peak:
        first = run_once(["time", "-qo", peak.name, "-f", "%M", *words], stdin, timeout)
        first.kilobytes = int(peak.read() or 0)
    if first.status in (126, 127):
        sys.exit(first.output)
    if first.status is not None and (runs := int(args.seconds / first.seconds)):
        first.seconds = statistics.median(run_once(words, stdin, timeout).seconds for _ in range(runs))
    return first


def row(*fields: object) -> None:
    print("|", " | ".join(str(field).replace("|", "\\|") for field in fields), "|", flush=True)


def heading(first: str, *others: str) -> None:
    print()
    row(first, *others)
    row("---", *["--:"] * len(others))


def generate(problem: str, path: str) -> str:
    with open(path, "w") as file:
        generator = [sys.executable, str(ROOT / "scripts/instances.py")]
        subprocess.run(generator + problem.split(), stdout=file, check=True)
    return path


def with_file(command: str, path: str) -> str:
    """Writes the problem that a command names in braces, and puts its file there."""
    return re.sub(r"\{(.+)\}", lambda problem: generate(problem[1], path), command)


def for_peer(command: str, path: str, limit: int | None) -> str:
    """Fills in a peer's command. The formula is written beside the problem's file."""
    if "{cnf}" in command:
        subprocess.run(["dlx-calendar", "cover", "-q", path, "--convert", "cnf", "-o", f"{path}.cnf"], check=True)
    return command.replace("{}", path).replace("{cnf}", f"{path}.cnf").replace("{limit}", str(limit or 2**63 - 1))


def time_commands(job: str) -> None:
    heading(job, "Time", "Memory", "Ratio")
    best = math.inf

    def show(command: str, is_peer: bool = False) -> Timing:
        nonlocal best
        with tempfile.NamedTemporaryFile(suffix=".dlx") as file:
            timing = measure(with_file(command, file.name))
        if timing.status and not is_peer:
            sys.exit(f"`{command}` failed:\n{timing.output[-500:]}")
        best = min(best, timing.seconds) if is_peer else best
        ratio = f"{best / timing.seconds:.2f}" if best < math.inf else ""
        status = f", which exited with {timing.status}" if timing.status else ""
        row(f"`{command}`{status}", timing, timing.memory(), ratio)
        return timing

    for peer in args.peer:
        show(peer, is_peer=True)
    for command in COMMANDS[job]:
        roomy = show(command)
        for share in (4, 16) if job in SQUEEZED else ():
            show(f"{command} --memory-limit {roomy.kilobytes // share}K")


def time_problem(job: Problem, shuffle: bool, path: str) -> tuple[float | None, bool]:
    """Prints a row. Returns the best peer's time over ours, and whether all counts agree."""
    generate(job.name + " --shuffle" * shuffle, path)

    def ours(options: str, threads: int = 1) -> Timing | None:
        command = f"dlx-calendar cover -q - --threads {threads} {job.question()} {options}"
        timing = measure(command, path, args.timeout)
        # A single engine may refuse a problem.
        if timing.status and not options:
            sys.exit(f"`cover` failed on {job.name}:\n{timing.output[-500:]}")
        return None if timing.status else timing

    def theirs(command: str) -> Timing | None:
        timing = measure(for_peer(command, path, job.limit), path, args.timeout)
        return timing if timing.status is None or timing.count() is not None else None

    auto = ours("")
    assert auto
    others = [ours("", threads=2)] * args.two + [ours(f"--engine {e}") for e in ENGINES * args.engines]
    peers = [theirs(command) for command in args.peer]
    known = [job.solutions, *(t.count() for t in [auto, *others, *peers] if t)]
    expected = next((count for count in known if count is not None), None)
    wrong = [t for t in [auto, *others] if t and t.contradicts(expected)]
    # Peers count in 64 bits, and one that merges states may go past the limit.
    wrong += [t for t in peers if t and t.contradicts(expected, bits=64, limit=job.limit)]
    best = min((t.seconds for t in peers if t and t not in wrong), default=None)
    ratio = best / auto.seconds if best else None
    cells = [f"{t}{' WRONG' * (t in wrong)}" if t else "-" for t in [auto, *others, *peers]]
    title = job.name + f" --limit {job.limit}" * bool(job.limit) + ", shuffled" * shuffle
    solutions = "?" if expected is None else expected if expected < 10**15 else f"{Decimal(expected):.3e}"
    row(title, solutions, auto.memory(), *cells, f"{ratio:.2f}" if ratio else "")
    return ratio, not wrong


def time_problems(name: str, jobs: list[Problem]) -> bool:
    others = ["Two threads"] * args.two + [f"`{engine}`" for engine in ENGINES * args.engines]
    peers = [f"`{peer}`" for peer in args.peer]
    heading(name, "Solutions", "Memory", "`auto`", *others, *peers, "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        results = [time_problem(job, shuffle, f"{folder}/p.dlx") for job in jobs for shuffle in (False, True)]
    if ratios := [ratio for ratio, _ in results if ratio]:
        mean = statistics.geometric_mean(ratios)
        print(f"\nBest peer's time over ours, with a time-out as its length: {mean:.2f} (geometric mean)")
    return all(agrees for _, agrees in results)


def time_hard(families: list[str]) -> bool:
    """One run for each seed, and a time-out counts double. Returns whether all answers agree."""
    commands, agreed = ["dlx-calendar cover -q - --threads 1 --limit 1", *args.peer], True
    heading("Solved, and seconds", "`auto`", *(f"`{peer}`" for peer in args.peer))

    def score(runs: list[Timing]) -> str:
        seconds = sum(2 * args.timeout if run.count() is None else run.seconds for run in runs)
        return f"{sum(run.count() is not None for run in runs)}, {seconds:.2f}"

    totals: list[list[Timing]] = [[] for _ in commands]
    for family in families:
        for seed in SEEDS:
            with tempfile.TemporaryDirectory() as folder:
                path = generate(f"{family} {seed}", f"{folder}/p.dlx")
                for command, runs in zip(commands, totals):
                    runs.append(run_once(shlex.split(for_peer(command, path, 1)), path, args.timeout))
            agreed &= len({runs[-1].count() for runs in totals} - {None}) <= 1
        row(family, *(score(runs[-len(SEEDS) :]) for runs in totals))
    row("All", *map(score, totals))
    return agreed


def time_stopping() -> None:
    """How long a run with a limit of a second takes, less one that stops as soon as the file is read."""
    heading("`--time-limit 1s`", "Reading", *(f"`{question or 'count'}`" for question in QUESTIONS))
    for problem in NEAR_LIMITS:
        with tempfile.NamedTemporaryFile(suffix=".dlx") as file:
            command = f"dlx-calendar cover -q -o {os.devnull} {generate(problem, file.name)} --time-limit"
            reading = min((measure(f"{command} 1ms") for _ in range(3)), key=seconds_of)
            ends = (measure(f"{command} 1s {question}").seconds - reading.seconds for question in QUESTIONS)
            row(problem, reading, *(f"{seconds:.2f} s" for seconds in ends))


def time_switches(commands: list[str]) -> bool:
    """Runs each command without each technique in turn. Returns whether all counts agree."""
    refusal = measure("dlx-calendar count --without ?").output
    techniques = re.findall(r"[a-z-]+", refusal.split("possible values:")[1].split("]")[0])
    ratios: dict[str, list[tuple[float, str]]] = {technique: [] for technique in techniques}
    agreed = True
    for command in commands:
        with tempfile.NamedTemporaryFile(suffix=".dlx") as file:
            ready = with_file(command, file.name)
            whole = min((measure(ready, timeout=args.timeout) for _ in range(3)), key=seconds_of)
            timeout = min(args.timeout, SLOWEST * whole.seconds + 0.05)
            timings = [measure(f"{ready} --without {name}", timeout=timeout) for name in techniques]
        # Most techniques have no part in any one job, so the median is the time with all, and steadier.
        usual = statistics.median(map(seconds_of, timings))
        for technique, timing in zip(techniques, timings):
            ratios[technique].append((timing.seconds / usual, command))
            agreed &= not timing.contradicts(whole.count())
    heading("Without", "Time, in the geometric mean", "Greatest", "On", "Least", "On")
    for technique, own in ratios.items():
        mean = statistics.geometric_mean(ratio for ratio, _ in own)
        ends = (cell for ratio, command in (max(own), min(own)) for cell in (f"{ratio:.2f}", f"`{command}`"))
        row(f"`{technique}`", f"{mean:.2f}", *ends)
    return agreed


def commands_of(name: str) -> list[str]:
    covers = (f"dlx-calendar cover -q {{{job.name}}} {job.question()}" for job in problems_of(name))
    return COMMANDS.get(name) or list(covers)


def problems_of(name: str) -> list[Problem]:
    everything = (job for group in PROBLEMS.values() for job in group)
    return PROBLEMS.get(name) or [job for job in everything if name in (job.name, job.name.split()[0])]


if __name__ == "__main__":
    groups = f"Groups: {', '.join([*COMMANDS, *PROBLEMS, 'stopping', 'hard'])}. `hard:WORD,...` takes some of those families."
    parser = argparse.ArgumentParser(description=__doc__, epilog=groups)
    parser.add_argument("jobs", nargs="*", metavar="JOB")
    parser.add_argument("--peer", action="append", default=[], metavar="COMMAND", help="may be repeated")
    parser.add_argument("--seconds", type=float, default=2, help="repeat a command for this long")
    parser.add_argument("--timeout", type=float, default=20, help="end a run on a problem after this long")
    parser.add_argument("--engines", action="store_true", help="also time each single engine")
    parser.add_argument("--two", action="store_true", help="also time `auto` on two threads")
    parser.add_argument("--switches", action="store_true", help="time the jobs without each technique")
    parser.add_argument("--also", action="append", default=[], metavar="COMMAND", help="for --switches")
    parser.add_argument("--programs", type=Path, metavar="DIR", help="time these, and build nothing")
    args = parser.parse_args()
    sys.set_int_max_str_digits(0)
    if unknown := [job for job in args.jobs if job.split(":")[0] not in ("stopping", "hard") and not commands_of(job)]:
        parser.error(f"there is no job `{unknown[0]}`; see --help")
    if not args.programs:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    programs = args.programs or ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release"
    os.environ["PATH"] = f"{programs.resolve()}{os.pathsep}{os.environ['PATH']}"
    os.chdir(ROOT)
    agreed, jobs = True, args.jobs or ["main"] * (not args.also)
    if args.switches:
        agreed = time_switches([command for name in jobs for command in commands_of(name)] + args.also)
    for name in () if args.switches else jobs:
        if name == "stopping":
            time_stopping()
        elif name.split(":")[0] == "hard":
            words = name.partition(":")[2].split(",")
            agreed &= time_hard([family for family in HARD if any(word in family for word in words)])
        elif name in COMMANDS:
            time_commands(name)
        else:
            agreed &= time_problems(name, problems_of(name))
    sys.exit(None if agreed else "Some counts are wrong.")
