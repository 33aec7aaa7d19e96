# tiekit's C interface for Cython; tiekit.h describes it.
from cpython.object cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint64_t


cdef extern from "tiekit.h":
    enum:
        TIEKIT_API_MAJOR
        TIEKIT_API_MINOR

    ctypedef struct tiekit_csr:
        int32_t num_nodes
        int32_t directed
        const int64_t* offsets
        const int32_t* targets
        const double* values
        PyObject* owner

    ctypedef struct tiekit_api:
        int32_t major
        int32_t minor
        int (*borrow_csr)(object graph, const char* weight, tiekit_csr* csr) except -1
        int (*distances)(object graph, int32_t source, const char* distance, int threads,
                         double* out, int64_t size) except -1
        int (*betweenness)(object graph, const char* distance, int normalized, int threads,
                           double* out, int64_t size) except -1
        int (*pagerank)(object graph, const char* weight, double damping, double tol, int threads,
                        double* out, int64_t size) except -1
        int (*components)(object graph, int strong, int threads, int32_t* out,
                          int64_t size) except -1
        int (*leiden)(object graph, const char* weight, double resolution, uint64_t seed,
                      int threads, int32_t* out, int64_t size) except -1

    void tiekit_release_csr(tiekit_csr* csr)
    const tiekit_api* tiekit_import() except NULL
