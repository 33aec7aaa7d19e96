/* tiekit's C interface, for Python extensions. There is nothing to link: call tiekit_import() once.
 *
 * Call every function with the GIL held; the kernels release it while they run. Each returns 0, or
 * -1 with a Python exception set. Nodes are positions in the order of Graph.labels. A `weight` or
 * `distance` is the name of an edge column, or NULL for none. `threads` is 0 for the default.
 * `out` has `size` places, which must be the number of nodes. */
#ifndef TIEKIT_H
#define TIEKIT_H

#include <Python.h>
#include <stdint.h>

/* The major version changes when something below does, and the minor when functions are appended.
 */
#ifndef TIEKIT_API_MAJOR
#define TIEKIT_API_MAJOR 1
#endif
#define TIEKIT_API_MINOR 0

/* A borrowed graph, readable without the GIL until it is released. Node v's targets, sorted, are
 * at offsets[v] up to offsets[v + 1]. An undirected edge is two arcs, and a self-loop one. */
typedef struct {
  int32_t num_nodes;
  int32_t directed;
  const int64_t* offsets;
  const int32_t* targets;
  const double* values; /* NULL without a weight. */
  PyObject* owner;
} tiekit_csr;

typedef struct {
  int32_t major;
  int32_t minor;
  int (*borrow_csr)(PyObject* graph, const char* weight, tiekit_csr* csr);
  int (*distances)(PyObject* graph, int32_t source, const char* distance, int threads, double* out,
                   int64_t size);
  int (*betweenness)(PyObject* graph, const char* distance, int normalized, int threads,
                     double* out, int64_t size);
  int (*pagerank)(PyObject* graph, const char* weight, double damping, double tol, int threads,
                  double* out, int64_t size);
  int (*components)(PyObject* graph, int strong, int threads, int32_t* out, int64_t size);
  int (*leiden)(PyObject* graph, const char* weight, double resolution, uint64_t seed, int threads,
                int32_t* out, int64_t size);
} tiekit_api;

static inline void tiekit_release_csr(tiekit_csr* csr) { Py_CLEAR(csr->owner); }

/* Returns the functions, or NULL with ImportError set if the installed tiekit does not match. */
static inline const tiekit_api* tiekit_import(void) {
  PyObject* module = PyImport_ImportModule("tiekit.capi._table");
  if (module == NULL) return NULL;
  Py_DECREF(module);
  const tiekit_api* api = (const tiekit_api*)PyCapsule_Import("tiekit.capi._table.capsule", 0);
  if (api != NULL && (api->major != TIEKIT_API_MAJOR || api->minor < TIEKIT_API_MINOR)) {
    PyErr_Format(PyExc_ImportError,
                 "this extension was built for tiekit's C interface %d.%d, but the installed one "
                 "is %d.%d; rebuild the extension",
                 TIEKIT_API_MAJOR, TIEKIT_API_MINOR, (int)api->major, (int)api->minor);
    return NULL;
  }
  return api;
}

#endif
