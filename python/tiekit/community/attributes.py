"""Clustering by node attributes and by kinds of tie, as well as by the ties themselves."""

from typing import Any, Literal

import numpy as np

from tiekit._core import Combine
from tiekit._core import community as kernels
from tiekit._core import graph as graph_kernels
from tiekit.base import checks
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Floats, Mask, Nodes, Progress, Weight
from tiekit.community.arguments import UNLIMITED, checked_resolution, count_limit, starting_groups
from tiekit.community.flows import karger
from tiekit.community.propagation import majorclust
from tiekit.community.rows import part_strengths
from tiekit.community.spectral import spectral_clustering
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.labels import is_missing, number_ids

_MOST_RELATIONS = 1000


class MultiplexPartition(Partition):
    """A partition with its `modularities`: a dict with one for each kind of tie."""

    modularities: dict[Any, float]


def _categories(values: Array) -> tuple[Array, Nodes, Mask]:
    """Return the distinct values, each value's number among them, and which values are missing."""
    names, codes = number_ids(values)
    return names, codes, np.array([is_missing(name) for name in names.tolist()], dtype=bool)[codes]


def attribute_agreement(g: Graph, attributes: Any) -> Floats:
    """Return, for each edge, the number of attributes on which its two ends agree.

    Parameters
    ----------
    g : Graph
    attributes : str, list of str, or table
        The names of node columns; or an array, sparse matrix, dict or data frame with a row of
        categories for each node. A shared 0 agrees, and a missing value never does.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("a", "b"), ("a", "c")])
    >>> tk.attribute_agreement(g, [[0, 1, 1, 0], [1, 1, 0, 0], [1, 1, 0, 1]]).tolist()
    [2.0, 1.0]
    """
    gate.rows_of(g)
    source, target = g.edges.T
    if hasattr(attributes, "tocsr"):
        rows = attributes.tocsr()[gate.node_values(g, np.arange(attributes.shape[0]), "attributes")]
        differing: Floats = np.ravel((rows[source] != rows[target]).sum(axis=1))
        return np.asarray(rows.shape[1] - differing, dtype=np.float64)
    if hasattr(attributes, "columns"):
        tables = [attributes[name] for name in attributes.columns]
    else:
        named = isinstance(attributes, list | tuple) and all(isinstance(a, str) for a in attributes)
        tables = attributes if named else [attributes]
    agreement = np.zeros(g.num_edges)
    for table in tables:
        for column in np.atleast_2d(gate.node_values(g, table, "attributes").T):
            _, codes, missing = _categories(column)
            agreement += (codes[source] == codes[target]) & ~missing[source]
    return agreement


def attribute_clustering(
    g: Graph,
    attributes: Any,
    k: int | None = None,
    *,
    method: Literal["shi_malik", "karger", "majorclust"] = "shi_malik",
    seed: int | None = None,
    threads: int | None = None,
) -> Partition:
    """Return groups whose members are both linked and alike [1]_.

    Each linked pair, whatever its direction and weight, is weighted by its
    :func:`attribute_agreement`, and that graph is clustered. A pair with nothing in common is not
    linked in it.

    Parameters
    ----------
    g : Graph
    attributes
        See :func:`attribute_agreement`.
    k : int, optional
        The number of groups. MajorClust takes none; by default the others make 2.
    method : {"shi_malik", "karger", "majorclust"}
        See the recursive :func:`spectral_clustering`, :func:`karger` and :func:`majorclust`.
    seed, threads
        See :mod:`tiekit`.

    Returns
    -------
    Partition
        Its modularity is weighted by agreement.

    References
    ----------
    .. [1] J. Neville, M. Adler and D. Jensen, "Clustering relational data using attribute and link
       information", IJCAI Workshop on Text Mining and Link Analysis, 2003.

    Examples
    --------
    >>> tk.attribute_clustering(tk.datasets.karate(), "club").sizes.tolist()
    [17, 17]
    """
    agreement = attribute_agreement(g, attributes)
    simple = g.to_undirected()
    weight = attribute_agreement(simple, attributes) if g.directed else agreement
    count, run = 2 if k is None else k, Run(threads)
    if checks.choice("method", method, ("shi_malik", "karger", "majorclust")) == "shi_malik":
        found = spectral_clustering(
            simple, count, method="recursive", weight=weight, seed=seed, threads=run.threads
        )
    elif method == "karger":
        found = karger(simple, count, weight=weight, seed=seed, threads=run.threads)
    elif k is None:
        found = majorclust(simple, weight=weight, seed=seed, threads=run.threads)
    else:
        raise ValueError("MajorClust finds the number of groups itself, so it takes no k")
    return Partition(g, found.membership, weight=agreement)


