"""Networks of those who share something: two-mode projection, co-citation and coupling."""

from typing import Literal, get_args

import numpy as np

from tiekit._core import Csr
from tiekit._core import structure as kernels
from tiekit._core.graph import transposed
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.steps import slices
from tiekit.base.types import Array, Floats, Labels, Mask, Nodes, Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.graph.graph import SIDE
from tiekit.graph.rows import WEIGHT, Rows

Method = Literal["count", "binary", "newman", "jaccard", "overlap", "cosine", "resource_allocation"]
METHODS = get_args(Method)

# Its ends, its weight, and the two arcs with their edge numbers.
BYTES_PER_EDGE = 40
EDGES_PER_STEP = 1 << 16
# So few fit in the cache with their repeats, and are listed without being counted first.
FEW_PAIRS = 1 << 17
NODES_PER_PAIR = 64

_WHOLE = kernels.Share.WHOLE
_SHARES = {"newman": kernels.Share.PER_FELLOW, "resource_allocation": kernels.Share.PER_MEMBER}


def project(
    g: Graph,
    side: int = 0,
    *,
    nodes: Labels = None,
    method: Method = "count",
    weight: Weight = None,
    max_group_size: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return the network in which the nodes of one mode are tied if they share a group [1]_.

    The groups are the nodes of the other mode. Isolates and node columns are kept, and direction is
    ignored. The cost is the sum of the groups' squared sizes.

    Parameters
    ----------
    g : Graph
        A two-mode graph, or any bipartite graph together with `nodes`.
    side : {0, 1}
        The mode to keep.
    nodes : list of labels, optional
        The nodes to keep instead. Every edge must join one of them to another node.
    method : str
        The weight of a pair that shares c groups, and whose members have k and l in all:

        ===================== ===================================================================
        "count"               c
        "binary"              None: the result has no weights
        "newman"              The sum of 1 / (size - 1) over the shared groups [2]_
        "jaccard"             c / (k + l - c)
        "overlap"             c / min(k, l)
        "cosine"              c / sqrt(k l)
        "resource_allocation" The sum of 1 / size, divided by the source's k [3]_; directed
        ===================== ===================================================================
    weight : str or array, optional
        A membership of weight 0 is then absent. "count" adds the products of the two members'
        weights; the other methods use no more of them than that.
    max_group_size : int, optional
        Leave out larger groups, as if they were not in the graph.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Graph

    References
    ----------
    .. [1] R. L. Breiger, "The duality of persons and groups", Social Forces 53(2), 181-190, 1974.
    .. [2] M. E. J. Newman, "Scientific collaboration networks. II. Shortest paths, weighted
       networks, and centrality", Physical Review E 64, 016132, 2001.
    .. [3] T. Zhou, J. Ren, M. Medo and Y.-C. Zhang, "Bipartite network projection and personal
       recommendation", Physical Review E 76, 046115, 2007.

    Examples
    --------
    >>> tk.project(tk.datasets.davis_women())
    Graph(18 nodes, 139 edges, undirected; edge data: weight)
    """
    joined = _memberships(g, weight, method, symmetric=True)
    if nodes is not None:
        kept = gate.positions(g, nodes)
        if (kept[1:] <= kept[:-1]).any():
            kept = _mask(g, kept).nonzero()[0].astype(np.int32)
    elif g.two_mode:
        on_side = g.node_data[SIDE] == checks.integer("side", side, 0, 1)
        kept = on_side.nonzero()[0].astype(np.int32)
    else:
        raise ValueError(
            "this graph has one mode: read it with two_mode=True, or name the nodes to keep with "
            "nodes="
        )
    run = Run(threads, progress, "projection")
    return _sharing(g, joined, joined, kept, method, max_group_size, run)


def cocitation(
    g: Graph,
    *,
    method: Method = "count",
    weight: Weight = None,
    max_group_size: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return the network in which two nodes are tied by the nodes that point to both [1]_.

    Its matrix is AᵀA without the diagonal. Self-loops are ignored, and an undirected edge points
    both ways. The cost is the sum of the squared out-degrees.

    Parameters
    ----------
    g : Graph
    method, weight, max_group_size
        As in :func:`project`, with each node's list of references as a group.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Graph

    References
    ----------
    .. [1] H. Small, "Co-citation in the scientific literature", Journal of the American Society for
       Information Science 24(4), 265-269, 1973.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "x"), ("a", "y"), ("b", "x"), ("b", "y")], directed=True)
    >>> cited = tk.cocitation(g)
    >>> cited.labels[cited.edges].tolist(), cited.edge_data["weight"].tolist()
    ([['x', 'y']], [2.0])
    """
    cites = _memberships(g, weight, method)
    run = Run(threads, progress, "co-citation")
    return _sharing(g, transposed(cites, run), cites, None, method, max_group_size, run)


def bibliographic_coupling(
    g: Graph,
    *,
    method: Method = "count",
    weight: Weight = None,
    max_group_size: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Return the network in which two nodes are tied by the nodes that both point to [1]_.

    Its matrix is AAᵀ without the diagonal. Self-loops are ignored, and an undirected edge points
    both ways. The cost is the sum of the squared in-degrees.

    Parameters
    ----------
    g : Graph
    method, weight, max_group_size
        As in :func:`project`, with those who cite one node as a group.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Graph

    References
    ----------
    .. [1] M. M. Kessler, "Bibliographic coupling between scientific papers", American
       Documentation 14(1), 10-25, 1963.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "x"), ("a", "y"), ("b", "x")], directed=True)
    >>> coupled = tk.bibliographic_coupling(g, method="jaccard")
    >>> coupled.labels[coupled.edges].tolist(), coupled.edge_data["weight"].tolist()
    ([['a', 'b']], [0.5])
    """
    cites = _memberships(g, weight, method)
    run = Run(threads, progress, "coupling")
    return _sharing(g, cites, transposed(cites, run), None, method, max_group_size, run)


def _memberships(g: Graph, weight: Weight, method: Method, *, symmetric: bool = False) -> Csr:
    """Return the arcs that count, with values only if the method multiplies them."""
    checks.choice("method", method, METHODS)
    given = gate.chosen_weight(g, weight)
    if given is not None:
        values = gate.edge_values(g, given, gate.STRENGTH)
        if not values.all():
            g, given = g.filter_edges(values > 0), values[values > 0]
    used = given if method == "count" else None
    return gate.strength_csr(g, used, symmetric=symmetric, loops=False)


def _sharing(
    g: Graph,
    joined: Csr,
    rosters: Csr,
    kept: Nodes | None,
    method: Method,
    max_group_size: int | None,
    run: Run,
) -> Graph:
    """Return the graph on the kept nodes, which rise, or on all, from their arcs to groups."""
    places = np.arange(g.num_nodes, dtype=np.int32) if kept is None else kept
    members: Array | slice = places
    if len(places) and places.item(-1) - places.item(0) == len(places) - 1:
        members = slice(places.item(0), places.item(-1) + 1)
    most = g.num_nodes
    if max_group_size is not None:
        most = min(checks.integer("max_group_size", max_group_size, 1), most)
    factor, largest, bound, two_modes = kernels.survey_groups(
        joined, rosters, places, most, _SHARES.get(method, _WHOLE), run
    )
    # Self-loops and edges of weight 0 are not among the arcs.
    if kept is not None and (joined.num_arcs != 2 * g.num_edges or not two_modes):
        _check_modes(g, kept)
    directed = method == "resource_allocation"
    if bound <= FEW_PAIRS and not directed:
        pairs, weights = kernels.list_few_shared(joined, rosters, places, factor, bound, run)
    else:
        _check_room(largest * (largest - 1) // 2, largest)
        offsets = kernels.count_shared(joined, rosters, places, factor, directed, run)
        _check_room(int(offsets[-1]), largest)
        pairs, weights = kernels.list_shared(
            joined, rosters, places, factor, directed, offsets, run
        )
    if joined.weighted and not np.isfinite(weights.max(initial=0)):
        raise ValueError("the weights are too large to multiply; rescale them")
    if method not in ("count", "binary", "newman"):
        counted = np.sign(factor) if len(factor) else np.ones(g.num_nodes)
        num_groups = kernels.neighbor_sums(joined, counted, run)[members]
        _normalize(weights, pairs, num_groups, method)

    columns = {} if method == "binary" else {WEIGHT: weights}
    dropped = SIDE if g.two_mode and kept is not None else None
    # Sorting costs less for each node, and more for each pair, than making use of their order.
    many = len(pairs) * NODES_PER_PAIR >= len(places)
    return Graph(
        labels=g.labels[members],
        rows=Rows(
            len(places), pairs, columns, directed=directed, presorted=many, threads=run.threads
        ),
        node_data={name: v[members] for name, v in g.node_data.items() if name != dropped},
    )


def _mask(g: Graph, nodes: Nodes) -> Mask:
    mask = np.zeros(g.num_nodes, dtype=np.bool_)
    mask.put(nodes, True)
    return mask


def _check_modes(g: Graph, kept: Nodes) -> None:
    ends = gate.rows_of(g).ends
    first, second = _mask(g, kept).take(ends).T
    within = first == second
    if within.any():
        raise ValueError(
            f"the edge {gate.edge_name(g, ends[within.argmax()])} joins two nodes of the same "
            "mode, so the graph cannot be projected"
        )


def _check_room(num_edges: int, largest_group: int) -> None:
    checks.fits_in_memory(
        num_edges * BYTES_PER_EDGE,
        f"a network of {num_edges:,} edges or more",
        f"leave out the largest groups (up to {largest_group:,} members) with max_group_size=",
    )


def _normalize(weights: Floats, pairs: Nodes, num_groups: Floats, method: Method) -> None:
    # In steps, so that no temporary array is as large as the result.
    for part in slices(len(pairs), EDGES_PER_STEP):
        shared = weights[part]
        own, other = num_groups.take(pairs[part].T)
        if method == "jaccard":
            shared /= own + other - shared
        elif method == "overlap":
            shared /= np.minimum(own, other)
        else:
            shared /= np.sqrt(own * other) if method == "cosine" else own
