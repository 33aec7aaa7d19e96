"""Cascades, choosing seeds, and epidemics."""

import array

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

NETWORKS = ["karate", "ca-HepTh", "facebook", "wiki-Vote", "email-Enron", "cit-HepTh", "grid-70"]
TRIALS = 1000
EPIDEMIC_TRIALS = 20
EPIDEMIC_STEPS = 10


def busiest(net, count=20):
    return np.argsort(-np.bincount(net.edges[:, 0]), kind="stable")[: min(count, net.n // 10)]


def with_seeds(library):
    return lambda net: (LIBRARIES[library][1](net, None), busiest(net))


def cynetdiff_model(net, model, probability, seeds):
    from cynetdiff.models import IndependentCascadeModel, LinearThresholdModel

    a = LIBRARIES["scipy"][1](net, None)
    chances = (
        1 / np.bincount(a.indices)[a.indices]
        if probability is None
        else np.full(a.nnz, probability)
    )
    rows = array.array("I", a.indptr[:-1].tolist()), array.array("I", a.indices.tolist())
    values = array.array("f", chances.tolist())
    if model == "lt":
        peer = LinearThresholdModel(*rows, influence=values, rng=0)
    elif probability is None:
        peer = IndependentCascadeModel(*rows, activation_probs=values, rng=0)
    else:
        peer = IndependentCascadeModel(*rows, activation_prob=probability, rng=0)
    peer.set_seeds(seeds.tolist())
    return peer


def cynetdiff_sizes(peer, trials=TRIALS):
    sizes = []
    for _ in range(trials):
        peer.reset_model()
        peer.advance_until_completion()
        sizes.append(peer.get_num_activated_nodes())
    return np.array(sizes)


def same_mean(ours, theirs):
    error = np.hypot(*(sizes.std() / np.sqrt(len(sizes)) for sizes in (ours, theirs)))
    return abs(ours.mean() - theirs.mean()) <= 4 * error


def cascades(name, model, probability):
    options = {"model": model, "probability": probability, "trials": TRIALS, "seed": 0}
    return Benchmark(
        name,
        NETWORKS,
        {
            "tiekit": Entry(
                lambda given: tk.spread.simulate(*given, **options).sizes,
                setup=with_seeds("tiekit"),
            ),
            "cynetdiff": Entry(
                cynetdiff_sizes,
                setup=lambda net: cynetdiff_model(net, model, probability, busiest(net)),
                module="cynetdiff",
            ),
        },
        target=4,
        floor=2,
        agree=same_mean,
    )


def fifty_seeds(g, model):
    return tk.spread.maximize(g, min(50, g.num_nodes), model=model, seed=0)


def seeding(model):
    """Choosing fifty seeds, against the peer's time just to score them."""

    def scoring(net):
        seeds = fifty_seeds(LIBRARIES["tiekit"][1](net, None), model).seeds
        return cynetdiff_model(net, model, None, seeds)

    return Benchmark(
        f"seeds ({model}) vs scoring",
        ["NetHEPT", "ca-HepTh"],
        {
            "tiekit": Entry(lambda g: fifty_seeds(g, model).spread),
            "cynetdiff": Entry(
                lambda peer: cynetdiff_sizes(peer, 10_000).mean(), setup=scoring, module="cynetdiff"
            ),
        },
        target=1,
        agree=lambda ours, theirs: abs(ours / theirs - 1) < 0.02,
    )


def eon_sizes(given):
    import EoN

    g, seeds = given
    runs = (
        EoN.fast_SIR(g, 0.3, 1, initial_infecteds=seeds.tolist()) for _ in range(EPIDEMIC_TRIALS)
    )
    return np.array([recovered[-1] for *_, recovered in runs])


def graph_tool_sizes(given):
    from graph_tool.dynamics import SIRState

    g, seeds = given
    sizes = []
    for _ in range(EPIDEMIC_TRIALS):
        start = g.new_vp("int32_t")
        start.a[seeds] = 1
        state = SIRState(g, beta=0.1, gamma=1, epsilon=0, s=start)
        state.iterate_sync(niter=EPIDEMIC_STEPS)
        sizes.append(np.count_nonzero(state.get_state().a))
    return np.array(sizes)


def our_epidemics(**disease):
    options = {"trials": EPIDEMIC_TRIALS, "seed": 0, **disease}
    return Entry(
        lambda given: tk.spread.epidemic(*given, **options).sizes, setup=with_seeds("tiekit")
    )


BENCHMARKS = [
    cascades("independent cascade", "ic", None),
    cascades("cascade at p = 0.02", "ic", 0.02),
    cascades("linear threshold", "lt", None),
    seeding("ic"),
    seeding("lt"),
    Benchmark(
        "continuous-time SIR",
        ["jazz", "ca-HepTh", "facebook", "wiki-Vote", "PGP"],
        {
            "tiekit": our_epidemics(beta=0.3, gamma=1),
            "EoN": Entry(eon_sizes, setup=with_seeds("networkx"), module="EoN"),
        },
        target=50,
        floor=10,
        agree=same_mean,
    ),
    Benchmark(
        "discrete-time SIR",
        ["jazz", "ca-HepTh", "facebook", "wiki-Vote", "email-Enron"],
        {
            "tiekit": our_epidemics(beta=0.1, gamma=1, discrete=True, horizon=EPIDEMIC_STEPS),
            "graph-tool": Entry(graph_tool_sizes, setup=with_seeds("graph-tool")),
        },
        agree=same_mean,
    ),
]
