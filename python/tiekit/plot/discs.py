"""The graph of communities, with a disc for each."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit import layout as layouts
from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.base.types import Floats, Ints, Weight
from tiekit.community import community_graph, leiden
from tiekit.graph import Graph
from tiekit.graph.ranking import largest
from tiekit.overview.degrees import ties_per_node
from tiekit.plot import canvas, encodings, marks

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LINKS_A_COMMUNITY = 3
_SMALLEST_DISC = 100


def communities(
    g: Graph,
    membership: Any = None,
    *,
    limit: int = 25,
    weight: Weight = ...,
    seed: int | None = 0,
    threads: int | None = None,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw one disc a community, for a network too big to draw. Direction is ignored.

    A disc's area is its number of nodes, and its colour is the one that :func:`network` gives it.
    Each community keeps its three heaviest links.

    Parameters
    ----------
    g : Graph
    membership : Partition, str, per-node values or list of groups, optional
        By default :func:`tiekit.leiden` finds it. Numbered groups are named after their
        best-linked members.
    limit : int
        How many of the largest to draw. None is under a hundredth of the largest.
    weight, seed, threads, ax
        As for :func:`network`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tk.plot.communities(tk.datasets.les_miserables()).savefig("groups.png")
    """
    degree, limit = ties_per_node(g), checks.integer("limit", limit, 1, 2000)
    ax = canvas.axes_for(ax, 7, 7.3)
    if membership is None:
        membership = leiden(g, weight=weight, seed=seed, threads=threads)
    groups = encodings.groups_of(g, membership, "membership")
    sizes = groups.sizes
    shown = largest(sizes, limit)
    shown = shown[sizes[shown] * _SMALLEST_DISC >= sizes.max(initial=1)]
    # All other nodes make one more group, which is then dropped.
    place = np.full(len(sizes) + 1, len(shown))
    place[shown] = np.arange(len(shown))
    place = place[groups.of_node]
    links, sums = _links_between(g, place, len(shown), weight)
    kept = _heaviest_at_each_end(links, sums)
    links, total, sums = links[kept], len(links), sums[kept]
    small = Graph.from_edges(links, num_nodes=len(shown))
    xy = layouts.force(small, seed=seed, threads=threads)

    widths = marks.shorter_side(ax) * _disc_widths(xy, sizes[shown])
    marks.draw_lines(ax, xy[links], "#8A8A8AA0", 0.5 + 7 * sums / (sums.max(initial=0) or 1))
    marks.draw_nodes(ax, xy, widths, groups.colors()[shown], np.zeros(len(shown)))
    texts = {}
    for at, name in enumerate(groups.names[shown].tolist()):
        members = np.flatnonzero(place == at)
        text = canvas.label_text(name)
        if type(name) is int:
            leader = canvas.label_text(g.labels[members[degree[members].argmax()]])
            texts[at] = f"group {text} ({len(members):,})\naround {leader}"
        else:
            texts[at] = f"{text} ({len(members):,})"
    canvas.name_nodes(ax, xy, widths / 2, texts)
    marks.frame(ax, xy, 0.16)
    notes = ["A disc is a group, with its number of nodes. Heavier links are wider."]
    if (left_out := g.num_nodes - int(sizes[shown].sum())) > 0:
        notes.append(
            f"The {len(shown):,} largest of {len(sizes):,} are drawn, "
            f"which leaves out {counted(left_out, 'node')}."
        )
    if len(links) < total:
        notes.append(f"Each group keeps its {_LINKS_A_COMMUNITY} heaviest links.")
    return canvas.finish(ax, notes)


def _disc_widths(xy: Floats, sizes: Ints) -> Floats:
    """Return diameters, as shares of the picture's side, at which no two discs overlap."""
    widths: Floats = np.sqrt(sizes / sizes.max(initial=1))
    first, second = np.triu_indices(len(xy), 1)
    # Positions span 2, and the margins take a quarter of the side.
    room = 0.7 * np.hypot(*(xy[first] - xy[second]).T) / (widths[first] + widths[second])
    return widths * float(room.min(initial=0.6 / math.sqrt(len(xy) + 8)))


def _links_between(g: Graph, place: Ints, count: int, weight: Weight) -> tuple[Ints, Floats]:
    between = community_graph(g, place, weight=weight, loops=False).to_undirected()
    # That graph numbers the groups by their first nodes.
    ends = place[np.sort(np.unique(place, return_index=True)[1])][between.edges]
    inside = (ends < count).all(axis=1)
    return ends[inside], between.edge_data["weight"][inside]


def _heaviest_at_each_end(links: Ints, sums: Floats) -> Ints:
    kept = np.zeros(len(links), dtype=bool)
    for end in np.unique(links):
        own = np.flatnonzero((links == end).any(axis=1))
        kept[own[largest(sums[own], _LINKS_A_COMMUNITY)]] = True
    return np.flatnonzero(kept)
