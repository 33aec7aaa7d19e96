"""How well sets of nodes are cut off from the rest."""

import dataclasses
import itertools
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import community as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import Result, TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Ints, Labels, Nodes, PerNode, Weight
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.partition import as_membership


class CutScores(Result):
    """The scores of one set of nodes. A ratio whose denominator is zero is NaN.

    Attributes
    ----------
    nodes : numpy.ndarray
        Its labels.
    size, inside, cut, volume
        Its nodes, the weight among them, the weight between them and the rest, and their summed
        strength. In a directed graph, as in NetworkX, the cut counts arcs both ways and the volume
        outgoing arcs.
    density : float
        The share of its pairs that have a tie, whatever its weight. Self-loops do not count.
    weighted_density : float
        The weight inside over the number of pairs.
    conductance, expansion : float
        The cut over the volume, or the size, of the smaller side.
    normalized_cut, ratio_cut : float
        The cut over each side's volume, or size, summed over both sides.
    cut_ratio : float
        The cut over the number of pairs that it divides.
    max_out_fraction, mean_out_fraction, mostly_outside : float
        Of the share of each member's strength that leaves the set: the largest, the mean, and how
        often it is above a half. A member without ties has a share of 0.
    """

    nodes: Array
    size: int
    inside: float
    cut: float
    volume: float
    density: float
    weighted_density: float
    conductance: float
    expansion: float
    normalized_cut: float
    ratio_cut: float
    cut_ratio: float
    max_out_fraction: float
    mean_out_fraction: float
    mostly_outside: float


# As the kernels give them.
_SCORES = [field.name for field in dataclasses.fields(CutScores)][2:]
_RATIOS = ("conductance", "expansion", "normalized_cut", "ratio_cut", "cut_ratio")


class CommunityTable(TableResult):
    """One row a community. See :class:`CutScores` for the columns.

    Attributes
    ----------
    leaders : numpy.ndarray
        A list of its leading members' labels.
    scores : dict
        Every score of :class:`CutScores`, with one value a community.
    coverage : float
        The share of all weight that lies inside communities.
    """

    community: Ints
    size: Ints
    density: Floats
    conductance: Floats
    leaders: Array
    scores: dict[str, Array]
    coverage: float

    def _shown(self) -> dict[str, Any]:
        return {name: value for name, value in super()._shown().items() if name != "scores"}


class Volumes(NamedTuple):
    """A graph's strengths, with their sums at each node and in all."""

    csr: Csr
    #: Kernels read an empty array as the degrees.
    strengths: Floats
    total: float


def volumes_of(g: Graph, weight: Weight, *, symmetric: bool = False) -> Volumes:
    """Return the volumes. Those of a column are kept, so that local methods stay local."""
    chosen = gate.chosen_weight(g, weight)

    def build() -> Volumes:
        csr = gate.strength_csr(g, chosen, symmetric=symmetric)
        if not csr.weighted and not g.num_loops:
            return Volumes(csr, np.empty(0), csr.num_arcs)
        strengths = graph_kernels.out_strengths(csr, Run())
        return Volumes(csr, strengths, float(strengths.sum()))

    if chosen is None or isinstance(chosen, str):
        return gate.rows_of(g).derived(("volumes", chosen, symmetric and g.directed), build)
    return build()


def score_set(
    g: Graph, volumes: Volumes, nodes: Nodes, run: Run, one_sided: bool = False
) -> CutScores:
    """Score distinct positions."""
    scores = kernels.score_set(*volumes, nodes, bool(one_sided), run)
    return CutScores(g.labels[nodes], len(nodes), *scores.tolist())


def best_prefix(
    volumes: Volumes, order: Nodes, score: str, run: Run, least: int = 1
) -> tuple[int, float]:
    """Return the length, from `least` up, of the prefix that scores lowest, and its score."""
    kind = _RATIOS.index(checks.choice("score", score, _RATIOS))
    return kernels.best_prefix(*volumes, order, kind, least, run)


