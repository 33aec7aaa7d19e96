"""Writing Pajek networks, with columns as the "key value" pairs that NetworkX and igraph read."""

import re
from typing import IO

import numpy as np

from tiekit.base.types import Array
from tiekit.graph.rows import WEIGHT
from tiekit.io.cells import Style, all_finite, blocks, spelled, write_lines, write_rows
from tiekit.io.export import Export, plain_keys
from tiekit.io.sides import BIPARTITE
from tiekit.io.texts import Texts

_UNSAFE = re.compile(r'["\\\x00-\x1f]|&(?=#?\w+;)')
#: Words that Pajek or igraph would take for a drawing parameter or for the node itself.
_RESERVED = (
    "id name label shape x y z a b c h1 h2 k1 k2 a1 a2 l lp lr lphi lc la p q r s w ap fos font "
    "x_fact y_fact ic bc bw phi size type weight"
)


def _quoted(text: str) -> str:
    return '"' + _UNSAFE.sub(lambda match: f"&#{ord(match[0])};", text) + '"'


_STYLE = Style(_quoted)


def _pairs(columns: dict[str, Array], rows: Array | slice) -> list[Texts]:
    named = plain_keys(columns, _RESERVED.split()) if columns else {}
    return [spelled(values[rows], _STYLE, f" {key} ") for key, values in named.items()]


def _is_complete(values: Array | None) -> bool:
    return values is not None and values.dtype.kind in "iuf" and all_finite(values)


def write(file: IO[bytes], graph: Export) -> None:
    """Write a network. In a two-mode one the first side's nodes come first, as Pajek needs."""
    n, nodes, edges = len(graph.labels), dict(graph.node_columns), dict(graph.edge_columns)
    order = position = np.arange(n)
    first = ""
    if graph.two_mode:
        side = nodes.pop(BIPARTITE)
        order, first = np.argsort(side, kind="stable"), f" {np.count_nonzero(side == 0)}"
        position[order] = np.arange(n)
    numbers, labels = spelled(position + 1, _STYLE), graph.label_cells(_STYLE, '"')
    placed = _is_complete(nodes.get("x")) and _is_complete(nodes.get("y"))
    point = [nodes.pop("x"), nodes.pop("y")] if placed else [np.zeros(n)] * 2 if nodes else []
    write_lines(file, [*graph.comment("% {}"), f"*Vertices {n}{first}"])
    row: list[Texts | str]
    for block in blocks(n):
        rows = order[block]
        row = [numbers.take(rows), " ", labels.take(rows)]
        # NetworkX finds the pairs only after a point and a shape.
        row += [spelled(axis[rows], _STYLE, " ") for axis in point]
        write_rows(file, [*row, " ellipse" * bool(point), *_pairs(nodes, rows), "\n"])
    weights = edges.pop(WEIGHT) if _is_complete(edges.get(WEIGHT)) else None
    file.write(b"*Arcs\n" if graph.directed else b"*Edges\n")
    for block in blocks(len(graph.ends)):
        sources, targets = graph.end_cells(numbers, block)
        row = [sources, " ", targets]
        row.append(" 1" * bool(edges) if weights is None else spelled(weights[block], _STYLE, " "))
        write_rows(file, [*row, *_pairs(edges, block), "\n"])
