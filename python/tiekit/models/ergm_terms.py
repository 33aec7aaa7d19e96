"""The terms of an ERGM, under the names that R's ergm gives them."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from tiekit._core.models import TermKind
from tiekit.base import checks
from tiekit.base.types import Floats
from tiekit.graph import Graph
from tiekit.models.terms import Builder, Covariates, Formula, Model, Statistic, Subject, build_model

PAIR_KINDS = (TermKind.SUM, TermKind.MATCH, TermKind.GAP, TermKind.MATRIX)
DECAY = "0.5"


def ergm_model(g: Graph, terms: Formula, covariates: Covariates) -> Model:
    """Return the statistics that the terms stand for."""
    model = build_model(g, terms, covariates, _TERMS)
    if not model.statistics:
        raise ValueError("the model needs a statistic; start with the term 'edges'")
    return model


def _whole(text: str, low: int, high: int) -> int:
    return checks.integer("its argument", int(text) if text.isdecimal() else text, low, high)


def _flag(name: str, text: str) -> bool:
    return checks.choice(name, text.lower(), ("true", "t", "false", "f")).startswith("t")


def _needs_arcs(subject: Subject) -> None:
    if not subject.g.directed:
        raise ValueError("it needs a directed graph")


def _geometric(subject: Subject, decay: str, fixed: str) -> Floats:
    """Return the worth of 0, 1 ... n partners, each of which adds less than the one before."""
    if not _flag("fixed", fixed):
        raise ValueError("the decay cannot be estimated; fit a few values and compare")
    try:
        number: Any = float(decay)
    except ValueError:
        number = decay
    n, rate = subject.g.num_nodes, checks.real("the decay", number, 0)
    # Later partners add less than rounding, and their powers underflow, which is slow.
    counted = min(n, int(45 * np.exp(min(rate, 30))))
    worth = np.cumsum((-np.expm1(-rate)) ** np.arange(counted))
    return np.pad(np.append(0.0, worth), (0, n - counted), "edge")


def _of_degrees(subject: Subject, direction: str, worth: Floats) -> Statistic:
    """Return the sum over nodes of worth[degree]."""
    if direction != "both":
        _needs_arcs(subject)
    elif subject.g.directed:
        raise ValueError("in a directed graph use its in- or out- form, as istar or gwodegree")
    gains = np.diff(worth)
    data = np.concatenate([gains * (direction != "in"), gains * (direction != "out")])
    return Statistic(TermKind.DEGREE, data, baseline=float(subject.g.num_nodes * worth[0]))


def _star(direction: str, subject: Subject, size: str) -> Statistic:
    from scipy.special import comb

    stars = comb(np.arange(subject.g.num_nodes + 1), _whole(size, 1, 20))
    return _of_degrees(subject, direction, np.rint(stars))


def _degree(direction: str, subject: Subject, degree: str) -> Statistic:
    matches = np.arange(subject.g.num_nodes + 1) == _whole(degree, 0, 2**31)
    return _of_degrees(subject, direction, matches.astype(np.float64))


def _gwdegree(
    direction: str, subject: Subject, decay: str = DECAY, fixed: str = "true"
) -> Statistic:
    return _of_degrees(subject, direction, _geometric(subject, decay, fixed))


def _isolates(subject: Subject) -> Statistic:
    return Statistic(TermKind.ISOLATES, baseline=subject.g.num_nodes)


def _partners(
    kind: TermKind, subject: Subject, decay: str = DECAY, fixed: str = "true"
) -> Statistic:
    return Statistic(kind, _geometric(subject, decay, fixed))


def _nodecov(subject: Subject, attribute: str) -> Statistic:
    return subject.by_ends(subject.numbers(attribute), subject.numbers(attribute))


def _levels(subject: Subject, attribute: str) -> list[tuple[str, Floats]]:
    """Return each category with a 1 for the nodes in it."""
    levels, codes = subject.categories(attribute)
    checks.fits_in_memory(200 * len(levels) * len(codes), "a term a category", "merge categories")
    return [(level, 1.0 * (codes == code)) for code, level in enumerate(levels)]


def _nodefactor(subject: Subject, attribute: str) -> list[Statistic]:
    return [subject.by_ends(x, x, level) for level, x in _levels(subject, attribute)[1:]]


def _nodematch(
    subject: Subject, attribute: str, diff: str = "false"
) -> Statistic | list[Statistic]:
    if not _flag("diff", diff):
        return Statistic(TermKind.MATCH, subject.categories(attribute)[1])
    levels = _levels(subject, attribute)
    return [Statistic(TermKind.MATCH, np.where(x, 0, np.nan), level) for level, x in levels]


def _on_arcs(builder: Callable[..., Statistic]) -> Builder:
    @functools.wraps(builder)
    def checked(subject: Subject, *arguments: str, **keywords: str) -> Statistic:
        _needs_arcs(subject)
        return builder(subject, *arguments, **keywords)

    return checked


_TERMS: dict[str, Builder] = {
    "edges": lambda s: s.by_ends(1.0, 0.0),
    "mutual": _on_arcs(lambda s: Statistic(TermKind.MUTUAL)),
    "kstar": functools.partial(_star, "both"),
    "istar": functools.partial(_star, "in"),
    "ostar": functools.partial(_star, "out"),
    "degree": functools.partial(_degree, "both"),
    "idegree": functools.partial(_degree, "in"),
    "odegree": functools.partial(_degree, "out"),
    "isolates": _isolates,
    "triangle": lambda s: Statistic(TermKind.TRIPLES, (1, 1)),
    "ttriple": _on_arcs(lambda s: Statistic(TermKind.TRIPLES, (1, 0))),
    "ctriple": _on_arcs(lambda s: Statistic(TermKind.TRIPLES, (0, 1))),
    "nodecov": _nodecov,
    "nodeocov": _on_arcs(lambda s, attribute: s.by_ends(s.numbers(attribute), 0.0)),
    "nodeicov": _on_arcs(lambda s, attribute: s.by_ends(0.0, s.numbers(attribute))),
    "nodefactor": _nodefactor,
    "nodematch": _nodematch,
    "absdiff": lambda s, attribute: Statistic(
        TermKind.GAP, np.append(s.numbers(attribute), (0, 1))
    ),
    "edgecov": lambda s, name: Statistic(TermKind.MATRIX, s.matrix(name)),
    "gwdegree": functools.partial(_gwdegree, "both"),
    "gwidegree": functools.partial(_gwdegree, "in"),
    "gwodegree": functools.partial(_gwdegree, "out"),
    "gwesp": functools.partial(_partners, TermKind.EDGEWISE),
    "gwdsp": functools.partial(_partners, TermKind.DYADWISE),
}
