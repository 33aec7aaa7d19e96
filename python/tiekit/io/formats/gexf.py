"""GEXF 1.0 to 1.3, under any of Gephi's namespaces."""

from typing import IO

import numpy as np

from tiekit.base.types import Array, Ints
from tiekit.graph.labels import object_array
from tiekit.graph.rows import TIME, WEIGHT
from tiekit.io.cells import blocks, spelled, write_lines, write_rows
from tiekit.io.columns import Column, check_width, missing, scatter, typed, unused_name
from tiekit.io.draft import Direction, Draft
from tiekit.io.export import Export, renamed
from tiekit.io.markup import XML, Document, Values, escaped, type_name
from tiekit.io.options import Options, shown
from tiekit.io.texts import Texts, grouped

_EDGE, _ARC, _MUTUAL = range(3)
_TYPES = {
    **dict.fromkeys(("undirected", "simple", "sim"), _EDGE),
    **dict.fromkeys(("directed", "dir"), _ARC),
    **dict.fromkeys(("mutual", "double", "dou"), _MUTUAL),
}
_SPAN = ("start", "startopen", "timestamp", "datefrom"), ("end", "endopen", "dateto")
#: What elements carry themselves or in a child: the key, the column, its type and its depth.
_OWN = {
    "node": [
        ("node label", "label", "string", 0),
        ("node pid", "parent", "", 0),
        *((f"position {axis}", axis, "double", 1) for axis in "xyz"),
        ("size value", "size", "double", 1),
        *((f"color {channel}", channel, "int", 1) for channel in "rgb"),
        *(
            (f"node {key}", name, "", 0)
            for keys, name in zip(_SPAN, ("start", "end"), strict=True)
            for key in keys
        ),
    ],
    "edge": [
        ("edge weight", WEIGHT, "double", 0),
        ("edge cardinal", WEIGHT, "double", 0),
        ("edge label", "label", "string", 0),
        ("edge kind", "kind", "string", 0),
        *(
            (f"edge {key}", name, "", 0)
            for keys, name in zip(_SPAN, ("start", "end"), strict=True)
            for key in keys
        ),
    ],
}


def _merged(first: Array, second: Array) -> Array:
    """Return the first column, with its gaps filled from the second."""
    gaps = missing(first)
    return (
        np.where(gaps, second, first)
        if first.dtype.kind + second.dtype.kind not in ("Mf", "fM")
        else first
    )


def _own_columns(doc: Document, kind: str, owners: Ints) -> dict[str, Array]:
    columns: dict[str, Array] = {}
    for key, name, type_, levels in _OWN[kind]:
        found = doc.get(key)
        at = doc.owners(owners, found.elements, levels)
        if (at >= 0).any():
            column = doc.column(at[at >= 0], found.take(at >= 0), len(owners), type_)
            columns[name] = _merged(columns[name], column) if name in columns else column
    return columns


def _first_of(doc: Document, element: str, attributes: tuple[str, ...]) -> dict[int, str]:
    return {
        e: text for a in attributes[::-1] for e, text in doc.get(f"{element} {a}").as_dict().items()
    }


def _history(spans: list[dict[int, str]], owners: Ints, found: Values, size: int) -> Array:
    """Return all the values of a changing attribute, as "2004..2006=1; 2006..=2"."""
    steps: dict[int, list[str]] = {}
    for owner, (element, value) in zip(owners.tolist(), found.as_dict().items(), strict=True):
        steps.setdefault(owner, []).append(
            f"{'..'.join(s.get(element, '') for s in spans)}={value}"
        )
    return scatter(
        object_array(["; ".join(own) for own in steps.values()]), np.array(list(steps)), size
    )


