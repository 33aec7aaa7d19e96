"""An extension that reads a graph's arrays in place and runs tiekit's kernels."""

from libc.stdint cimport int32_t, int64_t

from tiekit.capi cimport tiekit_api, tiekit_csr, tiekit_import, tiekit_release_csr

import numpy as np

cdef const tiekit_api* api = tiekit_import()


def neighbor_rank(graph):
    """Return the summed PageRank of each node's neighbours."""
    cdef double[::1] rank = np.empty(graph.num_nodes)
    cdef double[::1] total = np.zeros(graph.num_nodes)
    cdef tiekit_csr csr
    cdef int32_t v
    cdef int64_t arc
    api.pagerank(graph, NULL, 0.85, 1e-10, 0, &rank[0], len(rank))
    api.borrow_csr(graph, NULL, &csr)
    try:
        with nogil:
            for v in range(csr.num_nodes):
                for arc in range(csr.offsets[v], csr.offsets[v + 1]):
                    total[v] += rank[csr.targets[arc]]
    finally:
        tiekit_release_csr(&csr)
    return np.asarray(total)


def profile(graph, int64_t size):
    """Return each node's hops from the first node, betweenness, component and community."""
    cdef double[:, ::1] scores = np.empty((2, size))
    cdef int32_t[:, ::1] groups = np.empty((2, size), dtype=np.int32)
    api.distances(graph, 0, NULL, 0, &scores[0, 0], size)
    api.betweenness(graph, NULL, True, 0, &scores[1, 0], size)
    api.components(graph, False, 0, &groups[0, 0], size)
    api.leiden(graph, NULL, 1.0, 7, 0, &groups[1, 0], size)
    return (*np.asarray(scores), *np.asarray(groups))
