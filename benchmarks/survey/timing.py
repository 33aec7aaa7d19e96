"""Timing one case on one graph, or on ever larger graphs of one shape."""

import collections
import contextlib
import functools
import gc
import itertools
import math
import tempfile
import time
import warnings
from collections.abc import Iterator

import numpy as np

import tiekit as tk
from benchmarks import inputs, watch

SECONDS_TO_ANSWER = 0.2
# Past this many nodes one NumPy step takes longer, so the wait may grow in proportion.
PROMPT_UP_TO = 1_000_000
# CPU seconds for making a call's input, and for ignoring Ctrl-C.
GRACE = 8
# Two steps up are ten times the size.
LADDER = [round(10 ** (half / 2)) for half in range(3, 12)]
# A time that says more about the method than about the fixed cost.
TELLING_SECONDS = 0.04
# Calls that are heard to their end climb to a million nodes, while they take about so many seconds.
WHOLE_LADDER = [1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000]
WHOLE_SECONDS = 5


def graph_of(net, text=False):
    g = tk.Graph.from_edges(net.edges, directed=net.directed, num_nodes=net.n)
    return g.relabel(np.array([f"user{v}" for v in range(net.n)], dtype=object)) if text else g


@functools.cache
def rungs(shape):
    return [graph_of(inputs.shaped(shape, size)) for size in LADDER]


def whole_rungs(edges_among):
    return [tk.Graph.from_edges(edges_among(n)) for n in WHOLE_LADDER]


def finish(call, most_items=None):
    result = call()
    if isinstance(result, Iterator):
        result = itertools.islice(result, most_items)
        collections.deque(result, maxlen=0)
    return result


@contextlib.contextmanager
def out_of_the_way():
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        warnings.catch_warnings(action="ignore"),
    ):
        yield


def warm_up(case, g):
    """Call it once in this process, so that no child pays for an import. Children report errors."""
    with out_of_the_way(), contextlib.suppress(Exception, KeyboardInterrupt), watch.ctrl_c_after(3):
        finish(case.make(g))


def attempt(case, g, patience, grace):
    """Return the call's times, or why it has none. `patience` is in CPU seconds."""
    watch.die_after(patience + 2 * grace)
    outcome = {"size": g.num_nodes + g.num_edges}
    try:
        with watch.ctrl_c_after(grace):
            call = case.make(g)
    except (KeyboardInterrupt, ValueError, MemoryError) as error:
        return outcome | {"refused": f"no input could be made: {error!r}"}
    # One pass of the collector over the survey's own objects would pass for growth.
    gc.freeze()
    wall, cpu = time.perf_counter(), watch.cpu_seconds()
    try:
        with watch.ctrl_c_after(patience) as waits:
            _held = finish(call)  # Freeing the result is no part of the call.
    except KeyboardInterrupt:
        outcome["interrupted"] = True
    except (ValueError, MemoryError, tk.ConvergenceError) as error:
        outcome["refused"] = repr(error)
    wall, cpu = time.perf_counter() - wall, watch.cpu_seconds() - cpu
    delay, place = max(waits)
    delay /= max(1, cpu / wall)
    if delay > SECONDS_TO_ANSWER * max(1, g.num_nodes / PROMPT_UP_TO) and not case.foreign:
        outcome["fault"] = f"deaf to Ctrl-C for {delay:.2f} s, at {place}, on {g.num_nodes:,} nodes"
    return outcome | {"seconds": wall, "cpu": cpu, "deaf": delay}


def observe(case, graphs, patience, grace=GRACE, enough=TELLING_SECONDS):
    """Return the outcomes on graphs of rising size, up to one that takes `enough` CPU seconds."""

    def produce():
        for step, g in enumerate(graphs):
            try:
                outcome = attempt(case, g, patience, grace)
            except Exception as error:
                outcome = {"fault": repr(error)}
            yield outcome
            telling = step >= 2 and outcome.get("cpu", 0) > enough
            if telling or "interrupted" in outcome or outcome.keys() == {"fault"}:
                break
        yield "done"

    with out_of_the_way():
        outcomes = watch.in_child(produce)
    if outcomes[-1:] == ["done"]:
        return outcomes[:-1]
    return [*outcomes, {"fault": "the process died, or did not answer Ctrl-C"}]


def observe_whole(case, graphs, power, patience):
    """Hear calls to their end, on graphs of rising size. Then stop the longest one with Ctrl-C."""
    outcomes = observe(case, graphs, 4 * WHOLE_SECONDS, enough=WHOLE_SECONDS / 10 ** (power / 2))
    if outcomes[-1].get("cpu", 0) > patience:
        outcomes += observe(case, [graphs[len(outcomes) - 1]], patience)
    return outcomes


def growth(outcomes):
    """The power of the size by which the time rose over the last tenfold, if it is long enough."""
    timed = [outcome for outcome in outcomes if "cpu" in outcome and "refused" not in outcome]
    if len(timed) < 3 or timed[-1]["cpu"] < TELLING_SECONDS / 2:
        return None
    small, large = timed[-3], timed[-1]
    return math.log(large["cpu"] / small["cpu"]) / math.log(large["size"] / small["size"])
