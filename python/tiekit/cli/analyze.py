"""``tiekit analyze``: brokers, ranks and communities."""

import math
import time
from pathlib import Path
from typing import Annotated, Any

import typer

import tiekit as tk
from tiekit.base.checks import require
from tiekit.base.result import counted
from tiekit.base.run import Run
from tiekit.base.types import Floats, Weight
from tiekit.cli import output as out
from tiekit.cli.communities import Communities, community_rows, find_communities, method_named
from tiekit.cli.options import Json, Network, Seed, Threads, Unweighted, takes_network

PATIENCE_SECONDS = 3600
TITLES = {
    "degree": "Most ties (degree)",
    "betweenness": "Brokers (betweenness)",
    "pagerank": "Highest rank (PageRank)",
    "hub": "Hubs (HITS)",
    "authority": "Authorities (HITS)",
}


def timely_betweenness(g: tk.Graph, patience: float, **options: Any) -> Floats:
    """Return betweenness, unless its first second shows that it needs over `patience` seconds."""
    bar = Run(progress=None, title="betweenness")
    marks: list[tuple[float, float]] = []

    def watch(done: float) -> None:
        bar.report(done)
        now = time.monotonic()
        if not marks and done > 0:
            marks.append((now, done))
        elif len(marks) == 1 and now > marks[0][0] + 1 and done > marks[0][1]:
            marks.append((now, done))
            seconds = (now - marks[0][0]) / (done - marks[0][1])
            if seconds > patience:
                raise ValueError(
                    f"exact betweenness would take about {seconds / 3600:,.1f} hours here; "
                    "estimate it with --samples 1000, or wait for it with --exact"
                )

    try:
        return tk.betweenness(g, progress=watch, **options)
    finally:
        bar.finish(True)


@takes_network
def analyze(
    network: Network,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write one row a node to this CSV file, or -."),
    ] = None,
    top: Annotated[
        int, typer.Option("--top", "-k", min=1, help="How many nodes and communities to list.")
    ] = 5,
    communities: Annotated[
        Communities,
        typer.Option(
            parser=method_named,
            metavar="METHOD",
            help=f"How to find communities: {', '.join(Communities)} "
            "(the last is slow past some thousands of edges).",
        ),
    ] = Communities.CNM,
    samples: Annotated[
        int | None, typer.Option(min=1, help="Estimate betweenness from this many sources.")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Compute exact betweenness even if it takes hours.")
    ] = False,
    distance: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Edge lengths for betweenness.")
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Compute betweenness on this Dask cluster."),
    ] = None,
    unweighted: Unweighted = False,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Find a network's brokers, leading nodes and communities.

    \b
    Examples:
      tiekit analyze ties.csv --output scores.csv
      tiekit analyze links.txt.gz --directed --samples 1000 --communities leiden
    """
    g = network.graph
    if exact and samples:
        raise ValueError("--exact and --samples contradict each other; give one")
    if output is not None:
        network.check_table_output(output)
    if not as_json:
        out.print_summary(network)
    weight: Weight = None if unweighted else ...
    # The quick measures go first, so that bad weights are found before the long wait.
    rank = tk.pagerank(g, weight=weight, threads=threads)
    options: dict[str, Any] = {"distance": distance, "samples": samples, "seed": seed}
    if scheduler is not None:
        with require("distributed", "distributed").Client(scheduler, timeout=10) as client:
            brokers = tk.distributed.betweenness(g, client, **options)
    else:
        patience = math.inf if exact or samples else PATIENCE_SECONDS
        brokers = timely_betweenness(g, patience, threads=threads, **options)
    hubs, authorities = tk.hits(g, weight=weight, threads=threads)
    scores = dict(zip(TITLES, (tk.degree(g), brokers, rank, hubs, authorities), strict=True))
    groups = find_communities(g, communities, weight, seed, threads)
    if output is not None:
        out.write_table(output, {"label": g.labels, **scores, "community": groups.membership})

    leaders = {name: g.top(values, top).columns() for name, values in scores.items()}
    largest = community_rows(g, groups, rank, top)
    sampled = samples if samples and samples < g.num_nodes else None
    if as_json:
        out.print_json(
            {
                "network": out.summary(network),
                "betweenness_samples": sampled,
                "top": {name: out.records(table) for name, table in leaders.items()},
                "communities": {
                    "method": communities.value,
                    "count": len(groups),
                    "modularity": groups.modularity,
                    "largest": out.records(largest),
                },
            }
        )
        return
    for name, table in leaders.items():
        note = f", estimated from {sampled:,} sources" if sampled and name == "betweenness" else ""
        out.print_table(TITLES[name] + note, {"label": table["label"], name: table["value"]})
    largest["leading members"][:] = [", ".join(map(str, m)) for m in largest["leading members"]]
    found = counted(len(groups), "group")
    out.print_table(
        f"Communities ({communities.value}): {found}, modularity {groups.modularity:.6f}", largest
    )
    if output is not None:
        out.print_written(output, counted(g.num_nodes, "row"))
