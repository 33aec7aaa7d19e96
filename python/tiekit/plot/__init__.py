"""Plots, drawn with matplotlib, which comes with the extra "plot".

Each function draws on `ax`, or else on a new figure, and returns the figure. A new figure needs no
display and is not kept by pyplot: save it with ``savefig``, open a window with ``show``, or leave
it last in a notebook cell.
"""

from tiekit.plot.curves import degrees, precision_recall, robustness, spread
from tiekit.plot.discs import communities
from tiekit.plot.maps import interests
from tiekit.plot.matrices import blockmodel
from tiekit.plot.networks import network
from tiekit.plot.timelines import change
from tiekit.plot.trees import dendrogram

__all__ = [
    "blockmodel",
    "change",
    "communities",
    "degrees",
    "dendrogram",
    "interests",
    "network",
    "precision_recall",
    "robustness",
    "spread",
]
