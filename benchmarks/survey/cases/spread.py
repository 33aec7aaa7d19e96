"""Spread, trust and search."""

from functools import partial

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case
from benchmarks.survey.cases.measures import SPECTRAL

# Where spreads are tiny, the default bound takes dozens of sets a node.
LOOSE = {"epsilon": 0.5, "min_sets": 2000, "seed": 0}


def sure_cascades(function, **options):
    """One that takes in the whole component."""
    return Case(lambda g: partial(function, g, g.labels[0], probability=1, seed=0, **options))


def hot_epidemic(function, **options):
    return Case(lambda g: partial(function, g, g.labels[0], beta=1, gamma=0, seed=0, **options))


def two_seeds(function):
    return Case(lambda g: partial(function, g, 2, **LOOSE))


def identity_model(g):
    return partial(
        tk.search.identity,
        max((g.num_nodes + g.num_edges).bit_length() - 6, 1),
        group_size=10,
        seed=0,
    )


def signed(g):
    return np.random.default_rng(0).choice([1, 1, 1, -1], g.num_edges)


CASES = {
    "spread.simulate (everyone)": sure_cascades(tk.spread.simulate, trials=10),
    "spread.cascade (everyone)": sure_cascades(tk.spread.cascade),
    "spread.epidemic (everyone)": hot_epidemic(tk.spread.epidemic, trials=2, step=1000),
    "spread.outbreak (everyone)": hot_epidemic(tk.spread.outbreak),
    # Each of the n cascades may read every arc.
    "spread.celf": Case(
        lambda g: partial(tk.spread.celf, g, 2, trials=8, seed=0), on={"dense": 1.5}
    ),
    "spread.maximize": two_seeds(tk.spread.maximize),
    "spread.reach_communities": two_seeds(tk.spread.reach_communities),
    "spread.innovation": Case(
        lambda g: partial(
            tk.spread.innovation, g, [[3, 0], [0, 2]], beta=0.5, horizon=1, trials=2, seed=0
        )
    ),
    "spread.marketing_plan (discount)": Case(
        lambda g: partial(tk.spread.marketing_plan, g, marketed_revenue=0.9), power=2
    ),
    "spread.epidemic_threshold": SPECTRAL,
    "spread.compartments": Case(
        lambda g: partial(tk.spread.compartments, 160, beta=0.3, gamma=0.1), power=0
    ),
    "trust.tidal (everyone)": Case(
        lambda g: partial(tk.trust.tidal, g, g.labels[0], g.labels), power=2
    ),
    "trust.score_mail": Case(power=2),
    "trust.propagate": Case(
        lambda g: partial(tk.trust.propagate, g, g.labels[0], weight=signed(g))
    ),
    "trust.evaluate": Case(
        lambda g: partial(tk.trust.evaluate, g, samples=8, weight=signed(g), seed=0)
    ),
    "search.high_degree": Case(
        lambda g: partial(tk.search.high_degree, g, [g.labels[[0, -1]]] * 2, paths=True)
    ),
    "search.identity": Case(identity_model),
    "search.incentives": Case(lambda g: partial(tk.search.incentives, 3, 0.5, 1000), power=0),
}
