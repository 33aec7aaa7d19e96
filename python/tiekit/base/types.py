"""Names for the types that signatures share."""

from collections.abc import Callable, Hashable
from types import EllipsisType
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
#: Node positions, never labels.
Nodes: TypeAlias = NDArray[np.int32]

Label: TypeAlias = Hashable
#: One label, or any collection of them.
Labels: TypeAlias = Any
#: An array in node order, or a dict or pandas Series keyed by label.
PerNode: TypeAlias = Any
#: An edge column's name, or one number an edge.
PerEdge: TypeAlias = str | Array | list[float] | list[int]
#: Tie strengths. ``...`` means the "weight" column if there is one, and ``None`` no weights.
Weight: TypeAlias = PerEdge | EllipsisType | None
#: Edge lengths. ``None`` counts hops.
Distance: TypeAlias = PerEdge | None
#: Which of a node's arcs count.
Direction: TypeAlias = Literal["all", "in", "out"]
DIRECTIONS = get_args(Direction)
#: Whether to show a bar, or a function to call with the share done, from 0 to 1.
Progress: TypeAlias = bool | Callable[[float], object] | None
