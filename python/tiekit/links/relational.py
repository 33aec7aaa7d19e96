"""The probabilistic relational model of link existence (Getoor, Friedman, Koller and Taskar)."""

import dataclasses
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import Result, brief, format_table
from tiekit.base.types import Array, Floats, Nodes
from tiekit.graph import Graph, gate
from tiekit.graph.labels import number_ids, object_array
from tiekit.links.arguments import missing, node_attributes


class RelationalModel(Result):
    """The chance of a link for each kind of source and kind of target.

    A kind is an attribute's value, or a tuple of values if that end has several parents or none.

    Attributes
    ----------
    graph : Graph
    source_parents, target_parents : tuple of str
    source_kinds, target_kinds : numpy.ndarray
        They name the rows and the columns of the tables.
    links, pairs, probability : numpy.ndarray
        Tables of the links, the pairs that could have one, and the smoothed share that do.
    """

    graph: Graph
    source_parents: tuple[str, ...]
    target_parents: tuple[str, ...]
    source_kinds: Array
    target_kinds: Array
    links: Floats
    pairs: Floats
    probability: Floats
    kind_of: Nodes = dataclasses.field(repr=False)

    @property
    def reference(self) -> Floats:
        """The chance that a link from each kind of source picks each kind of target."""
        ends = (
            self.links + np.diag(self.links.diagonal()) if not self.graph.directed else self.links
        )
        return ratio(ends, ends.sum(axis=1, keepdims=True))

    def score(self, pairs: Any, *, reference: bool = False) -> Floats:
        """Return each pair's chance of a link or, with `reference`, that a link ends there."""
        x, y = gate.pair_positions(self.graph, pairs).T
        a, b = self.kind_of[0, x], self.kind_of[1, y]
        table = self.reference / np.bincount(self.kind_of[1]) if reference else self.probability
        return np.asarray(table[a, b])

    def columns(self) -> dict[str, Array]:
        """Return the tables as one, with a row a cell."""
        a, b = np.indices(self.links.shape).reshape(2, -1)
        tables = {name: getattr(self, name).ravel() for name in ("links", "pairs", "probability")}
        return {"source": self.source_kinds[a], "target": self.target_kinds[b]} | tables

    def to_pandas(self) -> Any:
        """Return the tables as a data frame."""
        return checks.require("pandas", "pandas").DataFrame(self.columns())

    def __repr__(self) -> str:
        parents = f"source by {brief(self.source_parents)}, target by {brief(self.target_parents)}"
        return f"RelationalModel({parents})\n{format_table(self.columns())}"


def relational_model(
    g: Graph, attributes: Any, *, select: bool = False, smoothing: float = 1.0
) -> RelationalModel:
    """Estimate the chance of a link from the categories of its two ends [1]_.

    A cell's probability is (links + smoothing) / (pairs + 2 smoothing). Absent links are counted,
    never listed, so the cost is O(n + m + cells). Self-loops and weights are ignored.

    Parameters
    ----------
    g : Graph
    attributes : str, list of str or dict
        Node columns, or a dict of per-node values. A missing value is a category of its own.
    select : bool
        Choose each end's parents greedily among the attributes, by the Bayesian information
        criterion. Otherwise both ends have them all.
    smoothing : float

    Returns
    -------
    RelationalModel
        :func:`tiekit.classify.relational` uses the same model to infer unknown classes.

    References
    ----------
    .. [1] L. Getoor, N. Friedman, D. Koller and B. Taskar, "Learning probabilistic models of link
       structure", JMLR 3, 679-707, 2002.

    Examples
    --------
    >>> tk.links.relational_model(tk.datasets.karate(), "club").links.tolist()
    [[35.0, 11.0], [11.0, 32.0]]
    """
    ties = gate.rows_of(g).edges
    ties = ties[ties[:, 0] != ties[:, 1]]
    smoothing = checks.real("smoothing", smoothing, 0)
    columns = categories(g, attributes)
    parents = _selected(g, ties, columns) if select else (tuple(columns), tuple(columns))
    (source_kinds, a), (target_kinds, b) = (_kinds(g, columns, names) for names in parents)
    links, pairs = link_counts(ties, a, b, directed=g.directed)
    chance = ratio(links + smoothing, pairs + 2 * smoothing)
    return RelationalModel(
        g, *parents, source_kinds, target_kinds, links, pairs, chance, np.stack([a, b])
    )


def categories(g: Graph, attributes: Any) -> dict[str, Array]:
    """Return node attributes as categories, with None for every missing value."""
    columns = node_attributes(g, attributes)
    for name, values in columns.items():
        if values.ndim != 1:
            raise ValueError(f"the attribute {name!r} must be one category a node")
        columns[name] = values.astype(object)
        columns[name][missing(values)] = None
    return columns


def link_counts(ties: Nodes, a: Nodes, b: Nodes, *, directed: bool) -> tuple[Floats, Floats]:
    """Return the links and the pairs from each kind in `a` to each kind in `b`."""
    shape = int(a.max(initial=-1)) + 1, int(b.max(initial=-1)) + 1
    what = f"a table of {shape[0]:,} by {shape[1]:,} kinds of node"
    checks.fits_in_memory(64 * shape[0] * shape[1], what, "use fewer or coarser attributes")

    def table(rows: Nodes, columns: Nodes) -> Floats:
        cells = rows.astype(np.int64) * shape[1] + columns
        return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape).astype(float)

    links = table(a[ties[:, 0]], b[ties[:, 1]])
    pairs = np.outer(np.bincount(a), np.bincount(b)) - table(a, b)
    if directed:
        return links, pairs
    twice = 1 + np.eye(len(links))
    return (links + links.T) / twice, pairs / twice


def _kinds(g: Graph, columns: dict[str, Array], names: tuple[str, ...]) -> tuple[Array, Nodes]:
    if len(names) == 1:
        return number_ids(columns[names[0]])
    rows = list(zip(*(columns[name] for name in names), strict=True)) or [()] * g.num_nodes
    return number_ids(object_array(rows))


def _selected(
    g: Graph, ties: Nodes, columns: dict[str, Array]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    import scipy.special

    def merit(parents: tuple[tuple[str, ...], tuple[str, ...]]) -> float:
        a, b = (_kinds(g, columns, names)[1] for names in parents)
        if (int(a.max(initial=0)) + 1) * (int(b.max(initial=0)) + 1) > 2 * len(ties) + 4:
            return -np.inf  # More cells than the links could pay for.
        links, pairs = link_counts(ties, a, b, directed=g.directed)
        kept = np.ones(links.shape, bool) if g.directed else np.tri(len(links), dtype=bool)
        links, pairs = links[kept], pairs[kept]
        chance = ratio(links, pairs)
        fit = scipy.special.xlogy(links, chance) + scipy.special.xlog1py(pairs - links, -chance)
        return float(fit.sum() - len(links) * np.log(max(pairs.sum(), 1)) / 2)

    best: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    while True:
        source, target = best
        options = [best]
        for name in columns:
            # Like seeking like shows at neither end alone, so both at once is a move too.
            more = tuple(dict.fromkeys((*source, name))), tuple(dict.fromkeys((*target, name)))
            options += [more, (more[0], target), (source, more[1])] if g.directed else [more]
        if (chosen := max(options, key=merit)) == best:
            return best
        best = chosen
