"""The nodes and ties that go into the page, and where they are drawn."""

from typing import Any

import numpy as np

from tiekit import layout
from tiekit.base.result import counted
from tiekit.base.types import Array, Mask
from tiekit.graph import Graph, gate
from tiekit.graph.graph import SIDE
from tiekit.graph.ranking import largest
from tiekit.graph.rows import COUNT
from tiekit.report.measures import Measures, Settings, Weights
from tiekit.report.texts import texts
from tiekit.structure import components

# What a browser still searches, sorts and draws without a wait.
MAX_NODES = 50_000
MAX_TIES = 250_000
MAX_COLUMNS = 12
# Up to here the nodes that are left out still shape the picture.
_WHOLE_LAYOUT_NODES = 300_000
_GRID = 100_000


def view(g: Graph, weights: Weights, measures: Measures, settings: Settings) -> dict[str, Any]:
    """Return the page's nodes and ties, column by column, and what was left out."""
    kept = _leading_nodes(g, measures)
    source, target = g.edges.T
    among = np.flatnonzero(kept[source] & kept[target] & (source != target))
    ties = among
    if len(among) > MAX_TIES:
        ties = np.sort(np.random.default_rng(settings.seed).choice(among, MAX_TIES, replace=False))
    ends = (np.cumsum(kept) - 1)[g.edges[ties]]
    x, y = _places(g, kept, settings).T
    columns = [name for name in g.node_data if not (g.two_mode and name == SIDE)]
    pieces = components(g, threads=settings.threads, progress=False).membership
    in_largest = pieces == np.bincount(pieces, minlength=1).argmax()
    complete = bool(kept.all())
    return {
        "notes": _omissions(g, complete, len(among), columns[MAX_COLUMNS:]),
        "complete": complete,
        "all_ties": complete and len(ties) == len(among),
        "total_nodes": g.num_nodes,
        "directed": g.directed,
        "labels": g.labels[kept].tolist(),
        "x": x.tolist(),
        "y": y.tolist(),
        "community": measures.community[kept].tolist(),
        "in_largest_piece": in_largest[kept].astype(int).tolist(),
        "side": (g.node_data[SIDE][kept] != 0).astype(int).tolist() if g.two_mode else None,
        "scores": [
            {"key": key, "name": name, "meaning": meaning, "values": _short(values[kept])}
            for key, (name, meaning, values) in measures.scores.items()
        ],
        "columns": [
            {"name": name, "values": texts(g.node_data[name][kept])}
            for name in columns[:MAX_COLUMNS]
        ],
        "source": ends[:, 0].tolist(),
        "target": ends[:, 1].tolist(),
        "weight": None if weights.values is None else _short(weights.values[ties]),
        "rows": _short(gate.edge_values(g, COUNT, gate.STRENGTH)[ties])
        if "rows" in measures.scores
        else None,
    }


def _leading_nodes(g: Graph, measures: Measures) -> Mask:
    """Choose the leaders by every score, then fill the page with the best-connected."""
    priority = measures.scores["degree"].values.astype(np.float64)
    for score in measures.scores.values():
        priority[largest(score.values, MAX_NODES // 10)] = np.inf
    kept = np.zeros(g.num_nodes, dtype=bool)
    kept[largest(priority, MAX_NODES)] = True
    return kept


def _places(g: Graph, kept: Mask, settings: Settings) -> Array:
    if g.num_nodes > _WHOLE_LAYOUT_NODES:
        g, kept = g.subgraph(kept), kept[kept]
    places = layout.force(g, seed=settings.seed, **settings.during("layout"))[kept]
    if len(places):
        places -= places.min(axis=0)
        # A screen is wider than it is tall.
        places = places[:, np.argsort(-places.max(axis=0))] * (_GRID / (places.max() or 1))
    return places.round().astype(np.int64)


def _short(values: Array) -> list[float]:
    """Return numbers in few digits: whole ones exactly, and others to six figures."""
    return [int(v) if v % 1 == 0 and abs(v) < 2**53 else float(f"{v:.6g}") for v in values.tolist()]


def _omissions(g: Graph, complete: bool, ties: int, columns: list[str]) -> list[str]:
    notes = []
    if not complete:
        notes.append(
            f"The map, the search and the table of nodes hold {MAX_NODES:,} of the "
            f"{g.num_nodes:,} nodes: the leaders by each score, then those with most ties. "
            f"Among them are {counted(ties, 'tie')}."
        )
    if g.num_nodes > _WHOLE_LAYOUT_NODES:
        notes.append(
            "Only those ties shape the map, so it may fall into more pieces than the whole."
        )
    if ties > MAX_TIES:
        notes.append(f"The map holds a random sample of {MAX_TIES:,} of the {ties:,} ties.")
    if notes:
        notes.append("All scores and communities are those of the whole network.")
        notes += ["Self-loops are not drawn."] * (g.num_loops > 0)
    else:
        notes.append(f"Every node and tie is drawn{', except self-loops' * (g.num_loops > 0)}.")
    if columns:
        notes.append(f"Node columns left out: {', '.join(columns)}.")
    return notes
