"""``tiekit report``: one web page about a network."""

from pathlib import Path
from typing import Annotated

import typer

import tiekit as tk
from tiekit.cli import output as out
from tiekit.cli.options import Json, Network, Seed, Threads, Unweighted, takes_network

DEFAULT_OUTPUT = Path("report.html")


@takes_network
def report(
    network: Network,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            help=f"The page to write, or - for standard output. Default: {DEFAULT_OUTPUT}, if "
            "there is no such file yet.",
        ),
    ] = None,
    title: Annotated[
        str | None, typer.Option(help="The page's heading. Default: the file's name.")
    ] = None,
    unweighted: Unweighted = False,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Write one web page that shows the network and works offline.

    It holds the headline figures, a map to explore, key nodes, communities, likely new ties and,
    given times, change over time.

    \b
    Examples:
      tiekit report ties.csv --output ties.html
      tiekit report mail.csv --time sent --nodes people.csv --title "Our mail"
    """
    if output is None:
        output = DEFAULT_OUTPUT
        if output.exists():
            raise ValueError(f"{output} exists; to replace it, give --output {output}")
    network.check_output(output)
    if not as_json:
        out.print_summary(network)
    page = tk.report.build(
        network.graph,
        title=network.name if title is None else title,
        weight=None if unweighted else ...,
        seed=seed,
        threads=threads,
    )
    page.save(out.destination(output))
    if as_json:
        out.print_json({"network": out.summary(network), "output": output} | page.findings)
    else:
        out.print_written(output, "the report")
