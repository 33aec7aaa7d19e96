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
    "summarize.judge_sample": Case(on=TRIANGLES),
    "summarize.growth": Case(on=TRIANGLES),
    "summarize.organization_patterns": Case(on=TRIANGLES),
    "summarize.low_rank": Case(on={"grid": 1.5}),
    "summarize.graph_entropy (chains)": Case(chains, on={"dense": 1.5}),
} | {
    f"summarize.sample ({method})": Case(
        lambda g, method=method: partial(summarize.sample, g, method=method, seed=0)
    )
    for method in ("pagerank", "edge", "hybrid", "neighbor", "walk", "jump")
}
