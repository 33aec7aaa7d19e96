import itertools

import numpy as np
import pytest
import scipy.sparse
from hypothesis import given, settings

import tiekit as tk
from support.data import data_path
from support.graphs import random_graph
from support.spread import assert_near, exact_chances, karate, reach, tiny_models, worlds
from tiekit._core import spread as kernels
from tiekit.base.run import Run
from tiekit.spread import bounds, reverse_sets, seeding
from tiekit.spread.influence import influence


def sets_of(g, probability=None):
    return reverse_sets.ReverseSets(influence(g, "ic", probability, None, Run()), 3, 1, Run())


@settings(max_examples=30)
@given(tiny_models())
def test_estimates_and_bounds_match_enumeration(case):
    model, g, arcs = case
    n = g.num_nodes
    spreads = {
        s: exact_chances(model, n, arcs, s).sum() for s in itertools.combinations(range(n), 2)
    }
    best = tk.spread.maximize(g, 2, model=model, probability="weight", delta=1e-6, seed=0)
    truth = spreads[tuple(sorted(best.seeds))]
    assert_near(best.spread, best.stderr, truth, 1e-3)
    assert best.lower <= truth + 1e-9
    assert max(spreads.values()) <= best.upper + 1e-9
    assert truth >= (1 - 1 / np.e) * max(spreads.values())


@settings(max_examples=30)
@given(tiny_models())
def test_communities_reached_match_enumeration(case):
    model, g, arcs = case
    groups = np.arange(g.num_nodes) // 2
    reached = [
        sum(
            p * len({groups[v] for v in reach(live, [s])})
            for live, p in worlds(model, g.num_nodes, arcs)
        )
        for s in range(g.num_nodes)
    ]
    best = tk.spread.reach_communities(g, 1, groups, model=model, probability="weight", seed=0)
    assert_near(best.spread, best.stderr, reached[best.seeds[0]], 1e-3)
    assert reached[best.seeds[0]] > max(reached) - 0.03


@pytest.mark.parametrize("model", ["ic", "lt"])
@pytest.mark.parametrize("weight", [None, "weight"])
def test_backward_sampling_agrees_with_forward_simulation(model, weight):
    g = random_graph(200, 3000, weighted=True)
    best = tk.spread.maximize(g, 3, model=model, weight=weight, min_sets=60_000, seed=0)
    forward = tk.spread.simulate(g, best.seeds, model=model, weight=weight, trials=20_000, seed=1)
    assert_near(best.spread, np.hypot(best.stderr, forward.stderr), forward.mean)


@pytest.mark.parametrize("model", ["ic", "lt"])
def test_celf_is_plain_greedy(model):
    g, chosen = karate(), []
    for _ in range(5):
        others = [v for v in range(34) if v not in chosen]
        means = [
            tk.spread.simulate(g, [*chosen, v], model=model, trials=200, seed=4).mean
            for v in others
        ]
        chosen.append(others[np.argmax(means)])
    assert tk.spread.celf(g, 5, model=model, trials=200, seed=4).seeds.tolist() == chosen


@pytest.mark.parametrize("choose", [tk.spread.maximize, tk.spread.celf])
def test_karate(choose):
    best = choose(karate(), 2, probability=0.1, seed=0)
    assert sorted(best.seeds) == [0, 33]
    assert_near(best.spread, best.stderr, 6.43, 0.03)
    assert best.to_pandas()["spread"].iloc[-1] == pytest.approx(best.spread)
    assert sorted(choose(karate(), 34, probability=1, seed=0).seeds) == list(range(34))
    with pytest.raises(ValueError, match="k must be at most the number of nodes, 34"):
        choose(karate(), 35)


