"""Patterns in the informal network of an organisation."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import graph as graph_kernels
from tiekit._core import structure as structure_kernels
from tiekit._core import summarize as kernels
from tiekit.base import checks
from tiekit.base.result import TableResult
from tiekit.base.run import Run
from tiekit.base.spans import spanned
from tiekit.base.types import Array, Floats, Ints, Nodes, PerNode
from tiekit.extract.pairs import distinct_pairs
from tiekit.graph import Graph, gate
from tiekit.graph.labels import object_array
from tiekit.summarize.groups import named_groups

_ROUNDING = 1e-12


class Findings(TableResult):
    """One row a finding: `count` of the `ties` are as the `pattern` says, against `expected`.

    Attributes
    ----------
    pattern : numpy.ndarray
        "imploded", "irregular", "fragile", "hole" or "bow_tie".
    subject, other : numpy.ndarray
        The department, or the person of a bow tie; and the second department, or None.
    count, ties : numpy.ndarray
        Imploded: internal of all ties. Irregular: external of all. Fragile: those to `other`, of
        the external. Hole: those between the two, of all the ties of the smaller. Bow tie: the
        contacts cut off, of all the contacts.
    expected : numpy.ndarray
        The count under random ties with the same degrees; for a bow tie, at the graph's own rate.
    p_value : numpy.ndarray
        The chance of so extreme a count, for that one finding alone.
    """

    pattern: Array
    subject: Array
    other: Array
    count: Ints
    ties: Ints
    expected: Floats
    p_value: Floats

    def __len__(self) -> int:
        return len(self.pattern)


class _Candidates(NamedTuple):
    """The cases that fit one pattern, among the number `tested`."""

    pattern: str
    subject: Array
    other: Array
    observed: Array
    ties: Array
    expected: Array
    p_value: Array
    tested: int


def organization_patterns(
    g: Graph,
    departments: PerNode,
    *,
    share: float = 0.9,
    significance: float | None = 0.01,
    threads: int | None = None,
) -> Findings:
    """Find five troubled patterns of communication, after Krackhardt and Hanson.

    A department is *imploded* if nearly all its ties are internal, *irregular* if nearly all are
    external, and *fragile* if nearly all the external go to one other department. A *hole* lies
    between two departments that lack nearly all the ties their degrees predict. A *bow tie* is a
    person whose contacts nearly all do not know each other, and without whom two or more of them
    lose touch with the rest. Direction, weights and self-loops are ignored.

    Parameters
    ----------
    g : Graph
    departments : str, array, dict or Partition
        Each node's department, or the name of the node column that holds it.
    share : float
        What "nearly all" means.
    significance : float or None
        Keep only what chance would show less often than this, anywhere in the graph (Bonferroni).
        Without it, any small department of a large firm counts as irregular.
    threads
        See :mod:`tiekit`.

    Returns
    -------
    Findings

    Examples
    --------
    >>> ties = [(u, v) for u in range(12) for v in range(u) if u // 6 == v // 6] + [(0, 6)]
    >>> found = tk.summarize.organization_patterns(tk.Graph.from_edges(ties), ["a"] * 6 + ["b"] * 6)
    >>> list(zip(found.pattern, found.subject))
    [('imploded', 'a'), ('imploded', 'b'), ('hole', 'a')]
    """
    csr = gate.as_csr(g, symmetric=True, loops=False)
    share = checks.real("share", share, 0.5, 1) - _ROUNDING
    level = (
        None
        if significance is None
        else checks.real("significance", significance, 0, 1, strict=True)
    )
    (names, group), run = named_groups(g, departments, "departments"), Run(threads)
    ends = graph_kernels.arc_ends(csr, run)
    sides = group[ends[ends[:, 0] < ends[:, 1]]]
    columns: list[list[Array]] = []
    for found in (*_departments(sides, names, share), _bow_ties(csr, g.labels, share, run)):
        keep = np.flatnonzero(found.p_value * found.tested <= (np.inf if level is None else level))
        keep = keep[np.argsort(found.p_value[keep], kind="stable")]
        columns.append(
            [object_array([found.pattern] * len(keep)), *(column[keep] for column in found[1:-1])]
        )
    return Findings(*map(np.concatenate, zip(*columns, strict=True)))


def _excess(
    pattern: str,
    subject: Array,
    other: Array | None,
    count: Array,
    ties: Array,
    chance: Any,
    fits: Array,
) -> _Candidates:
    """Return the cases that fit, each with the binomial chance of so high a count."""
    from scipy.special import bdtrc

    other = np.full(len(fits), None) if other is None else other
    count, ties, chance = (
        count[fits],
        ties[fits],
        np.broadcast_to(chance, fits.shape)[fits].clip(0, 1),
    )
    p_value = bdtrc(count - 1, ties, chance)
    return _Candidates(
        pattern,
        subject[fits].astype(object),
        other[fits],
        count,
        ties,
        ties * chance,
        p_value,
        len(fits),
    )


def _departments(sides: Nodes, names: Array, share: float) -> Iterator[_Candidates]:
    size, arcs = len(names), max(2 * len(sides), 1)
    crossing = sides[sides[:, 0] != sides[:, 1]]
    volume = np.bincount(sides.ravel(), minlength=size)
    external = np.bincount(crossing.ravel(), minlength=size)
    internal = (volume - external) // 2
    ties, inward = internal + external, volume / (2 * arcs - volume)
    yield _excess(
        "imploded", names, None, internal, ties, inward, (internal >= share * ties) & (ties > 0)
    )
    yield _excess(
        "irregular",
        names,
        None,
        external,
        ties,
        1 - inward,
        (external >= share * ties) & (ties > 0),
    )
    pairs, pair = distinct_pairs(crossing, size, directed=False)
    between = np.bincount(pair)
    (own, partner), count = np.concatenate([pairs, pairs[:, ::-1]]).T, np.tile(between, 2)
    chance = volume[partner] / (arcs - volume[own])
    yield _excess(
        "fragile",
        names[own],
        names[partner],
        count,
        external[own],
        chance,
        count >= share * external[own],
    )
    yield _holes(pairs, between, volume, ties, names, share)


def _holes(
    pairs: Nodes, between: Ints, volume: Ints, ties: Ints, names: Array, share: float
) -> _Candidates:
    from scipy.special import pdtr

    # Only pairs that should have a tie can lack one, and there are no more of those than edges.
    order, arcs = np.argsort(-volume, kind="stable"), max(int(volume.sum()), 1)
    partners = (-volume[order]).searchsorted(-arcs / volume[order].clip(0.5), "right")
    partners = np.minimum(partners, np.arange(len(order)))
    lesser = np.repeat(order, partners)
    greater = order[spanned(np.zeros_like(partners), partners)]
    both, at = distinct_pairs(
        np.concatenate([np.column_stack([lesser, greater]), pairs]), len(names), directed=False
    )
    count = np.zeros(len(both), dtype=np.int64)
    count[at[len(lesser) :]] = between
    expected = volume[both].prod(axis=1) / arcs
    fits = count <= (1 - share) * expected
    (a, b), count, expected = both[fits].T, count[fits], expected[fits]
    smaller = np.minimum(ties[a], ties[b])
    return _Candidates(
        "hole", names[a], names[b], count, smaller, expected, pdtr(count, expected), len(lesser)
    )


def _bow_ties(csr: Csr, labels: Array, share: float, run: Run) -> _Candidates:
    contacts = np.diff(csr.offsets)
    cut_off = kernels.contacts_cut_off(csr, run).astype(np.int64)
    strangers = 1 - structure_kernels.clustering(csr, run) >= share
    rate = cut_off.sum() / max(csr.num_arcs, 1)
    return _excess("bow_tie", labels, None, cut_off, contacts, rate, strangers & (cut_off >= 2))
