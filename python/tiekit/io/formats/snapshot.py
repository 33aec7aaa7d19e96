"""tiekit's own .npz: every label, row and column as it is, with no pickle.

The members are "meta" (JSON), "labels", "ends", "node_0", ... and "edge_0", ... An array of Python
objects is stored as the bytes of a JSON list, and named under "objects" in "meta".
"""

import dataclasses
import datetime
import io
import json
import math
import tokenize
import zipfile
import zlib
from collections.abc import Callable
from typing import IO, Any

import numpy as np

from tiekit.base.types import Array
from tiekit.graph import stored
from tiekit.graph.graph import SIDE, Graph
from tiekit.graph.labels import object_array
from tiekit.io.draft import Direction, Draft
from tiekit.io.options import Options, shown

_PLAIN = {str, int, float, bool, type(None)}
#: The other types that a cell may have, each with how it is stored and rebuilt.
_TAGS: dict[type, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    tuple: (list, tuple),
    set: (list, set),
    frozenset: (list, frozenset),
    dict: (lambda value: [list(item) for item in value.items()], dict),
    bytes: (bytes.hex, bytes.fromhex),
    datetime.date: (datetime.date.isoformat, datetime.date.fromisoformat),
    datetime.time: (datetime.time.isoformat, datetime.time.fromisoformat),
    datetime.datetime: (datetime.datetime.isoformat, datetime.datetime.fromisoformat),
}
_REBUILD = {kind.__name__: rebuild for kind, (_, rebuild) in _TAGS.items()}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, tokenize.TokenError),
    *(LookupError, TypeError, AttributeError, OverflowError, SyntaxError),
)


def _tagged(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is list:
        return list(map(_tagged, value))
    if kind not in _TAGS:
        raise ValueError(f"a snapshot cannot hold {shown(value)}, of the type {kind.__name__}")
    return {kind.__name__: _tagged(_TAGS[kind][0](value))}


def _rebuilt(tagged: dict[str, Any]) -> Any:
    ((tag, value),) = tagged.items()
    return _REBUILD[tag](value)


def _json_bytes(value: Any) -> Array:
    return np.frombuffer(json.dumps(value).encode(), dtype=np.uint8)


def write_graph(file: IO[bytes], g: Graph) -> None:
    """Write a snapshot."""
    state = stored.state_of(g)
    arrays = {"labels": state["labels"], "ends": state["ends"]}
    meta = {"format": "tiekit", "version": state["version"]}
    meta |= {key: state[key] for key in ("directed", "two_mode", "notes")}
    for kind in ("node", "edge"):
        columns = state[f"{kind}_columns"]
        meta[f"{kind}_columns"] = list(columns)
        arrays |= {f"{kind}_{k}": values for k, values in enumerate(columns.values())}
    shapes = {name: values.shape for name, values in arrays.items() if values.dtype == object}
    for name in shapes:
        items = arrays[name].ravel().tolist()
        arrays[name] = _json_bytes(items if set(map(type, items)) <= _PLAIN else _tagged(items))
    with zipfile.ZipFile(file, "w") as archive:
        for name, values in ({"meta": _json_bytes(meta | {"objects": shapes})} | arrays).items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, values, allow_pickle=False)


def _array(archive: zipfile.ZipFile, name: str) -> Array:
    """Return a member, without trusting the size that its header declares."""
    content = archive.read(f"{name}.npy")
    file = io.BytesIO(content)
    newer = np.lib.format.read_magic(file) > (1, 0)
    read = np.lib.format.read_array_header_2_0 if newer else np.lib.format.read_array_header_1_0
    shape, by_columns, dtype = read(file)
    if dtype.hasobject or math.prod(shape) * dtype.itemsize != len(content) - file.tell():
        raise ValueError(f"the array {name!r} is damaged, or holds a pickle")
    return np.frombuffer(content, dtype, offset=file.tell()).reshape(
        shape, order="F" if by_columns else "C"
    )


def _load(archive: zipfile.ZipFile) -> Graph:
    if "meta.npy" not in archive.namelist():
        raise ValueError("it is not a tiekit snapshot; for a SciPy matrix see Graph.from_scipy")
    meta = json.loads(_array(archive, "meta").tobytes())
    if meta["format"] != "tiekit" or meta["version"] != stored.VERSION:
        raise ValueError(
            f"its format version is {shown(meta['version'])}; upgrade tiekit to read it"
        )

    def member(name: str) -> Array:
        values = _array(archive, name)
        if name not in meta["objects"]:
            return values
        return object_array(json.loads(values.tobytes(), object_hook=_rebuilt)).reshape(
            meta["objects"][name]
        )

    state = meta | {name: member(name) for name in ("labels", "ends")}
    for kind in ("node", "edge"):
        names = meta[f"{kind}_columns"]
        state[f"{kind}_columns"] = {name: member(f"{kind}_{k}") for k, name in enumerate(names)}
    return Graph(**stored.checked_parts(state))


def parse(data: bytes, name: str, options: Options) -> Graph | Draft:
    """Return the graph in a snapshot, or its draft if the options change it."""
    try:
        g = _load(zipfile.ZipFile(io.BytesIO(data)))
    except _DAMAGE as error:
        raise ValueError(f"the snapshot is cut off or damaged ({error})") from None
    changes = dataclasses.replace(options, format=None, nodes=None, directed=None)
    if changes == Options() and options.nodes is None and options.directed in (None, g.directed):
        return g
    state = stored.state_of(g)
    draft = Draft(
        g.labels,
        state["ends"],
        Direction.declared(g.directed),
        state["edge_columns"],
        state["node_columns"],
    )
    draft.may_relabel = draft.may_fold = False
    if g.two_mode:
        draft.side = g.node_data[SIDE]
        del draft.node_columns[SIDE]
    return draft
