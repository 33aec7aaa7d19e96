"""A graph as writers and other libraries take it."""

import collections
import dataclasses
import re
from collections.abc import Collection, Mapping

import numpy as np

from tiekit.base.types import Array, Mask, Nodes
from tiekit.graph.gate import rows_of
from tiekit.graph.graph import SIDE, Graph
from tiekit.graph.labels import object_array
from tiekit.io.assemble import LABEL_NAMES
from tiekit.io.cells import Style, blocks, spelled
from tiekit.io.columns import ids_of, unused_name
from tiekit.io.escapes import TEXT_IDS
from tiekit.io.options import shown
from tiekit.io.sides import BIPARTITE
from tiekit.io.texts import Numbered, Texts


@dataclasses.dataclass
class Export:
    """Labels, rows and columns. A two-mode graph has its sides in the node column "bipartite"."""

    labels: Array
    ends: Nodes
    directed: bool
    has_repeats: bool
    node_columns: dict[str, Array]
    edge_columns: dict[str, Array]
    two_mode: bool
    _label_texts: list[str] | None = None

    @classmethod
    def of(cls, g: Graph, *, merged: bool = False) -> "Export":
        """Return a graph's rows, or its edges if `merged`."""
        rows = rows_of(g)
        ends = g.edges if merged else rows.ends
        node_columns = dict(g.node_data)
        directed, has_repeats = g.directed, len(ends) > rows.num_edges
        if has_repeats and not directed:
            # Rows that ran both ways would read back as the two halves of one row.
            ends = rows.spread(g.edges)
        if g.two_mode:
            side = node_columns.pop(SIDE)
            node_columns = renamed(node_columns, [BIPARTITE]) | {BIPARTITE: side}
            if not directed:
                ends = np.where(side[ends[:, :1]] == 0, ends, ends[:, ::-1])
        edge_columns = dict(g.edge_data if merged else rows.columns)
        return cls(g.labels, ends, directed, has_repeats, node_columns, edge_columns, g.two_mode)

    def flat(self) -> "Export":
        """Return this with a column for each entry of a vector, such as x_0 and x_1."""
        for values in (*self.node_columns.values(), *self.edge_columns.values()):
            if values.ndim > 1:
                nodes, edges = map(_spread, (self.node_columns, self.edge_columns))
                return dataclasses.replace(self, node_columns=nodes, edge_columns=edges)
        return self

    def label_texts(self) -> list[str]:
        """Return the labels as text, for a format that has no other kind of id."""
        if self._label_texts is not None:
            return self._label_texts
        texts = list(map(str, self.labels.tolist()))
        if self.labels.dtype == object and len(set(texts)) < len(texts):
            twice = next(text for text, count in collections.Counter(texts).items() if count > 1)
            raise ValueError(
                f"two labels would both be written as {shown(twice)}; use .json or .npz"
            )
        self._label_texts = texts
        return texts

    def label_cells(self, style: Style, quote_numbers: str = "") -> Texts:
        """Return the labels as a format spells them; integers between two of `quote_numbers`."""
        if self.labels.dtype != object:
            return spelled(self.labels, style, quote_numbers, quote_numbers)
        texts = self.label_texts()
        # Every format spells names of letters and digits alike, so one shows how.
        joined = "".join(texts)
        if (
            all(texts)
            and joined.isascii()
            and joined.isalnum()
            and not any(map(str.isdecimal, texts))
        ):
            before, _, after = style.quote("name").partition("name")
            return Texts.of([f"{before}{text}{after}" for text in texts] if before else texts)
        return Texts.of(list(map(style.quote, texts)))

    def end_cells(self, ids: Texts, block: slice) -> tuple[Texts, Texts]:
        """Return the sources and the targets of some rows, given each node's cell."""
        return Numbered(ids, self.ends[block, 0]), Numbered(ids, self.ends[block, 1])

    def linked(self) -> Mask:
        """Return which nodes have an edge."""
        found = np.zeros(len(self.labels), dtype=bool)
        for block in blocks(len(self.ends)):
            found.put(self.ends[block], True)
        return found

    def comment(self, form: str) -> list[str]:
        """Return a line that keeps text labels from being read as integers, if one is needed."""
        is_text = self.labels.dtype == object and len(self.labels) > 0
        needed = is_text and ids_of(self.label_texts()).dtype != object
        return [form.format(TEXT_IDS)] * needed

    def labelled_columns(self, *, always: bool) -> dict[str, Array]:
        """Return the node columns after one of labels, if asked or if another would pass for it."""
        rivals = [
            values for name, values in self.node_columns.items() if name.lower() in LABEL_NAMES
        ]
        if not always and all(
            len(set(map(str, values.tolist()))) < len(values) for values in rivals
        ):
            return self.node_columns
        return {"label": object_array(self.label_texts())} | renamed(self.node_columns, ["label"])

    def edge_table(self) -> dict[str, Array]:
        """Return the rows under "source" and "target", followed by the edge columns."""
        ends = {name: self.labels[self.ends[:, k]] for k, name in enumerate(("source", "target"))}
        return ends | renamed(self.edge_columns, ends)


def _spread(columns: dict[str, Array]) -> dict[str, Array]:
    flat: dict[str, Array] = {}
    for name, values in columns.items():
        if values.ndim == 1:
            flat[name] = values
            continue
        for at in np.ndindex(values.shape[1:]):
            own = unused_name("_".join(map(str, (name, *at))), columns.keys() | flat.keys())
            flat[own] = values[:, *at]
    return flat


def renamed(columns: Mapping[str, Array], reserved: Collection[str]) -> dict[str, Array]:
    """Return columns, with an underscore after any name that the format has for itself."""
    result: dict[str, Array] = {}
    for name, values in columns.items():
        clashes = name.lower() in reserved
        result[unused_name(name, columns.keys() | result.keys()) if clashes else name] = values
    return result


def plain_keys(columns: Mapping[str, Array], reserved: Collection[str]) -> dict[str, Array]:
    """Return columns named in ASCII letters, digits and underscores, as GML and Pajek need."""
    result: dict[str, Array] = {}
    for name, values in columns.items():
        key = re.sub(r"\W", "_", name, flags=re.ASCII)
        result[unused_name(key if key[:1].isalpha() else f"x{key}", result)] = values
    return renamed(result, reserved)
