"""Link scores and SimRank."""

import itertools
from collections.abc import Callable, Iterator, Sized
from typing import Any

import networkx as nx
import numpy as np

from tiekit._core import links as kernels
from tiekit._core.links import OverlapKind
from tiekit.base.run import Run
from tiekit.base.steps import row_slices
from tiekit.base.types import Array, Nodes
from tiekit.graph import gate
from tiekit.links.walks import SimRank, check_square
from tiekit.nx_backend.registry import Rule, is_converted, serves
from tiekit.nx_backend.snapshot import Snapshot, decline_if, plain_zeros

_BATCH = 4096


def _is_sparse(source: Any, argument: Callable[[str], Any]) -> bool:
    # A dense graph has few absent edges, and suits NetworkX's matrix products.
    n = len(source)
    return n >= 30 and 4 * sum(map(len, source._adj.values())) < n * n


def _many_pairs(per_node: int) -> Rule:
    def pays(source: Any, argument: Callable[[str], Any]) -> bool:
        pairs = argument("ebunch")
        if pairs is None:
            return _is_sparse(source, argument)
        if not isinstance(pairs, Sized) or (count := len(pairs)) < 500 + len(source) // 10:
            return False
        return is_converted(source) or count * 10 > per_node * sum(map(len, source._adj.values()))

    return pays


def _scored(g: Snapshot, ebunch: Any, score: Callable[[Nodes], Array]) -> Iterator[Any]:
    """Yield (u, v, score) for the given pairs, or for the absent edges in NetworkX's order."""
    ends = itertools.chain.from_iterable(nx.non_edges(g.source) if ebunch is None else ebunch)
    while nodes := list(itertools.islice(ends, 2 * _BATCH)):
        scores = score(g.positions(nodes).reshape(-1, 2)).tolist()
        yield from zip(nodes[::2], nodes[1::2], scores, strict=True)


def _check_pairs(g: Snapshot, ebunch: Any) -> None:
    for u, v in () if ebunch is None else ebunch:
        if u not in g.index or v not in g.index:
            raise nx.NodeNotFound(f"Node {v if u in g.index else u} not in G.")
        if u == v:
            raise NotImplementedError("tiekit does not pair a node with itself")


def _serve_overlap(name: str, kind: OverlapKind) -> None:
    @serves(_many_pairs(1), name=name)
    def overlap(g: Snapshot, ebunch: Any) -> Any:
        g.decline_loops()
        _check_pairs(g, ebunch)
        lone = g.degrees() == 0

        def score(pairs: Nodes) -> Array:
            scores = kernels.overlap_scores(g.rows.csr, kind, pairs, Run())
            jaccard = kind is OverlapKind.JACCARD
            return plain_zeros(scores, lone[pairs[:, 0]] & lone[pairs[:, 1]] if jaccard else None)

        return _scored(g, ebunch, score)


_serve_overlap("jaccard_coefficient", OverlapKind.JACCARD)
_serve_overlap("adamic_adar_index", OverlapKind.ADAMIC_ADAR)
_serve_overlap("resource_allocation_index", OverlapKind.RESOURCE)


@serves(_many_pairs(5))
def preferential_attachment(g: Snapshot, ebunch: Any) -> Any:
    _check_pairs(g, ebunch)
    degrees = g.degrees()
    return _scored(g, ebunch, lambda pairs: degrees[pairs[:, 0]] * degrees[pairs[:, 1]])


@serves(_is_sparse)
def simrank_similarity(
    g: Snapshot,
    source: Any,
    target: Any,
    importance_factor: Any,
    max_iterations: Any,
    tolerance: Any,
) -> Any:
    decline_if(max_iterations < 1000, "a lowered limit on iterations")
    row = None if source is None else g.find(source, "Source node {} not in G")
    column = None if target is None else g.find(target, "Target node {} not in G")
    csr, run = gate.strength_csr(g.graph, g.strengths("weight")), Run(None, None, "SimRank")
    decline_if(not g.n, "the null graph here")
    if row is None:
        check_square("simrank", g.n)
    scorer = SimRank(csr, run, decay=importance_factor, tol=tolerance, plain=True)
    everyone = np.ones(g.n, dtype=bool)
    if row is None:
        sources = g.chosen(None)
        blocks = (scorer.rows(sources[part], everyone, run) for part in row_slices(g.n, g.n))
        return dict(zip(g.nodes, (g.by_node(own) for rows in blocks for own in rows), strict=True))
    rows = scorer.rows(np.array([row], dtype=np.int32), everyone, run)
    return g.by_node(rows[0]) if column is None else rows.item(0, column)
