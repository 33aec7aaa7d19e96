"""pandas, Polars and Arrow tables, in and out."""

import contextlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from tiekit.base.steps import row_slices
from tiekit.base.types import Array
from tiekit.graph.graph import Graph
from tiekit.graph.labels import as_column, is_missing, object_array
from tiekit.io.assemble import assemble
from tiekit.io.columns import Column, column_of, scatter, text_list
from tiekit.io.export import Export
from tiekit.io.matrices import table_draft
from tiekit.io.options import Options, naming
from tiekit.io.table import Table
from tiekit.io.texts import Texts

_NOT_ARROW = (pa.ArrowException, OverflowError, UnicodeError)


def arrow_column(column: Any) -> Column:
    """Return a chunked Arrow column with its type."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(
            column.type.value_type
            if not _is_text(column.type.value_type)
            else pa.dictionary(pa.int32(), pa.large_string())
        )
    kind = column.type
    if _is_text(kind) or pa.types.is_dictionary(kind):
        column = column.cast(pa.large_string())
        return Texts.of_arrow(column.fill_null("") if column.null_count else column)
    if pa.types.is_date(kind):
        column = column.cast(pa.timestamp("us"))
    elif pa.types.is_decimal(kind):
        column = column.cast(pa.int64() if kind.scale == 0 else pa.float64())
    elif pa.types.is_nested(kind) or pa.types.is_null(kind):
        return object_array(column.to_pylist())
    if not column.null_count:
        return np.array(column.to_numpy())
    at = np.flatnonzero(column.is_valid().to_numpy())
    return scatter(column.drop_null().to_numpy(), at, len(column))


def _is_text(kind: Any) -> bool:
    return bool(
        pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_string_view(kind)
    )


def _chunked(values: Any) -> Any:
    """Return values as an Arrow column. A long list goes in steps, to hear Ctrl-C."""
    if isinstance(values, list | np.ndarray) and len(parts := row_slices(len(values))) > 1:
        chunks = [pa.array(values[part], from_pandas=True) for part in parts]
        # Where the types differ, only all the values together can settle it.
        if len({chunk.type for chunk in chunks}) == 1:
            return pa.chunked_array(chunks)
    array = pa.array(values, from_pandas=True)
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _any_column(values: Any) -> Column:
    dtype = getattr(values, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind in "biufmM":
        return np.array(values)
    with contextlib.suppress(*_NOT_ARROW):
        if not pa.types.is_nested((column := _chunked(values)).type):
            return arrow_column(column)
    return column_of([None if np.ndim(v) == 0 and is_missing(v) else v for v in values])


def frame_table(frame: Any, *, keep_index: bool = False) -> Table:
    """Return a data frame or a dict of columns as a table."""
    if hasattr(frame, "iloc") and hasattr(frame, "columns"):
        index = frame.index
        pairs = list(frame.items())
        square = (
            len(index) > 1 and set(frame.columns) == set(index)
            if len(index) == len(frame.columns)
            else False
        )
        labelled = (
            index.nlevels == 1
            and index.dtype.kind == "O"
            and all(t.kind in "biuf" for t in frame.dtypes)
        )
        if (
            keep_index
            or any(name is not None for name in index.names)
            or labelled
            or (square and len(index) > 3)
        ):
            levels = [(name or "", index.get_level_values(i)) for i, name in enumerate(index.names)]
            pairs = levels + pairs
        elif list(frame.columns) == list(range(len(pairs))):
            pairs = [("", values) for _, values in pairs]
    elif isinstance(frame, Mapping):
        pairs = list(frame.items())
    elif hasattr(frame, "__arrow_c_stream__") and not hasattr(frame, "dtype"):
        table = pa.table(frame)
        return Table(table.column_names, list(map(arrow_column, table.columns)), typed=True)
    else:
        raise TypeError(
            f"expected a data frame, Arrow table or dict of columns, not {type(frame).__name__}"
        )
    columns = [_any_column(values) for _, values in pairs]
    if len(set(map(len, columns))) > 1:
        raise ValueError("its columns differ in length")
    return Table([str(name) for name, _ in pairs], columns, typed=True)


def from_frame(frame: Any, options: Options) -> Graph:
    """Return the graph in a table of edges or a labelled matrix."""
    with naming("the data frame"):
        return assemble(table_draft(frame_table(frame), options), options)


def to_arrow(columns: Mapping[str, Array]) -> Any:
    """Return columns as an Arrow table. A column of mixed types becomes text."""

    def convert(values: Array) -> Any:
        if values.dtype.kind == "M" and np.datetime_data(values.dtype)[0] not in ("ms", "us", "ns"):
            values = values.astype("M8[us]")
        try:
            return pa.array(list(values) if values.ndim > 1 else values, from_pandas=True)
        except _NOT_ARROW:
            return pa.array([text or None for text in text_list(values)], pa.string())

    return pa.table({name: convert(as_column(values)) for name, values in columns.items()})


def edge_table(g: Graph, rows: bool) -> dict[str, Array]:
    """Return the columns of a table with one row an edge, or with every one of the `rows`."""
    return Export.of(g, merged=not rows).flat().edge_table()
