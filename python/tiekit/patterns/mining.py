"""Frequent subgraph discovery."""

import dataclasses
import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tiekit._core import mining as kernels
from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.types import Array, Mask, Nodes, Progress
from tiekit.graph import Graph
from tiekit.graph.labels import object_array
from tiekit.graph.rows import Rows
from tiekit.patterns.collection import Vocabulary

MAX_EDGES = 64


class Patterns(TableResult):
    """Connected subgraphs, fewest edges first. Indexing and iteration give them as graphs.

    Attributes
    ----------
    description : numpy.ndarray
        Each pattern's edges as text, such as "0:C-1:O 0:C-2:H", with any edge label in brackets.
    nodes, edges, support : numpy.ndarray
    graphs : list of Graph
        With their labels in the columns that were named.
    holders : list of numpy.ndarray
        For each pattern, the places of the graphs that hold it.
    node_label, edge_label : str or None
    """

    description: Array
    nodes: Nodes
    edges: Nodes
    support: Nodes
    graphs: list[Graph] = dataclasses.field(repr=False)
    holders: list[Nodes] = dataclasses.field(repr=False)
    node_label: str | None = dataclasses.field(repr=False)
    edge_label: str | None = dataclasses.field(repr=False)

    def occur_in(self, graphs: Iterable[Graph], *, threads: int | None = None) -> Mask:
        """Return a row a graph and a column a pattern: whether the graph holds it."""
        vocabulary = Vocabulary(self.node_label, self.edge_label)
        patterns = vocabulary.collect(self.graphs, learn=True)
        others = vocabulary.collect(graphs, learn=False)
        count = len(others.starts) - 1
        checks.fits_in_memory(count * len(self), "a table of patterns", "give fewer graphs at once")
        found = kernels.find_patterns(*patterns, *others, Run(threads))
        return found.reshape(len(self), count).T.view(bool)

    def __len__(self) -> int:
        return len(self.graphs)

    def __iter__(self) -> Iterator[Graph]:
        return iter(self.graphs)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, int | np.integer):
            return self.graphs[at]
        kept = np.arange(len(self))[at].tolist()
        columns: dict[str, Any] = {name: values[kept] for name, values in self.columns().items()}
        return dataclasses.replace(
            self,
            graphs=[self.graphs[i] for i in kept],
            holders=[self.holders[i] for i in kept],
            **columns,
        )


def frequent(
    graphs: Iterable[Graph] | Graph,
    support: float = 0.1,
    *,
    node_label: str | None = None,
    edge_label: str | None = None,
    max_edges: int = 6,
    limit: int = 100_000,
    threads: int | None = None,
    progress: Progress = None,
) -> Patterns:
    """Find every connected subgraph that is frequent in a list of graphs, or in one large graph.

    A copy of a pattern need not be induced. Patterns grow an edge at a time (after [1]_), and no
    embeddings are stored. The time is exponential in `max_edges`. Direction and self-loops are
    ignored.

    Parameters
    ----------
    graphs : list of Graph, or Graph
    support : int or float
        The least number of graphs that hold a pattern or, as a float up to 1.0, their share. In one
        graph it is the least number, or share, of nodes that each node of the pattern can be [2]_.
    node_label, edge_label : str, optional
        Columns whose values must match. Without them only the structure counts.
    max_edges : int
        At most 64.
    limit : int
        Refuse to go on past this many patterns.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Patterns

    References
    ----------
    .. [1] M. Kuramochi and G. Karypis, "Frequent subgraph discovery", ICDM 2001.
    .. [2] B. Bringmann and S. Nijssen, "What is frequent in a single graph?", PAKDD 2008.

    Examples
    --------
    >>> triangle = tk.Graph.from_edges([(0, 1), (1, 2), (2, 0)])
    >>> path = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)])
    >>> tk.patterns.frequent([triangle, path], support=2)
    description  nodes  edges  support
    0-1              2      1        2
    0-1 0-2          3      2        2
    """
    vocabulary, single = Vocabulary(node_label, edge_label), isinstance(graphs, Graph)
    joined = vocabulary.collect([graphs] if isinstance(graphs, Graph) else graphs, learn=True)
    if isinstance(support, float | np.floating):
        total = len(joined.labels) if single else len(joined.starts) - 1
        support = max(math.ceil(checks.real("support", support, 0, 1) * total - 1e-9), 1)
    sizes, labels, ends, kinds, holders = kernels.frequent_patterns(
        *joined,
        single,
        checks.integer("support", support, 1, 2**31 - 1),
        checks.integer("max_edges", max_edges, 1, MAX_EDGES),
        checks.integer("limit", limit, 1),
        Run(threads, progress, "frequent subgraphs"),
    )
    nodes, edges, supports, holding = sizes.reshape(-1, 4).T
    names = object_array(vocabulary.codes)
    parts = (_cut(names[labels], nodes), _cut(ends, edges), _cut(names[kinds.astype(int)], edges))
    found = [_pattern(*part, node_label, edge_label) for part in zip(*parts, strict=True)]
    return Patterns(
        object_array([text for text, _ in found]),
        *(nodes, edges, supports),
        [graph for _, graph in found],
        _cut(holders, holding),
        *(node_label, edge_label),
    )


def _cut(values: Array, sizes: Nodes) -> list[Array]:
    return np.split(values, np.cumsum(sizes))[:-1]


def _pattern(
    labels: Array, ends: Nodes, kinds: Array, node_label: str | None, edge_label: str | None
) -> tuple[str, Graph]:
    nodes = [f"{v}" if node_label is None else f"{v}:{label}" for v, label in enumerate(labels)]
    ties = ["-" if edge_label is None else f"-[{kind}]-" for kind in kinds]
    text = " ".join(
        nodes[u] + tie + nodes[v] for (u, v), tie in zip(ends.tolist(), ties, strict=True)
    )
    rows = Rows(
        len(labels), ends, {} if edge_label is None else {edge_label: kinds}, directed=False
    )
    node_data = {} if node_label is None else {node_label: labels}
    return text, Graph(labels=np.arange(len(labels)), rows=rows, node_data=node_data)
