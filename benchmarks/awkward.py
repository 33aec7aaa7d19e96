"""A benchmark's row on further networks and awkward shapes, where any library may take for ever."""

import contextlib
import dataclasses

from benchmarks import harness, inputs, shapes, watch

# CPU seconds. A peer that needs more is stopped, and left out of the row.
PATIENCE = 1
# By the edges of a row's largest own network: the size of shape, and the real networks, it affords.
TIERS = {
    150_000: (200_000, ["hep-th", "retweet", "power-grid", "California", "bitcoin-otc"]),
    5000: (5000, ["netscience", "polblogs", "infectious", "CollegeMsg"]),
    0: (500, ["football", "dolphins"]),
}
HUGE = "-10M"


def networks_for(benchmark):
    names = [name for name in inputs.available(benchmark.networks) if name != "karate"]
    own = [inputs.network(name) for name in names if HUGE not in name]
    edges = max((len(net.edges) for net in own), default=max(TIERS))
    size, real = next(tier for least, tier in TIERS.items() if edges >= least)
    takes_arcs = any(net.directed for net in own)
    needs_arcs = takes_arcs and all(net.directed for net in own)
    for net in map(inputs.network, inputs.available(["karate", *real])):
        if takes_arcs or not net.directed:
            yield dataclasses.replace(net, directed=net.directed or needs_arcs)
    for shape in shapes.SHAPES:
        scale = 5 if shape == "isolates" else 1
        yield inputs.shaped(shape, scale * size, directed=needs_arcs)


def patiently(time_peer):
    def produce():
        watch.die_after(PATIENCE)
        try:
            yield time_peer()
        except Exception:  # A peer may refuse such a graph in any way.
            yield None

    found = watch.in_child(produce)
    return found[0] if found else None


def measure(benchmark, net, peers, effort):
    """Return the row, or why there is none."""

    def produce():
        watch.die_after(10 * PATIENCE)
        try:
            # A first call may import what it needs, and then pass for one too long to repeat.
            with contextlib.suppress(Exception):
                small = dataclasses.replace(inputs.network("karate"), directed=net.directed)
                harness.best_time(benchmark, "tiekit", small, 0, harness.Effort(0))
            yield harness.measure(benchmark, net, peers, effort, guard=patiently)
        except Exception as error:
            yield repr(error)[:90]

    return next(iter(watch.in_child(produce)), "tiekit did not finish")
