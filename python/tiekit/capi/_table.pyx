"""The functions behind tiekit.h. They go through the Python ones, and so share their checks."""

from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_New
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memcpy

from tiekit.capi cimport TIEKIT_API_MAJOR, TIEKIT_API_MINOR, tiekit_api, tiekit_csr

import tiekit as tk
from tiekit.base import checks
from tiekit.graph import gate


cdef object column(const char* name):
    return None if name == NULL else name.decode()


cdef const void* address(array) except? NULL:
    return <const void*><size_t>array.ctypes.data


cdef dict settings(graph, int threads, int64_t size):
    if size != gate.as_csr(graph).num_nodes:
        raise ValueError(f"out has {size} places, but the graph has {graph.num_nodes} nodes")
    return {"threads": threads or None, "progress": False}


cdef int deliver(result, void* out) except -1:
    memcpy(out, address(result), result.nbytes)
    return 0


cdef int borrow_csr(graph, const char* weight, tiekit_csr* csr) except -1:
    owner = gate.strength_csr(graph, column(weight), signed=True)
    csr.num_nodes = owner.num_nodes
    csr.directed = owner.directed
    csr.offsets = <const int64_t*>address(owner.offsets)
    csr.targets = <const int32_t*>address(owner.targets)
    csr.values = <const double*>address(owner.values) if owner.weighted else NULL
    Py_INCREF(owner)
    csr.owner = <PyObject*>owner
    return 0


cdef int distances(graph, int32_t source, const char* distance, int threads, double* out,
                   int64_t size) except -1:
    options = settings(graph, threads, size)
    label = graph.labels[checks.integer("source", source, 0, size - 1)]
    return deliver(tk.distances(graph, label, distance=column(distance), **options), out)


cdef int betweenness(graph, const char* distance, int normalized, int threads, double* out,
                     int64_t size) except -1:
    options = settings(graph, threads, size)
    scores = tk.betweenness(graph, distance=column(distance), normalized=normalized, **options)
    return deliver(scores, out)


cdef int pagerank(graph, const char* weight, double damping, double tol, int threads, double* out,
                  int64_t size) except -1:
    options = settings(graph, threads, size)
    ranks = tk.pagerank(graph, weight=column(weight), damping=damping, tol=tol, **options)
    return deliver(ranks, out)


cdef int components(graph, int strong, int threads, int32_t* out, int64_t size) except -1:
    options = settings(graph, threads, size)
    return deliver(tk.components(graph, strong=strong != 0, **options).membership, out)


cdef int leiden(graph, const char* weight, double resolution, uint64_t seed, int threads,
                int32_t* out, int64_t size) except -1:
    options = settings(graph, threads, size)
    groups = tk.leiden(graph, weight=column(weight), resolution=resolution, seed=seed, **options)
    return deliver(groups.membership, out)


cdef tiekit_api table = tiekit_api(
    TIEKIT_API_MAJOR, TIEKIT_API_MINOR, borrow_csr, distances, betweenness, pagerank, components,
    leiden,
)
capsule = PyCapsule_New(&table, "tiekit.capi._table.capsule", NULL)
