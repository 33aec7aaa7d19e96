"""What was read, and the headline figures, in plain words."""

import math

import numpy as np

from tiekit.base.result import counted
from tiekit.graph import Graph
from tiekit.graph.graph import SIDE
from tiekit.graph.rows import WEIGHT
from tiekit.overview import Description
from tiekit.report.measures import Weights


def percent(share: float) -> str:
    """Return a share as a percentage that is 0% or 100% only if it is exactly so."""
    if 0.995 <= share < 1:
        return "over 99%"
    if share >= 0.1:
        return f"{share:.0%}"
    return np.format_float_positional(100 * share, 2, fractional=False, trim="-") + "%"


def what_was_read(g: Graph, weights: Weights) -> list[str]:
    """Return sentences on what the graph holds, and what was assumed and merged."""
    ties = counted(g.num_edges, "directed tie" if g.directed else "undirected tie")
    rows = f", from {counted(g.num_rows, 'row')}" * (g.num_rows > g.num_edges)
    lines = [f"{counted(g.num_nodes, 'node')} and {ties}{rows}."]
    lines += [f"{note[:1].upper()}{note[1:]}." for note in g.notes]
    if g.num_loops:
        lines.append(
            f"The ties include {counted(g.num_loops, 'self-loop')}: a node tied to itself."
        )
    if g.two_mode:
        second = int(np.count_nonzero(g.node_data[SIDE]))
        lines.append(
            f"The nodes are of two kinds: {g.num_nodes - second:,} of the first, drawn as circles, "
            f"and {second:,} of the second, drawn as squares."
        )
    lines += _about_weights(g, weights)
    for kind, columns in (("node", g.node_data), ("tie", g.edge_data)):
        lines += [f"Columns for each {kind}: {', '.join(columns)}."] * bool(columns)
    return lines


def _about_weights(g: Graph, weights: Weights) -> list[str]:
    if weights.problem:
        return [f"The weights are ignored, because {weights.problem}."]
    if weights.values is None or not g.num_edges:
        if WEIGHT in g.edge_data:
            return ["The weights are ignored."]
        return ["Each tie counts once, however many rows it has."] * (g.num_rows > g.num_edges)
    lines = [
        f"Weights{', added over repeated rows,' * (g.num_rows > g.num_edges)} run from "
        f"{weights.values.min():,.6g} to {weights.values.max():,.6g}. PageRank and the "
        "communities read them as tie strengths; paths count steps."
    ]
    if negative := g.num_edges - weights.friendly.num_edges:
        lines.append(
            f"PageRank, the communities and the likely new ties leave out the "
            f"{counted(negative, 'negative tie')}. All else counts them as ties."
        )
    return lines


def headlines(g: Graph, found: Description) -> list[dict[str, str]]:
    """Return the headline figures that are defined, each with a name, a value and a meaning."""
    n, isolates = g.num_nodes, found["isolates"]
    alone = f"{isolates:,} {'has' if isolates == 1 else 'have'} no tie to another."
    cards = [("Nodes", f"{n:,}", alone if isolates else "Each has a tie to another." * (n > 0))]
    if g.num_edges == g.num_loops:
        cards.append(("Ties", f"{g.num_edges:,}", "No two nodes are tied."))
    else:
        cards += _connection(g, dict(found))
        cards += _shape(g, dict(found), found.note[found.keys().index("mean distance")])
    return [dict(zip(("name", "value", "meaning"), card, strict=True)) for card in cards]


def _connection(g: Graph, found: dict[str, float]) -> list[tuple[str, str, str]]:
    density, pieces, largest = found["density"], found["components"], found["largest component"]
    pairs = "of the possible ties exist."
    if g.two_mode:
        side = g.node_data[SIDE] != 0
        first, second = side[g.edges].T
        possible = int(side.sum()) * int((~side).sum()) * (1 + g.directed)
        density = int((first != second).sum()) / max(possible, 1)
        pairs = "of the possible ties between the two kinds exist."
    reach = "A chain of ties joins every two nodes"
    if pieces > 1:
        reach = f"The largest holds {percent(largest / g.num_nodes)} of the nodes"
    if g.directed:
        reach += ", direction aside"
    return [
        ("Ties", f"{g.num_edges:,}", f"{percent(density).capitalize()} {pairs}"),
        (
            "Ties per node",
            f"{found['mean degree']:,.1f}",
            f"On average{', in and out together' * g.directed}. "
            f"The most is {found['largest degree']:,}.",
        ),
        (f"Connected piece{'s' * (pieces > 1)}", f"{pieces:,}", f"{reach}."),
    ]


def _shape(g: Graph, found: dict[str, float], estimate: str) -> list[tuple[str, str, str]]:
    cards = []
    if math.isfinite(found["mean distance"]):
        longest = f"{'at least ' * bool(estimate)}{found['diameter']:,}"
        meaning = f"On average, where a path exists. The farthest are {longest} apart."
        meaning += f" Estimated {estimate}." * bool(estimate)
        cards.append(("Steps between nodes", f"{found['mean distance']:,.1f}", meaning))
    if not g.two_mode:
        meaning = "How often two nodes with a common contact are tied themselves."
        cards.append(("Closed triangles", percent(found["transitivity"]), meaning))
    if g.directed:
        meaning = "The share of ties that have a tie coming back."
        cards.append(("Returned ties", percent(found["reciprocity"]), meaning))
    if math.isfinite(mixing := found["degree assortativity"]) and not g.two_mode:
        habit = "show little preference for each other"
        if abs(mixing) >= 0.1:
            habit = f"tend to be tied to {'each other' if mixing > 0 else 'those with few ties'}"
        meaning = f"The well-connected {habit}. The scale is -1 to 1."
        cards.append(("Like with like", f"{mixing:z.2f}", meaning))
    return cards
