"""Betweenness and PageRank."""

from functools import partial

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case


def with_lengths(g):
    return partial(tk.betweenness, g, distance=np.random.default_rng(0).uniform(1, 10, g.num_edges))


CASES = {
    "betweenness": Case(power=2),
    "betweenness (distances)": Case(with_lengths, power=2),
    "betweenness (sampled)": Case(lambda g: partial(tk.betweenness, g, samples=16, seed=0)),
    "edge_betweenness": Case(power=2),
}
