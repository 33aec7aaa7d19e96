"""Logistic regression of each tie on its change statistics."""

from typing import Any, NamedTuple

import numpy as np

from tiekit._core import Csr
from tiekit._core import models as kernels
from tiekit.base import checks
from tiekit.base.run import Run
from tiekit.base.types import Floats, Mask
from tiekit.generate.common import count_pairs
from tiekit.models.ergm_terms import PAIR_KINDS
from tiekit.models.estimates import maximize_concave, whitening
from tiekit.models.terms import Model

_COLLINEAR = (
    "these terms cannot be estimated, because they are collinear or no tie changes them: {}; "
    "drop one"
)


class PairTable(NamedTuple):
    """Rows of change statistics, with how many non-ties and ties have each."""

    names: list[str]
    changes: Floats
    absent: Floats
    present: Floats

    def select(self, columns: Mask) -> "PairTable":
        """Return the table with only some statistics."""
        names = [name for name, kept in zip(self.names, columns, strict=True) if kept]
        return self._replace(names=names, changes=self.changes[:, columns])

    def whitener(self) -> Floats:
        """Return what makes the columns orthonormal, after checking that they are independent."""
        weighted = self.changes * np.sqrt(self.absent + self.present)[:, None]
        return whitening(weighted, self.names, _COLLINEAR)

    def fit(self) -> tuple[Floats, Floats, float]:
        """Return the coefficients, their covariance and the log-pseudolikelihood."""
        from scipy.special import expit, log_expit

        def evaluate(rows: Floats, theta: Floats) -> tuple[float, Floats, Floats]:
            odds = rows @ theta
            tie, none = expit(odds), expit(-odds)
            value = self.present @ log_expit(odds) + self.absent @ log_expit(-odds)
            information = (rows.T * ((self.absent + self.present) * tie * none)) @ rows
            return float(value), (self.present * none - self.absent * tie) @ rows, information

        return maximize_concave(evaluate, self.changes, self.whitener(), self.names)


def pair_table(csr: Csr, model: Model, run: Run) -> PairTable:
    """Return every pair's change statistics, with equal rows merged."""
    n, width = csr.num_nodes, len(model.statistics) + 2
    if n < 2:
        raise ValueError("a model of ties needs at least two nodes")
    pairs = count_pairs(n, csr.directed)
    checks.fits_in_memory(
        40 * width * min(pairs, _distinct_pairs(model, n)),
        f"the change statistics of {pairs:,} pairs",
        "round the covariates to fewer values, or fit a subgraph",
    )
    table = kernels.ergm_pair_table(csr, model.for_kernel(), run).reshape(-1, width)
    return PairTable(model.names, table[:, :-2], table[:, -2], table[:, -1])


def _distinct_pairs(model: Model, n: int) -> int:
    """Return a bound on the kinds of pair that the covariates tell apart."""
    columns: list[Any] = [np.zeros(n)]
    for kind, data, *_ in model.statistics:
        if kind is kernels.TermKind.MATRIX:
            return n * n
        if kind in PAIR_KINDS:
            columns += [data[:n], data[-n:]] if kind is kernels.TermKind.SUM else [data[:n]]
    # Nodes that differ in any column almost surely differ in a random blend of them.
    shares = np.random.default_rng(0).random((len(columns), 1))
    blend = (shares * np.nan_to_num(columns, nan=-1)).sum(axis=0)
    return len(np.unique(blend)) ** 2
