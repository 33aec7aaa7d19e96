"""Time tiekit beside its peers, check the answers, print a table and write JSON."""

import argparse
import fnmatch
import functools
import importlib
import importlib.util
import json
import os
import pkgutil
import platform
import statistics
import sys
from pathlib import Path

from benchmarks import awkward, harness, inputs, suites


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("work", nargs="*", help="suites or rows, with wildcards; default: all")
    parser.add_argument("--networks", nargs="+", help="run on these instead of each row's own")
    parser.add_argument(
        "--awkward", action="store_true", help="run on other networks and awkward shapes instead"
    )
    parser.add_argument(
        "--limits",
        action="store_true",
        help="time the headline at one thread and each vector level too",
    )
    parser.add_argument("--peers", nargs="*", help="only these peers; none, to time tiekit alone")
    parser.add_argument("--threads", type=int, help="for tiekit alone; peers keep every core")
    parser.add_argument(
        "--repeat-under", type=float, default=2, help="time a call once if it takes longer (s)"
    )
    parser.add_argument("--json", type=Path, default=Path("benchmark-results.json"))
    return parser.parse_args()


def chosen_benchmarks(patterns):
    for suite in pkgutil.iter_modules(suites.__path__):
        for benchmark in importlib.import_module(f"{suites.__name__}.{suite.name}").BENCHMARKS:
            names = (suite.name, benchmark.name)
            if not patterns or any(fnmatch.filter(names, pattern) for pattern in patterns):
                yield benchmark


def measured_rows(benchmark, arguments):
    effort = harness.Effort(arguments.repeat_under)

    def settled(measure, net):
        measure_with = functools.partial(measure, benchmark, net, arguments.peers)
        return harness.settled(benchmark, measure_with, effort)

    if not arguments.awkward:
        for name in inputs.available(arguments.networks or benchmark.networks):
            net = inputs.network(name)
            row = settled(harness.measure, net)
            if arguments.limits and benchmark.name in harness.HEADLINE:
                row["limited"] = harness.with_less(benchmark, net, effort)
            yield row
        return
    # Here, or every child would import them anew.
    for library, entry in benchmark.entries.items():
        if harness.installed(library, entry):
            importlib.import_module(harness.module_of(library, entry))
    for net in awkward.networks_for(benchmark):
        row = settled(awkward.measure, net)
        if isinstance(row, str):
            print(f"{benchmark.name:<25} {net.name:<21} NO RESULT: {row}", flush=True)
        else:
            yield row


def duration(seconds):
    if seconds < 1e-3:
        return f"{seconds * 1e6:.0f} us"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def describe(row):
    text = f"{row['work']:<25} {row['network']:<21}{duration(row['tiekit']):>10}"
    if row["fastest"]:
        peer = duration(row["peers"][row["fastest"]])
        text += f"  {row['fastest']:<15}{peer:>10}{row['ratio']:>9.1f}x"
    differing = [f"{name} ({duration(row['peers'][name])})" for name in row["disagree"]]
    return text + (f"  DIFFERS from {', '.join(differing)}" if differing else "")


def summarize(benchmark, rows):
    # The 34-node graph is judged by its fixed cost, not by a ratio.
    rated = [row for row in rows if row["ratio"] and row["network"] != "karate"]
    typical = [row["ratio"] for row in rated if row["typical"]] or [r["ratio"] for r in rated]
    mean = statistics.geometric_mean(typical) if rated else None
    least = min((row["ratio"] for row in rated), default=None)
    absent = [k for k, entry in benchmark.entries.items() if not harness.installed(k, entry)]
    if rated:
        verdict = "met" if mean >= benchmark.target and least >= benchmark.floor else "MISSED"
        print(
            f"  => mean {mean:.1f}x (target {benchmark.target:g}x), "
            f"least {least:.1f}x (floor {benchmark.floor:g}x): {verdict}"
        )
    if absent:
        print(f"  => absent: {', '.join(absent)}")
    figures = {"mean": mean, "least": least, "target": benchmark.target, "floor": benchmark.floor}
    return {"work": benchmark.name, **figures, "absent": absent, "rows": rows}


def main():
    arguments = parse_arguments()
    if importlib.util.find_spec("graph_tool"):
        # First, so that its newer C++ runtime is the one every library shares.
        importlib.import_module("graph_tool")
    import tiekit as tk
    from tiekit.base.machine import default_threads

    if arguments.threads:
        os.environ["TIEKIT_NUM_THREADS"] = str(arguments.threads)
    setting = {
        "machine": platform.machine(),
        "threads": default_threads(),
        "simd": tk.simd_level(),
        "awkward": arguments.awkward,
    }
    print(f"{'work':<26}{'network':<21}{'tiekit':>10}  {'fastest peer':<25}{'ratio':>10}")
    results, unconfirmed = [], False
    for benchmark in chosen_benchmarks(arguments.work):
        rows = []
        for row in measured_rows(benchmark, arguments):
            rows.append(row)
            unconfirmed |= bool(row["disagree"]) and not row["fastest"]
            print(describe(row), flush=True)
        results.append(summarize(benchmark, rows))
        arguments.json.write_text(json.dumps({**setting, "results": results}, indent=1))
    if not results:
        sys.exit("no benchmark has that name")
    if unconfirmed:
        sys.exit("on some rows no peer agreed with tiekit's answer")


if __name__ == "__main__":
    main()