def test_the_schedule_and_bounds_have_their_known_values():
    assert reverse_sets.schedule(15_233, 15_233, 50, 0.1, 1 / 15_233) == pytest.approx(
        (570.66, 16, 13.5024), rel=1e-5
    )
    assert bounds.lower_bound(1000, 10) == pytest.approx(865.088)
    assert bounds.upper_bound(1200, 10) == pytest.approx(1365.242)
    # The sizes are capped at 2 + 4, so their mean is 4 and their variance 4 * 1000 / 999.
    found = bounds.lower_bound_from_trials(np.tile([2, 50], 500), 2, 4, 10 - np.log(2))
    assert found == pytest.approx(4 - (2 * 4 * 10 / 999) ** 0.5 - 7 * 4 * 10 / (3 * 999))


@pytest.mark.parametrize("model", ["ic", "lt"])
def test_small_cascades_judge_their_own_seeds(model):
    chain = tk.Graph.from_edges([(v, v + 1) for v in range(1000)], directed=True)
    best = tk.spread.maximize(chain, 3, model=model, probability=0.5, seed=0)
    gaps = np.diff(np.sort(best.seeds), append=1001)
    truth = (2 - 2 * 0.5**gaps).sum()
    assert truth > 5.9
    assert 0.94 * truth < best.lower < truth < 6 < best.upper
    assert_near(best.spread, best.stderr, truth)
    assert best.gains.sum() == pytest.approx(best.spread)


def test_sets_judge_seeds_whose_cascades_are_rarely_large():
    # Half of the first node's spread comes from one trial in 140.
    edges = [(0, 1), (0, 2), (2, 3), *((v, v + 1) for v in range(3, 300))]
    g = tk.Graph.from_edges(edges, directed=True, num_nodes=400)
    chances = influence(g, "ic", [1, 0.007] + [1] * 298, None, Run())
    job = reverse_sets.ReverseSets(chances, 400, 0, Run())
    candidate = reverse_sets._Candidate(np.int32([0]), 4.0, 40_000, 2.0, 10.0)
    assert reverse_sets._judge_by_cascades(job, chances, candidate, Run()) is None
    assert 2.5 < reverse_sets._judge_by_sets(job, candidate, Run())[1] < 2 + 0.007 * 299


def test_isolates_cost_no_sets():
    g = tk.Graph.from_edges([(70_000, 5), (70_000, 9)], directed=True, num_nodes=100_000)
    best = tk.spread.maximize(g, 4, probability=0.5, seed=0)
    assert best.seeds[0] == 70_000
    assert not {5, 9} & set(best.seeds)
    assert best.gains == pytest.approx([2, 1, 1, 1], abs=0.05)
    assert best.lower <= 5 <= best.upper
    assert best.sets < g.num_nodes


def test_slightly_better_seeds_are_found_where_all_spreads_are_tiny():
    ring = [(v, (v + 1) % 500) for v in range(500)]
    chances = np.where(np.arange(500) % 100 == 7, 0.2, 0.05)
    best = tk.spread.maximize(
        tk.Graph.from_edges(ring, directed=True), 5, probability=chances, seed=0
    )
    assert sorted(best.seeds) == [7, 107, 207, 307, 407]


def test_ranges_of_sets_merge_to_the_same_sets():
    g = random_graph(300, 2000)
    job = sets_of(g)
    merged = job.merge([job.run(*r, Run(1)) for r in [(0, 7), (7, 7), (7, 900)]])
    assert all(map(np.array_equal, merged, job.run(0, 900, Run(3))))


def test_drawing_in_pieces_changes_nothing(monkeypatch):
    g = random_graph(300, 900)
    whole = tk.spread.maximize(g, 4, min_sets=5000, seed=0)
    monkeypatch.setattr(reverse_sets, "PIECE_MEMBERS", 100)
    assert repr(tk.spread.maximize(g, 4, min_sets=5000, seed=0)) == repr(whole)


