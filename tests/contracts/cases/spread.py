import numpy as np

from support.contract import Case
from tiekit.extract import MessageLog

SMALL = (300, 1500)


def first_node(g):
    return g.labels[0]


def columns(g, count):
    return np.random.default_rng(0).random((g.num_nodes, count))


def seeds_and_sets(g):
    return {"k": min(2, g.num_nodes), "min_sets": 2000}


def one_message_each(g):
    n, nothing = g.num_nodes, np.empty(0, dtype=np.int32)
    blank = np.full(n, "", dtype=object)
    everyone = np.arange(n, dtype=np.int32)
    return MessageLog(g.labels, blank, blank, np.zeros(n), everyone, blank, blank, *[nothing] * 3)


CASES = {
    "spread.simulate": Case(arguments=lambda g: {"trials": 200}),
    "spread.maximize": Case(arguments=seeds_and_sets, size=SMALL),
    "spread.reach_communities": Case(arguments=seeds_and_sets, size=SMALL),
    "spread.celf": Case(arguments=lambda g: {"trials": 50}, size=SMALL),
    "spread.epidemic": Case(
        arguments=lambda g: {"beta": 0.3, "gamma": 1, "trials": 50}, size=SMALL
    ),
    "spread.outbreak": Case(
        arguments=lambda g: {"beta": 1, "gamma": 1, "model": "sis", "horizon": 2}, size=SMALL
    ),
    "spread.innovation": Case(
        arguments=lambda g: {"payoffs": [[3, 0], [0, 2]], "beta": 0.5, "horizon": 3, "trials": 9},
        size=SMALL,
    ),
    "trust.evaluate": Case(arguments=lambda g: {"samples": 40}, size=SMALL),
    "trust.score_mail": Case(
        arguments=lambda g: {"reader": first_node(g), "mail": one_message_each(g)}, size=SMALL
    ),
    "search.greedy": Case(arguments=lambda g: {"coordinates": columns(g, 2), "trials": 100}),
    "search.high_degree": Case(arguments=lambda g: {"trials": 100, "paths": True}, size=SMALL),
    "search.referral": Case(
        arguments=lambda g: {"expertise": columns(g, 2), "query": [1, 0], "trials": 100}
    ),
    "search.referral_feedback": Case(
        arguments=lambda g: {
            "estimates": columns(g, 2),
            "query": [1, 0],
            "chain": [first_node(g), *g.labels[1:3]],
            "rating": 0.5,
        }
    ),
}
