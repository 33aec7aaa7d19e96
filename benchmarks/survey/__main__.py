"""Time every public function on small, real and awkward graphs, to find the slow and the deaf.

A real graph's cell is milliseconds, or "long" if the call was stopped by Ctrl-C. A shape grows
until the time is telling: its cell is the power of the size by which CPU time then rose, or "." if
the call was quick at every size. Each call runs in a forked child, on a fresh graph.

On "groups" and "mesh", which grow to a million nodes or until a call takes seconds, calls run to
their end. The cell is the longest stretch, in seconds, in which Ctrl-C would have gone unheard.

It fails if a function has no case, crashes, answers Ctrl-C late or outgrows its stated cost.
"""

import argparse
import fnmatch
import json
import math
import sys
from pathlib import Path

from benchmarks import inputs, shapes
from benchmarks.survey import timing
from benchmarks.survey.case import all_cases, with_shared_input, without_a_case

# Sorting, and data that outgrows the caches, add this much to a power.
SLACK = 0.45


def real(name, text=False):
    return lambda: timing.graph_of(inputs.network(inputs.available([name])[0]), text)


FIXED = {
    "karate": real("karate"),
    "hep-th": real("hep-th"),
    "as-text": real("hep-th", text=True),
    "retweet": real("retweet", text=True),
    "musae": real("musae-facebook"),
    "iso-1M": lambda: timing.graph_of(inputs.shaped("isolates", 1_000_000)),
}
#: name: nodes -> edges
WHOLE = {
    "groups": lambda n: inputs.planted(n, 2 * n, 50),
    "mesh": lambda n: shapes.grid_edges(math.isqrt(n)),
}
#: For the functions of linear cost alone.
ON_REQUEST = {"path-10M": lambda: timing.graph_of(inputs.shaped("path", 20_000_000))}


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.survey", description=__doc__)
    parser.add_argument("functions", nargs="*", help="names, with wildcards; default: all")
    usual = [*FIXED, *shapes.SHAPES, *WHOLE]
    parser.add_argument("--graphs", nargs="+", default=usual, choices=[*usual, *ON_REQUEST])
    parser.add_argument("--patience", type=float, default=0.4, help="CPU seconds before Ctrl-C")
    parser.add_argument("--json", type=Path)
    return parser.parse_args()


def stated_power(case, graph):
    return case.on.get({"path-10M": "path", "mesh": "grid"}.get(graph, graph), case.power)


def rungs_of(graph):
    if graph in WHOLE:
        return timing.whole_rungs(WHOLE[graph])
    return timing.rungs(graph) if graph in shapes.SHAPES else [(FIXED | ON_REQUEST)[graph]()]


def applies(case, graph):
    if graph in ON_REQUEST:
        return stated_power(case, graph) == 1
    return graph == "karate" or stated_power(case, graph) > 0


def cell(graph, outcomes):
    last = outcomes[-1]
    if any("fault" in outcome for outcome in outcomes):
        return "FAULT"
    if graph in WHOLE:
        return f"{max(outcome.get('deaf', 0) for outcome in outcomes):.2f}"
    if graph in shapes.SHAPES and (power := timing.growth(outcomes)) is not None:
        return f"^{power:.1f}"
    if "refused" in last or "interrupted" in last:
        return "refused" if "refused" in last else "long"
    milliseconds = last["seconds"] * 1e3
    return "." if graph in shapes.SHAPES else f"{milliseconds:.{2 if milliseconds < 10 else 0}f}"


def faults(case, graph, outcomes):
    last, power = outcomes[-1], None if graph in WHOLE else timing.growth(outcomes)
    if faulty := [outcome for outcome in outcomes if "fault" in outcome]:
        yield max(faulty, key=lambda outcome: outcome.get("deaf", math.inf))["fault"]
    elif graph in ON_REQUEST and "interrupted" in last:
        yield "did not finish; a larger --patience gives it longer"
    elif power is not None and power > stated_power(case, graph) + SLACK:
        yield (
            f"grows as the power {power:.1f}, not {stated_power(case, graph):g}, "
            f"to {last.get('cpu', 0) * 1e3:.0f} ms at a size of {last['size']:,}"
        )


def observe(case, graph, rungs, patience):
    """Return the outcomes. A bad time may be chance, so it must come again; a crash need not."""
    if graph in WHOLE:
        return timing.observe_whole(case, rungs, stated_power(case, graph), patience)
    grace = timing.GRACE * (8 if graph in ON_REQUEST else 1)
    case = with_shared_input(case, rungs[0]) if graph in ON_REQUEST else case
    for _ in range(1 if graph in ON_REQUEST else 3):
        outcomes = timing.observe(case, rungs, patience, grace)
        if not any(fault.startswith(("deaf", "grows")) for fault in faults(case, graph, outcomes)):
            break
    return outcomes


def dearest(results, count=10):
    """The linear calls that took the most CPU time for each node and edge of a large graph."""
    worst = {}
    for name, by_graph in results.items():
        for graph, result in by_graph.items():
            last = result["outcomes"][-1]
            if (
                result["power"] == 1
                and last.get("size", 0) > 1000
                and "refused" not in last
                and graph not in WHOLE
                and "cpu" in last
            ):
                worst[name] = max(worst.get(name, (0, "")), (last["cpu"] / last["size"], graph))
    for name in sorted(worst, key=worst.get, reverse=True)[:count]:
        yield f"{name:<36}{worst[name][0] * 1e6:9.1f} us a node or edge, on {worst[name][1]}"


def main():
    arguments = parse_arguments()
    graphs = {name: rungs_of(name) for name in arguments.graphs}

    def chosen(name):
        return any(fnmatch.fnmatchcase(name, pattern) for pattern in arguments.functions or "*")

    found = [f"{name} has no case" for name in without_a_case() if chosen(name)]
    results = {}
    print(f"{'':<36}", *(f"{graph:>8}" for graph in graphs))
    for name in filter(chosen, all_cases()):
        case, results[name] = all_cases()[name], {}
        timing.warm_up(case, FIXED["karate"]())
        for graph in filter(lambda graph: applies(case, graph), graphs):
            outcomes = observe(case, graph, graphs[graph], arguments.patience)
            results[name][graph] = {"power": stated_power(case, graph), "outcomes": outcomes}
            found += [f"{name} on {graph}: {fault}" for fault in faults(case, graph, outcomes)]
        cells = {graph: cell(graph, result["outcomes"]) for graph, result in results[name].items()}
        print(f"{name:<36}", *(f"{cells.get(graph, ''):>8}" for graph in graphs), flush=True)
        if arguments.json:
            arguments.json.write_text(json.dumps(results))
    print("", *dearest(results), sep="\n")
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
