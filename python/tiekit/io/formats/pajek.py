"""Pajek networks (.net) and projects (.paj)."""

import re
from typing import NamedTuple

import numpy as np

from tiekit.base.types import Array, Nodes
from tiekit.graph.labels import object_array
from tiekit.graph.rows import WEIGHT
from tiekit.io.columns import Column, check_width, scatter, typed, unused_name
from tiekit.io.draft import Direction, Draft, numbered_from_one, two_sides
from tiekit.io.escapes import decode_entities
from tiekit.io.options import Options, choose_part, position_of, shown
from tiekit.io.texts import Spelling, Texts
from tiekit.io.words import (
    Lines,
    check_count,
    declared_count,
    node_positions,
    real_numbers,
    refuse_word,
)

_TIES = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
_NODE_VALUES = ("partition", "vector", "permutation")
_SHAPES = ("ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman")


class Section(NamedTuple):
    """A line that begins with a star, and the lines under it."""

    keyword: str
    arguments: list[str]
    place: str
    body: Lines


class Ties(NamedTuple):
    """The rows of one section."""

    ends: Nodes
    weights: Array | None
    lines: Array
    #: Attribute -> row -> value.
    extras: dict[str, dict[int, str]]


def _sections(data: bytes) -> list[Section]:
    lines = Lines.split(data, decode=decode_entities if b"&" in data else None).content("%")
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
            if before is not None and before.keyword in (*_NODE_VALUES, "cluster", "hierarchy"):
                objects.append((before, section))
            else:
                named = before is not None and before.keyword == "network"
                networks.append((" ".join(before.arguments) if before and named else "", [section]))
        elif section.keyword in _TIES and networks:
            networks[-1][1].append(section)
        elif section.keyword not in (
            *_NODE_VALUES,
            "network",
            "cluster",
            "hierarchy",
            "description",
        ):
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


def _extras(rest: Lines, *, of_nodes: bool) -> dict[str, dict[int, str]]:
    """Return the "key value" pairs, shapes and time intervals that end some lines."""
    found: dict[str, dict[int, str]] = {}
    if not len(rows := rest.counts.nonzero()[0]):
        return found
    words = iter(rest.take(rows).flat()[0].tolist())
    for row, count in zip(rows.tolist(), rest.counts[rows].tolist(), strict=True):
        line = [next(words) for _ in range(count)]
        if of_nodes and line[0].lower() in _SHAPES:
            found.setdefault("shape", {})[row] = line.pop(0)
        opening = next((i for i in range(0, len(line), 2) if line[i].startswith("[")), None)
        if opening is not None and line[-1].endswith("]"):
            found.setdefault("interval", {})[row] = "".join(line[opening:])
            del line[opening:]
        if of_nodes and len(line) % 2 and row not in found.get("shape", ()):
            found.setdefault("shape", {})[row] = line.pop(0)
        if len(line) % 2 or any(not key[:1].isidentifier() for key in line[::2]):
            what = "a coordinate" if of_nodes else "a weight"
            raise ValueError(
                f"{rest.place(row)}: {shown(line[0])} is neither {what} nor a key with a value"
            )
        for key, value in zip(line[::2], line[1::2], strict=True):
            found.setdefault(key, {})[row] = value
    return found


def _add_extras(columns: dict[str, Column], extras: dict[str, dict[int, str]], size: int) -> None:
    if extras:
        check_width(len(extras), size)
    for key, values in extras.items():
        column = scatter(typed(Texts.of(list(values.values()))), np.array(list(values)), size)
        columns[unused_name(key, columns)] = column


def _read_vertices(draft: Draft, body: Lines) -> None:
    n = len(draft.ids)
    numbers = body.column(0)
    at = node_positions(numbers, n)
    refuse_word(numbers, np.bincount(at, minlength=1)[at] > 1, "is declared twice")
    named = body.counts > 1
    if named.any():
        labels = body.words.take(body.first[named] + 1).tolist()
        everyone = draft.ids.astype(str).astype(object) if len(labels) < n else np.empty(n, object)
        everyone[at[named]] = object_array(labels)
        draft.node_columns["label"] = everyone
    coordinates, rest = _leading_numbers(body.without(2), 3)
    for axis, (values, rows) in zip("xyz", coordinates, strict=False):
        draft.node_columns[axis] = scatter(values, at[rows], n)
    extras = _extras(rest, of_nodes=True)
    moved = {key: {int(at[row]): v for row, v in found.items()} for key, found in extras.items()}
    _add_extras(draft.node_columns, moved, n)


def _pairs(body: Lines, n: int) -> Ties:
    heads = body.column(0)
    prefixed = heads.data[heads.ends - 1] == ord(":")
    relations = [text[:-1] for text in heads.take(prefixed).tolist()]
    body = body.without(prefixed)
    body.expect(2, np.inf, "two nodes")
    ends = np.column_stack([node_positions(body.column(k), n) for k in (0, 1)])
    numbers, rest = _leading_numbers(body.without(2), 1)
    weights = None
    for values, rows in numbers:
        if not np.isfinite(values).all():
            real_numbers(body.take(rows).column(2))
        weights = np.ones(len(body))
        weights[rows] = values
    extras = _extras(rest, of_nodes=False)
    if relations:
        extras["relation"] = dict(zip(np.flatnonzero(prefixed).tolist(), relations, strict=True))
    return Ties(ends, weights, body.numbers, extras)


def _lists(body: Lines, n: int) -> Ties:
    neighbors, owners = body.without(1).flat()
    sources = node_positions(body.column(0), n)[owners]
    return Ties(
        np.column_stack([sources, node_positions(neighbors, n)]), None, body.numbers[owners], {}
    )


def _matrix(section: Section, n: int, first: int) -> Ties:
    cells, owners = section.body.flat()
    width = n - first
    check_count(len(cells), (first or n) * width, "matrix cell", section.place)
    values = real_numbers(cells)
    at = np.flatnonzero(values)
    ends = np.column_stack([at // max(width, 1), at % max(width, 1) + first]).astype(np.int32)
    weights = values[at] if (values[at] != 1).any() else None
    return Ties(ends, weights, section.body.numbers[owners[at]], {})


def _relation(section: Section) -> tuple[str, str]:
    """Return the number and the name in such a heading as: *Arcs :2 "advice"."""
    match = re.fullmatch(r":\s*(\d+)\s*(.*)", " ".join(section.arguments))
    return (match[1], match[2] or match[1]) if match else ("", "")


def _read_ties(draft: Draft, sections: list[Section], first: int, part: str | int | None) -> None:
    n = len(draft.ids)
    names = dict(map(_relation, sections))
    parts, is_arc = [], []
    relations: list[str] = []
    extras: dict[str, dict[int, str]] = {}
    for section in sections:
        if section.keyword == "matrix":
            ties = _matrix(section, n, first)
        else:
            ties = (_lists if section.keyword.endswith("list") else _pairs)(section.body, n)
        own = [_relation(section)[1]] * len(ties.ends)
        for row, number in ties.extras.pop("relation", {}).items():
            own[row] = names.get(number, number)
        for key, values in ties.extras.items():
            extras.setdefault(key, {}).update({len(relations) + i: v for i, v in values.items()})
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


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a Pajek file."""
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
    draft = Draft(numbered_from_one(n), np.empty((0, 2), np.int32), Direction.UNDIRECTED)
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
