"""How well a sample keeps the shape of its graph."""

from typing import TypeAlias

import numpy as np

from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.types import Array, Floats
from tiekit.graph import Graph, gate
from tiekit.graph.labels import object_array
from tiekit.paths import distance_histogram
from tiekit.structure import clustering, components
from tiekit.summarize.sampling import Sample
from tiekit.summarize.spectrum import low_rank

#: Values, and the mass at each.
Distribution: TypeAlias = tuple[Array, Array]


class SampleFit(TableResult):
    """The Kolmogorov-Smirnov distance `d` for each of the `properties`, from 0 (alike) to 1."""

    properties: Array
    d: Floats
    mean: float

    def __getitem__(self, name: str) -> float:
        return float(dict(zip(self.properties, self.d, strict=True))[name])


def judge_sample(
    g: Graph,
    sample: Sample | Graph,
    *,
    rescale: bool = False,
    rank: int = 10,
    sources: int | None = 1000,
    seed: int | None = None,
    threads: int | None = None,
) -> SampleFit:
    """Compare nine distributions between a graph and a sample, after Leskovec and Faloutsos.

    They are the in- and out-degrees; the sizes of weak and strong components; the hops between
    joined pairs, in the whole graph and in its largest component; the top singular values; the
    entries of the first left singular vector; and mean clustering by degree. Weights and self-loops
    are ignored. A distribution that only one of the graphs has scores 1.

    Parameters
    ----------
    g : Graph
    sample : Sample or Graph
    rescale : bool
        Whether to compare shapes alone, by mapping x to ln(1 + x) / ln(1 + max x) in each graph.
    rank : int
        The number of singular values.
    sources : int or None
        Hops are counted from this many random nodes, or from all.
    seed, threads
        See :mod:`tiekit`.

    Returns
    -------
    SampleFit

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> tk.summarize.judge_sample(g, g).mean
    0.0
    """
    bits, rank = checks.seed_bits(seed), checks.integer("rank", rank, 1)
    sources = None if sources is None else checks.integer("sources", sources, 1)
    whole, part = (
        _distributions(graph, rank, sources, bits, threads)
        for graph in (g, sample.graph if isinstance(sample, Sample) else sample)
    )
    d = np.array([_distance(whole[name], part[name], rescale) for name in whole])
    return SampleFit(object_array(list(whole)), d, float(d.mean()))


def _distributions(
    g: Graph, rank: int, sources: int | None, seed: int, threads: int | None
) -> dict[str, Distribution]:
    csr = gate.as_csr(g, loops=False)
    spectrum = low_rank(g, rank, values="binary", weight=None)

    def each_once(values: Array) -> Distribution:
        return values, np.ones(len(values))

    def hops(graph: Graph) -> Distribution:
        histogram = distance_histogram(graph, samples=sources, seed=seed, threads=threads)
        return histogram.hops, histogram.pairs

    degree = np.diff(gate.as_csr(g, symmetric=True, loops=False).offsets)
    nodes_of_degree = np.bincount(degree)
    mean_clustering = np.bincount(degree, clustering(g, threads=threads)) / nodes_of_degree.clip(1)
    return {
        "in_degree": each_once(np.bincount(csr.targets, minlength=g.num_nodes)),
        "out_degree": each_once(np.diff(csr.offsets)),
        "weak_components": each_once(components(g).sizes),
        "strong_components": each_once(components(g, strong=True).sizes),
        "hops": hops(g),
        "hops_in_largest": hops(g.largest_component()),
        "singular_values": each_once(spectrum.values.round(7)),
        "singular_vector": each_once(np.abs(spectrum.left[:, :1]).ravel().round(9)),
        "clustering": (np.arange(len(nodes_of_degree)), mean_clustering),
    }


def _distance(first: Distribution, second: Distribution, rescale: bool) -> float:
    totals = [mass.sum() for _, mass in (first, second)]
    if not all(totals):
        return float(any(totals))
    curves = []
    for (x, mass), total in zip((first, second), totals, strict=True):
        x = np.log1p(x) / (np.log1p(x.max()) or 1) if rescale else x
        order = np.argsort(x, kind="stable")
        curves.append((x[order], np.concatenate([[0], np.cumsum(mass[order]) / total])))
    points = np.concatenate([x for x, _ in curves])
    a, b = (below[x.searchsorted(points, "right")] for x, below in curves)
    return min(float(np.abs(a - b).max()), 1.0)
