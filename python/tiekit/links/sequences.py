"""Where a visitor goes next, from the paths that others took."""

import functools
from typing import Any

import numpy as np

from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.result import Result
from tiekit.base.types import Floats, Label, Labels, Nodes
from tiekit.graph import Graph, Ranking, gate
from tiekit.graph.labels import LabelIndex, number_ids
from tiekit.graph.rows import WEIGHT, Rows
from tiekit.links.groups import listed


class NextStepAccuracy(Result):
    """How a chain ranked the steps that were really taken. Ties share their places.

    Attributes
    ----------
    steps, k : int
    top_k : float
        The share of the steps that were among the k predicted.
    mean_rank : float
    """

    steps: int
    k: int
    top_k: float
    mean_rank: float


class MarkovChain(Result):
    """Counts of the steps between nodes.

    Attributes
    ----------
    graph : Graph
        Directed, and weighted by the counts.
    visits : numpy.ndarray
        One count a node.
    order : int
    combine : str
    """

    graph: Graph
    visits: Floats
    order: int
    combine: str

    def predict(self, history: Labels, k: int = 10) -> Ranking:
        """Return the likeliest next nodes after one node, or after a list with the latest last."""
        chances = self._chances(gate.positions(self.graph, history))
        return self.graph.top(chances, min(checks.integer("k", k), int(np.count_nonzero(chances))))

    def tour(self, start: Label, length: int = 10) -> list[Any]:
        """Return a path of up to `length` nodes that always takes the best unvisited next one."""
        path = [gate.position(self.graph, start)]
        while len(path) < checks.integer("length", length, 1):
            chances = self._chances(np.array(path, dtype=np.int32))
            chances[path] = 0
            if not chances.any():
                break
            path.append(int(chances.argmax()))
        labels: list[Any] = self.graph.labels[path].tolist()
        return labels

    def updated(self, sequences: Any) -> "MarkovChain":
        """Return this chain with more sequences counted, which may bring new nodes."""
        items, sizes = listed(sequences, "sequence")
        old = self.graph
        labels, codes = number_ids(np.concatenate([old.labels.astype(object), items]))
        moved, visited = codes[: old.num_nodes], codes[old.num_nodes :]
        within = np.diff(np.repeat(np.arange(len(sizes)), sizes)) == 0
        ends = np.vstack([moved[old.edges], np.column_stack([visited[:-1], visited[1:]])[within]])
        counts = np.concatenate([old.edge_data[WEIGHT], np.ones(within.sum())])
        rows = Rows(len(labels), ends, {WEIGHT: counts}, directed=True)
        merged = {WEIGHT: rows.combine(counts, gate.STRENGTH.combine)}
        graph = Graph(labels=labels, rows=Rows(len(labels), rows.edges, merged, directed=True))
        visits = np.bincount(codes, np.append(self.visits, np.ones(len(items))), len(labels))
        return MarkovChain(graph, visits.astype(float), self.order, self.combine)

    def evaluate(self, sequences: Any, k: int = 1) -> NextStepAccuracy:
        """Rank each step of other sequences. A step to an unseen node ranks after all the rest."""
        k, g = checks.integer("k", k, 1), self.graph
        items, sizes = listed(sequences, "sequence")
        places = LabelIndex(g.labels).find_all(items)
        outcomes = [
            rank_of(self._chances(path[:at]), path[at], k)
            if path[at] >= 0
            else (g.num_nodes + 1, 0)
            for path in np.split(places, np.cumsum(sizes)[:-1])
            for at in range(1, len(path))
        ]
        if not outcomes:
            raise ValueError("no sequence has two nodes, so there is no step to predict")
        mean_rank, top_k = np.mean(outcomes, axis=0).tolist()
        return NextStepAccuracy(len(outcomes), k, top_k, mean_rank)

    @functools.cached_property
    def _steps(self) -> Any:
        counts = self.graph.to_scipy(WEIGHT)
        counts.data *= np.repeat(ratio(1, counts.sum(axis=1)), np.diff(counts.indptr))
        return counts

    def _chances(self, history: Nodes) -> Floats:
        scores = np.zeros(self.graph.num_nodes)
        merge = np.add if self.combine == "sum" else np.maximum
        for lag, node in enumerate(history[::-1][: self.order].tolist()):
            if node >= 0:
                row = self._steps[node : node + 1]
                for _ in range(lag):
                    row = row @ self._steps
                scores[row.indices] = merge(scores[row.indices], row.data / 2**lag)
        scores = scores if scores.any() else self.visits
        return ratio(scores, scores.sum())


def rank_of(values: Floats, at: int, k: int) -> tuple[float, float]:
    """Return an entry's mean rank among its ties, and its chance to be in the top k."""
    ties = np.isclose(values, values[at], rtol=1e-11, atol=0)
    ahead, tied = np.count_nonzero(values[~ties] > values[at]), np.count_nonzero(ties)
    return ahead + (tied + 1) / 2, min(max((k - ahead) / tied, 0), 1)


def markov(sequences: Any, *, order: int = 1, combine: str = "sum") -> MarkovChain:
    """Count the steps of some paths, to predict the next node of another [1]_.

    The node visited l steps ago votes with its row of the l-th power of the transition matrix, at
    weight 2 ** -l. Where no vote is cast, the overall visit frequencies stand in.

    Parameters
    ----------
    sequences : list of lists of labels, or Graph
        A graph's weights, or else its repeated rows, are the counts.
    order : int
        How many of the latest nodes vote; at most 64.
    combine : {"sum", "max"}
        How their votes become one.

    Returns
    -------
    MarkovChain
        With `predict`, `tour`, `updated` and `evaluate`.

    References
    ----------
    .. [1] R. R. Sarukkai, "Link prediction and path analysis using Markov chains", Computer
       Networks 33, 377-386, 2000.

    Examples
    --------
    >>> chain = tk.links.markov([["a", "b", "c"], ["a", "b", "d"], ["a", "b", "c"]])
    >>> chain.predict("b")
    label     value
    c      0.666667
    d      0.333333
    """
    order = checks.integer("order", order, 1, 64)
    combine = checks.choice("combine", combine, ("sum", "max"))
    if not isinstance(sequences, Graph):
        nothing = Graph.from_edges([], directed=True, weight=[])
        return MarkovChain(nothing, np.empty(0), order, combine).updated(sequences)
    counted = WEIGHT if WEIGHT in sequences.edge_data else "count"
    counts = gate.as_scipy(gate.strength_csr(sequences, counted)).tocoo()
    rows = Rows(
        sequences.num_nodes, np.column_stack(counts.coords), {WEIGHT: counts.data}, directed=True
    )
    return MarkovChain(
        Graph(labels=sequences.labels, rows=rows), counts.sum(axis=0), order, combine
    )
