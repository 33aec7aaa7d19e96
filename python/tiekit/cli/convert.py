"""``tiekit convert``: from any format that is read to any that is written."""

import warnings
from pathlib import Path
from typing import Annotated

import typer

from tiekit.cli import output as out
from tiekit.cli.options import STANDARD, Json, Network, takes_network
from tiekit.io import write


@takes_network
def convert(
    network: Network,
    output: Annotated[
        Path,
        typer.Argument(
            metavar="OUT", help="The file to write; its ending gives the format. Or -, with --to."
        ),
    ],
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="The format to write, whatever the ending: csv, tsv, parquet, "
            "edgelist, gml, graphml, gexf, pajek, json or npz.",
        ),
    ] = None,
    nodes_output: Annotated[
        Path | None, typer.Option(help="Write the node table too, as CSV, TSV or Parquet.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Write a network file in another format.

    \b
    Examples:
      tiekit convert ties.xlsx ties.graphml
      tiekit convert blogs.gml ties.csv --nodes-output nodes.csv
    """
    if nodes_output is not None and nodes_output.resolve() == output.resolve():
        raise ValueError("OUT and --nodes-output are the same file; choose two")
    for path in filter(None, (output, nodes_output)):
        network.check_output(path)
    if output == STANDARD and to is None:
        raise ValueError(
            "standard output has no ending to give the format; add --to, as in --to csv"
        )
    with warnings.catch_warnings(record=True, action="always") as caught:
        write(
            network.graph,
            out.destination(output),
            format=to,
            nodes=nodes_output and out.destination(nodes_output),
        )
    for warning in caught:
        warnings.warn(str(warning.message).replace("nodes=", "--nodes-output"), stacklevel=1)
    if as_json:
        out.print_json(
            {"network": out.summary(network), "output": output, "nodes_output": nodes_output}
        )
        return
    out.print_summary(network)
    out.print_written(output, "the network")
    if nodes_output is not None:
        out.print_written(nodes_output, "the nodes")
