"""Communities, layouts, plots and the report."""

import io
from functools import partial

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case

# An iteration that takes as many steps as the graph is long, and one that is spared that on a path.
BY_LENGTH = {"path": 2, "grid": 1.5}
BY_WIDTH = {"grid": 1.5}
# The eigenvalues of a dense random graph, or a tree, crowd together as it grows.
BY_SPECTRUM = BY_WIDTH | {"dense": 1.5, "tree": 1.5}


def runs_of(g, size):
    return np.arange(g.num_nodes) // size


def on_groups(function, size=10):
    return Case(lambda g: partial(function, g, runs_of(g, size)))


def on_half(function):
    return Case(lambda g: partial(function, g, g.labels[::2]))


def agreement(function):
    return Case(lambda g: partial(function, runs_of(g, 10), np.arange(g.num_nodes) % 7))


def hub(g):
    return g.labels[tk.degree(g).argmax()]


def baskets(g):
    rows = g.to_scipy()
    return [row.tolist() for row in np.split(rows.indices, rows.indptr[1:-1])]


def timed(g):
    ends = g.edges if g.num_edges else [(0, 1)]
    return tk.Graph.from_edges(ends, time=np.arange(len(ends)), num_nodes=g.num_nodes)


def drawn(plot, make=lambda g: g, **options):
    """Making the figure, but not its pixels, which are matplotlib's work."""
    return Case(lambda g: partial(plot, make(g), **options))


CASES = {
    "leading_eigenvector": Case(lambda g: partial(tk.leading_eigenvector, g), on=BY_WIDTH),
    "label_propagation (colored)": Case(
        lambda g: partial(tk.label_propagation, g, schedule="colored")
    ),
    "label_propagation (synchronous)": Case(
        lambda g: partial(tk.label_propagation, g, schedule="synchronous"), on=BY_LENGTH
    ),
    "karger": Case(lambda g: partial(tk.karger, g, trials=2, seed=0)),
    "girvan_newman": Case(power=3, on={"isolates": 1}),
    "tyler_communities": Case(power=2, on={"isolates": 1}),
    "cut_scores": on_half(tk.cut_scores),
    "conductance": on_half(tk.conductance),
    "expansion": on_half(tk.expansion),
    "normalized_cut": on_half(tk.normalized_cut),
    "flow_community": Case(lambda g: partial(tk.flow_community, g, hub(g), capacity=3)),
    "spectral_clustering": Case(on=BY_SPECTRUM),
    "spectral_clustering (two groups)": Case(
        lambda g: partial(tk.spectral_clustering, g.largest_component(), 2), on=BY_SPECTRUM
    ),
    "spectral_clustering (k-means)": Case(
        lambda g: partial(tk.spectral_clustering, g.largest_component(), 3, seed=0), on=BY_SPECTRUM
    ),
    "attribute_clustering": Case(on=BY_SPECTRUM),
    "hits_communities": Case(on=BY_LENGTH),
    "trawl": Case(lambda g: partial(tk.trawl, g, 2, 2, limit=g.num_nodes)),
    "frequent_itemsets": Case(
        lambda g: partial(tk.frequent_itemsets, baskets(g), 2, limit=g.num_nodes)
    ),
    "concor": Case(power=3),
    "equivalence_blockmodel": Case(power=2),
    # Small problems get Kernighan-Lin passes, and with 32 blocks hardly any is small.
    "fit_block_model": Case(power=2),
    "fit_block_model (32 blocks)": Case(
        lambda g: partial(tk.fit_block_model, g, min(32, g.num_nodes), starts=2, seed=0),
        on=BY_LENGTH,
    ),
    "dedicom": Case(on=BY_LENGTH),
    "clique_percolation": Case(on={"dense": 1.5}),
    "community_table": on_groups(tk.community_table),
    "community_graph": on_groups(tk.community_graph),
    "nmi": agreement(tk.nmi),
    "adjusted_rand": agreement(tk.adjusted_rand),
    "layout.spectral": Case(on=BY_WIDTH),
    "layout.grouped": on_groups(tk.layout.grouped, 100),
    "plot.dendrogram": drawn(tk.plot.dendrogram, lambda g: tk.leiden(g, seed=0)),
    "plot.robustness": drawn(tk.plot.robustness),
    "plot.spread": drawn(
        tk.plot.spread, lambda g: tk.spread.simulate(g, hub(g), trials=100, seed=0)
    ),
    "plot.precision_recall": drawn(
        tk.plot.precision_recall, lambda g: tk.links.evaluate(g, methods=["jaccard"], seed=0)
    ),
    "plot.change": drawn(tk.plot.change, timed),
    "plot.interests": Case(
        lambda g: partial(
            tk.plot.interests, tk.summarize.interest_map(tk.datasets.davis_women(), 3, seed=0)
        ),
        power=0,
    ),
    # Betweenness and distances are exact until they would take a second or two.
    "report.build": Case(lambda g: lambda: tk.report.build(g).save(io.BytesIO()), power=2),
}
