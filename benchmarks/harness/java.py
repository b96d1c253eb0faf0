"""What a build and a launch cost through the Java API, from the JMH benchmarks."""

import json
import tempfile
from pathlib import Path

from .page import Section, number, table
from .platforms import BENCHMARKS, Bench, java_home, output

PACKAGE = "dev.cruller.benchmarks."
ROWS = {
    "BuildBenchmark.build": "building a new 30-line kernel",
    "BuildBenchmark.buildAndRun": "building it, and running it on 1,000 work-items",
    "LaunchBenchmark.runOnBuffer": "launching one work-item, and waiting for it",
}


def measure(bench: Bench) -> Section:
    output("mvn", "--batch-mode", "--quiet", "-Dmaven.test.skip", "--projects", "benchmarks", "--also-make", "package")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "results.json")
        output(java_home(bench.cruller) / "bin/java", "-jar", BENCHMARKS / "target/benchmarks.jar", "-foe", "true",
               "-rf", "json", "-rff", file, *(f"{name}$" for name in ROWS))
        results = {run["benchmark"].removeprefix(PACKAGE): run["primaryMetric"] for run in json.loads(file.read_text())}
    units = {"ms/op": "ms", "us/op": "µs"}
    return Section(table(["in a warm JVM", "time"], [
        [title, f"{number(results[name]['score'])} {units[results[name]['scoreUnit']]}"] for name, title in ROWS.items()]))
