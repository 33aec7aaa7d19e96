"""Graphs with known groups, and slow definitions, for the community tests."""

import numpy as np

import tiekit as tk

#: The instructor's side of the karate club, by position.
INSTRUCTOR = {0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 11, 12, 13, 16, 17, 19, 21}


def groups_of(partition):
    return {frozenset(group.tolist()) for group in partition}


def planted(groups, size, inside, outside, *, directed=False, seed=0):
    """Each node sends `inside` ties within its group and `outside` anywhere."""
    rng = np.random.default_rng(seed)
    n = groups * size
    near, far = np.repeat(np.arange(n), inside), np.repeat(np.arange(n), outside)
    sources = np.concatenate([near, far])
    targets = np.concatenate(
        [near // size * size + rng.integers(size, size=len(near)), rng.integers(n, size=len(far))]
    )
    name = rng.permutation(n)
    edges = name[np.column_stack([sources, targets])[sources != targets]]
    g = tk.Graph.from_edges(edges, num_nodes=n, directed=directed)
    return g, np.argsort(name) // size


def same_groups(a, b):
    a, b = np.asarray(a).tolist(), np.asarray(b).tolist()
    return len(set(zip(a, b, strict=True))) == len(set(a)) == len(set(b))


def adjacency(g):
    """The dense matrix whose row sums are the strengths: an undirected self-loop counts twice."""
    a = g.to_scipy().toarray()
    return a if g.directed else a + np.diag(a.diagonal())


def modularity_matrix(g, resolution=1.0):
    a = adjacency(g)
    return (a - resolution * np.outer(a.sum(1), a.sum(0)) / a.sum()) / a.sum()


def quality(matrix, membership):
    membership = np.asarray(membership)
    return matrix[membership[:, None] == membership].sum()
