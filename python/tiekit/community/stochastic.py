"""Fitting a stochastic block model."""

import contextlib
from typing import Any

import numpy as np

from tiekit._core import ConvergenceError
from tiekit._core import community as kernels
from tiekit.base import checks
from tiekit.base.arithmetic import ratio
from tiekit.base.run import Run
from tiekit.base.types import Floats, Nodes, Progress, Weight
from tiekit.community.arguments import starting_groups
from tiekit.community.linear import cluster_directions, top_eigenpairs
from tiekit.community.positions import block_sums
from tiekit.graph import Graph, Partition, gate

# Nodes times blocks, up to which passes of O(n²) moves are affordable.
_THOROUGH_UP_TO = 1500


class BlockModelFit(Partition):
    """The blocks of a fitted stochastic block model.

    Attributes
    ----------
    block_matrix : numpy.ndarray
        The weight from each block to each other. An undirected edge within one counts twice.
    rates : numpy.ndarray
        The expected weight from a node of one block to a node of another. In the degree-corrected
        model, multiply by the first node's out-strength and the second's in-strength.
    log_likelihood : float
        Up to a constant. It grows with the number of blocks, so it cannot choose that number.
    """

    block_matrix: Floats
    rates: Floats
    log_likelihood: float


def fit_block_model(
    g: Graph,
    k: int,
    *,
    degree_corrected: bool = True,
    starts: int = 20,
    initial: Any = None,
    weight: Weight = ...,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress = None,
) -> BlockModelFit:
    """Return the k blocks under which the graph is likeliest [1]_.

    Blocks need not be communities: they can be a core and its periphery, or two sides that link
    only to each other. The search is local, so more starts can find a better fit. Blocks that it
    leaves empty are dropped.

    Parameters
    ----------
    g : Graph
    k : int
    degree_corrected : bool
        Let degrees vary within a block. Without it, blocks tend to sort the nodes by degree.
    starts : int
        One is spectral, and the others are random.
    initial : Partition, str, per-node values or list of groups, optional
        A start to try instead of the spectral one.
    weight : str, array or None
        By default the "weight" column, if there is one. Weights count as repeated edges.
    seed, threads, progress
        See :mod:`tiekit`.

    Returns
    -------
    BlockModelFit

    References
    ----------
    .. [1] B. Karrer and M. E. J. Newman, "Stochastic blockmodels and community structure in
       networks", Physical Review E 83, 016107, 2011.

    Examples
    --------
    >>> fit = tk.fit_block_model(tk.datasets.karate(), 2, degree_corrected=False, seed=0)
    >>> fit.groups[0].tolist(), round(fit.log_likelihood, 3)
    ([0, 1, 2, 32, 33], -233.526)
    """
    csr, run = gate.strength_csr(g, weight), Run(threads, progress, "block model")
    n, bits, starts = g.num_nodes, checks.seed_bits(seed), checks.integer("starts", starts, 1)
    k = checks.integer("k", k, min(n, 1), n)
    checks.fits_in_memory(8 * k * k * run.threads, f"{k:,} blocks", "ask for fewer")
    matrix: Any = gate.as_scipy(csr)
    if not g.directed:
        import scipy.sparse

        matrix += scipy.sparse.diags_array(matrix.diagonal(), shape=(n, n))
    first = starting_groups(g, initial)
    if first.max(initial=-1) >= k:
        raise ValueError(f"initial has {first.max() + 1:,} groups, but k is {k:,}")
    if initial is None and matrix.data.any():
        # Random starts still serve where the eigenvalues are too close to tell apart.
        with contextlib.suppress(ConvergenceError):
            first = _spectral_start(matrix, k, bits, Run(run.threads))
    thorough = n * k <= _THOROUGH_UP_TO
    blocks, score = kernels.fit_block_model(
        csr, k, bool(degree_corrected), first, starts, thorough, bits, run
    )
    sums, sizes = block_sums(matrix, blocks), np.bincount(blocks)
    margins = (sums.sum(axis=1), sums.sum(axis=0)) if degree_corrected else (sizes, sizes)
    rates = ratio(sums, np.outer(*margins))
    return BlockModelFit(g, blocks, sums, rates, score, weight=weight)


def _spectral_start(matrix: Any, k: int, seed: int, run: Run) -> Nodes:
    both_ways = matrix + matrix.T
    strengths = both_ways.sum(axis=1)
    # Adding the mean keeps small dangling groups from taking all the eigenvectors.
    scale = 1 / np.sqrt(strengths + strengths.mean())[:, None]
    _, vectors = top_eigenpairs(
        lambda x: scale * (both_ways @ (scale * x)), len(scale), k, "LM", 100
    )
    return cluster_directions(vectors, k, seed, run)
