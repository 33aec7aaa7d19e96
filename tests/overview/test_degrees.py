import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy import optimize, special, stats

import tiekit as tk
from support.data import real_graph
from support.graphs import graphs, to_networkx


@given(graphs())
def test_degree_distribution_matches_networkx(g):
    degrees = [d for _, d in to_networkx(g).degree]
    table = tk.degree_distribution(g)
    assert table.degree.tolist() == sorted(set(degrees))
    assert table.count.tolist() == [degrees.count(d) for d in table.degree]
    assert_allclose(table.at_least, [np.mean(np.array(degrees) >= d) for d in table.degree])


def slow_fit(data, xmin):
    tail = np.sort(data[data >= xmin])

    def loss(alpha):
        return len(tail) * np.log(special.zeta(alpha, xmin)) + alpha * np.log(tail).sum()

    alpha = optimize.minimize_scalar(loss, bounds=(1.001, 60), options={"xatol": 1e-9}).x
    x = np.arange(xmin, tail[-1] + 1)
    law = 1 - special.zeta(alpha, x + 1) / special.zeta(alpha, xmin)
    return abs(np.searchsorted(tail, x, "right") / len(tail) - law).max(), alpha, xmin


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.zipf(2.3, 800),
        lambda rng: rng.poisson(9, 500),
        lambda rng: 3 * rng.geometric(0.2, 300),
        lambda rng: rng.lognormal(2, 1, 300).astype(int),
    ],
)
def test_fit_matches_the_definition(draw):
    data = draw(np.random.default_rng(0))
    starts = [x for x in np.unique(data)[:-1] if x > 0 and (data >= x).sum() >= 10]
    for fit, expected in [
        (tk.power_law(data), min(slow_fit(data, x) for x in starts)),
        (tk.power_law(data, xmin=4), slow_fit(data, 4)),
    ]:
        assert_allclose((fit.ks_distance, fit.alpha, fit.xmin), expected, rtol=1e-5)


def test_check_value():
    fit = tk.power_law(real_graph("graphs/as20graph.txt.gz"))
    assert (fit.xmin, fit.tail_size) == (6, 491)
    assert_allclose([fit.alpha, fit.ks_distance], [2.066838, 0.017435], atol=2e-6)


@pytest.mark.parametrize("alpha", [1.4, 2.5])
def test_p_values_of_true_power_laws_are_uniform(alpha):
    rng = np.random.default_rng(1)
    draws = (rng.zipf(alpha, 200).clip(max=2**52) for _ in range(40))
    p_values = [tk.power_law(x, xmin=1, samples=60, seed=i).p_value for i, x in enumerate(draws)]
    assert stats.kstest(p_values, "uniform").pvalue > 0.01


def test_the_test_rejects_another_law_and_repeats():
    data = np.random.default_rng(0).geometric(0.1, 3000)
    assert tk.power_law(data, xmin=3, samples=50, seed=0).p_value == 0
    assert len({tk.power_law(data, samples=150, seed=0, threads=t).p_value for t in (1, 3)}) == 1


@pytest.mark.parametrize(
    ("row", "law"),
    [(0, stats.geom(0.2)), (1, stats.poisson(12)), (2, stats.lognorm(0.6, scale=20))],
)
def test_comparison_prefers_the_true_law(row, law):
    data = law.rvs(5000, random_state=0).round()
    fit = tk.power_law(data, xmin=5)
    tail = data[data >= 5]
    true = np.log((law.cdf(tail + 0.5) - law.cdf(tail - 0.5)) / law.sf(4.5))
    gains = stats.zipf(fit.alpha).logpmf(tail) - stats.zipf(fit.alpha).logsf(4) - true
    table = fit.compare()
    # A fitted law beats the true one by about half a unit a parameter.
    assert gains.sum() - 5 < table.log_ratio[row] <= gains.sum()
    assert table.log_ratio.argmin() == row or row == 0
    assert table.p_value[row] < 1e-6


def test_comparison_prefers_a_true_power_law():
    table = tk.power_law(np.random.default_rng(0).zipf(2.2, 5000), xmin=2).compare()
    assert (table.log_ratio[:2] > 0).all()
    assert table.p_value[0] < 0.1 < table.p_value[2]


@pytest.mark.parametrize("data", [[], [3] * 50, [1, 2, 3], [1.5] * 20, [-1] * 20, [np.nan]])
def test_unfit_data_is_refused(data):
    with pytest.raises(ValueError, match=r"two different values|whole numbers"):
        tk.power_law(data)
