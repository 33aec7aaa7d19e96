"""A matrix of features with named columns."""

from typing import Any

import numpy as np

from tiekit.base.result import TableResult, brief, counted
from tiekit.base.types import Array, Floats
from tiekit.graph import Ranking
from tiekit.links import learning


class Features(TableResult):
    """One row a node, pair or case. As an array it is `values`; index it by a name for a column.

    Attributes
    ----------
    names : tuple of str
    values : numpy.ndarray
    """

    names: tuple[str, ...]
    values: Floats

    @property
    def shape(self) -> tuple[int, ...]:
        """The numbers of rows and columns."""
        return self.values.shape

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return dict(zip(self.names, self.values.T, strict=True))

    def importance(self, estimator: Any) -> Ranking:
        """Rank the features by a fitted tree's importances or a linear model's coefficients."""
        ranked = learning.importance(estimator, self.names)
        if not len(ranked):
            raise ValueError("the estimator has no importance or coefficient for each feature")
        return ranked

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return self.values[key]
        if key not in self.names:
            raise KeyError(f"no feature is named {key!r}; the names are {brief(self.names)}")
        return self.values[:, self.names.index(key)]

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        return np.array(self.values, dtype=dtype, copy=copy)

    def __repr__(self) -> str:
        size = f"{counted(len(self), 'row')}, {counted(len(self.names), 'column')}"
        return f"Features({size}: {', '.join(self.names[:3])}, ...)"
