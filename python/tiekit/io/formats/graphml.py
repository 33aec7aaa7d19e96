"""GraphML, as NetworkX, igraph, Gephi, yEd, Cytoscape and graph-tool write it."""

import re
from collections.abc import Iterator
from typing import IO

import numpy as np

from tiekit.base.types import Array, Ints
from tiekit.io.cells import Style, blocks, spelled, write_lines, write_rows
from tiekit.io.columns import Column, check_width, scatter, unused_name
from tiekit.io.draft import Direction, Draft
from tiekit.io.export import Export
from tiekit.io.markup import UNUSED, XML, Document, Values, escaped, type_name
from tiekit.io.options import Options, choose_part, shown
from tiekit.io.texts import Texts

#: What the schema allows as an id (NMTOKEN), kept to the letters that every validator knows.
_TOKEN = re.compile(r"[-.:\wÀ-ÖØ-öø-ÿ]+", re.ASCII)
#: What it does not allow in a column's name, which is then kept in the key's description.
_NOT_IN_NAME = re.compile(r"[^-.:\w]|[\x80-\xbf]|^$")
_NAMED = "column: "
#: Where yEd keeps what others keep in attributes: the key, the column and its type.
_YED = {
    "node": [
        ("NodeLabel", "label", "string"),
        ("Geometry x", "x", "double"),
        ("Geometry y", "y", "double"),
    ],
    "edge": [("EdgeLabel", "label", "string")],
}


def _members(doc: Document, options: Options) -> tuple[Ints, Ints, Ints]:
    """Return the chosen graph with those nested in it, and their nodes and edges."""
    graphs = doc.elements("graph")
    if len(graphs) != 1 or doc.parents[graphs.item()] != 0 or options.part is not None:
        tops, names = graphs[doc.parents[graphs] == 0].tolist(), doc.texts("graph id")
        chosen = choose_part(options, [names.get(top, "") for top in tops], "graph")
        graphs = graphs[(graphs >= tops[chosen]) & (graphs < [*tops, len(doc.parents)][chosen + 1])]
    nodes, edges, hyperedges = [doc.under(graphs, name) for name in ("node", "edge", "hyperedge")]
    if len(hyperedges):
        raise ValueError(
            f"{doc.place(hyperedges[0])}: a hyperedge cannot be held; an edge has two ends"
        )
    return graphs, nodes, edges


class _Keys:
    """What each <key> element declares."""

    def __init__(self, doc: Document) -> None:
        self.ids = doc.texts("key id")
        if len(self.ids) < doc.sizes.get("key", 0):
            doc.required("key", "id", doc.elements("key"))
        self.names, self.types = doc.texts("key attr.name"), doc.texts("key attr.type")
        self.scopes, self.yed = doc.texts("key for"), doc.texts("key yfiles.type")
        self.defaults = doc.defaults()
        for element, text in doc.texts("desc").items():
            key, own = int(doc.parents[element]), text.removeprefix(_NAMED)
            token = _NOT_IN_NAME.sub("_", own).rstrip("_")
            if own != text and self.names.get(key, "").rstrip("_") == token:
                self.names[key] = own


def _columns(doc: Document, keys: _Keys, kind: str, owners: Ints) -> dict[str, Column]:
    if "data" in doc.sizes:
        doc.required("data", "key", doc.under(owners, "data"))
    used, scopes = doc.values(f"{kind}/data=", owners, 1), keys.scopes
    check_width(len(used) + len(keys.defaults), len(owners))
    declared = {
        name: key for key, name in keys.ids.items() if scopes.get(key, "all") in (kind, "all")
    }
    columns: dict[str, Column] = {}
    for name in declared | used:
        key = declared.get(name, -1)
        default = keys.defaults.get(key)
        if key not in keys.yed and (name in used or default or (key in scopes and not len(owners))):
            at, found = used.get(name, UNUSED)
            column = doc.column(at, found, len(owners), keys.types.get(key, ""), default)
            columns[unused_name(keys.names.get(key, name), columns)] = column
    for source, name, type_ in _YED[kind] if keys.yed else ():
        found = doc.get(source)
        # yEd keeps an empty label in front of one that was added later.
        found = found.take(np.array([bool(text.strip()) for text in found.texts.tolist()], bool))
        # A group node lists its looks two levels further down than a plain one.
        near, far = (doc.owners(owners, found.elements, levels) for levels in (3, 5))
        at = np.where(near >= 0, near, far)
        if (at >= 0).any() and name not in columns:
            columns[name] = doc.column(at[at >= 0], found.take(at >= 0), len(owners), type_)
    return columns


