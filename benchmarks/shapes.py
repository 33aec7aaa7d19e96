"""Graphs of awkward shape, each with about `size` nodes and edges together."""

import math

import numpy as np


def grid_edges(side):
    ids = np.arange(side * side).reshape(side, side)
    across = np.stack([ids[:, :-1].ravel(), ids[:, 1:].ravel()], axis=1)
    return np.concatenate([across, np.stack([ids[:-1].ravel(), ids[1:].ravel()], axis=1)])


def star(size):
    leaves = np.arange(1, size // 2)
    return size // 2, np.stack([np.zeros_like(leaves), leaves], axis=1)


def path(size):
    later = np.arange(1, size // 2)
    return size // 2, np.stack([later - 1, later], axis=1)


def grid(size):
    side = math.isqrt(size // 3)
    return side * side, grid_edges(side)


def dense(size):
    """Half of all pairs, at random."""
    n = math.isqrt(4 * size)
    return n, np.argwhere(np.triu(np.random.default_rng(0).random((n, n)) < 0.5, 1))


def shuffled(n, edges):
    return n, np.sort(np.random.default_rng(0).permutation(n)[edges], axis=1)


def tree(size):
    """Each node joins an earlier one at random."""
    later = np.arange(1, size // 2)
    earlier = np.random.default_rng(0).integers(0, later)
    return shuffled(size // 2, np.stack([earlier, later], axis=1))


def islands(size):
    """Many copies of one graph of five nodes."""
    one = np.array([(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4)])
    firsts = 5 * np.arange(size // 11)
    return shuffled(5 * len(firsts), (firsts[:, None, None] + one).reshape(-1, 2))


def isolates(size):
    """A triangle with a tail, among nodes without ties."""
    return size, np.array([(0, 1), (0, 2), (1, 2), (2, 3)])


#: name: size -> (nodes, edges)
SHAPES = {make.__name__: make for make in (star, path, grid, dense, tree, islands, isolates)}
