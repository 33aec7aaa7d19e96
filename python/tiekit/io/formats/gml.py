"""GML. The C++ parser gathers each key's values; here they become columns."""

import re
from typing import IO

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Ints
from tiekit.graph.labels import object_array
from tiekit.io.cells import Style, blocks, spelled, write_lines, write_rows
from tiekit.io.columns import check_width, id_array, scatter, typed
from tiekit.io.draft import Direction, Draft, declared_draft
from tiekit.io.escapes import decode_entities, encode_entities
from tiekit.io.export import Export, plain_keys
from tiekit.io.options import Options, Place, choose_part, shown
from tiekit.io.texts import Spelling, Texts, as_array, line_at

#: A key's values, and the node or edge that each belongs to.
Values = tuple[Ints, Texts]

_UNSAFE = re.compile(r'[^ -~]|["&]')
_NO_VALUES: Values = (np.empty(0, np.int64), Texts.of([]))


def _gather(data: bytes, options: Options) -> tuple[dict[str, dict[str, Values]], Ints, Ints]:
    text = as_array(data)
    found = kernels.parse_gml(text, 0, Run())
    if wanted := choose_part(options, list(map(str, range(found[0]))), "graph"):
        found = kernels.parse_gml(text, wanted, Run())
    _, keyed, node_begins, edge_begins = found
    groups: dict[str, dict[str, Values]] = {"g": {}, "n": {}, "e": {}}
    for key, owners, begins, ends in keyed:
        values = owners, Texts(text, begins, ends, decode_entities)
        group, name = groups[key[0]], key[1:]
        # Some programs write the keys that GML itself defines in capitals.
        is_own = f"{key[0]}{name.lower()}" in ("nid", "esource", "etarget", "gdirected")
        group[name.lower() if is_own and name.lower() not in group else name] = values
    return groups, node_begins, edge_begins


def _required(group: dict[str, Values], key: str, what: str, size: int, place: Place) -> Texts:
    """Return a key that each node or edge must have once."""
    owners, cells = group.pop(key, _NO_VALUES)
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
    if (owners[1:] > owners[:-1]).all():
        return scatter(values, owners, size)
    # A repeated key makes a list.
    lists: dict[int, list[object]] = {}
    for owner, value in zip(owners.tolist(), values.tolist(), strict=True):
        lists.setdefault(owner, []).append(value)
    return scatter(object_array(lists.values()), np.array(list(lists)), size)


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a GML file."""
    groups, node_begins, edge_begins = _gather(data, options)
    nodes, edges, n, m = groups["n"], groups["e"], len(node_begins), len(edge_begins)

    def node_place(i: int) -> str:
        return line_at(data, node_begins[i])

    def edge_place(i: int) -> str:
        return line_at(data, edge_begins[i])

    ids = _required(nodes, "id", "a node", n, node_place)
    sources, targets = (_required(edges, k, "an edge", m, edge_place) for k in ("source", "target"))
    draft = declared_draft(ids, sources, targets, node_place, edge_place)
    draft.direction = Direction.UNDIRECTED_BY_DEFAULT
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
    if "directed" in edges:
        flags = typed(draft.edge_columns["directed"])
        if flags.dtype.kind in "iuf" and np.isin(np.nan_to_num(flags), (0, 1)).all():
            default = draft.direction is Direction.DIRECTED
            draft.declare_arcs(np.where(flags != flags, default, flags == 1))
            del draft.edge_columns["directed"]
    has_numbers = "value" in edges and (edges["value"][1].parsed[1] != Spelling.OTHER).any()
    if has_numbers and not any(key.lower() == "weight" for key in edges):
        draft.weight = "value"
    return draft


def _string(text: str) -> str:
    return f'"{encode_entities(text, _UNSAFE)}"'


_STYLE = Style(_string, infinities=("+INF", "-INF"), booleans=("0", "1"))


def _keyed(columns: dict[str, Array], block: slice) -> list[Texts]:
    """Return each value after its key; nothing for a missing one."""
    return [spelled(values[block], _STYLE, f" {key} ") for key, values in columns.items()]


def write(file: IO[bytes], graph: Export) -> None:
    """Write GML in ASCII, as its specification asks."""
    head = [*graph.comment("# {}"), "graph [", f"  directed {int(graph.directed)}"]
    write_lines(file, head + ["  multigraph 1"] * graph.has_repeats)
    ids, labels = spelled(np.arange(len(graph.labels)), _STYLE), graph.label_cells(_STYLE, '"')
    nodes = plain_keys(graph.node_columns, ["id", "label"])
    row: list[Texts | str]
    for block in blocks(len(ids)):
        row = ["  node [ id ", ids.take(block), " label ", labels.take(block)]
        write_rows(file, [*row, *_keyed(nodes, block), " ]\n"])
    reserved = ["source", "target", "directed", *["key"] * graph.has_repeats]
    # Where there is no weight, "value" would be read as one.
    reserved += ["value"] * ("weight" not in graph.edge_columns)
    edges = plain_keys(graph.edge_columns, reserved)
    for block in blocks(len(graph.ends)):
        sources, targets = graph.end_cells(ids, block)
        row = ["  edge [ source ", sources, " target ", targets]
        write_rows(file, [*row, *_keyed(edges, block), " ]\n"])
    file.write(b"]\n")
