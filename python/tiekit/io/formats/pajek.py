"""Pajek networks (.net) and projects (.paj)."""

import dataclasses
import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tiekit._core import io as kernels
from tiekit.base.types import Array, Mask, Nodes
from tiekit.graph.labels import object_array
from tiekit.graph.rows import WEIGHT
from tiekit.io.columns import Column, check_width, scatter, typed, unused_name
from tiekit.io.draft import Direction, Draft, counted_draft, two_sides
from tiekit.io.escapes import decode_entities
from tiekit.io.options import Options, choose_part, position_of, shown
from tiekit.io.texts import Spelling, Texts, grouped, run_for
from tiekit.io.words import (
    Lines,
    check_count,
    declared_count,
    node_positions,
    plain_entries,
    real_numbers,
    refuse_word,
)

_TIES = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_NODE_VALUES = ("partition", "vector", "permutation")
_OBJECTS = (*_NODE_VALUES, "cluster", "hierarchy")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")
_PLAIN_TOP = re.compile(rb"\*vertices +(\d+) *\r?\n", re.IGNORECASE)
_PLAIN_TIES = re.compile(
    rb"(?<=\n)(?:\*arcs\s*\n)?\*(?:(arcs)|edges) *\r?\n(?= *\d+ +\d+( +\S)?)", re.IGNORECASE
)


class Section(NamedTuple):
    """A line that begins with a star, and the lines under it."""

    keyword: str
    arguments: list[str]
    place: str
    body: Lines


class Extra(NamedTuple):
    """Some rows' values of one attribute. Of several for one row, the last counts."""

    key: str
    rows: Array
    values: Texts


class Ties(NamedTuple):
    """The rows of one section."""

    ends: Nodes
    weights: Array | None
    lines: Array
    extras: list[Extra]


def _lines(data: bytes, start: int = 0, stop: int | None = None) -> Lines:
    decode = decode_entities if data.find(b"&", start, stop) >= 0 else None
    lines = Lines.split(data, start, decode=decode, stop=stop)
    return lines.content("%" if data.find(b"%", start, stop) >= 0 else "")


def _sections(data: bytes) -> list[Section]:
    lines = _lines(data)
    heads = np.flatnonzero(lines.starting("*")).tolist()
    if not len(lines):
        raise ValueError("it is empty")
    if heads[:1] != [0]:
        raise ValueError(f"{lines.place(0)}: a Pajek file begins with *Vertices or *Network")
    sections = []
    for head, end in zip(heads, [*heads[1:], len(lines)], strict=True):
        first, *arguments = lines.row(head)
        keyword, colon, relation = first.partition(":")
        arguments = [colon + relation, *arguments] if colon else arguments
        body = lines.take(slice(head + 1, end))
        sections.append(Section(keyword.lstrip("*").lower(), arguments, lines.place(head), body))
    return sections


def _split_project(
    sections: list[Section],
) -> tuple[list[tuple[str, list[Section]]], list[tuple[Section, Section]]]:
    """Return each network's name and sections, and the other objects with their values."""
    networks: list[tuple[str, list[Section]]] = []
    objects: list[tuple[Section, Section]] = []
    for i, section in enumerate(sections):
        before = sections[i - 1] if i else None
        if section.keyword == "vertices":
            if before is not None and before.keyword in _OBJECTS:
                objects.append((before, section))
            else:
                named = before is not None and before.keyword == "network"
                networks.append((" ".join(before.arguments) if before and named else "", [section]))
        elif section.keyword in _TIES and networks:
            networks[-1][1].append(section)
        elif section.keyword not in (*_OBJECTS, "network", "description"):
            cause = (
                "comes before *Vertices" if section.keyword in _TIES else "is not a Pajek section"
            )
            raise ValueError(f"{section.place}: {shown('*' + section.keyword)} {cause}")
    return networks, objects


