"""Node-link JSON, as NetworkX writes it and D3 reads it."""

import json
from typing import IO, Any

import numpy as np

from tiekit.base.types import Array, Nodes
from tiekit.graph.labels import are_distinct, label_array, number_ids, object_array
from tiekit.io.cells import Style, blocks, spelled, write_rows
from tiekit.io.columns import check_width
from tiekit.io.draft import Direction, Draft, find_declared, index_declared
from tiekit.io.export import Export, renamed
from tiekit.io.json_records import Records, decoded, members, refuse_damage
from tiekit.io.options import Options, Place
from tiekit.io.texts import Spelling, Texts

MAX_ID_DEPTH = 20


def _place(kind: str) -> Place:
    return lambda i: f"{kind} {i:,} (counting from 0)"


def _label(value: Any, depth: int = 0) -> Any:
    """Return an id as something hashable: a list is a tuple, and D3 may put in the whole node."""
    if depth > MAX_ID_DEPTH:
        raise ValueError(f"an id is nested over {MAX_ID_DEPTH} deep")
    if isinstance(value, dict):
        return _label(value.get("id", value.get("index")), depth + 1)
    return tuple(_label(item, depth + 1) for item in value) if isinstance(value, list) else value


def _ids(records: Records, key: str) -> Array:
    """Return each object's id as an integer or an object, which is None if there is none."""
    if key not in records.cells:
        return np.full(records.size, None)
    owners, cells = records.cells[key]
    values, spellings = cells.parsed
    if len(cells) == records.size and (spellings == Spelling.INTEGER).all():
        return values.astype(np.int64)
    distinct, codes = cells.distinct()
    found = decoded(distinct)
    found = found if set(map(type, found)) <= {int, str} else list(map(_label, found))
    ids = np.full(records.size, None)
    ids[owners] = object_array(found)[codes]
    return ids


def _all_of_type(ids: Array, kind: type) -> bool:
    return set(map(type, (ids if ids.dtype == object else ids[:1]).tolist())) <= {kind}


def _ends(ids: Array, sources: Array, targets: Array) -> Nodes:
    """Return each edge's two positions among the ids."""
    if object not in (ids.dtype, sources.dtype, targets.dtype) and are_distinct(ids):
        known, ranks = number_ids(np.concatenate([ids, sources, targets]))
        if len(known) == len(ids):
            positions = np.argsort(ids).astype(np.int32).take(ranks[len(ids) :])
            return np.column_stack(list(positions.reshape(2, -1)))
    index = index_declared(ids.tolist(), _place("node"))
    return np.column_stack(
        [find_declared(index, names.tolist(), _place("edge")) for names in (sources, targets)]
    )


def _records(document: dict[str, Any], *keys: str) -> Records:
    found = next((document[key] for key in keys if key in document), None)
    if not isinstance(found, Records):
        raise ValueError(
            f"node-link JSON needs a list of objects under {' or '.join(map(repr, keys))}"
        )
    return found


def _columns(records: Records, skip: list[str | None]) -> dict[str, Array]:
    names = [name for name in records.cells if name not in skip]
    check_width(len(names), records.size)
    return {name: records.column(name) for name in names}


def _draft(document: dict[str, Any]) -> Draft:
    nodes, edges = _records(document, "nodes"), _records(document, "edges", "links")
    key = next((k for k in ("id", "name", "label") if k in nodes.cells), None)
    positions = np.arange(nodes.size, dtype=np.int64)
    ids = _ids(nodes, key) if key else positions
    pair = [_ids(edges, end) for end in ("source", "target")]
    by_position = _all_of_type(ids, str) and all(_all_of_type(names, int) for names in pair)
    if by_position and key != "id":
        key, ids = None, positions
    elif by_position:
        index_declared(ids.tolist(), _place("node"))
    ends = _ends(positions if by_position else ids, *pair)
    directed = document.get("directed")
    if directed not in (None, True, False):
        raise ValueError('"directed" must be true or false')
    labels = label_array(ids)
    draft = Draft(
        labels,
        ends,
        Direction.UNKNOWN if directed is None else Direction.declared(directed),
        place=_place("edge"),
    )
    draft.text_ids = labels.dtype == object
    draft.node_columns.update(_columns(nodes, [key]))
    multi_key = "key" if document.get("multigraph") else None
    draft.edge_columns.update(_columns(edges, ["source", "target", multi_key]))
    return draft


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a JSON file."""
    try:
        return _draft(members(data, ("nodes", "edges", "links")))
    except (ValueError, RecursionError):
        refuse_damage(data)
        raise


_encode = json.JSONEncoder(default=lambda value: getattr(value, "tolist", value.__str__)()).encode
_STYLE = Style(_encode, infinities=("Infinity", "-Infinity"), other=_encode)


def _write_list(
    file: IO[bytes], key: str, ids: dict[str, Texts], columns: dict[str, Array]
) -> None:
    file.write(f',\n"{key}": ['.encode())
    length, commas = len(next(iter(ids.values()))), Texts.of(["", ","])
    for block in blocks(length):
        row: list[Texts | str] = [commas.take(np.arange(*block.indices(length)).clip(max=1))]
        for opening, (name, cells) in zip(("\n{", ", "), ids.items(), strict=False):
            row += [f'{opening}"{name}": ', cells.take(block)]
        row += [spelled(v[block], _STYLE, f", {_encode(name)}: ") for name, v in columns.items()]
        write_rows(file, [*row, "}"])
    file.write(b"\n]")


def write(file: IO[bytes], graph: Export) -> None:
    """Write what ``networkx.node_link_graph`` reads."""
    top = {"directed": graph.directed, "multigraph": graph.has_repeats, "graph": {}}
    file.write(json.dumps(top)[:-1].encode())
    ids = spelled(graph.labels, _STYLE)
    _write_list(file, "nodes", {"id": ids}, renamed(graph.labelled_columns(always=False), ["id"]))
    ends = dict(zip(("source", "target"), graph.end_cells(ids, slice(None)), strict=True))
    columns = renamed(graph.edge_columns, [*ends, *["key"] * graph.has_repeats])
    _write_list(file, "edges", ends, columns)
    file.write(b"}\n")
