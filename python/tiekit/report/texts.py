"""Labels and other values of the nodes as text, which JavaScript cannot round."""

from typing import Any

import numpy as np

from tiekit.base.types import Array
from tiekit.graph import Graph, gate
from tiekit.graph.labels import is_missing

MAX_CHARACTERS = 200
_LABELLED = (
    ("view", "labels"),
    ("communities", "leaders"),
    ("new_ties", "source"),
    ("new_ties", "target"),
    ("timeline", "busiest"),
)


def with_names(g: Graph, findings: dict[str, Any]) -> dict[str, Any]:
    """Return findings with each label as the page shows it: "Ana (7)" if 7 has a name column."""
    column = next((name for name in g.node_data if name.lower() in ("name", "label")), None)

    def named(label: Any) -> Any:
        if isinstance(label, list):
            return list(map(named, label))
        if label is None:
            return ""
        name = "" if column is None else texts(g.node_data[column][[gate.position(g, label)]])[0]
        return str(label) if name in ("", "NA", str(label)) else f"{name} ({label})"

    shown = dict(findings)
    for section, key in _LABELLED:
        if key in (shown[section] or ()):
            shown[section] = shown[section] | {key: named(shown[section][key])}
    return shown


def texts(values: Array) -> list[str]:
    """Return a column as text, empty where it is missing and cut short where it is long."""
    if values.dtype.kind == "M":
        values = np.where(np.isnat(values), "", np.datetime_as_string(values, "auto"))
    whole = (
        "" if is_missing(v) else f"{v:.15g}" if isinstance(v, float) else str(v)
        for v in values.tolist()
    )
    return [text[:MAX_CHARACTERS] + "…" * (len(text) > MAX_CHARACTERS) for text in whole]
