"""What all plots share: the figure, the colours, and users' text."""

import functools
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import printable, shortened
from tiekit.base.types import Floats

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

#: Okabe and Ito's colours, then two of Paul Tol's: all chosen for colour-blind readers.
PALETTE = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#332288", "#882255"),
    "#F0E442",
)
GREY = "#BBBBBB"
INK = "#222222"
FAINT_INK = "#666666"
_DASHES = ("-", "--", "-.", ":")
_LONGEST_LABEL = 30


def axes_for(ax: "Axes | None", width: float = 7, height: float = 4.4) -> "Axes":
    """Return the user's axes, or those of a new figure of so many inches."""
    axes = checks.require("matplotlib.axes", "plot")
    if ax is None:
        from tiekit.plot.artists import Picture

        return Picture((width, height), dpi=130, layout="constrained").add_subplot()
    if not issubclass(type(ax), axes.Axes):
        raise TypeError(f"ax must be one matplotlib Axes, not {type(ax).__name__}")
    return ax


def finish(ax: "Axes", notes: Iterable[str] = (), *, right: bool = False) -> "Figure":
    """Say under the plot what it leaves out, and return its figure."""
    if text := " ".join(notes):
        ax.annotate(
            textwrap.fill(text, max(30, int(side_in_points(ax, "width") / 4.6))),
            (int(right), 0),
            (0, -6),
            xycoords=(ax.transAxes, ax.xaxis.label if ax.axison else ax.transAxes),
            textcoords="offset points",
            ha="right" if right else "left",
            va="top",
            fontsize=8,
            color=FAINT_INK,
            gid="note",
            **literal([text]),
        )
    figure = ax.get_figure(root=True)
    assert figure is not None
    return figure


def side_in_points(ax: "Axes", side: str) -> float:
    """Return the "width" or "height" of the axes."""
    return float(getattr(ax.bbox, side) * 72 / ax.figure.dpi)


def chart(ax: "Axes", x: str, y: str) -> None:
    """Name the axes of a chart, and quieten its frame."""
    ax.set(xlabel=x, ylabel=y, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="#EBEBEB")


def line_style(number: int) -> dict[str, Any]:
    """Return a colour and a dash, so that curves differ in grey print too."""
    colors = PALETTE[:-1]  # A yellow line is lost on white.
    dash = _DASHES[(number + number // len(colors)) % len(_DASHES)]
    return {"color": colors[number % len(colors)], "linestyle": dash, "linewidth": 1.8}


def label_text(value: Any) -> str:
    """Return a label as one short line."""
    return shortened(printable(value), _LONGEST_LABEL)


def literal(texts: Iterable[str]) -> dict[str, Any]:
    """Return the properties with which texts are drawn as they are, never as TeX."""
    from matplotlib import rcParams

    foreign = {char for text in texts for char in text if not char.isascii()}
    families = list(rcParams["font.family"])
    families += sorted({family for char in foreign if (family := _font_with(char))})
    return {"parse_math": False, "usetex": False, "fontfamily": families}


@functools.cache
def _font_with(char: str) -> str | None:
    """Return an installed font for a character that the default font lacks."""
    from matplotlib import font_manager

    default = font_manager.findfont(font_manager.FontProperties())
    if ord(char) in _characters(default):
        return None
    # The Last Resort font answers every character with a box.
    fonts = (f for f in font_manager.fontManager.ttflist if not f.name.startswith("Last Resort"))
    plain = sorted((f.name, f.fname) for f in fonts if f.style == "normal" and f.weight == 400)
    return next((name for name, path in plain if ord(char) in _characters(path)), None)


@functools.cache
def _characters(path: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    try:
        return frozenset(FT2Font(path).get_charmap())
    except (OSError, RuntimeError):  # Removed since matplotlib listed it, or unreadable.
        return frozenset()


def legend(
    ax: "Axes", handles: Sequence[Any], texts: Sequence[str], *, beside: bool, **style: Any
) -> Any:
    """Add a legend, inside the axes or to their right, whose entries stay text."""
    if not handles:
        return None
    place: Any = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)} if beside else {}
    key = ax.legend(handles, [""] * len(texts), frameon=False, fontsize=9, **place, **style)
    for entry, text in zip(key.get_texts(), texts, strict=True):
        entry.set(text=text, **literal([text]))
    return key


def name_nodes(ax: "Axes", xy: Floats, radii: Floats, texts: dict[int, str]) -> None:
    """Write texts beside the nodes at their positions, the first with the first choice of place."""
    from matplotlib.patheffects import withStroke

    from tiekit.plot.artists import LabelPlacer

    style: dict[str, Any] = literal(texts.values()) | {
        "textcoords": "offset points",
        "ha": "center",
        "va": "center",
        "fontsize": 8.5,
        "color": INK,
        "path_effects": [withStroke(linewidth=2.5, foreground="white", alpha=0.9)],
        "in_layout": False,
        "gid": "label",
    }
    line = {"arrowstyle": "-", "color": INK, "linewidth": 0.6, "shrinkA": 0, "shrinkB": 0}
    labels = [
        ax.annotate(text, tuple(xy[node]), (0, 0), arrowprops=line, **style)
        for node, text in texts.items()
    ]
    if labels:
        ax.add_artist(LabelPlacer(labels, radii[np.array(list(texts))], xy))


def expect(given: Any, kinds: Any, source: str) -> None:
    """Check that a plot was given the kind of result that it draws."""
    if not isinstance(given, kinds):
        raise TypeError(f"expected a result of {source}, not {type(given).__name__}")
