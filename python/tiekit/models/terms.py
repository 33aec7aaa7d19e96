"""From terms as users write them, such as "nodecov(wealth)", to what the kernels count."""

import difflib
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tiekit._core.models import TermKind, Terms
from tiekit.base.result import brief
from tiekit.base.types import Floats
from tiekit.graph import Graph, gate
from tiekit.graph.arrays import numbers
from tiekit.graph.partition import as_membership
from tiekit.models.inputs import pair_matrix

#: Terms, as a list or joined by "+".
Formula: TypeAlias = str | Iterable[str]
#: By name, an n x n matrix in node order, or a Graph or data frame matched by label.
Covariates: TypeAlias = Mapping[str, Any] | None

# Each skips what is in quotes.
_TERM = re.compile(r"""(?:\((?:"[^"]*"|'[^']*'|[^)])*\)|[^+])+""")
_ARGUMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^,])+""")
_CALL = re.compile(r"([\w.-]+)\s*(?:\((.*)\))?")
_KEYWORD = re.compile(r"(?:(\w+)\s*=)?\s*(.*)")


class Statistic(NamedTuple):
    """One column of a model. A term that has several tells them apart by `name`."""

    kind: TermKind
    data: Any = ()
    name: str = ""
    #: Its value in the graph without ties.
    baseline: float = 0


class Model(NamedTuple):
    """A list of statistics."""

    statistics: list[Statistic]

    @property
    def names(self) -> list[str]:
        """Each statistic's name."""
        return [statistic.name for statistic in self.statistics]

    @property
    def baseline(self) -> Floats:
        """The statistics of the graph without ties."""
        return np.array([statistic.baseline for statistic in self.statistics], dtype=np.float64)

    def for_kernel(self) -> Terms:
        """Return the statistics as kernels take them."""
        terms = Terms()
        for statistic in self.statistics:
            terms.add(statistic.kind, np.asarray(statistic.data, dtype=np.float64))
        return terms

    def coefficients(self, given: Any) -> Floats:
        """Check a user's coefficients."""
        values = numbers("coefficients", given)
        if values.shape != (len(self.statistics),) or not (np.abs(values) < 1e100).all():
            raise ValueError(
                f"coefficients must be one finite number for each of {self.names}, "
                f"not {brief(given)}"
            )
        return values


class Subject(NamedTuple):
    """The data that a term's arguments can name."""

    g: Graph
    covariates: Mapping[str, Any]

    def numbers(self, column: str) -> Floats:
        """Return a numeric node column."""
        gate.node_values(self.g, column, "attribute")
        return gate.node_numbers(self.g, column, column, low=-1e100, high=1e100)

    def categories(self, column: str) -> tuple[list[str], Floats]:
        """Return a node column's values in sorted order, and each node's place among them."""
        values = gate.node_values(self.g, column, "attribute")
        codes = as_membership(self.g, column, column)
        levels = values[np.unique(codes, return_index=True)[1]].tolist()
        order = sorted(range(len(levels)), key=lambda i: (isinstance(levels[i], str), levels[i]))
        return [str(levels[i]) for i in order], np.argsort(order)[codes].astype(np.float64)

    def matrix(self, name: str) -> Floats:
        """Return a value for each pair."""
        if name not in self.covariates:
            known = ", ".join(map(repr, self.covariates)) or "none"
            raise KeyError(f"{name!r} is not in covariates=, which holds: {known}")
        return pair_matrix(self.g, self.covariates[name], repr(name), symmetric=not self.g.directed)

    def by_ends(self, sender: Any, receiver: Any, name: str = "") -> Statistic:
        """Return the statistic that adds a value of each tie's sender to one of its receiver."""
        ends = [np.broadcast_to(values, self.g.num_nodes) for values in (sender, receiver)]
        return Statistic(TermKind.SUM, np.concatenate(ends), name)


#: From a Subject and a term's arguments, as text, to its statistics.
Builder: TypeAlias = Callable[..., Statistic | list[Statistic]]


def checked_covariates(covariates: Covariates) -> Mapping[str, Any]:
    """Check that pair covariates come with names."""
    if not (covariates is None or isinstance(covariates, Mapping)):
        raise ValueError("covariates must be a dict from a name to an n x n matrix or a Graph")
    return covariates or {}


def build_model(
    g: Graph, formula: Formula, covariates: Covariates, builders: Mapping[str, Builder]
) -> Model:
    """Return the statistics of the terms, named as the user wrote them."""
    texts = _TERM.findall(formula) if isinstance(formula, str) else formula
    if not isinstance(texts, Iterable):
        raise ValueError(f"terms must be a list of names, not {brief(formula)}")
    subject = Subject(g, checked_covariates(covariates))
    statistics = []
    for text in texts:
        builder, arguments, keywords = _parse(text, builders)
        try:
            built = builder(subject, *arguments, **keywords)
        except (ValueError, KeyError) as error:
            raise type(error)(f"in the term {text.strip()}: {error.args[0]}") from None
        for statistic in built if isinstance(built, list) else [built]:
            level = f"[{statistic.name}]" if isinstance(built, list) else ""
            statistics.append(statistic._replace(name=text.strip() + level))
    return Model(statistics)


def _parse(text: Any, builders: Mapping[str, Builder]) -> tuple[Builder, list[str], dict[str, str]]:
    call = _CALL.fullmatch(text.strip()) if isinstance(text, str) else None
    if call is None:
        raise ValueError(f"cannot read the term {brief(text)}; write name or name(argument)")
    name = call[1].lower()
    if name not in builders:
        guess = "".join(
            f"did you mean {n!r}? " for n in difflib.get_close_matches(name, builders, 1)
        )
        raise ValueError(f"unknown term {call[1]!r}; {guess}the terms are: {', '.join(builders)}")
    parts = [
        _KEYWORD.findall(part.strip())[0] for part in _ARGUMENT.findall((call[2] or "").strip())
    ]
    arguments = [_unquoted(value) for key, value in parts if not key]
    keywords = {key: _unquoted(value) for key, value in parts if key}
    signature = inspect.signature(builders[name])
    try:
        signature.bind(None, *arguments, **keywords)
    except TypeError:
        usage = ", ".join(list(signature.parameters)[1:])
        raise ValueError(
            f"wrong arguments in the term {text.strip()}; write {name}({usage})"
        ) from None
    return builders[name], arguments, keywords


def _unquoted(text: str) -> str:
    return text[1:-1] if text[:1] in ("'", '"') and text[:1] == text[-1:] else text