def _relations(g: Graph, column: str) -> dict[Any, Graph]:
    """Return the graph of each kind of tie."""
    rows = gate.rows_of(g)
    if column not in rows.names:
        columns = ", ".join(map(repr, rows.names)) or "none"
        raise KeyError(f"relation={column!r} names no edge column; the columns are: {columns}")
    kinds, codes, missing = _categories(rows.columns[column])
    if missing.any():
        edge = gate.edge_name(g, rows.ends[missing.argmax()])
        raise ValueError(f"the edge {edge} has no {brief(column)}")
    if len(kinds) > _MOST_RELATIONS:
        raise ValueError(
            f"{column!r} has {len(kinds):,} values, but there can be at most "
            f"{_MOST_RELATIONS:,} kinds of tie"
        )
    checks.fits_in_memory(
        120 * g.num_nodes * len(kinds), f"{len(kinds):,} kinds of tie", "merge the rare ones"
    )
    return {kind: g._select_rows(codes == code) for code, kind in enumerate(kinds.tolist())}


def _side_by_side(columns: list[Floats], n: int) -> Floats:
    """Return the columns as a table, made in steps so that Ctrl-C is heard."""
    table = np.empty((n, len(columns)))
    for part in row_slices(n if columns else 0, len(columns)):
        table[part] = np.transpose([column[part] for column in columns])
    return table


def multiplex_leiden(
    g: Graph,
    relation: str,
    *,
    weight: Weight = ...,
    resolution: float = 1.0,
    initial: Any = None,
    iterations: int | None = 2,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> MultiplexPartition:
    """Return the communities that maximise the summed modularity of several kinds of tie.

    Each kind counts equally, however many ties it has. With one kind this is :func:`leiden`.

    Parameters
    ----------
    g : Graph
    relation : str
        The edge column that gives each row's kind. A pair may have rows of several kinds.
    weight, resolution, initial, iterations, seed, threads, progress
        See :func:`leiden`. A weight given as an array applies to each kind that an edge has.

    Returns
    -------
    MultiplexPartition

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> g = g.with_edge_data(kind=np.where(g.edge_data["contexts"] > 2, "close", "casual"))
    >>> list(tk.multiplex_leiden(g, "kind", seed=0).modularities)
    ['close', 'casual']
    """
    gate.strength_csr(g, weight)
    layers = {
        kind: part_strengths(g, part, weight) for kind, part in _relations(g, relation).items()
    }
    resolution, run = checked_resolution(resolution), Run(threads, progress, "multiplex Leiden")
    pairs, values, masses = [np.empty((0, 2), dtype=np.int32)], [np.empty(0)], []
    common = 0.0  # Every kind is scaled to the total weight of the first.
    for csr in layers.values():
        out = graph_kernels.out_strengths(csr, run)
        if total := float(out.sum()):
            common = common or total
            ends = graph_kernels.arc_ends(csr, run)
            once = np.flatnonzero(g.directed | (ends[:, 0] <= ends[:, 1]))
            pairs.append(ends.take(once, axis=0))
            values.append(
                (csr.values[once] if csr.weighted else np.ones(len(once))) * (common / total)
            )
            masses += [
                out * (common / total),
                graph_kernels.in_strengths(csr, run) * (common / total),
            ]
    combined = graph_kernels.build_csr(
        g.num_nodes, np.concatenate(pairs), np.concatenate(values), g.directed, Combine.SUM, run
    )
    membership, _, _ = kernels.multilevel(
        combined,
        _side_by_side(masses, g.num_nodes),
        resolution / (common or 1) / (1 if g.directed else 2),
        starting_groups(g, initial),
        True,
        count_limit("iterations", iterations),
        UNLIMITED,
        0.0,
        checks.seed_bits(seed),
        run,
    )
    scores = {
        kind: kernels.modularity(csr, membership, resolution, run) for kind, csr in layers.items()
    }
    return MultiplexPartition(g, membership, scores, weight=weight, resolution=resolution)