def _columns(doc: Document, kind: str, owners: Ints, notes: list[str]) -> dict[str, Column]:
    columns = _own_columns(doc, kind, owners)
    classes, titles, types = (
        doc.get(k).as_dict() for k in ("attributes class", "attribute title", "attribute type")
    )
    ids = doc.get("attribute id").as_dict()
    declared = {
        name: e
        for e, name in ids.items()
        if classes.get(int(doc.parents[e]), "node").lower() == kind
    }
    defaults = doc.get("default")
    default_of = {e: i for i, e in enumerate(doc.parents[defaults.elements].tolist())}
    values = doc.get("attvalue value")
    at = doc.owners(owners, values.elements, 2)
    values, at = values.take(at >= 0), at[at >= 0]
    # GEXF 1.0 says id where later versions say for.
    link = "for" if len(doc.elements("attvalue for")) else "id"
    used = dict(grouped(doc.required("attvalue", link, values.elements)))
    check_width(len(used) + len(default_of), len(owners))
    spans = [_first_of(doc, "attvalue", keys) for keys in _SPAN]
    for name in declared | used:
        element, rows = declared.get(name, -1), used.get(name, at[:0])
        default = defaults.take([default_of[element]]) if element in default_of else None
        if not len(rows) and not default:
            continue
        column = doc.column(
            at[rows], values.take(rows), len(owners), types.get(element, ""), default
        )
        title = titles.get(element) or name
        if kind == "edge" and title.lower() == WEIGHT:
            title, column = (
                WEIGHT,
                _merged(column, columns.pop(WEIGHT)) if WEIGHT in columns else column,
            )
        elif title in columns and title != "label":
            columns[unused_name(f"viz.{title}", columns)] = columns.pop(title)
        columns[unused_name(title, columns)] = column
        if (np.diff(at[rows]) == 0).any():
            history = unused_name(f"{title}.history", columns)
            columns[history] = _history(spans, at[rows], values.take(rows), len(owners))
            notes.append(f"{title!r} changes over time: it holds the first value, {history!r} all")
    return dict(columns)


def _types(doc: Document, found: Values) -> Array:
    distinct, codes = found.texts.distinct()
    types = np.array([_TYPES.get(word.lower(), -1) for word in distinct.tolist()], dtype=int)[codes]
    if (types < 0).any():
        i = types.argmin()
        raise ValueError(
            f"{doc.place(found.elements[i])}: {shown(found.texts.item(i))} is not "
            "directed, undirected or mutual"
        )
    return types


