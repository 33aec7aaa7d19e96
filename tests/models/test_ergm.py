import itertools

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

import tiekit as tk
from support.graphs import graphs
from support.models import adjacency, ergm_definitions, every_graph, florentine, with_covariates
from tiekit.models import DegenerateModelError, ergm, ergm_simulate, ergm_statistics

BRIDGED = tk.Graph.from_edges([(0, 1), (1, 2), (0, 2), (3, 4), (4, 5), (3, 5), (2, 3)])
ARCS = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2), (0, 2), (3, 0)], directed=True)


def enumerate_statistics(g, terms):
    found = ergm_definitions(every_graph(g.num_nodes, g.directed), *with_covariates(g))
    return np.stack([found[term] for term in terms], axis=1)


@given(graphs(min_nodes=1))
def test_statistics_match_their_definitions(g):
    g, covariates = with_covariates(g)
    expected = ergm_definitions(adjacency(g), g, covariates)
    assert ergm_statistics(g, list(expected), covariates=covariates) == pytest.approx(expected)


@pytest.mark.parametrize("directed", [False, True])
def test_running_statistics_survive_additions_and_removals(directed):
    g, covariates = with_covariates(tk.generate.erdos_renyi(9, 0.3, directed=directed, seed=0))
    terms = list(ergm_definitions(adjacency(g), g, covariates))
    theta = [-1] + [0] * (len(terms) - 1)
    sample = ergm_simulate(g, terms, theta, covariates=covariates, draws=30, graphs=True, seed=0)
    stack = np.array([adjacency(h) for h in sample.graphs])
    expected = ergm_definitions(stack, g, covariates)
    assert pytest.approx(np.array(list(expected.values())), abs=1e-8) == sample.statistics.T


def test_florentine_statistics():
    terms = "edges+triangle + kstar(2) + kstar(3) + nodecov('wealth') + gwesp(0.5, fixed=TRUE)"
    found = ergm_statistics(florentine(), terms + " + gwdegree(decay=0.5) + GWDSP")
    assert list(found.values()) == pytest.approx(
        [20, 3, 47, 34, 2168, 8.393469, 20.937674, 44.573877]
    )


def test_categories_are_named_in_sorted_order():
    g = BRIDGED.with_node_data(**{"a + b, c": ["z", "z", "y", "x", "x", "x"]})
    found = ergm_statistics(g, 'nodefactor("a + b, c") + nodematch("a + b, c", diff=True)')
    levels = [(name[-3:], value) for name, value in found.items()]
    assert levels == [("[y]", 3), ("[z]", 4), ("[x]", 3), ("[y]", 0), ("[z]", 1)]


def test_pair_covariates_are_matched_by_label():
    g = tk.Graph.from_edges([("a", "b"), ("b", "c")])
    other = tk.Graph.from_edges([("c", "b"), ("c", "a")], weight=[5, 7])
    frame = pd.DataFrame(other.to_scipy().toarray(), other.labels, other.labels)
    for table in (other, frame):
        assert ergm_statistics(g, ["edgecov(w)"], covariates={"w": table}) == {"edgecov(w)": 5}


def test_florentine_fits():
    fit = ergm(florentine(), ["edges", "nodecov(wealth)"])
    assert (fit.terms, fit.method) == (["edges", "nodecov(wealth)"], "exact")
    assert fit.coefficients == pytest.approx([-2.594929, 0.010546], abs=1e-6)
    assert fit.standard_errors == pytest.approx([0.536056, 0.004674], abs=1e-6)
    assert fit.log_likelihood == pytest.approx(-51.5543, abs=1e-4)
    assert fit.to_pandas()["p_value"][1] == pytest.approx(0.0241, abs=1e-4)
    quick = ergm(florentine(), "edges + triangle", method="mple")
    assert quick.coefficients == pytest.approx([-1.700935, 0.220849], abs=1e-6)
    assert "unreliable" in repr(quick)
    full = ergm(florentine(), "edges + triangle", seed=0)
    assert full.coefficients == pytest.approx([-1.67, 0.16], abs=0.06)
    assert full.standard_errors == pytest.approx([0.35, 0.59], abs=0.06)


def test_the_units_of_a_covariate_do_not_matter():
    wealth = florentine().node_data["wealth"]
    for unit, origin in ((1e-9, 0), (1e9, 0), (1, 1e6)):
        fit = ergm(florentine().with_node_data(x=wealth * unit + origin), "edges + nodecov(x)")
        assert fit.coefficients[1] * unit == pytest.approx(0.010546, abs=1e-6)


@pytest.mark.parametrize(
    ("g", "terms", "theta"),
    [
        (BRIDGED, ["edges", "triangle"], [-1, 0.5]),
        (BRIDGED, ["edges"], [-3.5]),  # Often empty, where the proposal changes.
        (ARCS, ["edges", "mutual", "gwesp", "gwdsp(1.5)"], [-0.5, 1, 0.4, -0.3]),
    ],
)
def test_the_sampler_has_the_exact_means(g, terms, theta):
    table = enumerate_statistics(g, terms)
    sample = ergm_simulate(g, terms, theta, draws=5000, interval=150, seed=0).statistics
    error = 4 * sample.std(axis=0) / np.sqrt(len(sample))
    assert (np.abs(sample.mean(axis=0) - softmax(table @ theta) @ table) < error).all()


