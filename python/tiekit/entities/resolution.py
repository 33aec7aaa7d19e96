"""Collective entity resolution."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from tiekit._core import Combine, Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import mining as kernels
from tiekit.base import checks, sorting
from tiekit.base.result import Result, TableResult, counted
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Nodes, PerNode
from tiekit.entities.company import same_company, similar_company
from tiekit.entities.names import (
    ABBREVIATED,
    Similarity,
    comparer,
    is_bare_initial,
    plain,
    plain_comparer,
    plain_key,
    surname_and_initial,
)
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import id_pairs
from tiekit.graph.graph import SIDE
from tiekit.graph.labels import is_missing, label_array, number_ids, object_array
from tiekit.graph.rows import WEIGHT, Rows
from tiekit.links.arguments import missing
from tiekit.links.groups import listed, pairs_within

Block = Callable[[Any], Hashable | list[Hashable]]


class PairwiseAccuracy(Result):
    """The `precision`, `recall` and `f1` of the pairs of references that were put together."""

    precision: float
    recall: float
    f1: float


class Resolution(TableResult):
    """The entity behind each reference.

    Attributes
    ----------
    references : numpy.ndarray
        The names, one group after another; or the labels of a graph's nodes.
    entity : numpy.ndarray
        For each, its position in `graph`.
    graph : Graph
        One node an entity.
    """

    references: Array
    entity: Nodes
    graph: Graph

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return {"reference": self.references, "entity": self.graph.labels[self.entity]}

    def accuracy(self, truth: Any) -> PairwiseAccuracy:
        """Compare with the true entity of each reference."""
        real = number_ids(object_array(list(truth)))[1].astype(np.int64)
        if len(real) != len(self.entity):
            raise ValueError(f"truth needs one value for each of {len(self.entity):,} references")
        counts = (
            np.unique(ids, return_counts=True)[1]
            for ids in (real * len(real) + self.entity, self.entity, real)
        )
        right, found, wanted = (int((sizes * (sizes - 1)).sum()) for sizes in counts)
        return PairwiseAccuracy(
            right / found if found else 1.0,
            right / wanted if wanted else 1.0,
            2 * right / (found + wanted) if found + wanted else 1.0,
        )

    def __repr__(self) -> str:
        return f"Resolution({counted(len(self.entity), 'reference')}; merged: {self.graph!r})"


def resolve(
    names: Any,
    groups: Any = None,
    *,
    alpha: float = 0.5,
    threshold: float = 0.6,
    block: Block = surname_and_initial,
    similarity: Similarity | None = None,
    known: Any = (),
    rare_first: bool = False,
    threads: int | None = None,
) -> Resolution:
    """Decide which references are the same entity, by their names and by whom they occur with [1]_.

    References with one name are merged first if their groups share another name. With the default
    `block` and `similarity`, an initial may stand for a name there, as long as it can stand for
    only one and is not too common, and two companions who occur with each other will do if the
    three names are rare. Then the two most similar clusters are merged, again and again, but never
    two that share a group.

    Parameters
    ----------
    names : list of lists, or list
        The names in each group, such as each paper's authors; or one name a reference.
    groups : list, optional
        With one name a reference, the group of each.
    alpha : float
        Similarity is (1 - alpha) times that of the names, plus alpha times the Jaccard index of the
        entities that the two occur with. At 0 only names count.
    threshold : float
        The least similarity that merges. With the defaults, a name alone is never enough.
    block : callable
        Gives a name's key, a list of keys, or None. Only names that share a key are compared. The
        default is the surname and first initial.
    similarity : callable, optional
        Compares two names, from 0 to 1; the default is :func:`name_similarity`. With your own
        `block` and `similarity`, a name may be any hashable record.
    known : list of pairs, optional
        References that are certainly the same, by their places from 0.
    rare_first : bool
        Count each shared entity by 1 / ln(1 + its neighbours).
    threads
        See :mod:`tiekit`.

    Returns
    -------
    Resolution
        Its graph ties the entities that share a group, weighted by how many. Each has its commonest
        name, with a number after it if that is taken.

    References
    ----------
    .. [1] I. Bhattacharya and L. Getoor, "Collective entity resolution in relational data", ACM
       TKDD 1(1), 2007.

    Examples
    --------
    >>> papers = [["W. Wang", "A. Ansari"], ["Wang, Wei", "A Ansari"], ["W. Wang", "C. Li"]]
    >>> tk.entities.resolve(papers).graph.labels.tolist()
    ['W. Wang', 'A. Ansari', 'W. Wang (2)', 'C. Li']
    """
    references, together = _references(names, groups)
    count, run = len(references), Run(threads)
    certain = id_pairs(known)
    if not all(isinstance(v, int) and 0 <= v < count for v in certain.ravel().tolist()):
        raise ValueError(f"known must hold pairs of places from 0 to {count - 1:,}")
    ties = graph_kernels.build_csr(count, together, np.empty(0), False, Combine.SUM, run)
    entity = _cluster(
        ties,
        references,
        certain.astype(np.int32),
        alpha,
        threshold,
        block,
        similarity,
        rare_first,
        run,
        initials=True,
    )
    labels, ends = _entity_labels(references, entity), entity[together]
    rows = Rows(len(labels), ends, {WEIGHT: np.ones(len(ends))}, directed=False)
    return Resolution(references, entity, Graph(labels=labels, rows=rows))


def resolve_nodes(
    g: Graph,
    names: PerNode = None,
    *,
    alpha: float = 0.5,
    threshold: float = 0.6,
    block: Block = surname_and_initial,
    similarity: Similarity | None = None,
    known: Any = (),
    rare_first: bool = False,
    threads: int | None = None,
) -> Resolution:
    """Merge the nodes of a graph that have similar names and neighbours, and no tie between them.

    The steps are those of :func:`resolve`, but the first takes identical names only: a node has
    many neighbours, so one in common says less.

    Parameters
    ----------
    g : Graph
    names : per-node values or node column name, optional
        By default the labels.
    known : list of pairs of labels, optional
    alpha, threshold, block, similarity, rare_first, threads
        As for :func:`resolve`.

    Returns
    -------
    Resolution
        Its graph keeps every row and edge column. An entity has the label and the node columns of
        its first node.

    Examples
    --------
    >>> g = tk.Graph.from_edges([("John Smith", "Ana"), ("Smith, J.", "Ana"), ("J. Smith", "Bo")])
    >>> tk.entities.resolve_nodes(g).graph.labels.tolist()
    ['John Smith', 'Ana', 'J. Smith', 'Bo']
    """
    ties = gate.as_csr(g, symmetric=True, loops=False)
    spelt = g.labels if names is None else gate.node_values(g, names, "names", None)
    side = g.node_data[SIDE] if g.two_mode else None
    certain = gate.pair_positions(g, known)
    entity = _cluster(
        ties,
        spelt,
        certain,
        alpha,
        threshold,
        block,
        similarity,
        rare_first,
        Run(threads),
        side=side,
    )
    first, rows = sorting.unique(entity, return_index=True)[1], gate.rows_of(g)
    merged = Graph(
        labels=g.labels[first],
        rows=Rows(len(first), entity[rows.ends], rows.columns, directed=g.directed),
        node_data={name: values[first] for name, values in g.node_data.items()},
        two_mode=g.two_mode,
    )
    return Resolution(g.labels, entity, merged)


def _references(names: Any, groups: Any) -> tuple[Array, Nodes]:
    """Return the names, and the pairs of them that share a group."""
    if groups is None:
        references, sizes = listed(names.values() if isinstance(names, dict) else names, "group")
        return references, pairs_within(np.concatenate([[0], np.cumsum(sizes)]))[0]
    references, group_of = object_array(list(names)), object_array(list(groups))
    if len(group_of) != len(references) or missing(group_of).any():
        raise ValueError(f"groups needs one value for each of {len(references):,} names")
    return references, _sharing(number_ids(group_of)[1])


def _sharing(codes: Array) -> Nodes:
    """Return the pairs of places that hold the same code."""
    order = sorting.argsort(codes).astype(np.int32)
    return order[pairs_within(np.concatenate([[0], np.cumsum(np.bincount(codes))]))[0]]


def _cluster(
    ties: Csr,
    spelt: Array,
    certain: Nodes,
    alpha: float,
    threshold: float,
    block: Block,
    similarity: Similarity | None,
    rare_first: bool,
    run: Run,
    *,
    side: Array | None = None,
    initials: bool = False,
) -> Nodes:
    alpha = checks.real("alpha", alpha, 0, 1)
    threshold = checks.real("threshold", threshold, 0, 1)
    # Spellings that compare alike are one name, and the two modes of a graph share none.
    spellings, spelling_of = number_ids(spelt)
    by_default = similarity is None and block is surname_and_initial
    forms = object_array([plain(s) if by_default else s for s in spellings.tolist()])
    sides = np.zeros(len(spelt), dtype=np.int64) if side is None else side.astype(np.int64)
    name_of = number_ids(2 * number_ids(forms)[1][spelling_of] + sides)[1]
    first = sorting.unique(name_of, return_index=True)[1]
    names = forms[spelling_of[first]].tolist()
    block = plain_key if by_default else block
    holders, blocks = _blocks(names, block, sides[first])
    block_of, in_full = np.full(len(names), -1), np.zeros(len(names), dtype=bool)
    block_of[holders] = blocks
    pairs = holders[_sharing(blocks)]
    compare = plain_comparer(names, block_of) if by_default else comparer(names, similarity)
    values = np.append(compare(pairs, run), np.ones(len(holders)))
    pairs = np.vstack([pairs, np.column_stack([holders, holders])])
    alike = graph_kernels.build_csr(len(names), pairs, values, False, Combine.MIN, run)
    likely = same_company(ties, np.where(block_of[name_of] < 0, -1, name_of), run)
    # Initials are trusted only where a name and its initial could reach the threshold at all.
    if initials and by_default and alpha > 0 and threshold <= 1 - (1 - alpha) * (1 - ABBREVIATED):
        in_full[:] = [not is_bare_initial(name) for name in names]
        likely = np.vstack(
            [likely, similar_company(ties, name_of, block_of[name_of], in_full, first, run)]
        )
    return kernels.resolve_references(
        ties, name_of, alike, certain, likely, in_full, alpha, threshold, bool(rare_first), run
    )


def _blocks(names: list[Any], block: Block, sides: Array) -> tuple[Nodes, Nodes]:
    """Return the place of a name for each of its keys, and the number of that key on its side."""
    numbers: dict[Hashable, int] = {}
    holders, keys = [], []
    for at, name in enumerate(names):
        found = None if is_missing(name) else block(name)
        for key in dict.fromkeys(found) if isinstance(found, list | set) else [found]:
            if found is not None:
                holders.append(at)
                keys.append(numbers.setdefault(key, len(numbers)))
    places = np.array(holders, dtype=np.int32)
    return places, number_ids(2 * np.array(keys, dtype=np.int64) + sides[places])[1]


def _entity_labels(references: Array, entity: Nodes) -> Array:
    """Return each entity's commonest name, with a number after it if an earlier one has that."""
    spellings = entity.astype(np.int64) << 32 | number_ids(references)[1]
    _, first, counts = sorting.unique(spellings, return_index=True, return_counts=True)
    first = first[sorting.lexsort(first, -counts, entity[first])]
    names = references[first[np.diff(entity[first], prepend=-1) > 0]]
    names[missing(names)] = "unnamed"
    labels = names.tolist()
    uses: dict[Any, int] = {}
    for part in row_slices(len(labels)):
        uses |= dict.fromkeys(labels[part], 0)
    for at, name in enumerate(labels):
        use = uses[name] + 1
        while use > 1 and (numbered := f"{name} ({use})") in uses:
            use += 1
        uses[name] = use
        labels[at] = numbered if use > 1 else name
    return label_array(labels)
