"""The network of names that occur together."""

import collections
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from tiekit._core import extract as kernels
from tiekit.base import checks
from tiekit.base.algebra import sparse_matrix
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Label, Labels, Nodes, Progress
from tiekit.extract import words
from tiekit.extract.pairs import (
    distinct_pairs,
    matrix_holdings,
    pair_graph,
    pair_rule,
    refuse_crowd,
)
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import id_pairs, numbers
from tiekit.graph.labels import LabelIndex, label_array
from tiekit.graph.ranking import largest
from tiekit.graph.rows import COUNT, WEIGHT

# From the documents with both names, with each, and in all.
MEASURES: dict[str, Callable[[Floats, Floats, Floats, float], Any]] = {
    "count": lambda both, x, y, total: both,
    "jaccard": lambda both, x, y, total: both / (x + y - both),
    "overlap": lambda both, x, y, total: both / np.minimum(x, y),
    "dice": lambda both, x, y, total: 2 * both / (x + y),
    "cosine": lambda both, x, y, total: both / np.sqrt(x * y),
    "pmi": lambda both, x, y, total: np.log2(total * both / (x * y)),
}
DOCUMENTS_READ = 10
_WORD = re.compile(r"\w+")
_FEWER = "raise min_pair= or min_count=, or leave out the longest lists of names"


