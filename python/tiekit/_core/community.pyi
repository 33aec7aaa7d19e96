from tiekit._core import Csr, Run
from tiekit.base.types import Nodes

def modularity(g: Csr, membership: Nodes, resolution: float, run: Run, /) -> float: ...
