"""GML. The C++ parser gathers each key's values; here they become columns."""

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Ints, Nodes
from tiekit.graph.labels import object_array
from tiekit.io.columns import check_width, id_array, scatter, typed
from tiekit.io.draft import Direction, Draft, find_declared, index_declared
from tiekit.io.escapes import decode_entities
from tiekit.io.options import Options, Place, choose_part, shown
from tiekit.io.texts import Spelling, Texts, as_array, line_at

#: A key's values, and the node or edge that each belongs to.
Values = tuple[Ints, Texts]


def _gather(data: bytes, options: Options) -> tuple[dict[str, dict[str, Values]], Ints, Ints]:
    text = as_array(data)
    found = kernels.parse_gml(text, 0, Run())
    if wanted := choose_part(options, list(map(str, range(found[0]))), "graph"):
        found = kernels.parse_gml(text, wanted, Run())
    _, keys, counts, fields, node_begins, edge_begins = found
    groups: dict[str, dict[str, Values]] = {"g": {}, "n": {}, "e": {}}
    for key, part in zip(
        keys.split(), np.split(fields.reshape(-1, 3), np.cumsum(counts)), strict=False
    ):
        name = (
            key[1:].lower()
            if key[1:].lower() in ("id", "source", "target", "directed")
            else key[1:]
        )
        name = key[1:] if name in groups[key[0]] or (key[0] == "n" and name != "id") else name
        groups[key[0]][name] = part[:, 0], Texts(text, part[:, 1], part[:, 2], decode_entities)
    return groups, node_begins, edge_begins


def _required(group: dict[str, Values], key: str, what: str, size: int, place: Place) -> Texts:
    """Return a key that each node or edge must have once."""
    owners, cells = group.pop(key, (np.empty(0, np.int64), Texts.of([])))
    counts = np.bincount(owners, minlength=size)
    if (counts != 1).any():
        i = int((counts != 1).argmax())
        raise ValueError(f"{place(i)}: {what} has {'more than one' if counts[i] else 'no'} {key}")
    return cells


def _column(owners: Ints, cells: Texts, size: int) -> Array:
    quoted = cells.data[cells.begins - 1] == ord('"')
    if quoted.all():
        values = cells.objects()
    elif not quoted.any():
        values = typed(cells)
    else:
        values = cells.objects()
        values[~quoted] = typed(cells.take(~quoted))
        # NetworkX writes an integer that needs over 32 bits as a string.
        if (
            np.isin(cells.parsed[1], (Spelling.INTEGER, Spelling.LONG)).all()
            and (np.abs(cells.parsed[0][quoted]) >= 2**31).all()
        ):
            values = id_array(cells)
    if (np.diff(owners) > 0).all():
        return scatter(values, owners, size)
    # A repeated key makes a list.
    lists: dict[int, list[object]] = {}
    for owner, value in zip(owners.tolist(), values.tolist(), strict=True):
        lists.setdefault(owner, []).append(value)
    return scatter(object_array(lists.values()), np.array(list(lists)), size)


def _positions(index: dict[str, int], cells: Texts, place: Place) -> Nodes:
    distinct, codes = cells.distinct()
    found = find_declared(index, distinct.tolist(), lambda i: place(int((codes == i).argmax())))
    return found[codes]


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a GML file."""
    groups, node_begins, edge_begins = _gather(data, options)
    nodes, edges, n, m = groups["n"], groups["e"], len(node_begins), len(edge_begins)

    def node_place(i: int) -> str:
        return line_at(data, node_begins[i])

    def edge_place(i: int) -> str:
        return line_at(data, edge_begins[i])

    ids = _required(nodes, "id", "a node", n, node_place)
    index = index_declared(ids.tolist(), node_place)
    pair = (_required(edges, key, "an edge", m, edge_place) for key in ("source", "target"))
    ends = np.column_stack([_positions(index, cells, edge_place) for cells in pair])
    draft = Draft(id_array(ids), ends, Direction.UNDIRECTED_BY_DEFAULT, place=edge_place)
    if "directed" in groups["g"]:
        flag = groups["g"]["directed"][1]
        if flag.item(-1).lower() not in ("0", "1", "true", "false"):
            place = line_at(data, flag.begins[-1])
            raise ValueError(f"{place}: directed must be 0 or 1, not {shown(flag.item(-1))}")
        draft.direction = Direction.declared(flag.item(-1).lower() in ("1", "true"))
    for group, size, columns in ((nodes, n, draft.node_columns), (edges, m, draft.edge_columns)):
        check_width(len(group), size)
        columns.update({key: _column(*values, size) for key, values in group.items()})
    # Gephi marks the direction edge by edge.
    flags = typed(draft.edge_columns.get("directed", np.array([2])))
    if flags.dtype.kind in "iuf" and np.isin(np.nan_to_num(flags), (0, 1)).all():
        default = draft.direction is Direction.DIRECTED
        draft.declare_arcs(np.where(flags != flags, default, flags == 1))
        del draft.edge_columns["directed"]
    has_numbers = "value" in edges and (edges["value"][1].parsed[1] != Spelling.OTHER).any()
    if has_numbers and not any(key.lower() == "weight" for key in edges):
        draft.weight = "value"
    return draft
