"""Writing Pajek networks, with columns as the "key value" pairs that NetworkX and igraph read."""

import re
from typing import IO

import numpy as np

from tiekit.base.types import Array
from tiekit.graph.rows import WEIGHT
from tiekit.io.export import Export, plain_keys
from tiekit.io.sides import BIPARTITE
from tiekit.io.tables import as_strings, blocks, write_rows

_UNSAFE = re.compile(r'["\\\x00-\x1f]|&(?=#?\w+;)')
#: Words that Pajek or igraph would take for a drawing parameter or for the node itself.
_RESERVED = [
    "id",
    "name",
    "label",
    "shape",
    "x",
    "y",
    "z",
    "a",
    "b",
    "c",
    "h1",
    "h2",
    "k1",
    "k2",
    "a1",
    "a2",
    "l",
    "lp",
    "lr",
    "lphi",
    "lc",
    "la",
    "p",
    "q",
    "r",
    "s",
    "w",
    "ap",
    "fos",
    "font",
    "x_fact",
    "y_fact",
    "ic",
    "bc",
    "bw",
    "phi",
    "size",
    "type",
    "weight",
]


def _quoted(text: str) -> str:
    return '"' + _UNSAFE.sub(lambda match: f"&#{ord(match[0])};", text) + '"'


def _pairs(columns: dict[str, Array], rows: Array) -> list[list[str]]:
    return [
        [text and f" {key} {text}" for text in as_strings(values[rows], _quoted)]
        for key, values in columns.items()
    ]


def _is_complete(values: Array | None) -> bool:
    return values is not None and values.dtype.kind in "iuf" and bool(np.isfinite(values).all())


def write(file: IO[bytes], graph: Export) -> None:
    """Write a network. In a two-mode one the first side's nodes come first, as Pajek needs."""
    n, nodes, edges = len(graph.labels), dict(graph.node_columns), dict(graph.edge_columns)
    side = nodes.pop(BIPARTITE) if graph.two_mode else np.zeros(n, dtype=int)
    order = np.argsort(side, kind="stable")
    number = np.argsort(order) + 1
    labels = list(map(_quoted, graph.label_texts()))
    placed = _is_complete(nodes.get("x")) and _is_complete(nodes.get("y"))
    point = [nodes.pop("x"), nodes.pop("y")] if placed else [np.zeros(n)] * 2 if nodes else []
    nodes = plain_keys(nodes, _RESERVED)
    first = f" {np.count_nonzero(side == 0)}" * graph.two_mode
    write_rows(file, [[*graph.comment("% {}"), f"*Vertices {n}{first}"]], "")
    for block in blocks(n):
        rows = order[block]
        cells = [[f"{number[i]} {labels[i]}" for i in rows.tolist()]]
        # NetworkX finds the pairs only after a point and a shape.
        cells += [[f" {value!r}" for value in axis[rows].tolist()] for axis in point]
        write_rows(file, cells + [[" ellipse"] * len(rows)] * bool(point) + _pairs(nodes, rows), "")
    weights = edges.pop(WEIGHT) if _is_complete(edges.get(WEIGHT)) else None
    if weights is None and edges:
        weights = np.ones(len(graph.ends), dtype=int)
    edges = plain_keys(edges, _RESERVED)
    file.write(b"*Arcs\n" if graph.directed else b"*Edges\n")
    for block in blocks(len(graph.ends)):
        rows = np.arange(*block.indices(len(graph.ends)))
        cells = [[f"{u} {v}" for u, v in number[graph.ends[rows]].tolist()]]
        cells += [] if weights is None else [[f" {w!r}" for w in weights[rows].tolist()]]
        write_rows(file, cells + _pairs(edges, rows), "")
