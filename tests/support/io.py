"""Small files as text, and graphs as plain values that compare equal."""

import io

import numpy as np

import tiekit as tk


def file_of(content, name):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return file


def read(content, name="t.csv", **options):
    return tk.read(file_of(content, name), **options)


def written(g, name, **options):
    file = file_of(b"", name)
    tk.write(g, file, **options)
    return file.getvalue()


def plain(values):
    """A column as a list, with None for whatever is missing."""
    values = values.astype("M8[us]") if values.dtype.kind == "M" else values
    return [None if np.ndim(v) == 0 and v != v else v for v in values.tolist()]


def ties(g, *columns):
    """The edges in order, by label, each followed by its values in the columns."""
    values = [plain(g.edge_data[name]) for name in columns]
    return [(*pair, *rest) for pair, *rest in zip(g.labels[g.edges].tolist(), *values, strict=True)]


def by_label(g, column):
    return dict(zip(g.labels.tolist(), plain(g.node_data[column]), strict=True))


def content(g):
    """Everything in a graph, whatever the order of its nodes and edges."""
    key = tuple if g.directed else frozenset
    names = sorted(g.edge_data)
    return {
        "labels": set(g.labels.tolist()),
        "kind": (g.directed, g.two_mode, g.num_rows),
        "edges": {key(row[:2]): dict(zip(names, row[2:], strict=True)) for row in ties(g, *names)},
        "nodes": {name: by_label(g, name) for name in g.node_data},
    }
