"""The network, node by node."""

import math
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit import layout as layouts
from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.base.types import Floats, Labels, PerNode, Weight
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.graph import SIDE
from tiekit.graph.ranking import largest
from tiekit.overview.degrees import ties_per_node
from tiekit.plot import canvas, encodings, marks
from tiekit.plot.encodings import Coloring, ColorScale, Entry

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_ALL_LABELLED = 40
_LEADERS = 15
_MOST_ARROWS = 300


def network(
    g: Graph,
    *,
    color: Any = None,
    size: PerNode = None,
    labels: int | bool | Labels = None,
    layout: Any = "force",
    weight: Weight = ...,
    color_scale: ColorScale = None,
    legend: bool = True,
    max_edges: int = 50_000,
    seed: int | None = 0,
    threads: int | None = None,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw the network, with its leading nodes named. A note under it says what is left out.

    Parameters
    ----------
    g : Graph
    color : Partition, str, dict, array or list of groups, optional
        Groups or amounts; or one colour, such as "teal". The nine largest groups get a colour each.
    size : str, dict, array or number, optional
        Amounts that a node's area grows with; by default the degree. One number is a diameter in
        points.
    labels : int, bool, list of labels, dict or str, optional
        How many of the largest nodes to name; all or none; which; the text for each; or the node
        column that holds the texts. By default all of up to 40 nodes, and otherwise 15. A label
        that finds no free place is not drawn.
    layout : {"force", "spectral", "grouped", "two_mode"}, array or dict
        See :mod:`tiekit.layout`; "grouped" uses the groups of `color`. Or each node's x and y.
    weight : str, array or None
        Stronger ties are wider and pull harder; negative ones are dashed. By default the "weight"
        column, if there is one.
    color_scale : {"groups", "values"}, optional
        How to read numbers in `color`. By default whole numbers are groups if there are at most
        12 different ones, or if they are a Partition's membership.
    legend : bool
    max_edges : int
        Of more edges, a random sample of this many is drawn. All of them shape the layout.
    seed, threads
        See :mod:`tiekit`. The seed is fixed by default, so that a picture can be drawn again.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> g = tk.datasets.karate()
    >>> tk.plot.network(g, color="club", size=tk.betweenness(g)).savefig("karate.png")
    """
    chosen = gate.chosen_weight(g, weight)
    strengths = np.ones(gate.rows_of(g).num_edges)
    if chosen is not None:
        strengths = gate.edge_values(g, chosen, gate.SIGNED_STRENGTH)
    bits, max_edges = checks.seed_bits(seed), checks.integer("max_edges", max_edges)
    ax = canvas.axes_for(ax, 8.6 if legend else 7, 7)
    paint = encodings.coloring(g, color, color_scale)
    by_degree = size is None or isinstance(size, Real)
    amounts = ties_per_node(g).astype(np.float64) if by_degree else encodings.amounts_of(g, size)
    room = marks.shorter_side(ax) / math.sqrt(g.num_nodes + 30)
    title = "degree" if by_degree else canvas.label_text(size) if isinstance(size, str) else "size"
    widths, key = encodings.diameters(amounts, max(0.17 * room, 1), 8 + 0.33 * room, title)
    if isinstance(size, Real):
        widths, key = np.full(g.num_nodes, checks.real("size", size, 0)), []
    texts = _texts(g, labels, amounts)
    pull = None if chosen is None else np.sqrt(np.abs(strengths))
    xy = _positions(g, layout, paint, {"weight": pull, "seed": bits, "threads": threads})

    ties = np.flatnonzero(g.edges[:, 0] != g.edges[:, 1])
    notes = [f"{counted(g.num_loops, 'self-loop')} not drawn."] * (g.num_loops > 0)
    if len(ties) > max_edges:
        notes.append(f"A random {max_edges:,} of {len(ties):,} edges are drawn.")
        ties = np.random.default_rng(bits).choice(ties, max_edges, replace=False)
    arrows = g.directed and len(ties) <= _MOST_ARROWS
    notes += ["Direction is not shown."] * (g.directed and not arrows)
    notes += ["Dashed edges are negative."] * bool((strengths[ties] < 0).any())
    _draw_edges(ax, xy, g.edges[ties], strengths[ties], paint, widths if arrows else None)
    sides = g.node_data[SIDE] if g.two_mode else np.zeros(g.num_nodes)
    marks.draw_nodes(ax, xy, widths, paint.colors, sides)
    canvas.name_nodes(ax, xy, widths / 2, texts)
    marks.frame(ax, xy, 0.05)
    if legend:
        ax.set_anchor("E")  # Beside the room that the figure keeps for the legend.
        modes: list[Entry] = [
            ({"color": canvas.FAINT_INK, "marker": marker}, f"{name} mode")
            for marker, name in (("o", "first"), ("s", "second"))
        ]
        encodings.explain(ax, paint, modes * g.two_mode + key)
    return canvas.finish(ax, notes)


def _texts(g: Graph, labels: Any, amounts: Floats) -> dict[int, str]:
    n = g.num_nodes
    if labels is None:
        labels = n <= _ALL_LABELLED or _LEADERS
    if isinstance(labels, Integral):
        nodes = largest(amounts, n if labels is True else checks.integer("labels", labels))
        names = g.labels[nodes].tolist()
    elif isinstance(labels, str) and labels in g.node_data:
        nodes = np.array(list(_texts(g, None, amounts)), dtype=np.int64)
        names = g.node_data[labels][nodes].tolist()
    else:
        nodes = gate.positions(g, labels).astype(np.int64)
        names = list(labels.values()) if isinstance(labels, dict) else g.labels[nodes].tolist()
    return dict(zip(nodes.tolist(), map(canvas.label_text, names), strict=True))


def _positions(g: Graph, layout: Any, paint: Coloring, options: dict[str, Any]) -> Floats:
    if not isinstance(layout, str):
        xy = numbers("layout", gate.node_values(g, layout, "layout"))
        if xy.shape != (g.num_nodes, 2) or not np.isfinite(xy).all():
            raise ValueError("layout must give each node a finite x and y")
        return xy
    if checks.choice("layout", layout, layouts.__all__) == "two_mode":
        return layouts.two_mode(g)
    if layout != "grouped":
        return (layouts.force if layout == "force" else layouts.spectral)(g, **options)
    if paint.groups is None:
        raise ValueError('layout="grouped" needs groups as color=')
    return layouts.grouped(g, paint.groups.of_node, threads=options["threads"])


def _draw_edges(
    ax: "Axes", xy: Floats, ends: Any, strengths: Floats, paint: Coloring, stop_at: Floats | None
) -> None:
    """Draw lines, or arrows that stop at the rims of nodes with the diameters `stop_at`."""
    from matplotlib.patches import FancyArrowPatch

    crowd = max(len(ends) / 150, 1)
    colors = np.tile([0.45, 0.45, 0.45, 1.0], (len(ends), 1))
    if paint.groups:
        first, second = paint.groups.of_node[ends.T]
        inside = (first == second) & (first >= 0)
        colors[inside] = (3 * paint.colors[ends[inside, 0]] + colors[inside]) / 4
    colors[:, 3] = max(0.55 * crowd**-0.38, 0.04)
    widths = np.full(len(ends), max(0.9 * crowd**-0.2, 0.3))
    sizes = np.abs(strengths)
    if len(ends) and sizes.min() < sizes.max():
        share = np.sqrt(sizes / sizes.max())
        widths *= 0.4 + 3 * share
        colors[:, 3] += (0.7 - colors[:, 3]) * share**2
    if stop_at is None:
        for dash, some in (("-", strengths >= 0), ("--", strengths < 0)):
            if some.any():
                marks.draw_lines(ax, xy[ends[some]], colors[some], widths[some], linestyles=dash)
        return
    for (u, v), color, width, strength in zip(ends, colors, widths, strengths, strict=True):
        shape: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 8, "shrinkA": 0}
        arrow = FancyArrowPatch(xy[u], xy[v], shrinkB=stop_at[v] / 2, **shape)
        arrow.set(color=color, linewidth=width, linestyle="--" if strength < 0 else "-")
        arrow.set(zorder=1, in_layout=False)
        ax.add_artist(arrow)
