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
from tiekit.io.markup import UNUSED, XML, Document, Values, escaped, type_name
from tiekit.io.options import Options, shown
from tiekit.io.texts import Texts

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
        at, found = doc.owned(owners, doc.get(key), levels) if key in doc.sizes else UNUSED
        if len(at):
            column = doc.column(at, found, len(owners), type_)
            columns[name] = _merged(columns[name], column) if name in columns else column
    return columns


def _first_of(doc: Document, element: str, attributes: tuple[str, ...]) -> dict[int, str]:
    return {e: text for a in attributes[::-1] for e, text in doc.texts(f"{element} {a}").items()}


def _history(spans: list[dict[int, str]], owners: Ints, found: Values, size: int) -> Array:
    """Return all the values of a changing attribute, as "2004..2006=1; 2006..=2"."""
    steps: dict[int, list[str]] = {}
    elements, texts = found.elements.tolist(), found.texts.tolist()
    for owner, element, value in zip(owners.tolist(), elements, texts, strict=True):
        steps.setdefault(owner, []).append(
            f"{'..'.join(s.get(element, '') for s in spans)}={value}"
        )
    return scatter(
        object_array(["; ".join(own) for own in steps.values()]), np.array(list(steps)), size
    )


def _columns(
    doc: Document, kind: str, owners: Ints, first: dict[str, Array], notes: list[str]
) -> dict[str, Column]:
    columns = first | _own_columns(doc, kind, owners)
    classes, titles, types, ids = map(
        doc.texts, ("attributes class", "attribute title", "attribute type", "attribute id")
    )
    declared = {
        name: e
        for e, name in ids.items()
        if classes.get(int(doc.parents[e]), "node").lower() == kind
    }
    if "attvalue value" in doc.sizes:
        # GEXF 1.0 says id where later versions say for.
        valued = doc.under(owners, "attvalue value", 2)
        doc.required("attvalue", "for", valued[~np.isin(valued, doc.elements("attvalue id"))])
    used, defaults = doc.values(f"{kind}/attvalue=", owners, 2), doc.defaults()
    check_width(len(used) + len(defaults), len(owners))
    spans = [_first_of(doc, "attvalue", keys) for keys in _SPAN]
    for name in declared | used:
        element, (at, found) = declared.get(name, -1), used.get(name, UNUSED)
        if not len(at) and element not in defaults:
            continue
        column = doc.column(at, found, len(owners), types.get(element, ""), defaults.get(element))
        title = titles.get(element) or name
        if kind == "edge" and title.lower() == WEIGHT:
            title, column = (
                WEIGHT,
                _merged(column, columns.pop(WEIGHT)) if WEIGHT in columns else column,
            )
        elif title in columns and title != "label":
            columns[unused_name(f"viz.{title}", columns)] = columns.pop(title)
        columns[unused_name(title, columns)] = column
        if (at[1:] == at[:-1]).any():
            history = unused_name(f"{title}.history", columns)
            columns[history] = _history(spans, at, found, len(owners))
            notes.append(f"{title!r} changes over time: it holds the first value, {history!r} all")
    return dict(columns)


def _node_columns(doc: Document, nodes: Ints, draft: Draft, options: Options) -> dict[str, Column]:
    if options.nodes is None and not options.two_mode and doc.repeats("node label", "node id"):
        # Most programs repeat the id, and the labels then need no strings of their own.
        draft.may_relabel = False
        columns = _columns(doc, "node", nodes, {"label": draft.ids}, draft.notes)
        del columns["label"]
        return columns
    at, found = doc.of("node label", nodes)
    labels = {"label": doc.column(at, found, len(nodes), "string")} if len(at) else {}
    return _columns(doc, "node", nodes, labels, draft.notes)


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
    draft.node_columns = _node_columns(doc, nodes, draft, options)
    draft.edge_columns = _columns(doc, "edge", edges, {}, draft.notes)
    parent = doc.owners(nodes, nodes, 2)
    if len(inner := np.flatnonzero(parent >= 0)):
        draft.node_columns.setdefault(
            "parent", scatter(draft.ids[parent[inner]], inner, len(nodes))
        )
    default = _types(doc, doc.get("graph defaultedgetype"))[:1]
    types = np.full(len(edges), default[0] if len(default) else _EDGE, np.int8)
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
