"""Reading back what a figure draws."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text


def drawn(figure, gid):
    return figure.axes[0].findobj(lambda artist: artist.get_gid() == gid)


def note(figure):
    return " ".join(" ".join(text.get_text() for text in drawn(figure, "note")).split())


def legend_texts(figure):
    return [text.get_text() for text in figure.axes[0].get_legend().get_texts()]


def label_boxes(figure):
    """The text and the box of each label that is seen when the figure is drawn."""
    FigureCanvasAgg(figure).draw()
    shown = [label for label in drawn(figure, "label") if label.get_visible()]
    return {label.get_text(): Text.get_window_extent(label) for label in shown}


def nodes(figure):
    """The areas and colours of nodes that were laid out along x in their order."""
    (marks,) = drawn(figure, "nodes")
    order = np.argsort(marks.get_offsets()[:, 0])
    return marks.get_sizes()[order], marks.get_facecolors()[order]
