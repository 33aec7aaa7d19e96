"""Parquet edge tables. The direction is kept in the file's metadata."""

from collections.abc import Mapping
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from tiekit.base import checks
from tiekit.base.types import Array
from tiekit.io.draft import Direction, Draft
from tiekit.io.frames import arrow_column, to_arrow
from tiekit.io.matrices import table_draft
from tiekit.io.options import Options
from tiekit.io.table import Table

_DIRECTED = b"tiekit.directed"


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
    return Table(names, columns, typed=True), found.schema.metadata or {}


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a Parquet file."""
    table, metadata = read_table(data)
    draft = table_draft(table, options)
    if _DIRECTED in metadata:
        draft.direction = Direction.declared(metadata[_DIRECTED] == b"true")
    return draft


def write_table(
    file: IO[bytes], columns: Mapping[str, Array], directed: bool | None = None
) -> None:
    """Write columns, with the direction if they are edges."""
    metadata = {} if directed is None else {_DIRECTED: b"true" if directed else b"false"}
    pq.write_table(to_arrow(columns).replace_schema_metadata(metadata), file)
