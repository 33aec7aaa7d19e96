"""Curves: degrees, robustness, spread, and precision against recall."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tiekit import overview
from tiekit.base.types import Array, Direction, Floats
from tiekit.graph import Graph
from tiekit.links.evaluation import Evaluation
from tiekit.overview.degrees import PowerLaw, ties_per_node
from tiekit.overview.removal import Robustness
from tiekit.plot import canvas
from tiekit.spread.adoption import Adoption
from tiekit.spread.cascades import Cascade, Spread
from tiekit.spread.epidemics import STATES, Epidemic
from tiekit.spread.equations import Compartments
from tiekit.spread.seeding import Seeds

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_STEPS: dict[str, Any] = {"drawstyle": "steps-pre", "marker": ""}
_SPREAD_AXES = {
    Epidemic: ("time", "nodes, mean of the trials"),
    Compartments: ("time", "share of the population"),
    Adoption: ("time", "share who have adopted"),
    Seeds: ("seeds", "expected nodes reached"),
    Cascade: ("round", "nodes reached"),
    Spread: ("nodes reached", "share of trials that reach at least so many"),
}


class Curve(NamedTuple):
    """A named line, with its standard error if it has one."""

    name: str
    x: Array
    y: Array
    error: Floats | None = None


def draw_curves(ax: "Axes", curves: list[Curve], *, beside: bool = False, **style: Any) -> None:
    """Draw lines, with a band of two standard errors, and a legend of those that have names."""
    from matplotlib.ticker import MaxNLocator

    named = []
    for name, x, y, error in curves:
        look: dict[str, Any] = canvas.line_style(len(ax.lines)) | {
            "marker": "o" * (len(x) <= 15),
            "markersize": 4,
        }
        (line,) = ax.plot(x, y, **(look | style))
        named += [(line, name)] * bool(name)
        if error is not None:
            ax.fill_between(x, y - 2 * error, y + 2 * error, color=look["color"], alpha=0.2, lw=0)
    if curves and all(curve.x.dtype.kind in "iu" for curve in curves):
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    canvas.legend(ax, [line for line, _ in named], [name for _, name in named], beside=beside)


def degrees(
    g: Graph, *, fit: bool | PowerLaw = True, direction: Direction = "all", ax: "Axes | None" = None
) -> "Figure":
    """Draw the share of nodes with each degree or more, on log axes, with a fitted power law.

    Self-loops are not counted. A straight line is no proof of a power law: see
    :func:`tiekit.power_law` for the tests.

    Parameters
    ----------
    g : Graph
    fit : bool or PowerLaw
        Whether to fit the tail, or a fit of these degrees to draw.
    direction : {"all", "in", "out"}
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tk.plot.degrees(tk.datasets.les_miserables()).savefig("degrees.png")
    """
    ties = ties_per_node(g, direction)
    ax = canvas.axes_for(ax, 6, 4.4)
    from matplotlib.ticker import LogLocator, NullFormatter
    from scipy.special import zeta

    values, counts = np.unique(ties[ties > 0], return_counts=True)
    at_least = counts[::-1].cumsum()[::-1] / max(g.num_nodes, 1)
    lines = ax.plot(values, at_least, "o", color=canvas.PALETTE[0], markersize=4)
    names = ["observed"]
    notes = []
    if isolated := int((ties == 0).sum()):
        notes.append(f"Nodes of degree 0, which a log axis cannot show: {isolated:,}.")
    if fit is True:
        with contextlib.suppress(ValueError):
            fit = overview.power_law(ties)
    if isinstance(fit, PowerLaw):
        tail = np.geomspace(fit.xmin, fit.values[-1], 50)
        share = fit.tail_size / g.num_nodes * zeta(fit.alpha, tail) / zeta(fit.alpha, fit.xmin)
        lines += ax.plot(tail, share, "--", color=canvas.PALETTE[5])
        names.append(
            f"power law from {fit.xmin:,} on, exponent {fit.alpha:.2f} ± {fit.standard_error:.2f}"
            + f", p = {fit.p_value:.2f}" * (not np.isnan(fit.p_value))
        )
    elif fit:
        notes.append("There are too few different degrees to fit a power law.")
    if len(values):
        ax.set(xscale="log", yscale="log")
        for axis, shown, form in ((ax.xaxis, values, "{x:,g}"), (ax.yaxis, at_least, "{x:g}")):
            axis.set_major_locator(
                LogLocator(subs=(1,) if shown.max() > 300 * shown.min() else (1, 2, 5))
            )
            axis.set_major_formatter(form)
            axis.set_minor_formatter(NullFormatter())
    kind = f"{direction}-degree" if g.directed and direction != "all" else "degree"
    canvas.chart(ax, kind, f"share of nodes with this {kind} or more")
    canvas.legend(ax, lines, names, beside=False)
    return canvas.finish(ax, notes)


def robustness(
    results: Graph | Robustness | Mapping[Any, Robustness], *, ax: "Axes | None" = None
) -> "Figure":
    """Draw how the largest component shrinks as nodes are removed.

    Parameters
    ----------
    results : Graph, Robustness or dict
        One result of :func:`tiekit.robustness`, or several by name. For a graph, removal by degree
        is set against removal at random.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tk.plot.robustness(tk.datasets.karate()).savefig("robustness.png")
    """
    if isinstance(results, Graph):
        results = {
            "at random": overview.robustness(results, "random", seed=0),
            "highest degree first": overview.robustness(results, ties_per_node(results)),
        }
    curves = [
        Curve(
            f"{name} (index {r.index:.3f})".lstrip(), r.removed / max(r.removed[-1], 1), r.largest
        )
        for name, r in _by_name(results, Robustness, "tk.robustness")
    ]
    ax = canvas.axes_for(ax)
    draw_curves(ax, curves)
    canvas.chart(ax, "nodes removed", "nodes in the largest component")
    ax.set(xlim=(0, 1), ylim=(0, None))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    return canvas.finish(ax)


def spread(results: Any, *, ax: "Axes | None" = None) -> "Figure":
    """Draw the course or the reach of a spreading process, within two standard errors.

    Parameters
    ----------
    results : result of :mod:`tiekit.spread`, or a dict of one kind of them by name
        An epidemic or compartments give the states over time (several give the infectious alone);
        adoption, the share of adopters; a cascade, the nodes reached by round; simulated cascades,
        the chance of each size; and seeds, the spread as each is added.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> seeds = tk.spread.maximize(tk.datasets.karate(), 5, seed=0)
    >>> tk.plot.spread(seeds).savefig("seeds.png")
    """
    named = _by_name(results, tuple(_SPREAD_AXES), "tk.spread")
    kinds = {kind for kind in _SPREAD_AXES for _, result in named if isinstance(result, kind)}
    if len(kinds) != 1:
        raise ValueError("results must be one or more of the same kind, to share their axes")
    (kind,) = kinds
    ax = canvas.axes_for(ax)
    curves = [c for name, result in named for c in _spread_curves(name, result, len(named) == 1)]
    draw_curves(ax, curves, **(_STEPS if kind is Spread else {}))
    canvas.chart(ax, *_SPREAD_AXES[kind])
    ax.set_ylim(bottom=0)
    banded = any(curve.error is not None for curve in curves)
    return canvas.finish(ax, ["Bands span two standard errors on each side."] * banded)


def _spread_curves(name: str, result: Any, alone: bool) -> Iterator[Curve]:
    if isinstance(result, Epidemic | Compartments):
        table, errors = result.columns(), getattr(result, "counts_stderr", {})
        for state in STATES if alone else ("infectious",):
            if table[state].any() or state == "infectious":
                text = state if alone else f"{name}: {state}"
                yield Curve(text, table["time"], table[state], errors.get(state))
    elif isinstance(result, Adoption):
        yield Curve(name, result.times, result.share, result.share_stderr)
    elif isinstance(result, Seeds):
        yield Curve(name, np.arange(len(result.gains) + 1), np.append(0, result.gains.cumsum()))
    elif isinstance(result, Cascade):
        yield Curve(name, np.arange(len(result.new)), result.new.cumsum())
    else:
        sizes, counts = np.unique(np.append(0, result.sizes), return_counts=True)
        counts[0] -= 1
        yield Curve(name, sizes, counts[::-1].cumsum()[::-1] / len(result.sizes))


def precision_recall(evaluation: Evaluation, *, ax: "Axes | None" = None) -> "Figure":
    """Draw each link predictor's precision against its recall, best first, above the base rate.

    The area under a curve is its average precision, which the legend gives.

    Parameters
    ----------
    evaluation : Evaluation
        From :func:`tiekit.links.evaluate`.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> judged = tk.links.evaluate(tk.datasets.les_miserables(), seed=0)
    >>> tk.plot.precision_recall(judged).savefig("predictors.png")
    """
    canvas.expect(evaluation, Evaluation, "tk.links.evaluate")
    ax = canvas.axes_for(ax, 8.4)
    curves = []
    for at in np.argsort(-evaluation.average_precision[:-1], kind="stable"):
        recall, precision = evaluation.curves[evaluation.method[at]]
        name = (
            f"{canvas.label_text(evaluation.method[at])} ({evaluation.average_precision[at]:.3g})"
        )
        curves.append(Curve(name, np.append(0, recall), np.append(precision[0], precision)))
    rate = evaluation.base_rate
    curves.append(Curve(f"random ({rate:.3g})", np.array([0.0, 1.0]), np.full(2, rate)))
    draw_curves(ax, curves, beside=True, linewidth=1.3, **_STEPS)
    key: Any = ax.get_legend()
    for line in (ax.lines[-1], key.legend_handles[-1]):
        line.set(color=canvas.FAINT_INK, linestyle=":")
    key.set_title("average precision", prop={"size": 9, "weight": "bold"})
    canvas.chart(ax, "recall: share of the new links found", "precision: share of guesses right")
    ax.set(xlim=(0, 1), ylim=(0, None))
    return canvas.finish(ax)


def _by_name(results: Any, kinds: Any, source: str) -> list[tuple[str, Any]]:
    named = results if isinstance(results, Mapping) else {"": results}
    for result in named.values():
        canvas.expect(result, kinds, source)
    return [(canvas.label_text(name), result) for name, result in named.items()]
