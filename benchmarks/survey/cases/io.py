"""Graph's own methods, files of every format, and the cluster."""

import itertools
import math
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

import tiekit as tk
from benchmarks.survey.case import Case
from benchmarks.survey.cases.spread import LOOSE

SURVEY = os.getpid()


def with_columns(g):
    rng = np.random.default_rng(0)
    weight, time = rng.integers(1, 1000, (2, g.num_edges))
    return g.with_edge_data(weight=weight / 8, time=time).with_node_data(age=numbers(g) % 90)


def numbers(g):
    return np.random.default_rng(0).permutation(g.num_nodes)


def method(name, arguments=lambda g: (), prepare=lambda g: g):
    return Case(lambda g: partial(getattr(prepare(g), name), *arguments(g)))


def as_arcs(g):
    return tk.Graph.from_edges(g.edges, directed=True, num_nodes=g.num_nodes)


def groups(g):
    return tk.Partition(g, numbers(g) // 10)


def with_weights(g):
    return g.with_edge_data(weight=np.full(g.num_edges, 0.5))


def writing(ending, prepare=with_columns):
    options = {"nodes": "nodes.csv"} if ending in ("csv", "tsv", "txt") else {}
    return Case(lambda g: partial(tk.write, prepare(g), f"g.{ending}", **options))


def reading(ending, prepare=with_columns):
    def make(g):
        write = writing(ending, prepare).make(g)
        write()
        return partial(tk.read, f"g.{ending}", **write.keywords)

    return Case(make)


def pairs(g, form="{} {}"):
    return list(map(form.format, *(g.edges.T + 1).tolist()))


def neighbors(g):
    offsets, targets, _ = g.to_undirected().to_csr(None)
    words = list(map(str, (targets + 1).tolist()))
    return [" ".join(words[begin:end]) for begin, end in itertools.pairwise(offsets.tolist())]


def metis_lines(g):
    simple = g.filter_edges(g.edges[:, 0] != g.edges[:, 1]).to_undirected()
    return [f"{g.num_nodes} {simple.num_edges}", *neighbors(simple)]


#: The lines of the formats that tiekit does not write.
LINES = {
    "konect": lambda g: ["% asym", f"% {g.num_edges} {g.num_nodes} {g.num_nodes}", *pairs(g)],
    "tntp": lambda g: ["<NUMBER OF ZONES> 1", "~\tinit\tterm\t;", *pairs(g, "\t{}\t{}\t;")],
    "adjlist": lambda g: [f"{v} {row}" for v, row in enumerate(neighbors(g), 1)],
    "dl": lambda g: [f"DL n={g.num_nodes} format=edgelist1 data:", *pairs(g)],
    "mtx": lambda g: [
        "%%MatrixMarket matrix coordinate pattern general",
        f"{g.num_nodes} {g.num_nodes} {g.num_edges}",
        *pairs(g),
    ],
    "metis": metis_lines,
    "dimacs": lambda g: [f"p sp {g.num_nodes} {g.num_edges}", *pairs(g, "a {} {} 1")],
    "matrix": lambda g: table_of_cells(g, 1),
    "incidence": lambda g: table_of_cells(g, 2),
}


def table_of_cells(g, rows_a_column):
    """A labelled matrix with as many cells as the graph has nodes and edges."""
    width = max(round(((g.num_nodes + g.num_edges) / rows_a_column) ** 0.5), 3)
    cells = np.random.default_rng(0).integers(0, 2, (rows_a_column * width, width))
    head = ",".join(["", *(f"n{k}" for k in range(width))])
    return [head, *(f"n{k},{','.join(map(str, row))}" for k, row in enumerate(cells.tolist()))]


def reading_lines(format):
    def make(g):
        Path("g").write_text("\n".join([*LINES[format](g), ""]))
        return partial(tk.read, "g", format=format)

    return Case(make)


def reading_excel(g):
    import openpyxl

    if g.num_edges >= 2**20:
        raise ValueError("a sheet holds 1,048,576 rows")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [["source", "target"], *g.labels[g.edges].tolist()]:
        sheet.append(row)
    book.save("g.xlsx")
    return partial(tk.read, "g.xlsx", directed=g.directed)


def on_cluster(name, arguments=lambda g: {}, **cost):
    """The cluster is threads of the timed process. The warm-up starts none, as forks follow it."""

    def call(g, client, options):
        with client:
            return getattr(tk.distributed, name)(g, client, **options)

    def make(g):
        from distributed import Client

        if os.getpid() == SURVEY:
            return partial(getattr, tk.distributed, name)
        size = {"n_workers": 1, "threads_per_worker": 1}
        client = Client(
            processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None, **size
        )
        return partial(call, g, client, arguments(g))

    return Case(make, **cost)


def seeded(g):
    return {"seeds": g.labels[:2], "trials": 64, "seed": 0}


ENDINGS = ("csv", "tsv", "txt", "parquet", "gml", "graphml", "gexf", "net", "json", "npz")
CASES = {
    "get_include": Case(lambda g: tk.get_include, power=0),
    "simd_level": Case(lambda g: tk.simd_level, power=0),
    **{
        f"datasets.{name}": Case(lambda g, name=name: getattr(tk.datasets, name), power=0)
        for name in tk.datasets.__all__
    },
    "Graph.from_edges": Case(lambda g: partial(tk.Graph.from_edges, g.labels[g.edges])),
    "Graph.from_edges (a list)": Case(
        lambda g: partial(tk.Graph.from_edges, g.labels[g.edges].tolist())
    ),
    "Graph.from_csr": Case(lambda g: partial(tk.Graph.from_csr, *g.to_csr(), directed=g.directed)),
    "Graph.from_scipy": Case(lambda g: partial(tk.Graph.from_scipy, with_columns(g).to_scipy())),
    "Graph.from_frame": Case(
        lambda g: partial(tk.Graph.from_frame, with_columns(g).to_pandas(), directed=g.directed)
    ),
    "Graph.from_networkx": Case(lambda g: partial(tk.Graph.from_networkx, g.to_networkx())),
    "Graph.from_igraph": Case(lambda g: partial(tk.Graph.from_igraph, g.to_igraph())),
    "Graph.index": method("index", lambda g: [g.labels[numbers(g)]]),
    "Graph.neighbors": method("neighbors", lambda g: [g.labels[0]]),
    "Graph.top": method("top", lambda g: [numbers(g)]),
    "Graph.relabel": method("relabel", lambda g: [numbers(g)]),
    "Graph.with_node_data": Case(
        lambda g: partial(g.with_node_data, age=dict.fromkeys(g.labels.tolist(), 30))
    ),
    "Graph.with_edge_data": Case(lambda g: partial(g.with_edge_data, weight=np.ones(g.num_edges))),
    "Graph.subgraph": method("subgraph", lambda g: [g.labels[numbers(g)[::2]]]),
    "Graph.largest_component": method("largest_component"),
    "Graph.filter_edges": method("filter_edges", lambda g: [np.arange(g.num_edges) % 2 == 0]),
    "Graph.to_undirected": method("to_undirected", prepare=as_arcs),
    "Graph.reverse": method("reverse", prepare=as_arcs),
    "Graph.between": method("between", lambda g: [200, 700], with_columns),
    "Graph.split_time": method("split_time", lambda g: [500], with_columns),
    "Graph.snapshots": method("snapshots", lambda g: [100], with_columns),
    **{
        f"Graph.{name}": method(name, prepare=with_columns)
        for name in (
            "frame",
            "to_arrow",
            "to_pandas",
            "to_polars",
            "to_csr",
            "to_scipy",
        )
    },
    **{
        f"Graph.{name}": replace(method(name, prepare=with_columns), foreign=True)
        for name in ("to_networkx", "to_igraph")
    },
    "Graph.to_numpy": Case(lambda g: g.subgraph(g.labels[: 2 * math.isqrt(g.num_nodes)]).to_numpy),
    "Partition.to_pandas": method("to_pandas", prepare=groups),
    **{f"write ({ending})": writing(ending) for ending in ENDINGS},
    **{f"read ({ending})": reading(ending) for ending in ENDINGS},
    # With every column, ten million nodes make two gigabytes of XML.
    **{f"read ({xml}, weights)": reading(xml, with_weights) for xml in ("graphml", "gexf")},
    **{f"read ({format})": reading_lines(format) for format in LINES},
    "read (excel)": Case(reading_excel),
    **{
        f"distributed.{name}": on_cluster(name, power=2)
        for name in ("betweenness", "edge_betweenness", "closeness", "harmonic")
    },
    "distributed.top_links": on_cluster("top_links", on={"star": 2, "dense": 1.5}),
    "distributed.simulate": on_cluster("simulate", seeded),
    "distributed.epidemic": on_cluster("epidemic", lambda g: seeded(g) | {"beta": 0.3, "gamma": 1}),
    "distributed.maximize": on_cluster("maximize", lambda g: {"k": 2} | LOOSE),
}