def _flags(doc: Document, found: Values, no: tuple[str, ...], yes: tuple[str, ...]) -> Ints:
    distinct, codes = found.texts.distinct()
    words = [word.strip().lower() for word in distinct.tolist()]
    for i, word in enumerate(words):
        if word not in no + yes:
            place = doc.place(found.elements[(codes == i).argmax()])
            raise ValueError(f"{place}: {shown(word)} is neither {yes[0]} nor {no[0]}")
    return np.array([word in yes for word in words], dtype=np.int64)[codes]


def _declare_direction(doc: Document, graphs: Ints, edges: Ints, draft: Draft) -> None:
    if len(graphs) == 1 and "edge directed" not in doc.sizes:
        word = doc.texts("graph edgedefault").get(graphs.item())
        if word in ("directed", "undirected"):
            draft.direction = Direction.declared(word == "directed")
            return
    at, found = doc.of("graph edgedefault", graphs)
    flags = _flags(doc, found, ("undirected",), ("directed",))
    default = np.full(len(graphs), flags[0] if len(flags) else -1)
    default[at] = flags
    is_arc = default[doc.owners(graphs, edges, 1)]
    at, found = doc.of("edge directed", edges)
    is_arc[at] = _flags(doc, found, ("false", "0"), ("true", "1"))
    if len(flags) or len(at):
        draft.direction = Direction.declared(default[0] == 1)
        draft.declare_arcs(is_arc == 1)


def parse(data: bytes, name: str, options: Options) -> Draft:
    """Return the draft of a GraphML file."""
    doc = Document(data, "graphml", options)
    graphs, nodes, edges = _members(doc, options)
    draft, keys = doc.draft(nodes, edges), _Keys(doc)
    draft.node_columns = _columns(doc, keys, "node", nodes)
    draft.edge_columns = _columns(doc, keys, "edge", edges)
    if len(graphs) > 1:
        parent = doc.owners(nodes, nodes, 2)
        inner = np.flatnonzero(parent >= 0)
        column = scatter(draft.ids[parent[inner]], inner, len(nodes))
        draft.node_columns[unused_name("parent", draft.node_columns)] = column
    _declare_direction(doc, graphs, edges, draft)
    return draft


def _keys(kind: str, columns: dict[str, Array]) -> Iterator[str]:
    taken = set(columns)
    for k, (name, values) in enumerate(columns.items()):
        token, close = _NOT_IN_NAME.sub("_", name), "/>"
        if token != name:
            token, close = unused_name(token, taken), f"><desc>{_NAMED}{escaped(name)}</desc></key>"
            taken.add(token)
        about = f'attr.name="{token}" attr.type="{type_name(values)}"'
        yield f'<key id="{kind[0]}{k}" for="{kind}" {about}{close}'


def write(file: IO[bytes], graph: Export) -> None:
    """Write GraphML. Labels are the ids if the schema allows, and otherwise the key "label"."""
    plain = graph.labels.dtype != object or all(map(_TOKEN.fullmatch, graph.label_texts()))
    ids = (
        graph.label_cells(Style(str)) if plain else spelled(np.arange(len(graph.labels)), XML, "n")
    )
    columns = {"node": graph.labelled_columns(always=not plain), "edge": graph.edge_columns}
    head = ['<?xml version="1.0" encoding="UTF-8"?>', *graph.comment("<!-- {} -->")]
    head.append('<graphml xmlns="http://graphml.graphdrawing.org/xmlns">')
    for kind, own in columns.items():
        head += _keys(kind, own)
    head.append(f'<graph edgedefault="{"directed" if graph.directed else "undirected"}">')
    write_lines(file, head)

    def data(kind: str, block: slice) -> Iterator[Texts]:
        for k, values in enumerate(columns[kind].values()):
            yield spelled(values[block], XML, f'<data key="{kind[0]}{k}">', "</data>")

    for block in blocks(len(ids)):
        write_rows(file, ['<node id="', ids.take(block), '">', *data("node", block), "</node>\n"])
    for block in blocks(len(graph.ends)):
        sources, targets = graph.end_cells(ids, block)
        opening: list[Texts | str] = ['<edge source="', sources, '" target="', targets, '">']
        write_rows(file, [*opening, *data("edge", block), "</edge>\n"])
    file.write(b"</graph>\n</graphml>\n")
