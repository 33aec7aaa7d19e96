"""With another process holding one core, no function may take twice its one-thread time."""

import fnmatch
import multiprocessing
import os
import statistics
import sys

from benchmarks import inputs
from benchmarks.survey import timing
from benchmarks.survey.case import all_cases

# Largest first: a call is judged on the first that it finishes in time.
NETWORKS = ("musae-facebook", "hep-th", "football")
PATIENCE = 0.25
# Below this, starting the threads of a forked child would be most of the time.
SHORTEST = 0.002


def hold_a_core():
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    while True:
        pass


def seconds(case, g, threads, patience):
    os.environ["TIEKIT_NUM_THREADS"] = threads
    outcome = timing.observe(case, [g], patience)[-1]
    return None if outcome.keys() & {"interrupted", "refused", "fault"} else outcome["seconds"]


def threaded(case, g):
    return seconds(case, g, "", 20 * PATIENCE) or float("inf")


def slowdown(case, graphs):
    for g in graphs:
        if (alone := seconds(case, g, "1", PATIENCE)) is not None:
            if alone < SHORTEST:
                return None
            ratios = [threaded(case, g) / alone]
            # A single bad time may be chance.
            while ratios[0] > 1.4 and len(ratios) < 5:
                ratios.append(threaded(case, g) / (seconds(case, g, "1", 5) or alone))
            return statistics.median(ratios)
    return None


def main():
    graphs = [timing.graph_of(inputs.network(name)) for name in inputs.available(NETWORKS)]
    karate = timing.graph_of(inputs.network("karate"))
    holder = multiprocessing.get_context("fork").Process(target=hold_a_core, daemon=True)
    holder.start()
    found = {}
    for name, case in all_cases().items():
        if case.power and any(fnmatch.fnmatchcase(name, wanted) for wanted in sys.argv[1:] or "*"):
            timing.warm_up(case, karate)
            if ratio := slowdown(case, graphs):
                found[name] = ratio
    holder.kill()
    print(f"{len(found)} calls took a median {statistics.median(found.values()):.2f} times as long")
    for name in sorted(found, key=found.get, reverse=True)[:10]:
        print(f"{name:<40}{found[name]:.2f}")
    sys.exit("some took over twice their one-thread time" if max(found.values()) > 2 else None)


if __name__ == "__main__":
    main()
