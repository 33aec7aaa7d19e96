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


def isolates(size):
    """A triangle with a tail, among nodes without ties."""
    return size, np.array([(0, 1), (0, 2), (1, 2), (2, 3)])


#: name: size -> (nodes, edges)
SHAPES = {make.__name__: make for make in (star, path, grid, dense, isolates)}
