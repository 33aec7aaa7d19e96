"""Time every public function on small, real and awkward graphs, to find the slow and the deaf.

Each call runs in a forked child on a fresh graph. One that outlasts its patience gets Ctrl-C, and
the time that it takes to answer is recorded. The arguments are those of the contract tests.
"""

import argparse
import fnmatch
import json
import multiprocessing
import os
import signal
import sys
import time
from pathlib import Path

import numpy as np

import tiekit as tk
from benchmarks import inputs

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support import contract

SECONDS_TO_ANSWER = 0.2
SECONDS_TO_KILL = 3


def from_network(name, text=False):
    net = inputs.network(inputs.available([name])[0])
    ids = np.array([f"user{v}" for v in range(net.n)], dtype=object) if text else np.arange(net.n)
    return tk.Graph.from_edges(ids[net.edges], directed=net.directed)


def path(n):
    return tk.Graph.from_edges(np.stack([np.arange(n - 1), np.arange(1, n)], axis=1))


SHAPES = {
    "karate": lambda: from_network("karate"),
    "ca-GrQc": lambda: from_network("ca-GrQc"),
    "ca-GrQc-text": lambda: from_network("ca-GrQc", text=True),
    "musae-facebook": lambda: from_network("musae-facebook"),
    "cit-HepTh": lambda: from_network("cit-HepTh"),
    "star": lambda: tk.Graph.from_edges([(0, leaf) for leaf in range(1, 100_001)]),
    "path": lambda: path(100_000),
    "grid": lambda: tk.Graph.from_edges(inputs.grid(300)),
    "dense": lambda: tk.Graph.from_edges(np.argwhere(np.triu(np.ones((600, 600)), 1))[::2]),
    "isolates": lambda: tk.Graph.from_edges([(0, 1), (1, 2)], num_nodes=1_000_000),
}
ON_REQUEST = {"path-10M": lambda: path(10_000_000)}


def timed_call(name, g, pipe):
    """In the child: say when the call starts, then how it ended."""
    try:
        g = contract.case_of(name).prepare(g)
        arguments = contract.arguments_for(name, g)
        pipe.send("started")
        start = time.perf_counter()
        result = contract.FUNCTIONS[name](g, **arguments)
        if hasattr(result, "__next__"):
            for _ in result:
                pass
        outcome = {"seconds": time.perf_counter() - start}
    except KeyboardInterrupt:
        outcome = {"interrupted": True}
    except (ValueError, MemoryError, tk.ConvergenceError) as error:
        outcome = {"refused": f"{type(error).__name__}: {error}"}
    except Exception as error:
        outcome = {"fault": repr(error)}
    pipe.send(outcome)


def observe(name, g, patience):
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(target=timed_call, args=(name, g, theirs))
    child.start()
    theirs.close()
    try:
        if not ours.poll(10 * SECONDS_TO_KILL):
            return {"refused": "its test arguments take too long to make"}
        if (first := ours.recv()) != "started":
            return first
        if ours.poll(patience):
            return ours.recv()
        sent = time.perf_counter()
        os.kill(child.pid, signal.SIGINT)
        if not ours.poll(SECONDS_TO_KILL):
            return {"fault": f"no answer to Ctrl-C in {SECONDS_TO_KILL} s"}
        delay = time.perf_counter() - sent
        late = {"fault": f"answered Ctrl-C after {delay:.2f} s"}
        return late if delay > SECONDS_TO_ANSWER else ours.recv()
    except EOFError:
        return {"fault": "the process died"}
    finally:
        child.kill()
        child.join()


def cell(outcome):
    if "seconds" in outcome:
        return f"{outcome['seconds'] * 1e3:.1f}"
    return {"interrupted": "long", "refused": "refused", "fault": "FAULT"}[next(iter(outcome))]


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.survey", description=__doc__)
    parser.add_argument("functions", nargs="*", default=["*"], help="names, with wildcards")
    parser.add_argument("--shapes", nargs="+", default=list(SHAPES), choices=SHAPES | ON_REQUEST)
    parser.add_argument("--patience", type=float, default=0.5, help="seconds before Ctrl-C")
    parser.add_argument("--json", type=Path)
    arguments = parser.parse_args()
    graphs = {shape: (SHAPES | ON_REQUEST)[shape]() for shape in arguments.shapes}
    print(f"{'milliseconds':<34}", *(f"{shape[:8]:>8}" for shape in graphs))
    results = {}
    for name in contract.ON_GRAPHS:
        if not any(fnmatch.fnmatch(name, pattern) for pattern in arguments.functions):
            continue
        # Once in this process, so that no child pays for an import.
        contract.call(name, contract.usable_sample(name))
        results[name] = {shape: observe(name, g, arguments.patience) for shape, g in graphs.items()}
        print(f"{name:<34}", *(f"{cell(o):>8}" for o in results[name].values()), flush=True)
    if arguments.json:
        arguments.json.write_text(json.dumps(results, indent=1))
    faults = [
        f"{name} on {shape}: {outcome['fault']}"
        for name, row in results.items()
        for shape, outcome in row.items()
        if "fault" in outcome
    ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