@pytest.mark.parametrize("hub", [False, True])
def test_sifting_the_sets_changes_nothing(monkeypatch, hub):
    # The hub's followers lie in many sets and add few, so the first sieve is too fine.
    edges = [(v, v + 1) for v in range(4000)] + [(u, v) for u in range(50 * hub) for v in range(u)]
    g = tk.Graph.from_edges(edges)
    options = {"min_sets": 1, "seed": 0, "epsilon": 0.02, "probability": 0.3}
    whole = tk.spread.maximize(g, 3, **options)
    monkeypatch.setattr(reverse_sets, "WORK_LIMIT", 100)
    job = sets_of(g, 0.3)
    sifted = reverse_sets._cover_sifted(job, 40_010, 2.0, 3, Run())
    held = kernels.cover_sets(g.num_nodes, *job.run(0, 40_010, Run()), 3, Run())
    assert all(map(np.array_equal, sifted, held))
    found = tk.spread.maximize(g, 3, **options)
    assert (found.seeds.tolist(), found.upper) == (whole.seeds.tolist(), whole.upper)


def test_a_seed_may_lie_in_few_sets():
    ring = [(v, (v + 1) % 100) for v in range(100)]
    g = tk.Graph.from_edges([*ring, (100, 101), (100, 102), (103, 104)], directed=True)
    best = tk.spread.maximize(g, 4, probability=1, seed=0)
    assert best.seeds[:3].tolist() == [0, 100, 103]
    assert best.gains == pytest.approx([100, 3, 2, 0], abs=0.2)


def test_too_many_sets_are_refused(monkeypatch):
    monkeypatch.setattr("tiekit.base.checks.memory_limit", lambda: 2**30)
    with pytest.raises(MemoryError, match="min_sets"):
        tk.spread.maximize(karate(), 2, min_sets=2 * 10**9)


def simulate_by_definition(model, n, rows, seeds, trials):
    """All trials at once, as sparse frontiers; thresholds and coins come from NumPy."""
    rng = np.random.default_rng(0)
    arcs = scipy.sparse.csr_array((rows[:, 2], tuple(rows[:, :2].T.astype(int))), shape=(n, n))
    active = np.zeros((trials, n), dtype=bool)
    active[:, seeds] = True
    missing = rng.random(active.shape, dtype=np.float32)
    trial, node = np.nonzero(active)
    while len(trial):
        tried = arcs[node].tocoo()
        trial, node = trial[tried.row], tried.col
        if model == "lt":
            np.subtract.at(missing, (trial, node), tried.data.astype(np.float32))
        won = missing[trial, node] <= 0 if model == "lt" else rng.random(len(node)) < tried.data
        trial, node = np.divmod(np.unique((trial * n + node)[won & ~active[trial, node]]), n)
        active[trial, node] = True
    return active.sum(axis=1)


@pytest.mark.parametrize(("model", "least"), [("ic", 1285), ("lt", 1690)])
def test_default_seeds_are_near_the_best_on_nethept(model, least):
    rows = np.loadtxt(data_path("tasks/NetHEPT.txt.gz"), skiprows=1)
    g = tk.Graph.from_edges(
        rows[:, :2].astype(int), weight=rows[:, 2], directed=True, num_nodes=15_233
    )
    best = tk.spread.maximize(g, 50, model=model, probability="weight", seed=0)
    ours = tk.spread.simulate(
        g, best.seeds, model=model, probability="weight", trials=10_000, seed=1
    )
    assert best.lower < least <= ours.mean < best.upper
    assert best.ratio >= 0.532
    sizes = simulate_by_definition(model, g.num_nodes, rows, best.seeds, 500)
    assert_near(sizes.mean(), sizes.std() / 500**0.5, ours.mean)


def test_huge_cascades_are_measured_by_simulation(monkeypatch):
    for module in (reverse_sets, seeding):
        monkeypatch.setattr(module, "WORK_LIMIT", 2**17)
    g = tk.Graph.from_edges(np.random.default_rng(0).integers(1000, size=(4000, 2)))
    best = tk.spread.maximize(g, 5, probability=0.2, seed=0)
    forward = tk.spread.simulate(g, best.seeds, probability=0.2, trials=2000, seed=1)
    assert best.sets < 1000
    assert best.stderr < 0.005 * best.spread
    assert best.gains.sum() == pytest.approx(best.spread)
    assert_near(best.spread, np.hypot(best.stderr, forward.stderr), forward.mean)
