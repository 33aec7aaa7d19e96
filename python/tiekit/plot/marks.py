"""Nodes and lines at given positions, in a square frame."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.base.types import Floats
from tiekit.plot import canvas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Above this many marks a PDF or SVG holds them as an image, and stays small.
_MOST_VECTORS = 20_000


def shorter_side(ax: "Axes") -> float:
    """Return the shorter side of the axes, in points."""
    return min(canvas.side_in_points(ax, "width"), canvas.side_in_points(ax, "height"))


def frame(ax: "Axes", xy: Floats, margin: float) -> None:
    """Show a square around the positions, with no axes."""
    low, high = (xy.min(axis=0), xy.max(axis=0)) if len(xy) else np.zeros((2, 2))
    half = (0.5 + margin) * ((high - low).max() or 1)
    x, y = (low + high) / 2
    ax.set(xlim=(x - half, x + half), ylim=(y - half, y + half), aspect="equal")
    ax.set_axis_off()


def draw_lines(ax: "Axes", segments: Floats, colors: Any, widths: Any, **style: Any) -> None:
    """Draw edges, under the nodes."""
    from matplotlib.collections import LineCollection

    lines: Any = segments
    style |= {"zorder": 1, "gid": "edges", "rasterized": len(segments) > _MOST_VECTORS}
    ax.add_collection(LineCollection(lines, colors=colors, linewidths=widths, **style), False)


def draw_nodes(ax: "Axes", xy: Floats, widths: Floats, colors: Floats, sides: Any) -> None:
    """Draw discs, and squares for side 1, with the larger on top."""
    rims: Any = np.where((colors == 1).all(axis=1)[:, None], [0.6, 0.6, 0.6, 1], 1.0)
    for side, marker in enumerate("os"):
        own = np.flatnonzero(sides == side)
        own = own[np.argsort(widths[own], kind="stable")]
        lines = np.clip((widths[own] - 2) / 8, 0, 0.8)
        parts = [(own, lines.tolist())] if 0 < len(own) <= _MOST_VECTORS else []
        if len(own) > _MOST_VECTORS:
            # Matplotlib takes microseconds over each line width, so a crowd shares a few.
            lines = lines.round(1)
            parts = [(own[lines == line], [line]) for line in np.unique(lines).tolist()]
        for nodes, line_widths in parts:
            ax.scatter(
                xy[nodes, 0],
                xy[nodes, 1],
                s=widths[nodes] ** 2 * (math.pi / 4) ** side,
                facecolors=colors[nodes],
                edgecolors=rims[nodes],
                linewidths=line_widths,
                marker=marker,
                zorder=2,
                gid="nodes",
                in_layout=False,
                rasterized=len(own) > _MOST_VECTORS,
            )
