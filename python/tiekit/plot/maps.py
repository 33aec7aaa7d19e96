"""The map of interests."""

from typing import TYPE_CHECKING

import numpy as np

from tiekit.base import checks
from tiekit.graph.ranking import largest
from tiekit.plot import canvas, encodings
from tiekit.plot.marks import draw_nodes
from tiekit.summarize.interests import InterestMap

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_GROUPS = 25


def interests(
    found: InterestMap, *, labels: int = 24, shares: bool = False, ax: "Axes | None" = None
) -> "Figure":
    """Draw interests on their first two components, coloured by cluster and sized by popularity.

    Parameters
    ----------
    found : InterestMap
        From :func:`tiekit.summarize.interest_map`.
    labels : int
        How many to name: the most popular of each cluster in turn.
    shares : bool
        Draw instead how each group of people divides its interests among the clusters.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> found = tk.summarize.interest_map(tk.datasets.davis_women(), 3, seed=0)
    >>> tk.plot.interests(found).savefig("interests.png")
    """
    canvas.expect(found, InterestMap, "tk.summarize.interest_map")
    labels = checks.integer("labels", labels)
    ax = canvas.axes_for(ax, 8, 4.4 if shares else 6)
    clusters = encodings.Groups(found.cluster, np.arange(found.shares.shape[1]))
    paint = encodings.by_group(clusters, "cluster", "interests")
    if shares:
        _draw_shares(ax, found, clusters)
        encodings.explain(ax, paint, [])
        note = f"The first {_MOST_GROUPS} of {len(found.groups):,} groups are drawn."
        return canvas.finish(ax, [note] * (len(found.groups) > _MOST_GROUPS))
    xy, count = found.coordinates[:, :2], len(found.interests)
    widths, key = encodings.diameters(found.popularity.astype(np.float64), 3, 18, "people")
    draw_nodes(ax, xy, widths, paint.colors, np.zeros(count))
    order = largest(found.popularity, count)
    turn = np.zeros(count)
    for cluster in clusters.names:
        own = order[found.cluster[order] == cluster]
        turn[own] = np.arange(len(own))
    named = order[np.argsort(turn[order], kind="stable")][:labels].tolist()
    canvas.name_nodes(ax, xy, widths / 2, {v: canvas.label_text(found.interests[v]) for v in named})
    x, y = (f"component {i + 1} ({found.explained[i]:.0%} of the variance)" for i in range(2))
    canvas.chart(ax, x, y)
    ax.margins(0.1)
    encodings.explain(ax, paint, key)
    return canvas.finish(ax)


def _draw_shares(ax: "Axes", found: InterestMap, clusters: encodings.Groups) -> None:
    shares = found.shares[:_MOST_GROUPS]
    rows, starts = np.arange(len(shares)), shares.cumsum(axis=1) - shares
    for share, start, color in zip(shares.T, starts.T, clusters.colors(), strict=False):
        ax.barh(rows, share, left=start, color=tuple(color), edgecolor="white")
    names = [canvas.label_text(name) for name in found.groups[:_MOST_GROUPS]]
    ax.set_yticks(rows, names, **canvas.literal(names))
    ax.invert_yaxis()
    ax.xaxis.set_major_formatter("{x:.0%}")
    canvas.chart(ax, "share of the group's interests", "group of people")
