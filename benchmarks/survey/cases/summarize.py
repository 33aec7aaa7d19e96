from functools import partial

import tiekit as tk
from benchmarks.survey.case import Case

summarize = tk.summarize
# These count triangles too.
TRIANGLES = {"dense": 1.5}


def chains(g):
    timed = tk.Graph.from_edges(g.edges, directed=True, time=g.edges[:, 0])
    return partial(summarize.graph_entropy, timed, length=2)


CASES = {
    "summarize.distance_oracle": Case(power=1.5),
    "summarize.compare_graphs": Case(power=2),
    "summarize.compare_periods": Case(power=2),
    "summarize.judge_sample": Case(
        lambda g: partial(
            summarize.judge_sample, g, g.subgraph(g.labels[::2]), rank=2, sources=8, seed=0
        ),
        on=TRIANGLES,
    ),
    "summarize.growth": Case(on=TRIANGLES),
    "summarize.organization_patterns": Case(on=TRIANGLES),
    "summarize.low_rank": Case(lambda g: partial(summarize.low_rank, g, 2), on={"grid": 1.5}),
    "summarize.interest_map": Case(
        lambda g: partial(summarize.interest_map, g, 2, interests=g.labels[::2], seed=0)
    ),
    "summarize.graph_entropy (chains)": Case(chains, on={"dense": 1.5}),
} | {
    f"summarize.sample ({method})": Case(
        lambda g, method=method: partial(summarize.sample, g, method=method, seed=0)
    )
    for method in ("pagerank", "edge", "hybrid", "neighbor", "walk", "jump")
}
