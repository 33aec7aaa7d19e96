"""The heaviest functions, on an existing ``dask.distributed`` client (the "distributed" extra).

Each takes the graph, the client and then the local function's arguments, and gives the local
function's bits. The graph must fit in each worker.
"""

from tiekit.distributed.functions import (
    betweenness,
    closeness,
    edge_betweenness,
    epidemic,
    harmonic,
    maximize,
    simulate,
    top_links,
)

__all__ = [
    "betweenness",
    "closeness",
    "edge_betweenness",
    "epidemic",
    "harmonic",
    "maximize",
    "simulate",
    "top_links",
]
