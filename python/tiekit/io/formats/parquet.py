"""Parquet edge tables. The direction, the sides and the node table are in the file's metadata."""

import base64
import dataclasses
import io
from collections.abc import Mapping
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from tiekit.base import checks
from tiekit.base.types import Array
from tiekit.graph.labels import LabelIndex, are_distinct, object_array
from tiekit.io.columns import Column, unused_name
from tiekit.io.draft import Direction, Draft
from tiekit.io.export import Export
from tiekit.io.frames import arrow_column, to_arrow
from tiekit.io.matrices import table_draft
from tiekit.io.options import Options, shown
from tiekit.io.sides import BIPARTITE, two_values
from tiekit.io.table import Table, kept_column
from tiekit.io.texts import Texts

_DIRECTED, _TWO_MODE, _NODES = b"tiekit.directed", b"tiekit.two_mode", b"tiekit.nodes"
#: Arrow's readers refuse a value in the metadata from 100 MB on.
MAX_NODE_BYTES = 90_000_000


def read_table(data: bytes) -> tuple[Table, Mapping[bytes, bytes]]:
    """Return a Parquet file's table and metadata."""
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        cells = file.metadata.num_rows * file.metadata.num_columns
        checks.fits_in_memory(16 * cells, f"its {cells:,} cells", "split it")
        found = file.read()
        found.validate(full=True)
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"it is not Parquet, or is cut off or damaged ({error})") from None
    names = [name for name in found.column_names if not name.startswith("__index_level_")]
    columns = [arrow_column(found.column(name)) for name in names]
    return Table(names, columns, typed=True), file.metadata.metadata or {}


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a Parquet file."""
    table, metadata = read_table(data)
    draft = table_draft(table, options)
    if _DIRECTED in metadata:
        draft.direction = Direction.declared(metadata[_DIRECTED] == b"true")
    if _NODES in metadata and options.source is None and options.target is None:
        nodes = read_table(base64.b64decode(metadata[_NODES]))[0]
        _restore_nodes(draft, nodes, two_mode=metadata.get(_TWO_MODE) == b"true")
        if options.weight is None and options.time is None:
            # The columns have their final names, so none is to be guessed at.
            draft.edge_columns, draft.weight, draft.time = _columns(table, 2), None, None
    return draft


def _columns(table: Table, first: int) -> dict[str, Column]:
    kept = {name: kept_column(table, i) for i, name in enumerate(table.names) if i >= first}
    return {name: column for name, column in kept.items() if column is not None}


def _restore_nodes(draft: Draft, nodes: Table, *, two_mode: bool) -> None:
    if not nodes.columns:
        raise ValueError("the node table in its metadata is damaged")
    ids = nodes.columns[0]
    labels = ids.objects() if isinstance(ids, Texts) else ids
    if labels.ndim != 1 or not are_distinct(labels):
        raise ValueError("the node table in its metadata is damaged")
    ends = LabelIndex(labels).find_all(draft.ids)[draft.ends]
    if ends.size and ends.min() < 0:
        at = int(ends.argmin())
        name = shown(draft.ids[draft.ends.flat[at]])
        raise ValueError(f"{draft.place(at // 2)}: an edge names {name}, which is no node")
    draft.ids, draft.ends = labels, ends
    draft.node_columns = _columns(nodes, 1)
    draft.text_ids = draft.ids.dtype == object
    draft.may_relabel = draft.may_find_sides = False
    if two_mode and BIPARTITE in draft.node_columns:
        draft.side = two_values(draft.node_columns.pop(BIPARTITE))


def write_table(
    file: IO[bytes], columns: Mapping[str, Array], metadata: Mapping[bytes, bytes]
) -> None:
    """Write columns, and metadata that other readers pass over."""
    table = to_arrow(columns)
    with pq.ParquetWriter(file, table.schema) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(dict(metadata))


def write(file: IO[bytes], graph: Export, *, with_nodes: bool) -> None:
    """Write the rows. The node table is a Parquet file of its own, in base64 in the metadata."""
    if graph.labels.dtype == object:
        graph = dataclasses.replace(graph, labels=object_array(graph.label_texts()))
    flags = {_DIRECTED: graph.directed, _TWO_MODE: graph.two_mode}
    metadata = {key: b"true" if flag else b"false" for key, flag in flags.items()}
    if with_nodes:
        nodes, columns = io.BytesIO(), graph.node_columns
        write_table(nodes, {unused_name("id", columns): graph.labels} | columns, {})
        metadata[_NODES] = base64.b64encode(nodes.getbuffer())
        if len(metadata[_NODES]) > MAX_NODE_BYTES:
            raise ValueError(
                "the node table is too large for Parquet's metadata; give nodes=PATH to write it "
                "as a second file, or use .npz"
            )
    write_table(file, graph.edge_table(), metadata)
