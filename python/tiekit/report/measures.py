"""The scores and communities of a report, at a cost that suits the graph's size."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tiekit.base.result import counted
from tiekit.base.types import Array, Floats, Ints, Weight
from tiekit.centrality import betweenness, pagerank
from tiekit.community import community_table, leiden
from tiekit.graph import Graph, gate
from tiekit.graph.rows import COUNT
from tiekit.structure import degree

# Sources times nodes and edges: a second or two of betweenness.
BETWEENNESS_WORK = 10**9
FEWEST_SOURCES = 100
MAX_COMMUNITIES = 1000
LEADERS = 4
# The share of the whole work that is done when each long stage begins and ends.
_STAGES = {
    "figures": (0.0, 0.1),
    "betweenness": (0.1, 0.4),
    "communities": (0.4, 0.5),
    "layout": (0.5, 0.85),
    "new ties": (0.85, 0.95),
}


class Settings(NamedTuple):
    """What every stage of a report passes on to the library."""

    seed: int
    threads: int
    advance: Callable[[float], None]

    def during(self, stage: str) -> dict[str, Any]:
        """Return the ``threads`` and ``progress`` arguments for the one long call of a stage."""
        begin, end = _STAGES[stage]
        return {
            "threads": self.threads,
            "progress": lambda done: self.advance(min(begin + done * (end - begin), end)),
        }


class Weights(NamedTuple):
    """One signed strength an edge, if any; and the graph without its negative ties."""

    values: Floats | None
    friendly: Graph
    #: Why the weight column is not used, if it is not.
    problem: str = ""

    @property
    def of_friendly(self) -> Floats | None:
        """One strength for each edge of `friendly`."""
        return None if self.values is None else self.values[self.values >= 0]


class Score(NamedTuple):
    """One number a node, with what a reader needs to know of it."""

    name: str
    meaning: str
    values: Array


class Measures(NamedTuple):
    """Scores by key, and communities numbered from 1 by falling size; 0 is a node on its own."""

    scores: dict[str, Score]
    community: Ints
    modularity: float


def read_weights(g: Graph, weight: Weight) -> Weights:
    """Return the weights to use. A faulty column is an error only if it was asked for."""
    chosen = gate.chosen_weight(g, weight)
    if chosen is None:
        return Weights(None, g)
    try:
        values = gate.edge_values(g, chosen, gate.SIGNED_STRENGTH)
    except ValueError as error:
        if weight is not ...:
            raise
        return Weights(None, g, str(error))
    return Weights(values, g.filter_edges(values >= 0) if (values < 0).any() else g)


def measure(g: Graph, weights: Weights, settings: Settings) -> Measures:
    """Score the nodes and find the communities."""
    friendly, strengths = weights.friendly, weights.of_friendly
    sources = max(BETWEENNESS_WORK // max(g.num_nodes + g.num_edges, 1), FEWEST_SOURCES)
    samples = None if sources >= g.num_nodes else round(sources, -2)
    brokers = betweenness(g, samples=samples, seed=settings.seed, **settings.during("betweenness"))
    rank = pagerank(friendly, weight=strengths, threads=settings.threads, progress=False)
    scores = _counts(g, weights.values) | {
        "betweenness": Score(
            "Betweenness",
            "The share of shortest paths between others that pass through the node. Brokers "
            "score high." + (f" Estimated from {samples:,} random sources." if samples else ""),
            brokers,
        ),
        "pagerank": Score(
            "PageRank",
            "The share of its time that a random walk along the ties spends at the node. Those "
            "tied to the well-connected score high.",
            rank,
        ),
    }
    groups = leiden(
        friendly, weight=strengths, seed=settings.seed, **settings.during("communities")
    )
    sizes = groups.sizes
    number = np.where(sizes > 1, np.argsort(np.argsort(-sizes, kind="stable")) + 1, 0)
    return Measures(scores, number[groups.membership], groups.modularity)


def _counts(g: Graph, weights: Floats | None) -> dict[str, Score]:
    loops = " Self-loops count in none of these totals." * (g.num_loops > 0)
    if g.num_loops:
        between_two = g.edges[:, 0] != g.edges[:, 1]
        g, weights = g.filter_edges(between_two), None if weights is None else weights[between_two]
    scores = {"degree": Score("Ties", f"The number of its ties.{loops}", degree(g))}
    if g.directed:
        scores["in"] = Score("In", "The ties that point to it.", degree(g, direction="in"))
        scores["out"] = Score("Out", "The ties that start from it.", degree(g, direction="out"))
    if weights is not None:
        total = degree(g, weight=weights)
        scores["strength"] = Score("Weight", "The weights of its ties, added up.", total)
    if g.num_rows > g.num_edges and COUNT not in g.edge_data:
        rows = degree(g, weight=COUNT)
        scores["rows"] = Score("Rows", "The rows behind its ties, repeats included.", rows)
    return scores


def communities_listed(g: Graph, measures: Measures) -> dict[str, Any]:
    """Return the largest communities, column by column, and a few words about them all."""
    community = measures.community
    by = measures.scores["pagerank"].values
    table = community_table(g, community, weight=None, leaders=LEADERS, by=by)
    # The nodes that are on their own make one row, whose leaders show it.
    rows = np.flatnonzero([community[gate.position(g, first)] for first, *_ in table.leaders])
    listed, alone = rows[:MAX_COMMUNITIES], int((community == 0).sum())
    return {
        "notes": _about_communities(len(rows), alone, measures.modularity),
        "size": table.size[listed].tolist(),
        "inside": table.scores["inside"][listed].astype(int).tolist(),
        "outside": table.scores["cut"][listed].astype(int).tolist(),
        "leaders": table.leaders[listed].tolist(),
    }


def _about_communities(count: int, alone: int, modularity: float) -> list[str]:
    if not count:
        return ["There are no communities: no two nodes are joined by a positive tie."]
    verdict = "clear" if modularity >= 0.5 else "moderate" if modularity >= 0.3 else "weak"
    notes = [
        "A community is a set of nodes with more ties among themselves than chance would give. "
        f"The Leiden method finds {count:,}. The division is {verdict}: its modularity is "
        f"{modularity:z.2f}, where 0 is no better than chance and 1 is complete separation."
    ]
    if alone:
        notes.append(f"In no community: {counted(alone, 'node')}.")
    if count > MAX_COMMUNITIES:
        notes.append(f"Only the {MAX_COMMUNITIES:,} largest are listed.")
    return notes
