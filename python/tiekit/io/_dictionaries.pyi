from typing import Any

import numpy as np
from numpy.typing import NDArray

from tiekit.base.types import Floats, Ints, Nodes

def read_arcs(
    adjacency: Any, nodes: list[Any], index: dict[Any, int], multigraph: bool
) -> tuple[Ints, Nodes]: ...
def read_records(
    adjacency: Any, nodes: list[Any], multigraph: bool, wanted: NDArray[np.uint8]
) -> list[Any]: ...
def read_numbers(records: list[Any], key: Any, default: float) -> tuple[Floats, bool]: ...
def reaches(adjacency: Any, source: Any, count: int) -> bool: ...
