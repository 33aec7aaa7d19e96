"""From a file or a data frame to a graph. Each answer is the sorted degrees."""

import functools
import tempfile
from pathlib import Path

import numpy as np
import scipy.sparse

import tiekit as tk
from benchmarks.harness import Benchmark, Entry

FOLDER = tempfile.TemporaryDirectory(prefix="tiekit-benchmark-")
LISTS = ["ca-HepTh", "wiki-Vote", "email-Enron", "cit-HepTh", "ego-twitter", "skewed-10M"]
LARGE = ["cit-HepTh", "skewed-10M"]
DOCUMENTS = ["ca-HepTh", "wiki-Vote", "email-Enron", "sydney-roads"]


def edge_table(net, text):
    import pyarrow as pa

    ends = np.random.default_rng(0).permutation(net.edges).astype(np.int64)
    names = pa.array([f"user{i}" for i in range(net.n)] if text else np.arange(net.n))
    return pa.table({"source": names.take(ends[:, 0]), "target": names.take(ends[:, 1])})


def table_file(ending, text=False):
    def setup(net):
        from pyarrow import csv

        path = Path(FOLDER.name, f"{net.name}-{text}.{ending}")
        if not path.exists():
            with path.open("wb") as file:
                file.write(b"source,target\n" * (ending == "csv"))
                style = {"delimiter": separator_of(path), "quoting_style": "none"}
                csv.write_csv(
                    edge_table(net, text), file, csv.WriteOptions(include_header=False, **style)
                )
        return str(path), net.directed

    return setup


def document(ending):
    def setup(net):
        from benchmarks.libraries import LIBRARIES

        path = Path(FOLDER.name, f"{net.name}.{ending}")
        if not path.exists():
            g = LIBRARIES["igraph"][1](net, net.lengths.round(3))
            g.vs["name"] = [f"user{i}" for i in range(net.n)]
            g.write(str(path))
        return str(path), None

    return setup


def separator_of(path):
    return "," if str(path).endswith("csv") else " "


def adjacency(sources, targets, directed):
    n = max(sources.max(), targets.max()) + 1
    a = scipy.sparse.coo_array((np.ones(len(sources)), (sources, targets)), shape=(n, n)).tocsr()
    return a if directed else a + a.T


def pyarrow_scipy(given):
    import pyarrow as pa
    from pyarrow import csv

    path, directed = given
    unnamed = csv.ReadOptions(autogenerate_column_names=not path.endswith("csv"))
    ends = csv.read_csv(path, unnamed, csv.ParseOptions(delimiter=separator_of(path))).columns
    if ends[0].type != pa.string():
        return adjacency(*(column.to_numpy() for column in ends), directed)
    codes = pa.chunked_array(ends[0].chunks + ends[1].chunks).dictionary_encode()
    codes = np.concatenate([chunk.indices.to_numpy() for chunk in codes.chunks])
    return adjacency(*np.split(codes, 2), directed)


def pandas_scipy(given):
    import pandas as pd

    frame, directed = given
    codes, _ = pd.factorize(pd.concat([frame["source"], frame["target"]], ignore_index=True))
    return adjacency(*np.split(codes, 2), directed)


def networkit_read(given):
    import networkit

    path, directed = given
    prefix = "s" if path.endswith("csv") else "#"
    return networkit.graphio.EdgeListReader(separator_of(path), 0, prefix, True, directed).read(
        path
    )


def igraph_read(given):
    import igraph

    path, directed = given
    return igraph.read(path) if directed is None else igraph.Graph.Read_Edgelist(path, directed)


@functools.lru_cache(maxsize=1)
def _frame(name):
    from benchmarks.inputs import network

    return edge_table(network(name), True).to_pandas()


def frame(net):
    return _frame(net.name), net.directed


def ours(setup, run=lambda given: tk.read(given[0], directed=given[1])):
    return Entry(run, lambda g, net: np.sort(np.diff(g.to_csr(None)[0])), setup)


def through_scipy(run, setup, module):
    return Entry(run, lambda a, net: np.sort(np.diff(a.indptr)), setup, module=module)


def through_igraph(setup):
    return Entry(igraph_read, lambda g, net: np.sort(g.outdegree()), setup, is_modest)


def is_modest(net):
    return len(net.edges) < 1.5e6


def table_benchmark(name, networks, ending, text=False):
    setup = table_file(ending, text)
    entries = {"tiekit": ours(setup), "pyarrow": through_scipy(pyarrow_scipy, setup, "pyarrow")}
    if not text:
        entries["networkit"] = Entry(
            networkit_read,
            lambda g, net: np.sort([g.degree(v) for v in range(net.n)]),
            setup,
            is_modest,
        )
    if ending == "txt" and not text:
        entries["igraph"] = through_igraph(setup)
    return Benchmark(name, networks, entries)


BENCHMARKS = [
    table_benchmark("edge-list file", LISTS, "txt"),
    table_benchmark("edge list, text ids", LARGE, "txt", text=True),
    table_benchmark("csv", LARGE, "csv"),
    table_benchmark("csv, text ids", LARGE, "csv", text=True),
    Benchmark(
        "data frame, text ids",
        LARGE,
        {
            "tiekit": ours(frame, lambda given: tk.Graph.from_frame(given[0], directed=given[1])),
            "pandas": through_scipy(pandas_scipy, frame, "pandas"),
        },
    ),
    *(
        Benchmark(
            name,
            DOCUMENTS,
            {"tiekit": ours(document(ending)), "igraph": through_igraph(document(ending))},
            target=1,
        )
        for name, ending in (("gml", "gml"), ("graphml", "graphml"), ("pajek", "net"))
    ),
]
