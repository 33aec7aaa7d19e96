"""The three ways to let the classes of unknown nodes settle together."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import mining as kernels
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Mask, Nodes
from tiekit.graph import Graph, gate

SWEEPS = 10
BURN_IN, SAMPLES = 20, 100
RELAXATION_ROUNDS = 50


class Problem(NamedTuple):
    """All that the methods may see: the hidden classes are not in it."""

    relations: list[Any]
    known: Mask
    #: The known nodes' classes.
    codes: Nodes
    #: A row a node: one-hot where it is known, else 0.
    given: Floats

    @property
    def prior(self) -> Floats:
        """The share of each class among the known nodes."""
        return np.asarray(np.bincount(self.codes) / len(self.codes))


def logs(chances: Floats) -> Floats:
    """Return logarithms, with a floor so that two certainties can still disagree."""
    return np.log(np.maximum(chances, 1e-300))


def from_logs(scores: Floats) -> Floats:
    """Return rows of probabilities from their logarithms, each known up to a constant."""
    # NumPy is many times slower along a short last axis.
    by_class = np.array(scores.T, order="C")
    by_class -= by_class.max(axis=0)
    np.exp(by_class, out=by_class)
    by_class /= by_class.sum(axis=0)
    return np.ascontiguousarray(by_class.T)


def link_features(rows: list[Any], state: Floats, kind: str) -> Floats:
    """Return the neighbours' classes, one block of columns a relation."""
    counts = np.stack([relation @ state for relation in rows], axis=1)
    if kind == "mode":
        counts = np.eye(state.shape[1])[counts.argmax(axis=2)] * counts.any(axis=2, keepdims=True)
    return np.asarray(counts > 0 if kind == "binary" else counts, float).reshape(len(counts), -1)


def iterate(
    problem: Problem,
    start: Floats,
    judge: Callable[[Array, Floats], Floats],
    kind: str,
    rng: np.random.Generator | None,
    report: Callable[[float], None],
) -> Floats:
    """Give each unknown node its best class in turn or, with `rng`, a drawn one (Gibbs).

    judge(nodes, their link features) returns their log-probabilities.
    """
    batches = [(nodes, [r[nodes] for r in problem.relations]) for nodes in _batches(problem)]
    one_hot = np.eye(start.shape[1])
    state = np.where(problem.known[:, None], problem.given, one_hot[start.argmax(axis=1)])
    chances = state.copy() if rng is None else np.zeros_like(state)
    sweeps = SWEEPS if rng is None else BURN_IN + SAMPLES
    for sweep in range(sweeps):
        report(sweep / sweeps)
        before = state.copy() if rng is None else None
        for nodes, rows in batches:
            scores = judge(nodes, link_features(rows, state, kind))
            if rng is None:
                chances[nodes] = from_logs(scores)
            else:
                scores += rng.gumbel(size=scores.shape)
            state[nodes] = one_hot.take(scores.argmax(axis=1), axis=0)
        if before is not None and np.array_equal(state, before):
            break
        if rng is not None and sweep >= BURN_IN:
            chances += state
    return chances if rng is None else chances / SAMPLES


def _batches(problem: Problem) -> list[Array]:
    """Group the unknown nodes so that no two in a group are tied: a group can move at once."""
    unknown = np.flatnonzero(~problem.known)
    ties = np.vstack([np.transpose(r[unknown][:, unknown].nonzero()) for r in problem.relations])
    colors = kernels.greedy_colors(
        gate.as_csr(Graph.from_edges(ties, num_nodes=len(unknown))), Run()
    )
    return np.split(unknown[np.argsort(colors, kind="stable")], np.cumsum(np.bincount(colors))[:-1])


def settle(
    problem: Problem,
    own: Floats,
    evidence: Callable[[Floats], Floats],
    report: Callable[[float], None],
) -> Floats:
    """Update all the beliefs at once, half a step at a time, from log-probabilities."""
    known = problem.known[:, None]
    belief = np.where(known, problem.given, from_logs(own))
    for done in range(RELAXATION_ROUNDS):
        report(done / RELAXATION_ROUNDS)
        step = np.where(known, 0, from_logs(own + evidence(belief)) - belief) / 2
        belief += step
        if np.abs(step).max() < 1e-6:
            break
    return belief


def relax(problem: Problem, own: Floats, report: Callable[[float], None]) -> Floats:
    """Weigh each class by how well it would explain the neighbours' likely classes."""
    counts = [problem.given.T @ (relation @ problem.given) + 1 for relation in problem.relations]
    tables = [count / count.sum(axis=1, keepdims=True) for count in counts]

    def evidence(belief: Floats) -> Floats:
        terms = zip(problem.relations, tables, strict=True)
        return np.asarray(sum(relation @ np.log(belief @ table.T) for relation, table in terms))

    return settle(problem, own, evidence, report)
