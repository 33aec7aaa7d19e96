"""The local functions, with their ranges of sources or trials sent to a cluster."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from tiekit import centrality, links, spread
from tiekit.base.jobs import ELSEWHERE
from tiekit.distributed.cluster import Cluster
from tiekit.graph import Graph
from tiekit.links.methods import LOCAL, method_name

P = ParamSpec("P")
R = TypeVar("R")


def on_cluster(
    local: Callable[Concatenate[Graph, P], R],
    public_name: str,
    check: Callable[[dict[str, Any]], None] | None = None,
) -> Callable[Concatenate[Graph, Any, P], R]:
    """Return `local` with a client as its second parameter. `check` sees its arguments first."""
    signature = inspect.signature(local)

    @functools.wraps(local, assigned=())
    def distributed(g: Graph, client: Any, *args: P.args, **kwargs: P.kwargs) -> R:
        given = signature.bind(g, *args, **kwargs).arguments
        if check is not None:
            check(given)
        with Cluster(client, threads=given.get("threads") or 1) as cluster:
            token = ELSEWHERE.set(cluster.run_range)
            try:
                return local(g, *args, **kwargs)
            finally:
                ELSEWHERE.reset(token)

    graph, *rest = signature.parameters.values()
    client = graph.replace(name="client", annotation=inspect.Parameter.empty)
    distributed.__signature__ = signature.replace(parameters=[graph, client, *rest])  # type: ignore[attr-defined]
    distributed.__doc__ = f"""Return :func:`tiekit.{public_name}`, computed on a Dask cluster.

    Parameters
    ----------
    client : dask.distributed.Client
    threads : int, optional
        The threads of each task. The default, 1, suits workers that run one task a core.
    g, {", ".join(p.name for p in rest if p.name != "threads")}
        As for the local function.
    """
    return cast("Callable[Concatenate[Graph, Any, P], R]", distributed)


def _needs_only_neighbors(given: dict[str, Any]) -> None:
    if "method" in given and method_name(given["method"]) not in LOCAL:
        raise ValueError(
            f"method {given['method']!r} cannot be shared out; use tk.links.top for it, or one of "
            + ", ".join(LOCAL)
        )


betweenness = on_cluster(centrality.betweenness, "betweenness")
edge_betweenness = on_cluster(centrality.edge_betweenness, "edge_betweenness")
closeness = on_cluster(centrality.closeness, "closeness")
harmonic = on_cluster(centrality.harmonic, "harmonic")
top_links = on_cluster(links.top, "links.top", _needs_only_neighbors)  # type: ignore[arg-type]
simulate = on_cluster(spread.simulate, "spread.simulate")
epidemic = on_cluster(spread.epidemic, "spread.epidemic")
maximize = on_cluster(spread.maximize, "spread.maximize")
