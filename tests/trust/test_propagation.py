from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tiekit as tk
from support.data import data_path
from support.graphs import graphs

SIGNED = graphs(min_nodes=2, max_nodes=9, weights=st.sampled_from([1, 2, 5, -1, -3]))
DISTRUST = st.sampled_from(["ignore", "one_step", "propagated"])
ROUNDING = st.sampled_from(["global", "local", "majority"])


def ratings_of(g):
    return g.to_scipy().toarray() * (1 - np.eye(g.num_nodes))


@given(SIGNED, DISTRUST, st.sampled_from([None, 0.5]), st.booleans())
def test_scores_match_the_matrices(g, distrust, discount, magnitudes):
    signed = ratings_of(g) if magnitudes else np.sign(ratings_of(g))
    b = signed if distrust == "propagated" else np.maximum(signed, 0)
    c = 0.4 * b + 0.3 * b.T @ b + 0.2 * b.T + 0.1 * b @ b.T
    last = signed if distrust == "one_step" else np.eye(g.num_nodes)
    steps = [np.linalg.matrix_power(c, k) @ last for k in range(1, 5)]
    truth = sum(discount ** (k + 1) * p for k, p in enumerate(steps)) if discount else steps[-1]
    found = tk.trust.propagate(
        g,
        0,
        distrust=distrust,
        discount=discount,
        magnitudes=magnitudes,
        steps=4,
        alpha=[0.4, 0.3, 0.2, 0.1],
    )
    np.testing.assert_allclose(found.score, truth[0], atol=1e-12 * (1 + abs(truth).max()))


@pytest.mark.parametrize(
    ("options", "row"),
    [
        ({"distrust": "ignore", "steps": 1}, [0.1, 0.4, 0, 0.1]),
        ({"distrust": "ignore"}, [0.06, 0.45, 0.36, 0.11]),
        ({}, [0, 0.17, 0.56, -0.36]),
        ({"distrust": "propagated"}, [0.06, 0.45, 0.35, 0.15]),
        ({"discount": 0.5}, [0, 0.1425, 0.39, -0.09]),
    ],
)
def test_a_worked_example(options, row):
    g = tk.Graph.from_edges(
        [(0, 1), (1, 2), (3, 1), (3, 2), (2, 3)], weight=[1, 1, 1, 1, -1], directed=True
    )
    assert tk.trust.propagate(g, 0, **{"steps": 2} | options).score == pytest.approx(row)


@given(SIGNED, ROUNDING)
def test_verdicts_follow_the_rounding_rules(g, rounding):
    found = tk.trust.propagate(g, 0, rounding=rounding, steps=3)
    signs, component = np.sign(ratings_of(g)), tk.components(g).membership
    others = [v for v in range(1, g.num_nodes) if component[v] == component[0]]
    level = np.array([float(f"{score:.9g}") for score in found.score])
    known = signs[0] if rounding == "local" and signs[0].any() else signs
    share = (known > 0).sum() / (known != 0).sum() if known.any() else 1
    expected = np.zeros(g.num_nodes)
    rated = np.flatnonzero(signs[0])
    ties = [(x, signs[0, rated[level[rated] == x]]) for x in np.sort(level[rated])]
    places = [(x, Fraction(int(tied.sum()), len(tied))) for x, tied in ties]
    for v in others:
        below = [mean for x, mean in places[::-1] if x < level[v]]
        above = [mean for x, mean in places if x > level[v]]
        equal = [mean for x, mean in places if x == level[v]]
        leads = [sum(equal + below[:w] + above[:w]) for w in range(9) if rounding == "majority"]
        middle = (level[others] > level[v]).sum() + (level[others] == level[v]).sum() / 2
        by_share = 1 if middle <= int(share * len(others) + 0.5) else -1
        expected[v] = np.sign(next(x for x in [signs[0, v], *leads, by_share] if x))
    assert found.verdict.tolist() == expected.tolist()


@pytest.mark.parametrize("distrust", ["ignore", "one_step", "propagated"])
@pytest.mark.parametrize("rounding", ["global", "local", "majority"])
def test_verdicts_do_not_depend_on_the_order_of_the_nodes(distrust, rounding):
    rng = np.random.default_rng(0)
    for steps in [1, 2, 3, 20] * 5:
        # Three copies around one node tie in their scores, but add them up in different orders.
        part, signs = rng.integers(7, size=(14, 2)), np.tile(rng.choice([1, 1, -1], 14), 3)
        edges = np.vstack([np.where(part > 0, part + 6 * copy, 0) for copy in range(3)])
        place = rng.permutation(19)
        g, shuffled = (
            tk.Graph.from_edges(ends, weight=signs, directed=True, num_nodes=19)
            for ends in (edges, place[edges])
        )
        options = {"distrust": distrust, "rounding": rounding, "steps": steps}
        for source in range(7):
            verdict = tk.trust.propagate(shuffled, place[source], **options).verdict[place]
            assert verdict.tolist() == tk.trust.propagate(g, source, **options).verdict.tolist()


@pytest.mark.parametrize("sign", [1, -1])
def test_a_source_without_evidence_gives_everyone_the_commoner_sign(sign):
    edges = [(1, 0), (1, 2), (2, 3), (3, 4), (4, 5)]
    g = tk.Graph.from_edges(edges, weight=[-1, 1, sign, sign, sign], directed=True)
    found = tk.trust.propagate(g, 0)
    assert not found.score.any()
    assert found.verdict.tolist() == [0] + [sign] * 5


@settings(max_examples=30)
@given(SIGNED, DISTRUST, ROUNDING)
def test_leaving_one_out_is_deleting_it(g, distrust, rounding):
    options = {"distrust": distrust, "rounding": rounding, "steps": 3}
    found = tk.trust.evaluate(g, samples=None, **options)
    assert len(found.pairs) == np.count_nonzero(ratings_of(g))
    for (u, v), predicted in zip(found.pairs, found.predicted, strict=True):
        hidden = (g.edges == [u, v]).all(axis=1) | (
            (g.edges == [v, u]).all(axis=1) & (not g.directed)
        )
        verdict = tk.trust.propagate(g.filter_edges(~hidden), u, **options).verdict[v]
        assert predicted == (verdict or (1 if found.actual.sum() >= 0 else -1))


def test_many_steps_do_not_overflow():
    clique = tk.Graph.from_edges([(u, v) for u in range(20) for v in range(u)])
    found = tk.trust.propagate(clique, 0, steps=500, distrust="ignore")
    growth = 0.5 * 19 + 0.5 * 19**2
    assert np.log2(found.score.sum()) + found.exponent == pytest.approx(500 * np.log2(growth))


def test_bitcoin_signs_beat_the_majority():
    rows = np.loadtxt(data_path("tasks/soc-sign-bitcoinotc.csv.gz"), delimiter=",")
    g = tk.Graph.from_edges(rows[:, :2].astype(int), weight=rows[:, 2], directed=True)
    found = tk.trust.evaluate(g, samples=1500, seed=0)
    assert found.baseline == pytest.approx(0.9, abs=0.03)
    assert found.accuracy > found.baseline
    assert found.balanced_accuracy > 0.7
