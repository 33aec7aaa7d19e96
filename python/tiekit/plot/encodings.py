"""From per-node values to colours and sizes, and the keys that explain them."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np

from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.base.types import Array, Floats, Ints, Mask, PerNode
from tiekit.graph import Graph, Partition, Ranking, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import is_missing, number_ids, object_array
from tiekit.graph.partition import is_list_of_groups
from tiekit.graph.ranking import largest
from tiekit.plot.canvas import GREY, PALETTE, label_text, legend, literal
from tiekit.summarize.groups import named_groups

if TYPE_CHECKING:
    from matplotlib.axes import Axes

ColorScale: TypeAlias = Literal["groups", "values"] | None
#: A mark's matplotlib properties and its text. With no properties it is a heading.
Entry: TypeAlias = tuple[dict[str, Any], str]
_FEW_NUMBERS = 12


class Groups(NamedTuple):
    """Each node's group, or -1 where it is unknown, and each group's name."""

    of_node: Ints
    names: Array

    @property
    def sizes(self) -> Ints:
        """The nodes in each group."""
        return np.bincount(self.of_node[self.of_node >= 0], minlength=len(self.names))

    def colors(self) -> Floats:
        """Return a colour for each group, and a last for the unknown. The largest get their own."""
        from matplotlib.colors import to_rgba_array

        colors = to_rgba_array(GREY).repeat(len(self.names) + 1, axis=0)
        leading = largest(self.sizes, len(PALETTE))
        colors[leading] = to_rgba_array(PALETTE)[: len(leading)]
        return colors


class Coloring(NamedTuple):
    """Each node's colour, with the entries or the scale that explain it."""

    colors: Floats
    entries: list[Entry]
    groups: Groups | None = None
    scale: Any = None


def per_node(g: Graph, given: PerNode, name: str, default: Any) -> Array:
    """Return one value a node; `default` for those that a dict or a Ranking leaves out."""
    values = gate.node_values(
        g, dict(given) if isinstance(given, Ranking) else given, name, default
    )
    if values.ndim != 1:
        raise ValueError(f"{name} must be one value a node")
    return values


def groups_of(g: Graph, given: Any, name: str) -> Groups:
    """Return any form of grouping, with the names that the user gave."""
    if isinstance(given, Partition) and given.graph.labels is g.labels:
        return Groups(given.membership.astype(np.int64), np.arange(len(given)))
    if isinstance(given, Partition) or is_list_of_groups(given):
        names, membership = named_groups(g, given, name)
        return Groups(membership.astype(np.int64), names)
    values = per_node(g, given, name, None)
    known = _known(values)
    of_node = np.full(g.num_nodes, -1)
    names, of_node[known] = number_ids(values[known])
    return Groups(of_node, names)


def _known(values: Array) -> Mask:
    if values.dtype != object:
        return np.asarray(values == values)
    return np.array([not is_missing(value) for value in values.tolist()], dtype=bool)


def coloring(g: Graph, color: Any, scale: ColorScale) -> Coloring:
    """Colour the nodes all alike, by group, or along a scale."""
    from matplotlib import colors as mpl

    checks.choice("color_scale", scale, ("groups", "values", None))
    if color is None or (_is_color(color) and color not in g.node_data):
        return Coloring(mpl.to_rgba_array(color or PALETTE[0]).repeat(g.num_nodes, axis=0), [])
    title = label_text(color) if isinstance(color, str) else ""
    grouping = isinstance(color, Partition) or is_list_of_groups(color)
    if not grouping and scale != "groups":
        values = per_node(g, color, "color", None)
        known = _known(values)
        plain = np.array(values[known].tolist()) if values.dtype == object else values[known]
        if scale == "values" or _are_amounts(plain):
            amounts = np.full(g.num_nodes, np.nan)
            amounts[known] = numbers("color", values[known])
            return _along_a_scale(amounts, title)
    return by_group(groups_of(g, color, "color"), title or "group")


def _is_color(value: Any) -> bool:
    from matplotlib.colors import get_named_colors_mapping, is_color_like

    # Matplotlib would also take "b", "1" and "C2", which are likelier to be names of groups.
    if not isinstance(value, str) or len(value) < 3:
        return False
    return is_color_like(value) and (value[0] == "#" or value in get_named_colors_mapping())


def _are_amounts(values: Array) -> bool:
    if values.ndim != 1 or values.dtype.kind not in "iuf" or not len(values):
        return False
    if (values != np.round(values)).any():
        return True
    # A membership array numbers its groups from 0 as they first appear.
    steps = np.diff(np.maximum.accumulate(values.astype(np.float64)), prepend=-1)
    return len(np.unique(values)) > _FEW_NUMBERS and not (values.min() == 0 and steps.max() == 1)


