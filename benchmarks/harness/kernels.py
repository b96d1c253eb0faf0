"""Single kernels, each in a process of its own. kernels/README.md describes their files."""

import functools
import json
import math
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from .page import Section, mean, number, ratio, table
from .platforms import BENCHMARKS, Bench, Platform, select, version

FOLDER = BENCHMARKS / "kernels"
LIMIT_SECONDS = 120
RERUN_LAUNCHES = 100
# A peer has no JIT to wait for.
PEER_SECONDS = 0.5
OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt-icd.so")


@dataclass(frozen=True)
class Result:
    """Times are in milliseconds, and infinite after a failure."""

    cold: float = math.inf
    steady: float = math.inf
    total: float = math.inf
    values: tuple[list[float], ...] = ()


def launch(kernel: Path, platform: Platform, caches: str, seconds: float, launches: int) -> Result:
    command = ["timeout", "--kill-after=5", str(LIMIT_SECONDS + seconds), sys.executable, "-B",
               str(BENCHMARKS / "harness/launch.py"), str(kernel), str(seconds), str(launches)]
    done = subprocess.run(command, env=platform.environment(caches), capture_output=True, text=True, errors="replace")
    if done.returncode:
        print(f"{kernel.stem} on {platform.name}: status {done.returncode}: {done.stderr.strip()[-200:]}",
              file=sys.stderr)
        return Result()
    return Result(**json.loads(done.stdout.splitlines()[-1]))


@functools.cache
def run(kernel: Path, platform: Platform, seconds: float, rerun: bool = False) -> Result:
    """With `rerun`, the total is that of a second process, which finds the caches that the first one left."""
    with tempfile.TemporaryDirectory() as caches:
        first = launch(kernel, platform, caches, seconds, 1)
        return replace(first, total=launch(kernel, platform, caches, 0, RERUN_LAUNCHES).total) if rerun else first


def checked(kernel: Path, ours: Result, theirs: Result) -> Result:
    """A failure unless the values agree. Of those that floating point made, 1 in 100 may cross a threshold."""
    floating = any(word in kernel.read_text() for word in ("float", "double"))

    def close(a: float, b: float) -> bool:
        return a == b if isinstance(a, int) else math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-3)

    if theirs.values and all(sum(not close(a, b) for a, b in zip(x, y)) <= (len(x) // 100 if floating else 0)
                             for x, y in zip(ours.values, theirs.values)):
        return ours
    print(f"{kernel.stem}: the results are not confirmed", file=sys.stderr)
    return Result()


def compare(bench: Bench, folder: str, columns: dict[str, str]) -> tuple[str, dict[str, list[float]], bool]:
    """A table of these fields of `Result` under these headings, and each field's ratios to the fastest peer."""
    rerun = "total" in columns
    rows, failed = [], False
    ratios: dict[str, list[float]] = {field: [] for field in columns}
    for kernel in select(FOLDER / folder, bench.only, "*.cl"):
        peers = [run(kernel, peer, PEER_SECONDS, rerun) for peer in bench.peers]
        witness = next((peer for peer in peers if peer.values), peers[0])
        results = [checked(kernel, run(kernel, bench.cruller, bench.seconds, rerun), witness), *peers]
        row = [f"`{kernel.stem}`"]
        for field in columns:
            times = [getattr(result, field) for result in results]
            failed |= math.isinf(times[0])
            ratios[field].append(ratio(*times))
            row += [" / ".join(map(number, times)), number(ratios[field][-1])]
        rows.append(row)
    rows.append(["geometric mean", *(cell for values in ratios.values() for cell in ("", number(mean(values))))])
    names = " / ".join(platform.name for platform in bench.everyone)
    heading = ["kernel", *(cell for title in columns.values() for cell in (title, "ratio"))]
    introduction = (f"The times are those of {names}, in milliseconds. A ratio is Cruller's time divided by that of the\n"
                    f"fastest peer. Cruller launched each kernel for {bench.seconds:g} s, and a peer for {PEER_SECONDS} s.")
    return f"{introduction}\n\n{table(heading, rows)}", ratios, failed


def measure_common(bench: Bench) -> Section:
    text, ratios, failed = compare(bench, "common", {"steady": "warm", "cold": "cold", "total": "rerun"})
    return Section(text, failed, {
        "common kernels, warm": ratios["steady"],
        "common kernels, from the start of a process to the first result": ratios["cold"],
    })


def measure_varied(bench: Bench) -> Section:
    text, ratios, failed = compare(bench, "varied", {"steady": "warm", "cold": "cold"})
    return Section(text, failed, {"kernels of other types and styles, warm": ratios["steady"]})


def measure_settings(bench: Bench) -> Section:
    kernels = select(FOLDER / "common", bench.only, "*.cl")
    rows, failed = [], False
    for name, value, seconds in ("code", "scalar", bench.seconds / 3), ("check", "all", bench.seconds * 2 / 3):
        platform = bench.cruller.with_variables(**{f"CRULLER_{name.upper()}": value})
        ratios = {}
        for kernel in kernels:
            plain = run(kernel, bench.cruller, bench.seconds, True)
            steady = checked(kernel, run(kernel, platform, seconds), plain).steady
            failed |= math.isinf(steady)
            ratios[kernel.stem] = ratio(steady, plain.steady)
        if ratios:
            worst = max(ratios, key=ratios.__getitem__)
            rows.append([f"`{name}={value}`", number(mean(list(ratios.values()))), f"{number(ratios[worst])}, `{worst}`"])
    return Section(table(["setting", "warm time divided by the default's, geometric mean", "worst"], rows), failed)


def measure_oclgrind(bench: Bench) -> Section:
    cruller = bench.cruller.with_variables(CRULLER_CHECK="all")
    rows, ratios, failed = [], [], False
    with tempfile.TemporaryDirectory() as vendors:
        Path(vendors, "oclgrind.icd").write_text(f"{OCLGRIND}\n")
        oclgrind = Platform("Oclgrind", Path(vendors)).with_variables(OCLGRIND_DATA_RACES="1", OCLGRIND_UNINITIALIZED="1")
        heading = ["warm time in milliseconds", "Cruller", version(oclgrind), "times as fast"]
        for kernel in select(FOLDER / "small", bench.only, "*.cl"):
            theirs = run(kernel, oclgrind, 0)
            ours = checked(kernel, run(kernel, cruller, bench.seconds), theirs)
            failed |= math.isinf(ours.steady)
            ratios.append(ratio(theirs.steady, ours.steady))
            rows.append([f"`{kernel.stem}`", number(ours.steady), number(theirs.steady), number(ratios[-1])])
    return Section(table(heading, [*rows, ["geometric mean", "", "", number(mean(ratios))]]), failed)
