import numpy as np
from numpy.typing import NDArray

from tiekit._core import Run
from tiekit.base.types import Ints

def parse_xml(
    text: NDArray[np.uint8], run: Run, /
) -> tuple[list[tuple[str, Ints, Ints, Ints]], NDArray[np.uint8], Ints]: ...