@pytest.mark.parametrize(
    ("g", "terms"), [(BRIDGED, ["edges", "triangle"]), (ARCS, ["edges", "mutual", "gwesp"])]
)
def test_monte_carlo_fits_agree_with_enumeration(g, terms):
    table = enumerate_statistics(g, terms) - list(ergm_statistics(g, terms).values())
    exact = minimize(lambda theta: logsumexp(table @ theta), np.zeros(len(terms))).x
    covariance = np.linalg.inv(np.cov(table.T, aweights=softmax(table @ exact), ddof=0))
    fit = ergm(g, terms, interval=200, seed=0)
    assert fit.coefficients == pytest.approx(exact, abs=0.08)
    assert fit.standard_errors == pytest.approx(np.sqrt(np.diag(covariance)), rel=0.08)


def test_planted_coefficients_are_recovered_and_fit_well():
    terms, theta = ["edges", "nodematch(group)", "gwesp(0.5)"], np.array([-4.6, 1.0, 0.5])
    people = tk.Graph.from_edges([], num_nodes=150).with_node_data(group=np.arange(150) % 3)
    errors = []
    for g in ergm_simulate(
        people, terms, theta, draws=8, graphs=True, interval=10_000, seed=0
    ).graphs:
        fit = ergm(g, terms, draws=256, seed=0)
        errors.append((fit.coefficients - theta) / fit.standard_errors)
    assert (np.abs(np.mean(errors, axis=0)) < 3 / np.sqrt(8)).all()
    assert 0.6 < np.std(errors) < 1.5
    assert (fit.goodness_of_fit(50, seed=0).p_value > 0.05).mean() > 0.85
    again = ergm(g, terms, draws=256, seed=0, threads=1)
    assert np.array_equal(again.coefficients, fit.coefficients)


def test_goodness_of_fit_counts_and_finds_what_is_missed():
    table = ergm(tk.datasets.karate(), ["edges"]).goodness_of_fit(seed=0).to_pandas()
    rows = dict(list(table.set_index("value").groupby("statistic")))
    peer = nx.karate_club_graph()
    assert rows["degree"]["observed"].tolist() == nx.degree_histogram(peer)
    partners = np.bincount([len(list(nx.common_neighbors(peer, *e))) for e in peer.edges])
    assert rows["shared_partners"]["observed"].tolist() == partners.tolist()
    assert rows["distance"]["mean"].sum() == pytest.approx(34 * 33 / 2)
    assert rows["shared_partners"]["p_value"][0] < 0.05 < rows["model"]["p_value"]["edges"]


def test_simulation_from_an_empty_start_reaches_the_model():
    sample = ergm_simulate(tk.Graph.from_edges([], num_nodes=1500), "edges", [-4], draws=1, seed=0)
    expected = 1500 * 1499 / 2 / (1 + np.exp(4))
    assert abs(sample.statistics[0, 0] - expected) < 4 * expected**0.5


@pytest.mark.parametrize(
    ("g", "terms", "cause"),
    [
        (tk.datasets.karate(), "edges + triangle", "degenerate"),
        (BRIDGED, "edges + kstar(1) + triangle", r"collinear.*: edges, kstar\(1\);"),
        (tk.generate.erdos_renyi(5, 1.0), "edges", "infinite for edges"),
        (
            tk.Graph.from_edges(list(itertools.pairwise(range(8)))),
            "edges + triangle",
            "infinite for triangle:",
        ),
        (
            BRIDGED.with_node_data(x=[0, 0, 0, 1, 1, 1]),
            "edges + nodematch(x)",
            r"infinite for nodematch\(x\):",
        ),
    ],
)
def test_a_model_without_an_estimate_is_an_error(g, terms, cause):
    with pytest.raises(DegenerateModelError, match=cause):
        ergm(g, terms, draws=256, seed=0)


def test_an_unconverged_fit_is_an_error():
    with pytest.raises(tk.ConvergenceError, match="did not converge"):
        ergm(BRIDGED, "edges + triangle", max_iterations=1, draws=64, seed=0)


@pytest.mark.parametrize(
    ("terms", "error", "cause"),
    [
        (["triangles"], ValueError, "did you mean 'triangle'"),
        ([], ValueError, "edges"),
        (["nodecov(x"], ValueError, "cannot read"),
        ([3], ValueError, "cannot read"),
        (["nodecov"], ValueError, r"write nodecov\(attribute\)"),
        (["nodecov(welth)"], KeyError, "welth.*columns"),
        (["nodecov(gaps)"], ValueError, "node 1 has gaps nan"),
        (["nodematch(gaps)"], ValueError, "node 1 has no group"),
        (["mutual"], ValueError, "mutual.*directed"),
        (["kstar(two)"], ValueError, "whole number"),
        (["gwesp(-1)"], ValueError, "decay"),
        (["gwesp(1, fixed=FALSE)"], ValueError, "cannot be estimated"),
        (["edgecov(v)"], KeyError, "holds: 'w'"),
        (["edgecov(w)"], ValueError, "symmetric"),
    ],
)
def test_bad_terms_are_named(terms, error, cause):
    g = BRIDGED.with_node_data(gaps=[1, np.nan, 1, 1, 2, 2])
    with pytest.raises(error, match=cause):
        ergm(g, terms, covariates={"w": np.tri(6)})


def test_other_bad_input_is_named():
    with pytest.raises(ValueError, match="two-mode"):
        ergm(tk.datasets.davis_women(), "edges")
    with pytest.raises(ValueError, match="one finite number"):
        ergm_simulate(BRIDGED, "edges + triangle", [1])
