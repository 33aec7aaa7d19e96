from typing import final

import numpy as np
from numpy.typing import NDArray

from tiekit._core import Csr, Run
from tiekit.base.types import Floats, Nodes

@final
class Propagation:
    def __init__(
        self,
        direct: float,
        cocitation: float,
        transposed: float,
        coupling: float,
        steps: int,
        discount: float,
        spreads_distrust: bool,
        last_step: bool,
        rule: int,
        /,
    ) -> None: ...

def tidal_trust(
    g: Csr, pairs: Nodes, max_depth: int, run: Run, /
) -> tuple[Floats, Floats, Nodes]: ...
def propagate_trust(
    ratings: Csr, how: Propagation, source: int, run: Run, /
) -> tuple[Floats, int, NDArray[np.int8]]: ...
def leave_one_out(
    ratings: Csr, how: Propagation, hidden: Nodes, run: Run, /
) -> NDArray[np.int8]: ...
