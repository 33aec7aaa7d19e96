"""From a file or a data frame to a graph, and back. Each answer is the sorted degrees."""

import functools
import json
import os
import tempfile
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from benchmarks.libraries import LIBRARIES

FOLDER = tempfile.TemporaryDirectory(prefix="tiekit-benchmark-")
# The last one made, as each repetition asks for it again.
FRAMES = {}
LISTS = ["ca-HepTh", "wiki-Vote", "email-Enron", "cit-HepTh", "ego-twitter", "skewed-10M", "karate"]
LARGE = ["cit-HepTh", "skewed-10M"]
DOCUMENTS = ["ca-HepTh", "wiki-Vote", "email-Enron", "sydney-roads", "karate"]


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


def separator_of(path):
    return "," if str(path).endswith("csv") else " "


def adjacency(sources, targets, directed):
    n = max(sources.max(), targets.max()) + 1
    a = scipy.sparse.coo_array((np.ones(len(sources)), (sources, targets)), shape=(n, n)).tocsr()
    return a if directed else a + a.T


def labelled(matrix, labels):
    """A graph comes with its text ids as a NumPy array, so the peers must give that too."""
    matrix.labels = np.asarray(labels)
    return matrix


def pyarrow_scipy(given):
    import pyarrow as pa
    from pyarrow import csv

    path, directed = given
    unnamed = csv.ReadOptions(autogenerate_column_names=not path.endswith("csv"))
    ends = csv.read_csv(path, unnamed, csv.ParseOptions(delimiter=separator_of(path))).columns
    if ends[0].type != pa.string():
        return adjacency(*(column.to_numpy() for column in ends), directed)
    codes = pa.chunked_array(ends[0].chunks + ends[1].chunks).dictionary_encode()
    labels = codes.chunks[-1].dictionary
    codes = np.concatenate([chunk.indices.to_numpy() for chunk in codes.chunks])
    return labelled(adjacency(*np.split(codes, 2), directed), labels)


def pandas_scipy(given):
    import pandas as pd

    frame, directed = given
    codes, labels = pd.factorize(pd.concat([frame["source"], frame["target"]], ignore_index=True))
    return labelled(adjacency(*np.split(codes, 2), directed), labels)


def networkit_read(given, text=False):
    """Like the others, it must give the text ids too."""
    import networkit

    path, directed = given
    prefix = "s" if path.endswith("csv") else "#"
    reader = networkit.graphio.EdgeListReader(separator_of(path), 0, prefix, not text, directed)
    graph = reader.read(path)
    if text:
        reader.getNodeMap()
    return graph


def igraph_read(given):
    import igraph

    path, directed = given
    return igraph.read(path) if directed is None else igraph.Graph.Read_Edgelist(path, directed)


def frame(net):
    if net.name not in FRAMES:
        FRAMES.clear()
        FRAMES[net.name] = edge_table(net, True).to_pandas()
    return FRAMES[net.name], net.directed


def ours(setup, run=lambda given: tk.read(given[0], directed=given[1])):
    return Entry(run, lambda g, net: np.sort(np.diff(g.to_csr(None)[0])), setup)


def scipy_degrees(a, net):
    return np.sort(np.diff(a.indptr))


def through_scipy(run, setup, module):
    return Entry(run, scipy_degrees, setup, module=module)


def igraph_degrees(g, net):
    return np.sort(g.outdegree())


def is_modest(net):
    return len(net.edges) < 1.5e6


def table_benchmark(name, networks, ending, text=False):
    setup = table_file(ending, text)
    entries = {"tiekit": ours(setup), "pyarrow": through_scipy(pyarrow_scipy, setup, "pyarrow")}
    read = functools.partial(networkit_read, text=text)
    entries["networkit"] = Entry(read, networkit_degrees, setup, is_modest)
    if ending == "txt":
        entries["igraph"] = Entry(
            ncol_read if text else igraph_read, igraph_degrees, setup, is_modest
        )
    return Benchmark(name, networks, entries)


def saved(ending, save):
    """Return the setup of a file that `save(net, path)` writes."""

    def setup(net):
        path = Path(FOLDER.name, f"{net.name}.{ending}")
        if not path.exists():
            save(net, str(path))
        return str(path), None

    return setup


def save_named(net, path):
    g = LIBRARIES["igraph"][1](net, net.lengths.round(3))
    g.vs["name"] = [f"user{i}" for i in range(net.n)]
    g.write(path)


def ncol_file(net):
    return saved("ncol", save_named)(net)[0], net.directed


def ncol_read(given):
    import igraph

    return igraph.Graph.Read_Ncol(given[0], directed=given[1])


def save_metis(net, path):
    a = LIBRARIES["scipy"][1](net, None)
    lines = (" ".join(map(str, row.tolist())) for row in np.split(a.indices + 1, a.indptr[1:-1]))
    Path(path).write_text("\n".join([f"{net.n} {len(net.edges)}", *lines, ""]))