def _leading_numbers(lines: Lines, most: int) -> tuple[list[tuple[Array, Array]], Lines]:
    """Return up to `most` columns of numbers with the lines that have them, and what follows."""
    columns, at = [], np.arange(len(lines))
    taken = np.zeros(len(lines), dtype=np.int64)
    for k in range(most):
        at = at[lines.counts[at] > k]
        if not len(at):
            break
        values, spellings = lines.words.take(lines.first[at] + k).parsed
        numeric = (spellings != Spelling.OTHER) & (spellings != Spelling.EMPTY)
        at = at[numeric]
        if len(at):
            columns.append((values[numeric], at))
            taken[at] += 1
    return columns, lines.without(taken)


def _passing(words: Texts, test: Callable[[str], bool]) -> Mask:
    distinct, codes = words.distinct()
    return np.fromiter(map(test, distinct.tolist()), bool, len(distinct))[codes]


def _intervals(lines: Lines) -> tuple[Array, Texts, Lines]:
    """Return the lines that end in such a time as [1-5, 7], those times, and the rest."""
    words, counts, texts = lines.words, lines.counts.copy(), {}
    last = words.data[words.ends[lines.first + counts - 1] - 1]
    for row in np.flatnonzero((last == ord("]")) & (counts > 0)).tolist():
        line = lines.row(row)
        opening = next((i for i in range(0, len(line), 2) if line[i].startswith("[")), None)
        if opening is not None:
            texts[row], counts[row] = "".join(line[opening:]), opening
    rows = np.array(list(texts), dtype=np.int64)
    return rows, Texts.of(list(texts.values())), dataclasses.replace(lines, counts=counts)


def _extras(rest: Lines, *, of_nodes: bool) -> list[Extra]:
    """Return the shapes, time intervals and "key value" pairs that end some lines."""
    if not len(rows := rest.counts.nonzero()[0]):
        return []
    lines = rest.take(rows)
    heads = lines.column(0)
    shaped = _passing(heads, lambda word: word.lower() in _SHAPES) & of_nodes
    timed, intervals, lines = _intervals(lines.without(shaped))
    odd_shape = (lines.counts % 2 == 1) & ~shaped & of_nodes
    lines, shaped = lines.without(odd_shape), shaped | odd_shape
    words, owners = lines.flat()
    wrong = lines.counts % 2 == 1
    # Up to the first odd line, every other word is a key.
    even = words.take(slice(lines.counts[: wrong.argmax()].sum() if wrong.any() else None))
    keys, values = even.take(slice(0, None, 2)), even.take(slice(1, None, 2))
    owners = owners[: len(even) : 2]
    wrong[owners[~_passing(keys, lambda key: key[:1].isidentifier())]] = True
    if wrong.any():
        i, what = wrong.argmax(), "a coordinate" if of_nodes else "a weight"
        raise ValueError(
            f"{lines.place(i)}: {shown(lines.row(i)[0])} is neither {what} nor a key with a value"
        )
    found = [
        Extra("shape", rows[shaped], heads.take(shaped)),
        Extra("interval", rows[timed], intervals),
        *(Extra(key, rows[owners[at]], values.take(at)) for key, at in grouped(keys)),
    ]
    return [extra for extra in found if len(extra.rows)]


def _add_extras(columns: dict[str, Column], extras: list[Extra], size: int) -> None:
    by_key: dict[str, list[Extra]] = {}
    for extra in extras:
        by_key.setdefault(extra.key, []).append(extra)
    if extras:
        check_width(len(by_key), size)
    for key, parts in by_key.items():
        rows = np.concatenate([part.rows for part in parts])
        values = Texts.joined([part.values for part in parts])
        if (rows[1:] <= rows[:-1]).any():
            rows, from_end = np.unique(rows[::-1], return_index=True)
            values = values.take(-1 - from_end)
        columns[unused_name(key, columns)] = scatter(typed(values), rows, size)


def _count_up(body: Lines, n: int) -> bool:
    """Return whether there are n lines of two words, which begin with 1 to n."""
    if len(body) != n or np.count_nonzero(body.counts != 2):
        return False
    return kernels.link_counted(body.column(0).cells(), (), (), run_for(n))[0] == "1"


