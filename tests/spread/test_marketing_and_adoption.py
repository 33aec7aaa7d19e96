import itertools
import math

import numpy as np
import pytest

import tiekit as tk
from support.graphs import random_graph
from support.spread import assert_near, karate

RING = tk.Graph.from_edges([(v, (v + 1) % 30) for v in range(30)])
PAYOFFS = [[3, 0], [0, 2]]


def test_karate_values():
    effect = tk.spread.network_value(karate()).effect
    assert effect[[33, 0, 11]] == pytest.approx([2.719110, 2.597738, 0.581179], abs=1e-6)
    assert effect.sum() == pytest.approx(34)
    plan = tk.spread.marketing_plan(karate(), cost=0.15)
    assert plan.targets.tolist() == [0, 1, 2, 32, 33]
    assert plan.lift == pytest.approx(0.285463, abs=1e-6)


@pytest.mark.parametrize("marketed_revenue", [0.7, 1.0, 1.1])
@pytest.mark.parametrize("method", ["greedy", "hill_climbing"])
def test_plans_follow_their_definitions(method, marketed_revenue):
    g, rng = random_graph(25, 70, directed=True, weighted=True), np.random.default_rng(0)
    own, reliance = rng.uniform(0, 0.5, 25), rng.uniform(0.1, 1, 25)
    listens = g.to_scipy().toarray().T * (1 - np.eye(25))
    heard = listens.sum(axis=1)
    kept = np.where(heard > 0, reliance, 1)
    solve = np.linalg.inv(np.eye(25) - ((1 - kept) / np.maximum(heard, 1))[:, None] * listens)

    def lift(targets):
        plan = np.isin(np.arange(25), list(targets))
        sales = np.where(plan, marketed_revenue, 1) @ solve @ (kept * own * (1 + plan))
        return sales - (solve @ (kept * own)).sum() - 0.08 * plan.sum()

    chosen, before = set(), None
    while chosen != before:
        before = set(chosen)
        order = (
            range(25) if method == "greedy" else [max(range(25), key=lambda v: lift(before | {v}))]
        )
        for v in order:
            chosen |= {v} if lift(chosen | {v}) > lift(chosen) else set()
    market = {
        "chance": own,
        "self_reliance": reliance,
        "cost": 0.08,
        "weight": "weight",
        "marketed_revenue": marketed_revenue,
    }
    plan = tk.spread.marketing_plan(g, method=method, **market)
    assert 0 < len(chosen) < 25
    assert set(plan.targets) == chosen
    assert plan.lift == pytest.approx(lift(chosen))
    alone = [lift({v}) for v in range(25)]
    assert tk.spread.network_value(g, **market).total == pytest.approx(
        alone, abs=0.05 * abs(1 - marketed_revenue) + 1e-9
    )


def test_the_long_run_law_of_adoption():
    square = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3), (3, 0)])
    final = tk.spread.innovation(
        square, PAYOFFS, beta=0.5, horizon=100, points=2, trials=8000, seed=0
    ).shares[:, -1]
    assert_near(np.mean(final == 1), 0.0054, 0.652106)
    assert_near(np.mean(final == 0), 0.0032, 0.088253)


def test_best_response_follows_arcs_and_keeps_ties():
    arc = tk.Graph.from_edges([(0, 1)], directed=True)
    found = tk.spread.innovation(
        arc, PAYOFFS, beta=math.inf, horizon=40, adopters=0, trials=5000, seed=0
    )
    assert found.chance.tolist() == [1, 1]
    assert_near(found.wait, found.wait_stderr, 1)
    stuck = tk.spread.innovation(arc, PAYOFFS, beta=math.inf, horizon=40, adopters=1, seed=0)
    assert (stuck.share[-1], stuck.reached) == (0, 0)
    keen = tk.spread.innovation(arc, PAYOFFS, beta=math.inf, horizon=40, taste=[0.1, 0], seed=0)
    assert keen.reached == 1


def test_close_knittedness():
    for k in (1, 2, 7, 20):
        assert tk.spread.close_knittedness(RING, range(k)) == pytest.approx(1 / 2 - 1 / (2 * k))
    g, group = karate(), {0, 1, 2, 3, 7, 13, 8}
    inside = [e for e in g.edges.tolist() if group.issuperset(e)]
    parts = [p for size in range(1, 8) for p in itertools.combinations(group, size)]
    least = min(
        sum(u in p or v in p for u, v in inside) / tk.degree(g)[list(p)].sum() for p in parts
    )
    assert tk.spread.close_knittedness(g, group) == pytest.approx(least)


def test_bad_arguments():
    with pytest.raises(ValueError, match="at most 20"):
        tk.spread.close_knittedness(RING, range(21))
    with pytest.raises(ValueError, match="a > d and b > c"):
        tk.spread.innovation(RING, [[0, 3], [2, 0]], beta=1, horizon=1)
    with pytest.raises(ValueError, match="self_reliance 0"):
        tk.spread.network_value(RING, self_reliance=0)
