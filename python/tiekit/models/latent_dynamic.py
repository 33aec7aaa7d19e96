"""The latent space model of a network that changes."""

import dataclasses
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import models as kernels
from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.result import Result
from tiekit.base.run import Run
from tiekit.base.types import Floats, Progress
from tiekit.graph import Graph, gate
from tiekit.models.embedding import aligned_with, centered, maximize, scaled_positions
from tiekit.models.inputs import aligned


class DynamicLatentSpace(Result):
    """Nodes placed at each snapshot, so that they move little and near ones are tied.

    Attributes
    ----------
    positions : numpy.ndarray
        (snapshot, node, axis), in the node order of the first snapshot.
    scales : numpy.ndarray
        For each snapshot, a node's radius divided by its degree + 1.
    radii : numpy.ndarray
        (snapshot, node). Beyond the larger of its two radii a pair's chance is `noise`.
    log_likelihoods : numpy.ndarray
    noise : float
    """

    positions: Floats
    scales: Floats
    radii: Floats = dataclasses.field(repr=False)
    log_likelihoods: Floats
    noise: float
    graph: Graph = dataclasses.field(repr=False)

    def probabilities(self, pairs: Any, snapshot: int = -1) -> Floats:
        """Return the chance of a tie for each pair of labels, by default at the last snapshot."""
        at = checks.integer("snapshot", snapshot, -len(self.scales), len(self.scales) - 1)
        ends = gate.pair_positions(self.graph, pairs)
        distances = np.linalg.norm(np.diff(self.positions[at][ends], axis=1)[:, 0], axis=1)
        radii = self.radii[at][ends].max(axis=1)
        return kernels.radius_probabilities(distances, radii, self.noise, Run())


def dynamic_latent_space(
    snapshots: Iterable[Graph],
    dimension: int = 2,
    *,
    noise: float | None = None,
    drift: float = 1.0,
    memory: float = 10.0,
    refine: bool = True,
    threads: int | None = None,
    progress: Progress = None,
) -> DynamicLatentSpace:
    """Follow the nodes through a latent space over time, after Sarkar and Moore [1]_.

    Each snapshot is scaled from its hop distances, blended with the positions before, and then
    moved to raise the likelihood. Only pairs within two hops, or within their radius, are visited.

    Parameters
    ----------
    snapshots : list of Graph
        On the same nodes, in time order. Direction, weights and self-loops are ignored.
    dimension : int
    noise : float, optional
        The chance of a tie between distant nodes. It should be below the density: the default is
        half of that, and at most 0.1.
    drift : float
        The standard deviation of a coordinate's move between snapshots.
    memory : float
        How many times more the previous positions count than the new hop distances.
    refine : bool
        Whether to take the likelihood step, which is most of the work.
    threads, progress
        See :mod:`tiekit`.

    References
    ----------
    .. [1] P. Sarkar and A. W. Moore, "Dynamic social network analysis using latent space models",
       SIGKDD Explorations 7(2), 31-40, 2005.

    Examples
    --------
    >>> weeks = [tk.generate.watts_strogatz(40, 4, 0.05, seed=week) for week in range(3)]
    >>> tk.models.dynamic_latent_space(weeks).positions.shape
    (3, 40, 2)
    """
    graphs = aligned(snapshots, "snapshots", 1)
    csrs = [gate.as_csr(g, symmetric=True, loops=False) for g in graphs]
    n, dimension = graphs[0].num_nodes, checks.integer("dimension", dimension, 1, 100)
    drift, memory = checks.real("drift", drift, 1e-9, 1e9), checks.real("memory", memory, 0, 1e9)
    if not (arcs := sum(csr.num_arcs for csr in csrs)):
        raise ValueError("the snapshots have no ties to place the nodes by")
    if noise is None:
        noise = min(0.1, arcs / (len(csrs) * n * (n - 1)) / 2)
    noise = checks.real("noise", noise, 0, 1, strict=True)
    previous, rows = None, []
    with looping(threads, progress, "dynamic latent space") as (run, report):
        for done, csr in enumerate(csrs):
            report(done / len(csrs))
            snapshot = _Snapshot(csr, noise, run)
            positions = _blended_positions(csr, dimension, previous, memory)
            scale = snapshot.best_scale(positions)
            if refine:
                positions = snapshot.refined(positions, scale, previous, drift)
            value = snapshot.likelihood(positions, scale)[0]
            rows.append((positions, scale, snapshot.radii(scale), value))
            previous = positions
    places, scales, radii, values = map(np.array, zip(*rows, strict=True))
    return DynamicLatentSpace(places, scales, radii, values, noise, graphs[0])


def _blended_positions(csr: Csr, dimension: int, previous: Floats | None, memory: float) -> Floats:
    n = csr.num_nodes
    two_paths = min(float(np.square(np.diff(csr.offsets) + 1.0).sum()), n * n)
    checks.fits_in_memory(24 * two_paths, "the pairs within two hops", "leave out the largest hubs")
    adjacent = gate.as_scipy(csr)
    nearby = adjacent @ adjacent + adjacent
    nearby.data[:] = 1
    own = 9 - 5 * nearby.diagonal()

    def inner_products(x: Floats) -> Floats:
        # With hops capped at 3, their squares are 9 less this sparse matrix.
        x = centered(x)
        product = centered(5 * (nearby @ x) + 3 * (adjacent @ x) + (own * x.T).T) / 2
        if previous is None:
            return product
        return (product + memory * centered(previous @ (previous.T @ x))) / (1 + memory)

    positions = scaled_positions(inner_products, n, dimension)
    return positions if previous is None else aligned_with(positions, previous)


class _Snapshot(NamedTuple):
    csr: Csr
    noise: float
    run: Run

    def radii(self, scale: float) -> Floats:
        return scale * (np.diff(self.csr.offsets) + 1.0)

    def likelihood(self, positions: Floats, scale: float) -> tuple[float, Floats]:
        settings = positions.shape[1], positions, self.radii(scale), self.noise
        return kernels.radius_likelihood(self.csr, *settings, self.run)

    def best_scale(self, positions: Floats) -> float:
        """Search around the scale at which a typical tie just fits its radius."""
        from scipy.optimize import minimize_scalar

        ends = graph_kernels.arc_ends(self.csr, self.run)
        if not len(ends):
            return 0.0
        lengths = np.linalg.norm(positions[ends[:, 0]] - positions[ends[:, 1]], axis=1)
        typical = max(np.mean(lengths / self.radii(1)[ends].max(axis=1)), 1e-6)

        def loss(power: float) -> float:
            return -self.likelihood(positions, typical * 2.0**power)[0]

        # Upwards, and no further than needed: a large radius takes in every pair.
        losses = [loss(-4)]
        while len(losses) < 16 and (len(losses) < 6 or losses[-1] < losses[-2]):
            losses.append(loss(len(losses) - 4))
        best = int(np.argmin(losses)) - 4
        found = minimize_scalar(
            loss, bounds=(best - 1, best + 1), method="bounded", options={"xatol": 0.01}
        )
        return float(typical * 2.0**found.x)

    def refined(self, start: Floats, scale: float, previous: Floats | None, drift: float) -> Floats:
        unit = scale or 1.0

        def objective(x: Floats) -> tuple[float, Floats]:
            positions = unit * x.reshape(start.shape)
            value, gradient = self.likelihood(positions, scale)
            if previous is not None:
                move = (positions - previous).ravel() / drift
                value, gradient = value - float(move @ move) / 2, gradient - move / drift
            return value, unit * gradient

        return unit * maximize(objective, start.ravel() / unit, 1e-7).reshape(start.shape)