def name_network(
    documents: Any,
    names: Any = None,
    *,
    measure: str = "jaccard",
    threshold: float | None = None,
    min_pair: int = 1,
    min_count: int = 1,
    start: Labels = None,
    depth: int | None = None,
    max_nodes: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> Graph:
    """Link names that occur in the same documents.

    Names are matched as whole words, in any letter case, longest alias first. A document counts
    once. Only pairs that occur are formed: O(sum over documents of names squared).

    Parameters
    ----------
    documents : list
        Texts; or, without `names`, a collection of names for each document.
    names : list or dict, optional
        The names to look for, or each name's list of further spellings.
    measure : {"jaccard", "count", "overlap", "dice", "cosine", "pmi"}
        The edge weight. Jaccard undervalues ties to famous people; overlap overvalues rare names,
        so use it with `min_count`. Pointwise mutual information is in bits, and can be negative.
    threshold : float, optional
        The least weight of an edge.
    min_pair, min_count : int
        The least documents that hold both ends of an edge, and each end.
    start : label or list of labels, optional
        Grow the network from these names. Each name reached is linked to the names that pass in the
        ten documents which mention it most, and only the names reached are returned.
    depth, max_nodes : int, optional
        Limits on that growth.
    threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    Graph
        Undirected, with the edge columns "weight" and "count" and the node column "documents".

    Examples
    --------
    >>> pages = ["Ada Lovelace wrote to Babbage.", "BABBAGE met Lovelace", "Babbage alone"]
    >>> g = tk.extract.name_network(pages, {"Ada Lovelace": ["Lovelace"], "Babbage": []})
    >>> g.edge_data["weight"].round(3).tolist()
    [0.667]
    """
    run = Run(threads, progress, "name network")
    if start is None and not (depth is None and max_nodes is None):
        raise ValueError("depth and max_nodes limit the growth from start=, which is not given")
    _check_rule(measure, threshold, min_pair, min_count)
    labels, mentions = mention_counts(documents, names)
    occurrences = np.diff(mentions.indptr)
    present = mentions.sign()
    present.data[np.repeat(occurrences < min_count, occurrences)] = 0
    present.eliminate_zeros()
    if min_pair <= 1 and present.nnz:
        sizes = words.document_frequency(present)
        refuse_crowd(int(sizes.max()), f"document {sizes.argmax():,}", _FEWER)
    with pair_rule(max(min_pair, 1), _FEWER) as rule:
        pairs, both = kernels.product_pairs(matrix_holdings(present, run), len(labels), rule, run)
    g = _weighted(labels, pairs, both, occurrences, present.shape[1], measure, threshold)
    if start is None:
        return g
    depth = len(labels) if depth is None else checks.integer("depth", depth)
    max_nodes = len(labels) if max_nodes is None else checks.integer("max_nodes", max_nodes, 1)
    return _grown(g, mentions, gate.positions(g, start), depth, max_nodes)


def count_network(
    counts: Mapping[Label, float],
    pair_counts: Mapping[tuple[Label, Label], float],
    *,
    total: float | None = None,
    measure: str = "jaccard",
    threshold: float | None = None,
    min_pair: int = 1,
    min_count: int = 1,
) -> Graph:
    """Link names by ready counts of documents, such as a search engine's hits.

    Parameters
    ----------
    counts : dict
        The number of documents with each name.
    pair_counts : dict
        The number with both names of each pair.
    total : int, optional
        The number of documents, which the measure "pmi" needs.
    measure, threshold, min_pair, min_count
        As for :func:`name_network`.

    Returns
    -------
    Graph

    Examples
    --------
    >>> g = tk.extract.count_network({"a": 8, "b": 7}, {("a", "b"): 6}, measure="dice")
    >>> g.edge_data["weight"].tolist()
    [0.8]
    """
    _check_rule(measure, threshold, min_pair, min_count)
    index = LabelIndex(label_array(list(counts.keys())))
    alone = numbers("counts", [count for _, count in counts.items()])
    both = numbers("pair_counts", [count for _, count in pair_counts.items()])
    pairs = index.positions(id_pairs(list(pair_counts.keys()))).reshape(-1, 2)
    if total is None and measure == "pmi":
        raise ValueError('the measure "pmi" needs total=, the number of documents')
    limit = 1e100 if total is None else checks.real("total", total, 0)
    if not (allowed := (alone >= 0) & (alone <= limit)).all():
        at = allowed.argmin()
        raise ValueError(
            f"{brief(index.labels[at])} has the count {alone[at]}; counts run from 0 to total"
        )
    distinct, pair_of_row = distinct_pairs(pairs, len(alone), directed=False)
    shared = np.empty(len(distinct))
    shared[pair_of_row] = both
    for wrong, cause in (
        (
            ~((both >= 0) & (both <= alone[pairs].min(axis=1))),
            "not from 0 to the count of its rarer name",
        ),
        (shared[pair_of_row] != both, "not its count in the other order"),
    ):
        if wrong.any():
            pair = tuple(index.labels[pairs[wrong.argmax()]].tolist())
            raise ValueError(
                f"the pair {pair} has the count {both[wrong.argmax()]:g}, which is {cause}"
            )
    keep = (shared > 0) & (shared >= min_pair) & (alone[distinct].min(axis=1) >= min_count)
    keep &= distinct[:, 0] != distinct[:, 1]
    return _weighted(index.labels, distinct[keep], shared[keep], alone, limit, measure, threshold)


def _check_rule(measure: str, threshold: float | None, min_pair: int, min_count: int) -> None:
    checks.choice("measure", measure, MEASURES)
    checks.real("threshold", 0 if threshold is None else threshold)
    checks.integer("min_pair", min_pair)
    checks.integer("min_count", min_count)


def _weighted(
    labels: Array,
    pairs: Nodes,
    both: Floats,
    alone: Array,
    total: float,
    measure: str,
    threshold: float | None,
) -> Graph:
    x, y = alone[pairs].astype(np.float64).T
    weight = MEASURES[measure](both, x, y, total)
    keep = slice(None) if threshold is None else weight >= threshold
    columns = {WEIGHT: weight[keep], COUNT: both[keep]}
    return pair_graph(labels, pairs[keep], columns, node_data={"documents": alone})


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def name_key(name: str) -> str:
    """Return the words by which a name is matched, with a space between them."""
    return " ".join(_words(name))


def mention_counts(documents: Any, names: Any) -> tuple[Array, Any]:
    """Return the names, and a sparse name-by-document matrix of their mentions."""
    documents = words.as_list("documents", documents)
    if names is None:
        if text := next((d for d in documents if isinstance(d, str)), None):
            raise ValueError(
                f"give names= to look for in texts such as {text[:40]!r}, or give each document "
                "as a list of names"
            )
        listed = words.credits_of("documents", documents)
        labels, name_at, document_at = listed.labels, listed.people, listed.documents
    else:
        spellings = names
        if not isinstance(names, Mapping):
            # Unlike dict.fromkeys, this hears Ctrl-C.
            spellings = {name: () for name in words.as_list("names", names)}  # noqa: C420
        labels = label_array(list(spellings))
        name_at, document_at = NameFinder(_owners(spellings)).search(documents)
    shape = (len(labels), len(documents))
    return labels, sparse_matrix(np.ones(len(name_at)), name_at, document_at, shape)


def _owners(spellings: Mapping[Label, Any]) -> dict[str, int]:
    owner: dict[str, int] = {}
    for at, (name, aliases) in enumerate(spellings.items()):
        further = [aliases] if isinstance(aliases, str) else list(aliases or ())
        for alias in [name, *further] if isinstance(name, str) or not further else further:
            if not (isinstance(alias, str) and (key := name_key(alias))):
                raise ValueError(f"the name {brief(alias)} has no word to look for")
            if owner.setdefault(key, at) != at:
                rival = list(spellings)[owner[key]]
                raise ValueError(f"{alias!r} stands for both {rival!r} and {name!r}")
    return owner


class NameFinder:
    """Finds spellings, each a `name_key` that belongs to one numbered name."""

    def __init__(self, owner: Mapping[str, int]) -> None:
        self._owner = owner
        # By first word, the lengths of the spellings of several words.
        self._lengths: dict[str, tuple[int, ...]] = {}
        for first, *rest in (key.split(" ") for key in owner if " " in key):
            self._lengths[first] = tuple({1 + len(rest), *self._lengths.get(first, ())})

    def search(self, documents: Iterable[Any]) -> tuple[Nodes, Array]:
        """Return the name and the document of every mention."""
        names, counts = [], []
        for document in documents:
            found = self._names_in(document)
            names += found
            counts.append(len(found))
        return np.array(names, dtype=np.int32), np.arange(len(counts), dtype=np.int32).repeat(
            counts
        )

    def _names_in(self, document: Any) -> list[int]:
        if not isinstance(document, str):
            document = "" if document is None else " ".join(map(str, words.tokens(document)))
        text, owner, lengths = _words(document), self._owner, self._lengths
        names = []
        if not lengths.keys().isdisjoint(text):
            places = ((-n, at) for at, word in enumerate(text) for n in lengths.get(word, ()))
            for minus_length, first in sorted(places):
                end = first - minus_length
                if end <= len(text) and (key := " ".join(text[first:end])) in owner:
                    names.append(owner[key])
                    # No key has an empty word, so these are in no further match.
                    text[first:end] = [""] * (end - first)
        return names + [owner[word] for word in text if word in owner]


def _grown(g: Graph, mentions: Any, start: Nodes, depth: int, max_nodes: int) -> Graph:
    csr = gate.strength_csr(g, WEIGHT, signed=True)
    offsets, targets, weights = csr.offsets, csr.targets, csr.values
    named_in, documents = mentions.T.tocsr(), np.diff(mentions.indptr)
    level = dict.fromkeys(start.tolist(), 0)
    queue = collections.deque(level)
    scored = np.zeros(csr.num_arcs, dtype=bool)
    while queue and level[queue[0]] < depth:
        name = queue.popleft()
        arcs: slice | Array = slice(offsets[name], offsets[name + 1])
        if documents[name] > DOCUMENTS_READ:
            row = slice(*mentions.indptr[name : name + 2])
            read = mentions.indices[row][largest(mentions.data[row], DOCUMENTS_READ)]
            arcs = offsets[name] + np.flatnonzero(np.isin(targets[arcs], named_in[read].indices))
        scored[arcs] = True
        for _, other in sorted(zip((-weights[arcs]).tolist(), targets[arcs].tolist(), strict=True)):
            if other not in level and len(level) < max_nodes:
                level[other] = level[name] + 1
                queue.append(other)
    kept = np.zeros(g.num_edges, dtype=bool)
    kept[gate.rows_of(g).index.edge_of_arc[scored]] = True
    return g.filter_edges(kept).subgraph(g.labels[list(level)])
