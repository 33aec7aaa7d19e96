import numpy as np

import tiekit as tk
from support.contract import Case


def two_sided(g):
    side = np.arange(g.num_nodes) % 2
    rows = tk.graph.gate.rows_of(g)
    return tk.Graph(labels=g.labels, rows=rows, node_data={"side": side}, two_mode=True)


CASES = {
    "layout.force": Case(size=(2500, 8000)),
    "layout.two_mode": Case(prepare=two_sided),
}
