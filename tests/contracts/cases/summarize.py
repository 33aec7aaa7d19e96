import numpy as np

import tiekit as tk
from support.contract import Case


def timed(g):
    return tk.Graph.from_edges(
        g.labels[g.edges], directed=g.directed, time=np.arange(g.num_edges) % 8
    )


def half(g):
    return g.subgraph(np.arange(g.num_nodes) % 3 < 2)


SMALL = (600, 3000)

CASES = {
    "summarize.connection_subgraph": Case(refuses=("one node",)),
    "summarize.judge_sample": Case(
        arguments=lambda g: {"sample": half(g)}, size=SMALL, same_bits=False
    ),
    "summarize.low_rank": Case(same_bits=False),
    "summarize.distance_oracle": Case(
        arguments=lambda g: {"ignore_direction": True, "refine": 1}, size=SMALL
    ),
    "summarize.compare_graphs": Case(
        arguments=lambda g: {"other": half(g)}, size=SMALL, same_bits=False
    ),
    "summarize.compare_periods": Case(
        prepare=timed, arguments=lambda g: {"first": (0, 5), "second": (3, 9)}, same_bits=False
    ),
    "summarize.growth": Case(prepare=timed, size=SMALL),
    "summarize.organization_patterns": Case(
        arguments=lambda g: {"departments": np.arange(g.num_nodes) % 3, "significance": None}
    ),
    "summarize.interest_map": Case(
        arguments=lambda g: {"interests": g.labels[::2], "min_people": 1}, same_bits=False
    ),
}
