"""Real programs. Each checks its own results, and names its Debian packages on a `# needs:` line."""

import functools
import math
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from .page import Section, mean, number, ratio, table
from .platforms import BENCHMARKS, Bench, Platform, select

FOLDER = BENCHMARKS / "programs"
LIMIT_SECONDS = 120


def packages(only: tuple[str, ...]) -> list[str]:
    return [name for program in select(FOLDER, only)
            for line in re.findall(r"^# needs: (.*)$", program.read_text(), re.M) for name in line.split()]


@dataclass(frozen=True)
class Run:
    """Both figures are infinite if the program failed."""

    seconds: float = math.inf
    peak_kilobytes: float = math.inf


def run(program: Path, platform: Platform, folder: str) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(["timeout", "--kill-after=5", str(LIMIT_SECONDS), program], env=platform.environment(folder),
                          cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True, errors="replace") as process:
        complaints = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        print(f"{program.stem} on {platform.name}: status {process.returncode}: {complaints.strip()[-200:]}",
              file=sys.stderr)
        return Run()
    return Run(time.perf_counter() - began, usage.ru_maxrss)


@functools.cache
def runs(program: Path, platform: Platform, count: int = 2) -> list[Run]:
    """The first starts with empty caches, and the next finds what that one left."""
    with tempfile.TemporaryDirectory() as folder:
        first = run(program, platform, folder)
        return [first, *(first if first == Run() else run(program, platform, folder) for _ in range(count - 1))]


def measure(bench: Bench) -> Section:
    rows, firsts, nexts, failed = [], [], [], False
    for program in select(FOLDER, bench.only):
        times = [[each.seconds for each in runs(program, platform)] for platform in bench.everyone]
        failed |= math.inf in times[0]
        firsts.append(ratio(*(first for first, _ in times)))
        nexts.append(ratio(*(again for _, again in times)))
        cells = ["fails" if math.inf in pair else f"{pair[0]:.1f} / {pair[1]:.1f}" for pair in times]
        rows.append([f"`{program.stem}`", *cells, f"{number(firsts[-1])} / {number(nexts[-1])}"])
    blanks = [""] * len(bench.everyone)
    rows.append(["geometric mean", *blanks, f"{number(mean(firsts))} / {number(mean(nexts))}"])
    heading = ["first run / the next, in seconds", *(platform.name for platform in bench.everyone), "÷ the fastest peer"]
    return Section(table(heading, rows), failed, {
        "real programs, with empty caches": firsts,
        "real programs, run again": nexts,
    })


def measure_costs(bench: Bench) -> Section:
    """Compares with the runs that `measure` has made, if it has."""
    # Some of the programs have faults, which must not fail them here.
    checking = bench.cruller.with_variables(CRULLER_CHECK="all", CRULLER_EXIT_STATUS="off")
    scalar = bench.cruller.with_variables(CRULLER_CODE="scalar")
    peer = bench.peers[0]
    rows, failed = [], False
    for program in select(FOLDER, bench.only):
        plain = runs(program, bench.cruller)
        checks = ratio(runs(program, checking, 1)[0].seconds, plain[0].seconds)
        vectors = [ratio(ours.seconds, other.seconds) for ours, other in zip(plain, runs(program, scalar))]
        memory = ratio(plain[0].peak_kilobytes, runs(program, peer)[0].peak_kilobytes)
        failed |= not all(map(math.isfinite, [checks, *vectors]))
        rows.append([f"`{program.stem}`", number(checks), " / ".join(map(number, vectors)), number(memory)])
    heading = ["program", "`check=all` ÷ no checks", "`code=auto` ÷ `code=scalar`, first run / the next",
               f"peak memory ÷ {peer.name}'s"]
    return Section(table(heading, rows), failed)