def save_matrix(net, path):
    symmetry = "general" if net.directed else "symmetric"
    scipy.io.mmwrite(path, LIBRARIES["scipy"][1](net, net.lengths.round(3)), symmetry=symmetry)


def save_dl(net, path):
    header = f"DL n={net.n}\nformat = edgelist1\ndata:"
    np.savetxt(path, net.edges + 1, "%d", header=header, comments="")


def save_ours(net, path):
    tk.write(LIBRARIES["tiekit"][1](net, net.lengths.round(3)), path)


def metis_read(given):
    import networkit

    return networkit.graphio.METISGraphReader().read(given[0])


def networkx_read(given):
    import networkx as nx

    if given[0].endswith("gexf"):
        return nx.read_gexf(given[0])
    return nx.node_link_graph(json.loads(Path(given[0]).read_bytes()))


def networkit_degrees(g, net):
    return np.sort([g.degree(v) for v in range(net.n)])


def networkx_degrees(g, net):
    return np.sort([len(row) for row in g.adj.values()])


def reading(name, networks, setup, peers, **goals):
    """Return a row whose peers are each given as (read, answer)."""
    entries = {
        peer: Entry(read, answer, setup, is_modest) for peer, (read, answer) in peers.items()
    }
    return Benchmark(name, networks, {"tiekit": ours(setup)} | entries, **goals)


def labelled_igraph(net):
    """Tiekit's Pajek file lists the labels. igraph's does only if its graph is given some."""
    g = LIBRARIES["igraph"][1](net, net.lengths)
    g.vs["name"] = list(map(str, range(net.n)))
    return g


def save_old(path):
    """Make a file to replace, which is on the disk as an old one would be."""
    with path.open("wb", buffering=0) as file:
        file.write(b"old")
        os.fsync(file.fileno())


def writing(name, ending, igraph_write, weighted=True, igraph_setup=None):
    """Return two rows of writers. In replacing a file, only tiekit's waits for the disk."""
    path = Path(FOLDER.name, f"written.{ending}")
    target, options = str(path), {"nodes": False, "header": False} if ending == "txt" else {}

    def degrees(_, net):
        found = np.diff(tk.read(path, directed=net.directed).to_csr(None)[0])
        return np.sort(found[found > 0])

    def entry(library, write, replaces, build=None, **more):
        def setup(net):
            values = net.lengths if weighted else None
            g = build(net) if build else LIBRARIES[library][1](net, values)
            path.unlink(missing_ok=True)
            if replaces:
                save_old(path)
            return g

        return Entry(write, degrees, setup, **more)

    def row(case, replaces):
        entries = {
            "tiekit": entry("tiekit", lambda g: tk.write(g, target, **options), replaces),
            "igraph": entry(
                "igraph",
                lambda g: getattr(g, igraph_write)(target),
                replaces,
                igraph_setup,
                suits=is_modest,
            ),
        }
        return Benchmark(f"write {name}, {case}", DOCUMENTS, entries, weighted=weighted)

    return row("new file", False), row("replacing", True)


IGRAPH = {"igraph": (igraph_read, igraph_degrees)}
NETWORKX = {"networkx": (networkx_read, networkx_degrees)}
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
        reading(name, DOCUMENTS, saved(ending, save_named), IGRAPH, target=1)
        for name, ending in (("gml", "gml"), ("graphml", "graphml"), ("pajek", "net"))
    ),
    reading(
        "ncol",
        ["ca-HepTh", "wiki-Vote", "karate"],
        ncol_file,
        {
            "igraph": (ncol_read, igraph_degrees),
            "networkit": (functools.partial(networkit_read, text=True), networkit_degrees),
        },
    ),
    reading("dl", ["wiki-Vote", "Gnutella", "karate"], saved("dl", save_dl), IGRAPH),
    Benchmark(
        "metis",
        ["PGP", "email-Enron"],
        {
            "tiekit": ours(saved("graph", save_metis)),
            "networkit": Entry(
                metis_read,
                networkit_degrees,
                saved("graph", save_metis),
                lambda net: not net.directed,
            ),
        },
    ),
    reading(
        "matrix market",
        DOCUMENTS,
        saved("mtx", save_matrix),
        {"scipy": (lambda given: scipy.io.mmread(given[0]).tocsr(), scipy_degrees)},
    ),
    *(
        reading(ending, ["PGP"], saved(ending, save_ours), NETWORKX, target=50, floor=10)
        for ending in ("gexf", "json")
    ),
    *writing("edge list", "txt", "write_edgelist", weighted=False),
    *writing("gml", "gml", "write_gml"),
    *writing("graphml", "graphml", "write_graphml"),
    *writing("pajek", "net", "write_pajek", igraph_setup=labelled_igraph),
]