def _read_vertices(draft: Draft, body: Lines) -> None:
    n = len(draft.ids)
    # The usual lines: 1 to n in order, each with a label alone.
    if _count_up(body, n):
        draft.node_columns["label"] = body.column(1).array()
        return
    numbers = body.column(0)
    at = node_positions(numbers, n)
    refuse_word(numbers, np.bincount(at, minlength=1)[at] > 1, "is declared twice")
    named = body.counts > 1
    if named.any():
        labels = body.words.take(body.first[named] + 1).array()
        everyone = draft.ids.astype(str).astype(object) if len(labels) < n else np.empty(n, object)
        everyone[at[named]] = labels
        draft.node_columns["label"] = everyone
    coordinates, rest = _leading_numbers(body.without(2), 3)
    for axis, (values, rows) in zip("xyz", coordinates, strict=False):
        draft.node_columns[axis] = scatter(values, at[rows], n)
    extras = [extra._replace(rows=at[extra.rows]) for extra in _extras(rest, of_nodes=True)]
    _add_extras(draft.node_columns, extras, n)


def _pairs(body: Lines, n: int) -> Ties:
    words, relations = body.words, []
    prefixed = (words.data[words.ends[body.first] - 1] == ord(":")).nonzero()[0]
    if len(prefixed):
        heads = words.take(body.first[prefixed])
        numbers = Texts(heads.data, heads.begins, heads.ends - 1, heads.decode)
        relations.append(Extra("relation", prefixed, numbers))
        body = body.without(np.bincount(prefixed, minlength=len(body)))
    body.expect(2, np.inf, "two nodes")
    ends = np.column_stack([node_positions(body.column(k), n) for k in (0, 1)])
    columns, rest = _leading_numbers(body.without(2), 1)
    weights = None
    for values, rows in columns:
        if not np.isfinite(values).all():
            real_numbers(body.take(rows).column(2))
        weights = np.ones(len(body))
        weights[rows] = values
    return Ties(ends, weights, body.numbers, _extras(rest, of_nodes=False) + relations)


def _lists(body: Lines, n: int) -> Ties:
    neighbors, owners = body.without(1).flat()
    sources = node_positions(body.column(0), n)[owners]
    return Ties(
        np.column_stack([sources, node_positions(neighbors, n)]), None, body.numbers[owners], []
    )