def cut_scores(
    g: Graph,
    nodes: Labels,
    *,
    weight: Weight = ...,
    one_sided: bool = False,
    threads: int | None = None,
) -> CutScores:
    """Return the conductance, expansion, normalised cut and other scores of a set of nodes [1]_.

    Parameters
    ----------
    g : Graph
    nodes : labels
    weight : str, array or None
        By default the "weight" column, if there is one.
    one_sided : bool
        Measure conductance and expansion against the set itself, even if it is the larger side.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    CutScores

    References
    ----------
    .. [1] J. Leskovec, K. J. Lang and M. W. Mahoney, "Empirical comparison of algorithms for
       network community detection", WWW, 631-640, 2010.

    Examples
    --------
    >>> scores = tk.cut_scores(tk.datasets.karate(), [4, 5, 6, 10, 16])
    >>> scores.cut, scores.conductance, scores.density
    (4.0, 0.25, 0.6)
    """
    volumes = volumes_of(g, weight)
    return score_set(g, volumes, gate.distinct_positions(g, nodes), Run(threads), one_sided)


def conductance(g: Graph, nodes: Labels, *, weight: Weight = ...) -> float:
    """Return the weight between `nodes` and the rest, over the smaller side's summed strength.

    See :func:`cut_scores`, whose `weight` it takes.

    Examples
    --------
    >>> tk.conductance(tk.datasets.karate(), [4, 5, 6, 10, 16])
    0.25
    """
    return cut_scores(g, nodes, weight=weight).conductance


def expansion(g: Graph, nodes: Labels, *, weight: Weight = ...) -> float:
    """Return the weight between `nodes` and the rest, over the smaller side's size.

    See :func:`cut_scores`, whose `weight` it takes.

    Examples
    --------
    >>> tk.expansion(tk.datasets.karate(), [4, 5, 6, 10, 16])
    0.8
    """
    return cut_scores(g, nodes, weight=weight).expansion


def normalized_cut(g: Graph, nodes: Labels, *, weight: Weight = ...) -> float:
    """Return the weight between `nodes` and the rest over each side's summed strength, added up.

    See :func:`cut_scores`, whose `weight` it takes.

    Examples
    --------
    >>> round(tk.normalized_cut(tk.datasets.karate(), [4, 5, 6, 10, 16]), 4)
    0.2786
    """
    return cut_scores(g, nodes, weight=weight).normalized_cut


def community_table(
    g: Graph,
    membership: Any,
    *,
    weight: Weight = ...,
    leaders: int = 3,
    by: PerNode = None,
    threads: int | None = None,
) -> CommunityTable:
    """Return each community's size, density, conductance and leading members, largest first.

    Parameters
    ----------
    g : Graph
    membership : Partition, str, per-node values or list of groups
        Communities are numbered from 0 in order of their first nodes, as in a Partition.
    weight : str, array or None
        By default what a Partition was found with, or else the "weight" column if there is one.
    leaders : int
        How many members to list.
    by : str or per-node values, optional
        The score that ranks members. By default, their strength within the community.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    CommunityTable

    Examples
    --------
    >>> tk.community_table(tk.datasets.karate(), "club", leaders=2)
    CommunityTable(coverage=0.858974)
    community  size   density  conductance  leaders
            0    17  0.257353     0.146667  [0, 1]
            1    17  0.235294     0.146667  [33, 32]
    """
    if weight is ... and isinstance(membership, Partition) and membership.graph is g:
        weight = membership.weight
    volumes, run = volumes_of(g, weight), Run(threads)
    group_of = as_membership(g, membership)
    leaders = min(checks.integer("leaders", leaders), g.num_nodes)
    if by is None:
        rank = kernels.inner_strengths(gate.strength_csr(g, weight, symmetric=True), group_of, run)
    else:
        rank = gate.node_numbers(g, by, "by")
    sizes = np.bincount(group_of)
    ranked = g.labels[kernels.leading_members(group_of, rank, leaders, run)].tolist()
    spans = itertools.pairwise([0, *np.minimum(sizes, leaders).cumsum().tolist()])
    best = np.fromiter((ranked[begin:end] for begin, end in spans), object, len(sizes))
    order = np.argsort(-sizes, kind="stable")
    columns = kernels.score_groups(*volumes, group_of, run).reshape(-1, len(_SCORES))[order].T
    scores: dict[str, Array] = {"size": sizes[order]} | dict(zip(_SCORES, columns, strict=True))
    coverage = ratio(scores["inside"].sum() * (1 if g.directed else 2), volumes.total, np.nan)
    return CommunityTable(
        order,
        scores["size"],
        scores["density"],
        scores["conductance"],
        best[order],
        scores,
        float(coverage),
    )
