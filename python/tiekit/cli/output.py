"""Printing results, for people and for scripts."""

import json
import math
import sys
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from tiekit.base.result import counted, format_table, printable
from tiekit.base.types import Array
from tiekit.cli.options import STANDARD, Network


def summary(network: Network) -> dict[str, Any]:
    """Return what was read, for JSON output."""
    g = network.graph
    return {
        "name": network.name,
        "nodes": g.num_nodes,
        "edges": g.num_edges,
        "directed": g.directed,
        "self_loops": g.num_loops,
        "notes": g.notes,
    }


def print_summary(network: Network) -> None:
    """Print what was read, assumed and merged."""
    g = network.graph
    size = [counted(g.num_nodes, "node"), counted(g.num_edges, "edge")]
    size.append("directed" if g.directed else "undirected")
    size += [counted(g.num_loops, "self-loop")] * (g.num_loops > 0)
    print(f"{printable(network.name)}: {', '.join(size)}")
    for note in g.notes:
        print(f"  {printable(note)}")


def print_table(title: str, columns: Mapping[str, Array], limit: int = 1000) -> None:
    """Print a titled table."""
    print(f"\n{title}\n{textwrap.indent(format_table(columns, limit), '  ')}")


def destination(path: Path) -> Any:
    """Return what a writer should write to: the path, or standard output for "-"."""
    assert sys.__stdout__ is not None
    return sys.__stdout__.buffer if path == STANDARD else path


def write_table(path: Path, columns: Mapping[str, Array]) -> None:
    """Write a table as CSV, or with tabs if the path's ending says so."""
    from tiekit.io.tables import write_csv

    write_csv(destination(path), columns, "\t" if ".tsv" in map(str.lower, path.suffixes) else ",")


def print_written(path: Path, what: str) -> None:
    """Say where a result went."""
    if path != STANDARD:
        print(f"\nWrote {what} to {printable(path)}")


def records(columns: Mapping[str, Array]) -> list[dict[str, Any]]:
    """Return a table row by row, for JSON output."""
    rows = zip(*(values.tolist() for values in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True)) for row in rows]


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(data: Mapping[str, Any]) -> None:
    """Print one JSON document, with null for NaN and infinity."""
    print(json.dumps(_plain(data), indent=2, default=str))