def _along_a_scale(amounts: Floats, title: str) -> Coloring:
    from matplotlib import cm, colormaps, colors

    finite = np.ma.masked_invalid(amounts)
    scale = cm.ScalarMappable(colors.Normalize(), colormaps["viridis"].with_extremes(bad=GREY))
    unknown = int((~np.isfinite(amounts)).sum())
    entries: list[Entry] = [({"color": GREY}, f"no value ({unknown:,})")] * (unknown > 0)
    return Coloring(np.asarray(scale.to_rgba(finite)), entries, scale=(scale, title))


def by_group(groups: Groups, title: str, unit: str = "nodes") -> Coloring:
    """Colour the largest groups, and the rest grey. Groups named after colours get those."""
    from matplotlib.colors import to_rgba_array

    colors, sizes, names = groups.colors(), groups.sizes, object_array(groups.names.tolist())
    shown = largest(sizes, len(PALETTE))
    if len(names) and all(map(_is_color, names)):
        colors[:-1] = to_rgba_array(names.tolist())
    entries: list[Entry] = [({}, f"{title} ({unit})")] * bool(len(names))
    entries += [({"color": colors[c]}, f"{label_text(names[c])} ({sizes[c]:,})") for c in shown]
    if rest := len(names) - len(shown):
        text = f"{counted(rest, 'other')} ({sizes.sum() - sizes[shown].sum():,})"
        entries.append(({"color": GREY}, text))
    if unknown := int((groups.of_node < 0).sum()):
        colors[-1] = 1
        entries.append(({"color": "white", "markeredgecolor": GREY}, f"unknown ({unknown:,})"))
    return Coloring(colors[groups.of_node], entries, groups)


def amounts_of(g: Graph, size: PerNode) -> Floats:
    """Return per-node sizes as numbers from 0 up. A node without one gets 0."""
    if isinstance(size, Partition):
        size = size.sizes[size.membership]
    values = per_node(g, size, "size", 0)
    return gate.node_numbers(g, np.where(_known(values), values, 0), "size", low=0)


def diameters(amounts: Floats, least: float, most: float, title: str) -> tuple[Floats, list[Entry]]:
    """Return diameters in points, whose areas grow evenly with the amounts, and their key."""
    from matplotlib.ticker import MaxNLocator

    top = amounts.max(initial=0)
    if amounts.min(initial=top) == top:
        return np.full(len(amounts), (2 * least + most) / 3), []

    def diameter(amount: Any) -> Any:
        return np.sqrt(least**2 + (most**2 - least**2) * amount / top)

    whole = bool((amounts == amounts.round()).all())
    ticks = np.asarray(MaxNLocator(8, integer=whole, steps=[1, 2, 5, 10]).tick_values(0, top))
    ticks = ticks[(ticks > 0) & (ticks <= top)]
    mark = {"color": "white", "markeredgecolor": "#555555"}
    entries: list[Entry] = [
        (mark | {"markersize": diameter(tick)}, f"{tick:,.10g}")
        for tick in np.unique(ticks[[0, (len(ticks) - 1) // 2, -1]] if len(ticks) else [top])
    ]
    return diameter(amounts), [({}, title), *entries]


def explain(ax: "Axes", paint: Coloring, entries: list[Entry]) -> None:
    """Add the legend for colours and further entries, and the colour bar if there is a scale."""
    from matplotlib.lines import Line2D

    gap: list[Entry] = [({}, "")] * bool(paint.entries and entries)
    entries = [*paint.entries, *gap, *entries]
    dot: dict[str, Any] = {"linestyle": "", "marker": "o", "markersize": 8}
    handles = [Line2D([], [], **(dot | mark), visible=bool(mark)) for mark, _ in entries]
    tallest = max((handle.get_markersize() for handle in handles), default=0)
    spacing = {"labelspacing": max(0.5, tallest / 9 - 1.2), "handlelength": max(1.5, tallest / 9)}
    key = legend(ax, handles, [text for _, text in entries], beside=True, **spacing)
    for number, (mark, _) in enumerate(entries):
        key.get_texts()[number].set_fontweight("normal" if mark else "bold")
    if paint.scale:
        scale, title = paint.scale
        bar = ax.figure.colorbar(scale, cax=ax.inset_axes((1.04, 0.04, 0.025, 0.36)))
        bar.set_label(title, **literal([title]))
        bar.ax.tick_params(labelsize=8)