def _spell_rows(doc: Document, edges: Ints, draft: Draft) -> None:
    """Give an edge one row for each spell or timestamp, sharing out its weight."""
    spells = [(e, k) for k in ("spell", "slice", "timestamp") for e in doc.elements(k).tolist()]
    owners = doc.owners(edges, np.array([e for e, _ in spells], dtype=np.int64), 2)
    if not (owners >= 0).any():
        return
    counts = np.bincount(owners[owners >= 0], minlength=len(edges))
    origin = np.repeat(np.arange(len(edges)), np.maximum(counts, 1))
    order = [spells[i][0] for i in np.argsort(owners, kind="stable").tolist() if owners[i] >= 0]
    columns = {name: typed(column)[origin] for name, column in draft.edge_columns.items()}
    for name, keys in (("start", (*_SPAN[0], "value")), ("end", _SPAN[1])):
        texts = {
            e: t
            for k in ("spell", "slice", "timestamp")
            for e, t in _first_of(doc, k, keys).items()
        }
        cells = Texts.of([texts.get(e, "") for e in order])
        if (cells.ends > cells.begins).any():
            column = scatter(typed(cells), np.flatnonzero(counts[origin]), len(origin))
            columns[name] = _merged(column, columns[name]) if name in columns else column
    if WEIGHT in columns and columns[WEIGHT].dtype != object:
        columns[WEIGHT] = np.nan_to_num(columns[WEIGHT], nan=1) / np.maximum(counts, 1)[origin]
    draft.ends, draft.edge_columns = draft.ends[origin], dict(columns)
    draft.mutual = None if draft.mutual is None else draft.mutual[origin]
    draft.place = doc.places(edges[origin])


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a GEXF file."""
    doc = Document(data, "gexf", options)
    if not len(doc.elements("graph")):
        raise ValueError("it holds no graph")
    nodes, edges = doc.elements("node"), doc.elements("edge")
    draft = doc.draft(nodes, edges)
    draft.node_columns = _columns(doc, "node", nodes, draft.notes)
    draft.edge_columns = _columns(doc, "edge", edges, draft.notes)
    parent = doc.owners(nodes, nodes, 2)
    if len(inner := np.flatnonzero(parent >= 0)):
        draft.node_columns.setdefault(
            "parent", scatter(draft.ids[parent[inner]], inner, len(nodes))
        )
    default = _types(doc, doc.get("graph defaultedgetype"))[:1]
    types = np.full(len(edges), default[0] if len(default) else _EDGE)
    at, found = doc.of("edge type", edges)
    types[at] = _types(doc, found)
    draft.direction = Direction.UNDIRECTED_BY_DEFAULT
    if len(default) or len(at):
        draft.direction = Direction.declared((types if len(types) else default).any())
    if draft.direction is Direction.DIRECTED and (types != _ARC).any():
        draft.mutual = types != _ARC
    _spell_rows(doc, edges, draft)
    timed = any(
        len(doc.elements(k))
        for k in ("spell", "slice", "timestamp", *(f"edge {key}" for key in _SPAN[0]))
    )
    if timed and "start" in draft.edge_columns and TIME not in draft.edge_columns:
        draft.time = "start"
    return draft


def _attvalues(columns: dict[str, Array], block: slice) -> list[Texts | str]:
    cells = [
        spelled(values[block], XML, f'<attvalue for="{k}" value="', '"/>')
        for k, values in enumerate(columns.values())
    ]
    if not cells:
        return []
    filled = np.any([column.ends > column.begins for column in cells], axis=0).astype(np.int32)
    opening, closing = (Texts.of(["", tag]).take(filled) for tag in ("<attvalues>", "</attvalues>"))
    return [opening, *cells, closing]


def write(file: IO[bytes], graph: Export) -> None:
    """Write GEXF 1.2, which both Gephi and NetworkX read."""
    ids = graph.label_cells(XML)
    edge_columns = dict(graph.edge_columns)
    weights = edge_columns.pop(WEIGHT, None)
    columns = {"node": renamed(graph.node_columns, ["label"]), "edge": edge_columns}
    head = ['<?xml version="1.0" encoding="UTF-8"?>', *graph.comment("<!-- {} -->")]
    head.append('<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">')
    head.append(
        f'<graph defaultedgetype="{"directed" if graph.directed else "undirected"}" mode="static">'
    )
    for kind, own in columns.items():
        lines = [
            f'<attribute id="{k}" title="{escaped(name)}" type="{type_name(v)}"/>'
            for k, (name, v) in enumerate(own.items())
        ]
        head += [f'<attributes class="{kind}">', *lines, "</attributes>"] * bool(own)
    write_lines(file, [*head, "<nodes>"])
    row: list[Texts | str]
    for block in blocks(len(ids)):
        row = ['<node id="', ids.take(block), '" label="', ids.take(block), '">']
        write_rows(file, [*row, *_attvalues(columns["node"], block), "</node>\n"])
    file.write(b"</nodes>\n<edges>\n")
    for block in blocks(len(graph.ends)):
        sources, targets = graph.end_cells(ids, block)
        numbers = np.arange(*block.indices(len(graph.ends)))
        row = [
            spelled(numbers, XML, '<edge id="', '" source="'),
            sources,
            '" target="',
            targets,
            '"',
        ]
        row += [] if weights is None else [spelled(weights[block], XML, ' weight="', '"')]
        write_rows(file, [*row, ">", *_attvalues(edge_columns, block), "</edge>\n"])
    file.write(b"</edges>\n</graph>\n</gexf>\n")
