"""Counting pairs and triples: density, reciprocity, and the dyad and triad census."""

import math
from typing import Literal

import numpy as np

from tiekit._core import structure as kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress
from tiekit.graph import Graph, gate
from tiekit.structure.degree import degree

# The digits count a triad's mutual, asymmetric and null pairs.
CONNECTED_TRIADS = (
    *("021D", "021U", "021C", "111D", "111U", "030T", "030C"),
    *("201", "120D", "120U", "120C", "210", "300"),
)


def density(g: Graph, *, loops: bool = True) -> float:
    """Return the edges as a share of the pairs of nodes, ordered if directed; 0 without pairs.

    Parameters
    ----------
    g : Graph
    loops : bool
        Whether self-loops count as edges, as they do in NetworkX. They can carry it above 1.

    Examples
    --------
    >>> round(tk.density(tk.datasets.karate()), 4)
    0.139
    """
    edges = gate.rows_of(g).num_edges - (0 if loops else g.num_loops)
    pairs = math.comb(g.num_nodes, 2) * (1 + g.directed)
    return edges / pairs if pairs else 0.0


def dyad_census(g: Graph, *, threads: int | None = None) -> dict[str, int]:
    """Return how many pairs of nodes are "mutual", "asymmetric" and "null".

    An undirected edge is mutual.

    Parameters
    ----------
    g : Graph
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> tk.dyad_census(tk.Graph.from_edges([(0, 1), (1, 0), (1, 2)], directed=True))
    {'mutual': 1, 'asymmetric': 1, 'null': 1}
    """
    csr = gate.as_csr(g, loops=False)
    mutual = int(kernels.mutual_degrees(csr, Run(threads)).sum()) // 2
    asymmetric = csr.num_arcs - 2 * mutual
    null = math.comb(csr.num_nodes, 2) - mutual - asymmetric
    return {"mutual": mutual, "asymmetric": asymmetric, "null": null}


def reciprocity(
    g: Graph,
    *,
    by: Literal["arcs", "dyads"] = "arcs",
    loops: bool = True,
    threads: int | None = None,
) -> float:
    """Return the share of ties that are returned; NaN without any. Undirected ties all are.

    Parameters
    ----------
    g : Graph
    by : {"arcs", "dyads"}
        Count arcs, or linked pairs.
    loops : bool
        Whether self-loops count, as they do in NetworkX, among the arcs that are not returned.
        They are never dyads.
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2), (2, 3)], directed=True)
    >>> tk.reciprocity(g)
    0.5
    """
    checks.choice("by", by, ("arcs", "dyads"))
    dyads = dyad_census(g, threads=threads)
    returned, others = dyads["mutual"], dyads["asymmetric"]
    if by == "arcs":
        returned, others = 2 * returned, others + (g.num_loops if loops and g.directed else 0)
    return returned / (returned + others) if returned + others else math.nan


def node_reciprocity(g: Graph, *, threads: int | None = None) -> Floats:
    """Return the share of each node's arcs, in and out, that are returned; NaN for an isolate.

    As in NetworkX, a self-loop returns itself here.

    Parameters
    ----------
    g : Graph
    threads
        See :mod:`tiekit`.

    Examples
    --------
    >>> g = tk.Graph.from_edges([(0, 1), (1, 0), (1, 2), (3, 1)], directed=True)
    >>> tk.node_reciprocity(g).tolist()
    [1.0, 0.5, 0.0, 0.0]
    """
    csr = gate.as_csr(g, loops=False)
    ends = kernels.mutual_degrees(csr, Run(threads)) * (1 + g.directed)
    if g.num_loops:
        ends = ends + 2 * np.diff(gate.as_csr(g).offsets - csr.offsets)
    return ratio(ends, degree(g, threads=threads), math.nan)


def triad_census(
    g: Graph, *, threads: int | None = None, progress: Progress = None
) -> dict[str, int]:
    """Return how many triples of nodes there are of each of the 16 kinds [1]_.

    A name's digits count the mutual, asymmetric and null pairs, and its letter tells Down, Up,
    Cyclic and Transitive apart. An undirected edge is mutual. The counts are exact at any size.

    Parameters
    ----------
    g : Graph
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    dict
        From "003" to "300".

    References
    ----------
    .. [1] P. W. Holland and S. Leinhardt, "A method for detecting structure in sociometric data",
       American Journal of Sociology 76(3), 492-513, 1970.

    Examples
    --------
    >>> {kind: count for kind, count in tk.triad_census(tk.datasets.karate()).items() if count}
    {'003': 3971, '102': 1575, '201': 393, '300': 45}
    """
    csr = gate.as_csr(g, loops=False)
    counts = kernels.connected_triads(csr, Run(threads, progress, "triad census")).tolist()
    connected = dict(zip(CONNECTED_TRIADS, counts, strict=True))
    # Each pair lies in n - 2 triples; those not counted yet hold nothing else.
    dyads = dyad_census(g, threads=threads)
    mutual, asymmetric = (dyads[kind] * (csr.num_nodes - 2) for kind in ("mutual", "asymmetric"))
    for name, count in connected.items():
        mutual -= int(name[0]) * count
        asymmetric -= int(name[1]) * count
    empty = math.comb(csr.num_nodes, 3) - mutual - asymmetric - sum(counts)
    return {"003": empty, "012": asymmetric, "102": mutual} | connected
