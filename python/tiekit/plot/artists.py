"""Subclasses of matplotlib's own. Import this module only once a plot is being drawn."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.text import Annotation, Text

from tiekit.base.types import Floats

# Right, left, above and below, then the corners.
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
# Points between a node's rim and its label. Beyond the first, a line joins the two.
_GAPS = (1.5, 12, 24, 40, 60)


class Picture(Figure):
    """A figure that pyplot does not keep, yet shows in a notebook or a window."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png", dpi=100)
        return image.getvalue()

    def show(self, warn: bool = True) -> None:
        """Open the figure in a window."""
        from matplotlib import pyplot

        pyplot.figure(self)
        pyplot.show()


class LabelPlacer(Artist):
    """Moves labels clear of each other just before they are drawn, so at any size or zoom.

    Earlier labels choose first, and one that finds no room is hidden.
    """

    def __init__(self, labels: Sequence[Annotation], radii: Floats, nodes: Floats) -> None:
        super().__init__()
        self._labels, self._radii, self._nodes = labels, radii, nodes
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        """Give each label the free place that is nearest its node and hides fewest others."""
        ax: Any = self.axes
        point = renderer.points_to_pixels(1.0)
        anchors = ax.transData.transform([label.xy for label in self._labels])
        nodes = ax.transData.transform(self._nodes)
        frame = ax.get_window_extent().padded(point).extents
        middle = nodes[:, 0].mean()
        rims = self._radii[:, None] * point
        discs = np.hstack([anchors - 0.8 * rims, anchors + 0.8 * rims])
        taken = np.empty((0, 4))
        sides = np.tile(_SIDES, (len(_GAPS), 1))
        gaps = np.repeat(_GAPS, len(_SIDES))
        for label, anchor, radius in zip(self._labels, anchors, self._radii, strict=True):
            label.set_visible(True)
            half = np.array(Text.get_window_extent(label, renderer).size) / 2 + point
            reach = (radius + gaps) * point / np.hypot(*sides.T)
            centres = anchor + sides * (reach[:, None] + half)
            boxes = np.hstack([centres - half, centres + half])
            free = (boxes[:, :2] >= frame[:2]).all(axis=1) & (boxes[:, 2:] <= frame[2:]).all(axis=1)
            free &= _overlaps(boxes, taken) == 0
            if not free.any():
                label.set_visible(False)
                continue
            near = nodes[(np.abs(nodes - anchor) < 2 * half + reach.max()).all(axis=1)]
            hidden = _overlaps(boxes, np.hstack([near - 2 * point, near + 2 * point]))
            cost = gaps / 8 + np.log1p(hidden) + 8 * _overlaps(boxes, discs)
            # Other things equal, a label points away from the middle, where the edges are.
            cost += 0.3 * (sides[:, 0] * (anchor[0] - middle) <= 0)
            best = np.where(free, cost, np.inf).argmin()
            label.xyann = tuple((centres[best] - anchor) / point)
            if label.arrow_patch:
                label.arrow_patch.set_visible(gaps[best] > _GAPS[0])
            taken = np.vstack([taken, boxes[best]])


def _overlaps(boxes: Floats, others: Floats) -> Any:
    """Return how many of the others each box touches."""
    touching = (boxes[:, None, :2] < others[:, 2:]) & (boxes[:, None, 2:] > others[:, :2])
    return touching.all(axis=2).sum(axis=1)
