"""Walks over NetworkX's dictionaries. A view's mappings work too, at their own speed."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int32_t, int64_t, uint8_t
from libcpp.vector cimport vector

import numpy as np

cdef tuple WHOLE = (int, np.integer)
cdef tuple FRACTIONAL = (float, np.floating)


def read_arcs(adjacency, list nodes, dict index, bint multigraph):
    """Return the offsets and targets of the arcs as they are listed, parallel ones repeated."""
    cdef vector[int32_t] targets
    cdef int64_t[::1] offsets = np.zeros(len(nodes) + 1, dtype=np.int64)
    cdef Py_ssize_t u
    for u in range(len(nodes)):
        PyErr_CheckSignals()
        row = adjacency[nodes[u]]
        if multigraph:
            for neighbor, keys in row.items():
                targets.resize(targets.size() + len(keys), <int32_t>index[neighbor])
        else:
            # The keys alone: touching each edge's dictionary would cost a cache miss.
            for neighbor in row:
                targets.push_back(<int32_t>index[neighbor])
        offsets[u + 1] = targets.size()
    if targets.empty():
        return offsets.base, np.empty(0, dtype=np.int32)
    return offsets.base, np.array(<int32_t[:targets.size()]>targets.data())


def read_records(adjacency, list nodes, bint multigraph, const uint8_t[::1] wanted):
    """Return the attribute dictionaries of the wanted arcs."""
    cdef list records = []
    cdef Py_ssize_t arc = 0
    for node in nodes:
        PyErr_CheckSignals()
        for entry in adjacency[node].values():
            if multigraph:
                for record in entry.values():
                    if wanted[arc]:
                        records.append(record)
                    arc += 1
            else:
                if wanted[arc]:
                    records.append(entry)
                arc += 1
    if arc != len(wanted):
        raise RuntimeError("the graph changed while it was being read")
    return records


def read_numbers(list records, key, double default):
    """Return an attribute of each record, and whether all that are present are integers."""
    cdef double[::1] numbers = np.empty(len(records))
    cdef bint whole = True
    cdef Py_ssize_t i
    absent = object()
    for i in range(len(records)):
        if i % 4096 == 0:
            PyErr_CheckSignals()
        record = records[i]
        value = (<dict>record).get(key, absent) if type(record) is dict else record.get(key, absent)
        if value is absent:
            numbers[i] = default
            continue
        if type(value) is not int:
            if type(value) is float or isinstance(value, FRACTIONAL):
                whole = False
            elif not isinstance(value, WHOLE):
                raise ValueError(f"an edge's {key!r} is {value!r}, not an int or a float")
        numbers[i] = value
    return numbers.base, whole


def reaches(adjacency, source, Py_ssize_t count):
    """Return whether a search from a node finds `count` nodes, in the time that takes."""
    cdef set seen = {source}
    cdef list queue = [source]
    for node in queue:
        for neighbor in adjacency[node]:
            if neighbor not in seen:
                seen.add(neighbor)
                queue.append(neighbor)
        if len(queue) >= count:
            return True
    return False


def has_size(adjacency, Py_ssize_t size):
    """Return whether nodes and arcs together are so many, reading no more rows than it takes."""
    cdef Py_ssize_t found = len(adjacency)
    if found < size <= found * (found + 1):
        for row in adjacency.values():
            found += len(row)
            if found >= size:
                break
    return found >= size
