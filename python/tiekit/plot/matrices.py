"""The adjacency matrix, ordered by group."""

from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit import community
from tiekit.base import sorting
from tiekit.base.result import counted
from tiekit.base.types import Array, Floats, Ints, Weight
from tiekit.community.positions import block_sums
from tiekit.graph import Graph, Partition, gate
from tiekit.graph.ranking import largest
from tiekit.overview.degrees import ties_per_node
from tiekit.plot import canvas, encodings

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_NAMED = 80
_MOST_CELLS = 250
_MOST_BLOCKS = 12


def blockmodel(
    g: Graph | Partition,
    membership: Any = None,
    *,
    density: bool = False,
    weight: Weight = ...,
    ax: "Axes | None" = None,
) -> "Figure":
    """Draw the adjacency matrix with each group's nodes together. Rows send, and columns receive.

    Groups come largest first, and within them the best-linked nodes. Above 250 nodes a cell is the
    mean over several. Self-loops are ignored.

    Parameters
    ----------
    g : Graph or Partition
        A Partition, such as that of :func:`tiekit.concor`, brings its own graph and groups.
    membership : Partition, str, per-node values or list of groups
    density : bool
        Draw instead one cell for each two of the 12 largest groups, with its density.
    weight : str, array or None
        By default the "weight" column, if there is one. It may be negative.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tk.plot.blockmodel(tk.datasets.karate(), "club").savefig("blocks.png")
    """
    if isinstance(g, Partition):
        g, membership = g.graph, g if membership is None else membership
    csr = gate.strength_csr(g, weight, loops=False, signed=True)
    if membership is None:
        raise ValueError("give the groups as membership=, such as tk.leiden(g) or a node column")
    ax = canvas.axes_for(ax, 7.4, 6.6)
    groups = encodings.groups_of(g, membership, "membership")
    leading = largest(groups.sizes, len(groups.names))
    leading = leading[groups.sizes[leading] > 0]
    rank = np.full(len(groups.names) + 1, len(leading))
    rank[leading] = np.arange(len(leading))
    rank = rank[groups.of_node]
    names = [*map(canvas.label_text, groups.names[leading[:_MOST_BLOCKS]]), "unknown"]
    names = names[: min(_MOST_BLOCKS, rank.max(initial=-1) + 1)]
    if not g.num_nodes:
        return canvas.finish(ax, ["The graph has no nodes."])
    unit = "weight" if csr.weighted else "ties"
    if density:
        notes = _draw_densities(ax, g, rank, names, weight, f"{unit} per pair")
    else:
        notes = _draw_ties(ax, g, csr, rank, names, unit)
    axis = "node" if g.num_nodes <= _MOST_NAMED and not density else "group"
    ax.set(xlabel="to " * g.directed + axis, ylabel="from " * g.directed + axis)
    ax.tick_params(length=0)
    return canvas.finish(ax, notes)


def _draw_densities(
    ax: "Axes", g: Graph, rank: Ints, names: list[str], weight: Weight, unit: str
) -> list[str]:
    capped = np.minimum(rank, len(names))
    # A blockmodel numbers its positions by their first nodes.
    own = np.unique(capped, return_index=True)[1].argsort().argsort()[: len(names)]
    cells = community.blockmodel(g, capped, weight=weight).density[np.ix_(own, own)]
    image = _heat(ax, cells, len(names), unit, linear=True)
    for (row, column), value in np.ndenumerate(cells):
        if not np.isnan(value):
            dark = value != 0 and np.mean(image.to_rgba(value)[:3]) < 0.55
            style: dict[str, Any] = {
                "ha": "center",
                "va": "center",
                "fontsize": 10 if len(names) < 8 else 7,
            }
            text = f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"
            ax.text(column + 0.5, row + 0.5, text, color="white" if dark else canvas.INK, **style)
    _name_ticks(ax, np.arange(len(names)) + 0.5, names, 9)
    count = int(rank.max()) + 1
    return [f"The {len(names)} largest of {count:,} groups are drawn."] * (count > len(names))


def _draw_ties(
    ax: "Axes", g: Graph, csr: Any, rank: Ints, names: list[str], unit: str
) -> list[str]:
    n = g.num_nodes
    order = sorting.lexsort(-ties_per_node(g), rank)
    per_cell = -(-n // _MOST_CELLS)
    cell = order.argsort() // per_cell
    counts = np.bincount(cell)
    cells = block_sums(gate.as_scipy(csr), cell) / np.outer(counts, counts)
    plain = per_cell == 1 and not csr.weighted
    _heat(ax, cells, len(counts) * per_cell, "" if plain else unit + " per pair" * (per_cell > 1))
    ax.set(xlim=(0, n), ylim=(n, 0))
    sizes = np.bincount(rank)
    ends = sizes.cumsum()
    wide = sizes > n / 80
    for draw in (ax.hlines, ax.vlines):
        draw(ends[wide & (ends < n)], 0, n, colors=canvas.PALETTE[5], linewidths=0.7)
    named = np.flatnonzero(sizes[: len(names)] > n / 40)
    middles, names = (ends - sizes / 2)[named], [names[at] for at in named]
    if n <= _MOST_NAMED:
        labels = [canvas.label_text(label) for label in g.labels[order]]
        _name_ticks(ax, np.arange(n) + 0.5, labels, min(9, canvas.side_in_points(ax, "height") / n))
        style: dict[str, Any] = canvas.literal(names) | {"ha": "left", "fontsize": 9}
        crowded = len(names) * max(map(len, names), default=0) > 30
        style |= {"textcoords": "offset points", "rotation": 30 * crowded}
        for start, name in zip((ends - sizes)[named], names, strict=True):
            ax.annotate(name, (start, 0), (2, 4), **style)
    else:
        _name_ticks(ax, middles, names, 9)
    notes = [f"{counted(len(sizes), 'group')}, largest first."]
    return notes + [f"A cell is {per_cell:,} by {counted(per_cell, 'node')}."] * (per_cell > 1)


def _heat(ax: "Axes", cells: Floats, side: int, unit: str, *, linear: bool = False) -> Any:
    """Draw a matrix that is white at zero; with a colour bar if it has a unit."""
    from matplotlib import colormaps, colors

    sizes = np.abs(cells[np.isfinite(cells) & (cells != 0)])
    least, top = (sizes.min(), sizes.max()) if len(sizes) else (1, 1)
    scale: Any = colors.Normalize(-top, top)
    shades, shown = colormaps["RdBu"], cells
    if not (cells < 0).any():
        # The palest blue is still darker than an empty cell.
        shades = colors.ListedColormap(colormaps["Blues"](np.linspace(0.25, 1, 128)))
        linear = linear or top <= 200 * least
        scale = colors.Normalize(0, top) if linear else colors.LogNorm(least, top)
        shown = np.where(cells == 0, np.nan, cells)
    image = ax.imshow(shown, shades, scale, extent=(0, side, side, 0), interpolation="nearest")
    if unit:
        ax.figure.colorbar(image, ax=ax, shrink=0.5, label=unit, format="{x:,g}").minorticks_off()
    return image


def _name_ticks(ax: "Axes", places: Array, names: list[str], size: float) -> None:
    style: dict[str, Any] = canvas.literal(names) | {"fontsize": size}
    ax.set_yticks(places, names, **style)
    crowded = len(names) * max(map(len, names), default=0) > 50
    ax.set_xticks(places, names, rotation=90 * crowded, **style)