def _matrix(section: Section, n: int, first: int) -> Ties:
    cells, owners = section.body.flat()
    width = n - first
    check_count(len(cells), (first or n) * width, "matrix cell", section.place)
    values = real_numbers(cells)
    at = np.flatnonzero(values)
    ends = np.column_stack([at // max(width, 1), at % max(width, 1) + first]).astype(np.int32)
    weights = values[at] if (values[at] != 1).any() else None
    return Ties(ends, weights, section.body.numbers[owners[at]], [])


def _relation(section: Section) -> tuple[str, str]:
    """Return the number and the name in such a heading as: *Arcs :2 "advice"."""
    match = re.fullmatch(r":\s*(\d+)\s*(.*)", " ".join(section.arguments))
    return (match[1], match[2] or match[1]) if match else ("", "")


def _read_ties(draft: Draft, sections: list[Section], first: int, part: str | int | None) -> None:
    n = len(draft.ids)
    names = dict(map(_relation, sections))
    parts, is_arc = [], []
    relations: list[str] = []
    extras: list[Extra] = []
    for section in sections:
        if section.keyword == "matrix":
            ties = _matrix(section, n, first)
        else:
            ties = (_lists if section.keyword.endswith("list") else _pairs)(section.body, n)
        own = [_relation(section)[1]] * len(ties.ends)
        for key, rows, values in ties.extras:
            if key != "relation":
                extras.append(Extra(key, rows + len(relations), values))
                continue
            for row, number in zip(rows.tolist(), values.tolist(), strict=True):
                own[row] = names.get(number, number)
        parts.append(ties)
        relations += own
        arcs = section.keyword.startswith("arcs") or (section.keyword == "matrix" and not first)
        is_arc.append(np.full(len(own), arcs))
    draft.direction = Direction.declared([s.keyword for s in sections] == ["arcs"])
    if not parts:
        return
    draft.ends = np.concatenate([ties.ends for ties in parts])
    lines, arc_rows = np.concatenate([ties.lines for ties in parts]), np.concatenate(is_arc)
    columns = draft.edge_columns
    if any(ties.weights is not None for ties in parts):
        weights = [np.ones(len(t.ends)) if t.weights is None else t.weights for t in parts]
        columns[WEIGHT] = np.concatenate(weights)
    if any(relations):
        columns["relation"] = object_array([name or None for name in relations])
    _add_extras(columns, extras, len(lines))
    if part is not None:
        known = list(dict.fromkeys(filter(None, relations)))
        keep = object_array(relations) == known[position_of("part", part, known, "relation")]
        draft.ends, lines, arc_rows = draft.ends[keep], lines[keep], arc_rows[keep]
        draft.edge_columns = {name: typed(values)[keep] for name, values in columns.items()}
    draft.place = lambda row: f"line {lines[row]}"
    draft.declare_arcs(arc_rows)
    if not first and all(section.keyword == "matrix" for section in sections):
        draft.direction = Direction.DIRECTED_UNLESS_MIRRORED


def _read_objects(draft: Draft, objects: list[tuple[Section, Section]]) -> None:
    """Add each partition and vector that has a value for every node, or for one of two sides."""
    n = len(draft.ids)
    places = [np.arange(n)] + [
        np.flatnonzero(draft.side == k) for k in (0, 1) if draft.side is not None
    ]
    for heading, values in objects:
        name = re.sub(r"\.(clu|vec|per)$", "", " ".join(heading.arguments), flags=re.IGNORECASE)
        cells = values.body.flat()[0]
        fitting = [at for at in places if len(at) == len(cells)]
        if heading.keyword in _NODE_VALUES:
            size = declared_count(
                "".join(values.arguments[:1]), values.place, "the number of values"
            )
            check_count(len(cells), size, "value", values.place)
            refuse_word(cells, cells.parsed[1] == Spelling.OTHER, "is not a number")
        if heading.keyword in _NODE_VALUES and (len(cells) == n or len(fitting) == 1):
            column = cells.parsed[0] if heading.keyword == "vector" else typed(cells)
            own = unused_name(name or heading.keyword, {*draft.node_columns, "label"})
            draft.node_columns[own] = scatter(column, fitting[0], n)
        else:
            draft.notes.append(f"the {heading.keyword} on {heading.place} is left out")


def _plain_draft(data: bytes) -> Draft | None:
    """Return the draft of the commonest file: nodes, and then rows of nothing but numbers."""
    top = _PLAIN_TOP.match(data)
    ties = top and _PLAIN_TIES.match(data, data.find(b"*", top.end()))
    if not (top and ties) or data.find(b"#", ties.end()) >= 0:
        return None
    n = declared_count(top[1].decode(), "line 1")
    entries = plain_entries(data, ties.end(), (n, n), valued=bool(ties[2]))
    if entries is None:
        return None
    draft = counted_draft(n, entries[0], Direction.declared(ties[1]))
    draft.place = lambda row: _lines(data, ties.end()).place(row)
    if ties[2]:
        draft.edge_columns[WEIGHT] = entries[1]
    _read_vertices(draft, _lines(data, top.end(), ties.start()))
    return draft


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a Pajek file."""
    if options.part is None and (plain := _plain_draft(data)):
        return plain
    networks, objects = _split_project(_sections(data))
    several = len(networks) != 1
    chosen = choose_part(options, [title for title, _ in networks], "network") if several else 0
    vertices, *sections = networks[chosen][1]
    sizes = [declared_count(word, vertices.place) for word in vertices.arguments[:2] or [""]]
    n, first = sizes[0], sum(sizes[1:])
    if first > n:
        raise ValueError(f"{vertices.place}: the first mode has more than all {n:,} nodes")
    if not sections and len(vertices.body):
        check_count(len(vertices.body), n, "node", vertices.place)
    draft = counted_draft(n, np.empty((0, 2), np.int32), Direction.UNDIRECTED)
    _read_vertices(draft, vertices.body)
    _read_ties(draft, sections, first, None if several else options.part)
    if first:
        draft.side = two_sides(first, n - first)
        within = draft.side[draft.ends[:, 0]] == draft.side[draft.ends[:, 1]]
        if within.any():
            place = draft.place(int(within.argmax()))
            raise ValueError(f"{place}: both ends are in the same mode of a two-mode network")
    _read_objects(draft, objects)
    return draft
