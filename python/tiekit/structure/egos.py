"""Ego networks, and the structural holes in them."""

import numpy as np

from tiekit._core import paths
from tiekit._core import structure as kernels
from tiekit._core.graph import transposed
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import (
    DIRECTIONS,
    Array,
    Direction,
    Distance,
    Floats,
    Ints,
    Label,
    Labels,
    Progress,
    Weight,
)
from tiekit.graph import Graph, gate
from tiekit.graph.labels import MAX_NODES
from tiekit.structure.degree import counted_arcs


class EgoMeasures(TableResult):
    """One row an ego, about its neighbours: the alters.

    Attributes
    ----------
    label, size : numpy.ndarray
        The ego, and its number of alters.
    ties, density : numpy.ndarray
        The edges or arcs among the alters, and their share of those possible; 0 if none are.
    components : numpy.ndarray
        The weak components that the alters form without the ego.
    brokerage : numpy.ndarray
        The pairs of alters with no tie either way.
    betweenness : numpy.ndarray
        The ego's unnormalised betweenness within its own network.
    """

    label: Array
    size: Ints
    ties: Ints
    density: Floats
    components: Ints
    brokerage: Ints
    betweenness: Floats


class StructuralHoles(TableResult):
    """Burt's measures for each node; NaN for an isolate.

    Attributes
    ----------
    label, effective_size, constraint : numpy.ndarray
        See :func:`effective_size` and :func:`constraint`.
    efficiency : numpy.ndarray
        The effective size over the number of neighbours.
    hierarchy : numpy.ndarray
        How far the constraint comes from a single neighbour, from 0 to 1.
    """

    label: Array
    effective_size: Floats
    efficiency: Floats
    constraint: Floats
    hierarchy: Floats


def ego_network(
    g: Graph,
    ego: Label,
    *,
    radius: float = 1,
    direction: Direction = "all",
    distance: Distance = None,
    center: bool = True,
    threads: int | None = None,
) -> Graph:
    """Return the subgraph on a node and on all within a given distance of it.

    Parameters
    ----------
    g : Graph
    ego : label
    radius : float
    direction : {"all", "out", "in"}
        Which way arcs may be followed from the ego.
    distance : str or array, optional
        Edge lengths. The default counts hops.
    center : bool
        Whether to keep the ego.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.ego_network(tk.datasets.karate(), 0).num_nodes
    17
    """
    checks.choice("direction", direction, DIRECTIONS)
    csr = gate.length_csr(g, distance, symmetric=direction == "all")
    limit = checks.real("radius", radius, 0)
    at = gate.position(g, ego)
    start = np.array([at], dtype=np.int32)
    run = Run(threads)
    if direction == "in":
        csr = transposed(csr, run)
    if distance is None:
        near = np.zeros(g.num_nodes, dtype=np.bool_)
        near.put(kernels.reachable(csr, start, min(int(limit), MAX_NODES), run), True)
    else:
        near = paths.distances(csr, start, run) <= limit
    near[at] = center
    return g.subgraph(near)


def ego_measures(
    g: Graph,
    nodes: Labels = None,
    *,
    direction: Direction = "all",
    threads: int | None = None,
    progress: Progress = None,
) -> EgoMeasures:
    """Return the size, density, components, brokerage and betweenness of ego networks [1]_.

    Parameters
    ----------
    g : Graph
    nodes : label or list of labels, optional
        The egos; by default every node.
    direction : {"all", "out", "in"}
        Which arcs make a neighbour an alter.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    EgoMeasures

    References
    ----------
    .. [1] M. Everett and S. P. Borgatti, "Ego network betweenness", Social Networks 27(1), 31-38,
       2005.

    Examples
    --------
    >>> tk.ego_measures(tk.datasets.karate(), [0, 33])
    label  size  ties   density  components  brokerage  betweenness
        0    16    18      0.15           4        102      88.4167
       33    17    15  0.110294           4        121           97
    """
    csr = gate.as_csr(g, loops=False)
    egos = np.arange(g.num_nodes, dtype=np.int32) if nodes is None else gate.positions(g, nodes)
    wanted = counted_arcs("direction", direction)
    size, ties, linked, components, betweenness = kernels.ego_measures(
        csr, egos, wanted, Run(threads, progress, "ego networks")
    )
    pairs = size * (size - 1) // 2
    density = ratio(ties, pairs * (1 + g.directed))
    return EgoMeasures(g.labels[egos], size, ties, density, components, pairs - linked, betweenness)


def structural_holes(
    g: Graph,
    *,
    weight: Weight = None,
    ego_only: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> StructuralHoles:
    """Return each node's effective size, efficiency, constraint and hierarchy [1]_.

    A tie's strength is the sum of its two arcs, and one of strength 0 is absent.

    Parameters
    ----------
    g : Graph
    weight : str or array, optional
    ego_only : bool
        Measure each node within its ego network, as survey data would show it. By default a
        neighbour's other ties count too, as in NetworkX and igraph.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    StructuralHoles

    References
    ----------
    .. [1] R. S. Burt, "Structural Holes: The Social Structure of Competition", Harvard University
       Press, 1992.

    Examples
    --------
    >>> round(float(tk.structural_holes(tk.datasets.karate()).hierarchy[0]), 4)
    0.0875
    """
    csr = gate.strength_csr(g, weight, loops=False)
    run = Run(threads, progress, "structural holes")
    return StructuralHoles(g.labels, *kernels.structural_holes(csr, bool(ego_only), True, run))


def constraint(
    g: Graph,
    *,
    weight: Weight = None,
    ego_only: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    r"""Return how far each node's ties all lead, directly or not, to the same few others.

    With :math:`p_{ij}` the share of i's tie strength that goes to j, it is
    :math:`\sum_j (p_{ij} + \sum_q p_{iq} p_{qj})^2` over the neighbours. Brokers score low, and an
    isolate NaN.

    Parameters
    ----------
    g : Graph
    weight, ego_only
        See :func:`structural_holes`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.constraint(tk.Graph.from_edges([(0, 1), (0, 2)])).tolist()
    [0.5, 1.0, 1.0]
    """
    csr = gate.strength_csr(g, weight, loops=False)
    run = Run(threads, progress, "constraint")
    return kernels.structural_holes(csr, bool(ego_only), False, run)[2]


def effective_size(
    g: Graph,
    *,
    weight: Weight = None,
    ego_only: bool = False,
    threads: int | None = None,
    progress: Progress = None,
) -> Floats:
    """Return each node's number of neighbours, less their redundancy; NaN for an isolate.

    Without weights or direction it is k - 2t / k, for k neighbours with t ties among them.

    Parameters
    ----------
    g : Graph
    weight, ego_only
        See :func:`structural_holes`.
    threads, progress
        See :mod:`tiekit`.

    Examples
    --------
    >>> float(tk.effective_size(tk.datasets.karate())[0])
    13.75
    """
    csr = gate.strength_csr(g, weight, loops=False)
    run = Run(threads, progress, "effective size")
    if not (csr.weighted or csr.directed):
        size = np.diff(csr.offsets)
        return ratio(size * size - 2 * kernels.triangles(csr, run), size, np.nan)
    return kernels.structural_holes(csr, bool(ego_only), False, run)[0]
