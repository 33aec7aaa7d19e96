"""Nothing outside a graph can change it, and nothing damaged becomes one."""

import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import scipy.sparse

import tiekit as tk
from support.io import content

PATH = tk.Graph.from_edges([(0, 1), (1, 2), (2, 3)], weight=[1, 2, 3])


def fresh(dtype):
    """Arrays in the very types that a graph keeps, where a copy is easiest to forget."""
    return {
        "edges": np.array([[0, 1], [1, 2], [2, 3]], dtype=dtype),
        "indptr": np.array([0, 1, 2, 3, 3], dtype=dtype),
        "ends": np.array([[0, 1, 2], [1, 2, 3]], dtype=dtype),
        "values": np.array([1.0, 2.0, 3.0]),
        "nodes": np.array([3, 2, 1, 0], dtype=dtype),
        "dense": np.eye(4, k=1) * 2,
    }


def columns(a):
    return {"source": a["ends"][0], "target": a["ends"][1], "x": a["values"], "time": a["values"]}


def csr(a):
    return scipy.sparse.csr_array((a["values"], a["ends"][1], a["indptr"]), shape=(4, 4))


BUILDERS = {
    "edges": lambda a: tk.Graph.from_edges(a["edges"], weight=a["values"], time=a["values"]),
    "positions": lambda a: tk.Graph.from_edges(a["edges"][:], num_nodes=4),
    "csr": lambda a: tk.Graph.from_csr(a["indptr"], a["ends"][1], a["values"], directed=True),
    "sparse": lambda a: tk.Graph.from_scipy(csr(a)),
    "dense": lambda a: tk.Graph.from_scipy(a["dense"]),
    "dict": lambda a: tk.Graph.from_frame(columns(a), nodes={"id": a["nodes"], "y": a["nodes"]}),
    "pandas": lambda a: tk.Graph.from_frame(pd.DataFrame(columns(a), copy=False)),
    "arrow": lambda a: tk.Graph.from_frame(pa.table(columns(a))),
    "node data": lambda a: PATH.with_node_data(x=a["nodes"], y=pd.Series(a["nodes"], copy=False)),
    "edge data": lambda a: PATH.with_edge_data(x=a["values"], weight=a["values"]),
    "labels": lambda a: PATH.relabel(a["nodes"]),
    "subgraph": lambda a: PATH.subgraph(a["nodes"]),
}


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("how", BUILDERS)
def test_changing_the_input_changes_nothing(how, dtype):
    given = fresh(dtype)
    # Unread until its input is spoilt, as some forms are built on first use.
    g, twin = BUILDERS[how](given), BUILDERS[how](fresh(dtype))
    for array in given.values():
        array[...] = 10**9
    assert content(g) == content(twin)
    assert tk.pagerank(g).tolist() == tk.pagerank(twin).tolist()


@pytest.mark.parametrize("pickled", [False, True])
@pytest.mark.parametrize("how", BUILDERS)
def test_what_is_handed_out_is_read_only_or_a_copy(how, pickled):
    g = BUILDERS[how](fresh(np.int32))
    g = pickle.loads(pickle.dumps(g)) if pickled else g
    before, shared, own = content(g), g.to_scipy(copy=False), g.to_scipy()
    held = [g.labels, g.edges, *g.node_data.values(), *g.edge_data.values(), shared.indices]
    for array in held + [array for array in g.to_csr() if array is not None]:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    for array in (own.data, own.indices, own.indptr, g.to_numpy(), g.top(tk.degree(g)).labels):
        array[...] = 10**9
    for frame in (g.frame(), g.to_pandas()):
        frame.iloc[:] = 0
    assert content(g) == before


def test_a_partition_owns_its_membership():
    given = np.array([0, 0, 1, 1], dtype=np.int32)
    groups = tk.Partition(PATH, given[:])
    given[:] = 10**9
    assert groups.modularity == tk.modularity(PATH, [0, 0, 1, 1])
    assert not pickle.loads(pickle.dumps(groups)).membership.flags.writeable
    with pytest.raises(ValueError, match="group number below 4"):
        object.__new__(tk.Partition).__setstate__(vars(groups) | {"membership": given})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "upgrade"),
        ({"ends": np.array([[0, 1], [1, 2], [2, 4]])}, "outside the nodes"),
        ({"ends": np.array([[0, 1], [1, 2], [2, 2**32 + 3]])}, "outside the nodes"),
        ({"ends": np.array([[0, 1], [1, 2], [2, -1]])}, "outside the nodes"),
        ({"ends": np.full((3, 2), 0.5)}, "not pairs"),
        ({"ends": np.zeros((2, 3), dtype=np.int32)}, "not pairs"),
        ({"ends": None}, "'ends' is missing"),
        ({"labels": np.array([0, 1, 1, 2])}, "labels repeat"),
        ({"labels": np.arange(8).reshape(4, 2)}, "not one a node"),
        ({"directed": "no"}, "'directed'"),
        ({"two_mode": True}, "sides"),
        ({"two_mode": True, "node_columns": {"side": np.arange(4)}}, "sides"),
        ({"node_columns": {"x": np.arange(3)}}, "each of 4 nodes"),
        ({"edge_columns": {"weight": np.ones(2)}}, "each of 3 rows"),
        ({"edge_columns": {"weight": [1, 2, 3]}}, "not an array"),
        ({"notes": [None]}, "not text"),
    ],
)
def test_a_corrupt_pickle_is_refused(change, cause, monkeypatch):
    state = PATH.__getstate__() | change
    monkeypatch.setattr(tk.Graph, "__getstate__", lambda g: state)
    with pytest.raises(ValueError, match=cause):
        pickle.loads(pickle.dumps(PATH))


def test_a_weight_that_is_not_one_number_a_row_reaches_no_kernel():
    g = object.__new__(tk.Graph)
    g.__setstate__(PATH.__getstate__() | {"edge_columns": {"weight": np.empty((3, 0))}})
    with pytest.raises(ValueError, match="one number a row"):
        tk.pagerank(g)


@pytest.mark.parametrize(
    ("layout", "part", "values"),
    [
        *((layout, "indices", [1, 2, 10**9]) for layout in ("csr", "csc", "bsr")),
        *((layout, "indices", [1, -(10**9), 3]) for layout in ("csr", "csc")),
        *((layout, "indptr", [0, 10**9, 2, 3, 3]) for layout in ("csr", "csc")),
        *((layout, "indptr", [0, 10**9, 0, 0, 0]) for layout in ("csr", "csc")),
        ("coo", "row", [0, 1, 10**9]),
    ],
)
def test_a_corrupt_sparse_matrix_is_refused(layout, part, values):
    a = csr(fresh(np.int32)).asformat(layout)
    getattr(a, part)[:] = values
    with pytest.raises(ValueError, match=r"ind(ex|ices|ptr)"):
        tk.Graph.from_scipy(a)
