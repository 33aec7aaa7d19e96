"""From a draft and the user's options to a Graph: labels, sides and direction."""

import re

import numpy as np

from tiekit._core import graph as kernels
from tiekit.base.result import counted
from tiekit.base.run import Run
from tiekit.base.types import Array, Nodes
from tiekit.graph.graph import SIDE, Graph
from tiekit.graph.labels import object_array
from tiekit.graph.rows import Rows
from tiekit.io import sides
from tiekit.io.cells import Style, blocks, spelled
from tiekit.io.columns import as_texts, ids_of, text_list, typed, unused_name
from tiekit.io.draft import Direction, Draft
from tiekit.io.options import Options, shown
from tiekit.io.roles import edge_columns
from tiekit.io.texts import Texts

#: The node columns that give the labels, best first.
LABEL_NAMES = ("label", "name")
_SMALL_SET = 1000


def assemble(draft: Draft, options: Options) -> Graph:
    """Return the graph that a draft stands for."""
    columns = edge_columns(draft, options)
    if draft.node_columns:
        sides.find_declared(draft, insist=options.two_mode)
    if options.two_mode and draft.side is None:
        sides.split_by_ends(draft)
    if options.nodes is not None or draft.node_table:
        from tiekit.io.node_table import join_nodes

        join_nodes(draft, options)
        sides.find_declared(draft, insist=False)
    labels = _labels(draft)
    node_data = {name: typed(column) for name, column in draft.node_columns.items()}
    if draft.side is not None:
        if SIDE in node_data:
            node_data[unused_name(SIDE, node_data)] = node_data[SIDE]
        node_data[SIDE] = draft.side
    ends = draft.ends
    may_fall = labels is not draft.counting_ids and labels.dtype.kind in "iu"
    if may_fall and np.count_nonzero(labels[1:] < labels[:-1]):
        order = np.argsort(labels)
        rank = np.empty(len(order), dtype=np.int32)
        rank[order] = np.arange(len(order))
        labels, ends = labels[order], rank[ends]
        node_data = {name: values[order] for name, values in node_data.items()}
    rows = _rows(draft, labels, ends, columns, options.directed)
    two_mode = draft.side is not None
    return Graph(
        labels=labels, rows=rows, node_data=node_data, two_mode=two_mode, notes=draft.notes
    )


def _labels(draft: Draft) -> Array:
    """Return the first column of names that is complete and unique, or else the ids."""
    ids, columns = draft.ids, draft.node_columns
    if draft.text_ids and ids.dtype != object:
        ids = as_texts(ids).array()
    if not (columns and draft.may_relabel and len(ids)):
        return ids
    for name in [name for wanted in LABEL_NAMES for name in columns if name.lower() == wanted]:
        column = columns[name]
        if not isinstance(column, Texts) and column.dtype.kind not in "iuO":
            continue
        names = text_list(column)
        # An empty name counts where the format can tell it from a missing one.
        has_gap = not all(names) and (isinstance(column, Texts) or "" not in column.tolist())
        if has_gap or not _all_differ(names):
            continue
        labels = object_array(names) if draft.text_ids else ids_of(names)
        del columns[name]
        if ids is not draft.counting_ids and not _are_positions(ids) and text_list(ids) != names:
            columns[unused_name("id", columns)] = ids
        return labels
    return ids


def _all_differ(names: list[str]) -> bool:
    if len(names) <= _SMALL_SET:
        return len(set(names)) == len(names)
    # Sorting hashes takes half the time of a large set, and a fifth of its memory.
    hashes = np.fromiter(map(hash, names), np.int64, len(names))
    hashes.sort()
    return not np.count_nonzero(hashes[1:] == hashes[:-1]) or len(set(names)) == len(names)


def _are_positions(ids: Array) -> bool:
    """Return whether the ids only count the nodes, as 0, 1, 2 or n0, n1, n2."""
    if ids.dtype != object:
        return ids[0] in (0, 1) and not np.count_nonzero(ids[1:] - ids[:-1] - 1)
    counts = re.fullmatch("(n?)([01])", str(ids[0]))
    if counts is None:
        return False
    prefix, numbers = counts[1], np.arange(len(ids)) + int(counts[2])
    return all(
        ids[block].tolist() == spelled(numbers[block], Style(str), prefix).tolist()
        for block in blocks(len(ids))
    )


def _rows(
    draft: Draft, labels: Array, ends: Nodes, columns: dict[str, Array], directed: bool | None
) -> Rows:
    n, said = len(labels), draft.direction

    def as_edges() -> Rows:
        return Rows(n, ends, columns, directed=False, fold_mirrored=draft.may_fold)

    if directed is not None and not directed:
        return as_edges()
    if said is Direction.UNDIRECTED:
        rows = as_edges()
        return _both_ways(n, rows.ends, rows.columns, np.True_) if directed else rows
    if draft.mutual is not None:
        draft.notes.append(f"{counted(int(draft.mutual.sum()), 'undirected row')} read both ways")
        return _both_ways(n, ends, columns, draft.mutual)
    if directed or said is Direction.DIRECTED:
        return Rows(n, ends, columns, directed=True)
    if said is Direction.DIRECTED_UNLESS_MIRRORED:
        # Equal sums are a quick sign of a mirrored list, and save building most graphs twice.
        if ends[:, 0].sum(dtype=np.int64) == ends[:, 1].sum(dtype=np.int64):
            rows = as_edges()
            if rows.folded or rows.num_edges == rows.census.loops:
                return rows
        return Rows(n, ends, columns, directed=True)
    rows = as_edges()
    pairs, mirrored = rows.num_edges - rows.census.loops, rows.census.mirrored
    if said is Direction.UNKNOWN and 0 < mirrored < pairs:
        raise ValueError(
            f"{_first_mirrored(draft, labels, ends)}, but only {mirrored:,} of {pairs:,} pairs are "
            "listed both ways, so the direction is unclear; give directed=True or directed=False"
        )
    if said is Direction.UNKNOWN and pairs and not rows.folded and draft.side is None:
        reason = "every pair is" if mirrored else "no pair is"
        draft.notes.append(f"assumed undirected, as {reason} listed both ways")
    elif mirrored and not rows.folded:
        draft.notes.append("assumed undirected, the format's default")
    return rows


def _both_ways(n: int, ends: Nodes, columns: dict[str, Array], mutual: Array | np.bool_) -> Rows:
    """Return directed rows, in which each mutual row is followed by its reverse."""
    origin = np.repeat(np.arange(len(ends)), 1 + (mutual & (ends[:, 0] != ends[:, 1])))
    arcs = ends[origin]
    copies = np.flatnonzero(origin[1:] == origin[:-1]) + 1
    arcs[copies] = arcs[copies, ::-1]
    return Rows(n, arcs, {name: values[origin] for name, values in columns.items()}, directed=True)


def _first_mirrored(draft: Draft, labels: Array, ends: Nodes) -> str:
    arcs = Rows(len(labels), ends, {}, directed=True).csr
    has_reverse = kernels.find_arcs(arcs, np.ascontiguousarray(ends[:, ::-1]), Run()) >= 0
    row = int((has_reverse & (ends[:, 0] != ends[:, 1])).argmax())
    u, v = map(shown, labels[ends[row]])
    return f"{draft.place(row)}: {u} to {v} is also listed the other way"
