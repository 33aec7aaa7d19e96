"""Timing one piece of work in tiekit and its peers, and checking that the answers agree."""

import contextlib
import functools
import gc
import importlib.util
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unittest import mock

import numpy as np

from benchmarks.libraries import LIBRARIES

REPEATS = 3
MOST_REPEATS = 30
# A peer this many times slower than the best so far cannot win, so it is timed once.
HOPELESS = 2.0
# Up to this ratio, the machine's noise could decide which library is faster.
CLOSE = 1.25
# Where a tie is all that is asked, only a lower ratio needs confirming.
TIE = 0.95
# These rows are charted, and also timed with less than the whole machine.
HEADLINE = [
    *("betweenness", "betweenness, distances", "closeness", "pagerank", "hits", "bfs", "cnm"),
    *("leiden", "louvain", "triangles", "graph from arrays", "edge-list file"),
]
ONE_THREAD = "one thread"
LIMITS = (ONE_THREAD, "avx2", "baseline")


@dataclass
class Entry:
    """One library's way to do the work."""

    #: The timed call. It is given what `setup` returns.
    run: Callable
    #: (result, network) -> what `Benchmark.agree` compares. Not timed.
    answer: Callable = lambda result, net: result
    #: network -> the argument of `run`, made afresh for each repetition. Not timed. The default is
    #: the library's own graph.
    setup: Callable | None = None
    #: network -> whether to try it; for a library that lacks the case or would take far too long.
    suits: Callable = lambda net: True
    #: The module that must be installed, if the entry's name is not in LIBRARIES.
    module: str | None = None


def close(ours, theirs):
    ours, theirs = np.asarray(ours, dtype=float), np.asarray(theirs, dtype=float)
    return ours.shape == theirs.shape and np.allclose(ours, theirs, 1e-6, 1e-9, equal_nan=True)


@dataclass
class Benchmark:
    name: str
    networks: Sequence[str]
    #: By library; "tiekit" among them.
    entries: dict[str, Entry]
    #: The ratio to reach as a geometric mean, and the least on any one network.
    target: float = 2.0
    floor: float = 1.0
    #: Whether the graphs carry the network's lengths, as "weight".
    weighted: bool = False
    #: (our answer, theirs) -> bool
    agree: Callable = close
    #: Whether right answers can differ by ties or chance, so that a difference is only shown.
    heuristic: bool = False


class Effort(NamedTuple):
    #: A call that takes longer is timed once.
    repeat_under: float
    #: Past the first three, calls are made for this long, their setting up included.
    settling: float = 0.03


def module_of(library, entry):
    return entry.module or LIBRARIES[library][0]


def installed(library, entry):
    return importlib.util.find_spec(module_of(library, entry).partition(".")[0]) is not None


def best_time(benchmark, library, net, to_beat, effort):
    entry = benchmark.entries[library]
    values = net.lengths if benchmark.weighted else None
    setup = entry.setup or (lambda net: LIBRARIES[library][1](net, values))
    importlib.import_module(module_of(library, entry))
    # Lets the last library's threads stop spinning.
    time.sleep(0.02)
    times, settled = [], time.perf_counter() + effort.settling
    while len(times) < (MOST_REPEATS if time.perf_counter() < settled else REPEATS):
        argument = setup(net)
        gc.disable()
        start = time.perf_counter()
        result = entry.run(argument)
        times.append(time.perf_counter() - start)
        gc.enable()
        # A first call may include a one-off import, so only a long one settles the matter.
        if times[-1] > effort.repeat_under or (min(times) > max(HOPELESS * to_beat, 0.5)):
            break
    return min(times), entry.answer(result, net)


@contextlib.contextmanager
def restricted(limit):
    """Hold tiekit to one thread, or to a vector level."""
    from tiekit.base.machine import set_simd_level, simd_level

    level = simd_level()
    with mock.patch.dict(os.environ, {"TIEKIT_NUM_THREADS": "1"} if limit == ONE_THREAD else {}):
        set_simd_level(level if limit == ONE_THREAD else limit)
        try:
            yield
        finally:
            set_simd_level(level)


def with_less(benchmark, net, effort):
    """Return tiekit's time under each of the LIMITS."""
    seconds = {}
    for limit in LIMITS:
        with restricted(limit):
            seconds[limit], _ = best_time(benchmark, "tiekit", net, np.inf, effort)
    return seconds


def with_ratio(benchmark, row):
    """Only a peer whose answer agrees can be the one to beat."""
    seconds = row["peers"]
    rivals = [k for k in seconds if benchmark.heuristic or k not in row["disagree"]]
    fastest = min(rivals, key=seconds.get, default=None)
    ratio = seconds[fastest] / row["tiekit"] if fastest else None
    return row | {"fastest": fastest, "ratio": ratio}


def settled(benchmark, measure_with, effort):
    """Measure a close race again for longer, keeping each best time. Text stands for no row."""
    row = measure_with(effort)
    close = CLOSE if benchmark.target >= 1 else TIE
    for _ in range(REPEATS - 1):
        if isinstance(row, str) or (row["ratio"] or np.inf) > close or row["network"] == "karate":
            break
        if isinstance(again := measure_with(effort._replace(settling=10 * effort.settling)), str):
            break
        peers = {k: min(t, again["peers"].get(k, t)) for k, t in row["peers"].items()}
        best = {"tiekit": min(row["tiekit"], again["tiekit"]), "peers": peers}
        row = with_ratio(benchmark, row | best)
    return row


def measure(benchmark, net, peers, effort, guard=lambda time_peer: time_peer()):
    """Return one row of results.

    `guard` makes the call that times a peer, and may give None to leave that peer out.
    """

    def time_peer(library, to_beat):
        taken, theirs = best_time(benchmark, library, net, to_beat, effort)
        return taken, bool(benchmark.agree(answer, theirs))

    seconds, disagree = {}, []
    ours, answer = best_time(benchmark, "tiekit", net, np.inf, effort)
    for library, entry in benchmark.entries.items():
        wanted = library != "tiekit" and (peers is None or library in peers)
        if wanted and installed(library, entry) and entry.suits(net):
            to_beat = min((t for k, t in seconds.items() if k not in disagree), default=np.inf)
            if found := guard(functools.partial(time_peer, library, to_beat)):
                seconds[library], agrees = found
                disagree += [] if agrees else [library]
    row = {
        "work": benchmark.name,
        "network": net.name,
        "nodes": net.n,
        "edges": len(net.edges),
        "typical": net.typical,
        "tiekit": ours,
        "peers": seconds,
        "disagree": disagree,
    }
    return with_ratio(benchmark, row)
