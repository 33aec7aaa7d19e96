"""The leading nodes by some score."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tiekit.base import sorting
from tiekit.base.result import TableResult
from tiekit.base.steps import interruptible
from tiekit.base.types import Array, Ints


class Ranking(TableResult):
    """Nodes and their scores, best first. It acts as a list of (label, value) pairs."""

    labels: Array
    values: Array

    def columns(self) -> dict[str, Array]:
        """Return the table, column by column."""
        return {"label": self.labels, "value": self.values}

    def __len__(self) -> int:
        return len(self.labels)

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return zip(self.labels.tolist(), self.values.tolist(), strict=True)

    def __getitem__(self, at: int | slice) -> Any:
        if isinstance(at, slice):
            return Ranking(self.labels[at], self.values[at])
        return self.labels.item(at), self.values.item(at)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranking | Sequence) and list(self) == list(other)


def largest(values: Array, k: int) -> Ints:
    """Return the positions of the k largest values. Ties keep their order, and NaN comes last."""
    falling = -values if values.dtype.kind == "f" else ~values
    if not 0 < k < len(values):
        return sorting.argsort(falling)[:k]
    last = interruptible(lambda: np.partition(falling, k - 1)[k - 1], len(values))
    candidates = np.flatnonzero(~(falling > last))
    return candidates[sorting.argsort(falling[candidates])[:k]]
