"""``tiekit convert``: from any format that is read to any that is written."""

import sys
import warnings
from pathlib import Path
from typing import Annotated

import typer

import tiekit as tk
from tiekit.cli import output as out
from tiekit.cli.options import Network, takes_network


@takes_network
def convert(
    network: Network,
    output: Annotated[
        Path, typer.Argument(metavar="OUT", help="The file to write; its ending gives the format.")
    ],
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="The format to write, whatever the ending.")
    ] = None,
    nodes_output: Annotated[
        Path | None, typer.Option(help="Write the node table too, as CSV, TSV or Parquet.")
    ] = None,
) -> None:
    """Write a network file in another format."""
    written = [output] if nodes_output is None else [output, nodes_output]
    for path in written:
        network.check_output(path)
    with warnings.catch_warnings(record=True, action="always") as caught:
        tk.write(network.graph, output, format=to, nodes=nodes_output)
    out.print_summary(network)
    print(f"Wrote {' and '.join(map(str, written))}")
    for warning in caught:
        print(f"tiekit: {warning.message}".replace("nodes=", "--nodes-output"), file=sys.stderr)
