"""Node-link JSON, as NetworkX writes it and D3 reads it."""

import json
from typing import IO, Any

import numpy as np

from tiekit.base.types import Array
from tiekit.graph.labels import label_array
from tiekit.io.cells import Style, blocks, spelled, write_rows
from tiekit.io.columns import record_columns
from tiekit.io.draft import Direction, Draft, find_declared, index_declared
from tiekit.io.export import Export, renamed
from tiekit.io.options import Options, Place
from tiekit.io.texts import Texts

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


def _labels(records: list[dict[str, Any]], key: str) -> list[Any]:
    values = [record.get(key) for record in records]
    return values if set(map(type, values)) <= {int, str} else list(map(_label, values))


def _objects(document: dict[str, Any], *keys: str) -> list[dict[str, Any]]:
    items = next((document[key] for key in keys if key in document), None)
    if not isinstance(items, list) or set(map(type, items)) - {dict}:
        raise ValueError(
            f"node-link JSON needs a list of objects under {' or '.join(map(repr, keys))}"
        )
    return items


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a JSON file."""
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"line {error.lineno}: the JSON is damaged or cut off: {error.msg}"
        ) from None
    except RecursionError:
        raise ValueError("the JSON is nested deeper than Python's recursion limit") from None
    document = document if isinstance(document, dict) else {}
    nodes, edges = _objects(document, "nodes"), _objects(document, "edges", "links")
    key = next((k for k in ("id", "name", "label") if any(k in node for node in nodes)), None)
    ids = _labels(nodes, key) if key else list(range(len(nodes)))
    pair = [_labels(edges, end) for end in ("source", "target")]
    by_position = set(map(type, ids)) <= {str} and set(map(type, pair[0] + pair[1])) <= {int}
    if by_position and key != "id":
        key, ids = None, list(range(len(nodes)))
    index = index_declared(ids, _place("node"))
    if by_position and key == "id":
        index = {i: i for i in range(len(ids))}
    ends = np.column_stack([find_declared(index, names, _place("edge")) for names in pair])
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
    draft.node_columns.update(record_columns(nodes, [key]))
    structure = ["source", "target", *["key"] * bool(document.get("multigraph"))]
    draft.edge_columns.update(record_columns(edges, structure))
    return draft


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
