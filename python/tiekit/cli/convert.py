"""``tiekit convert``: from any format that is read to any that is written."""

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
    drop_isolated: Annotated[
        bool,
        typer.Option(
            "--drop-isolated", help="Write a table of the edges alone, without isolated nodes."
        ),
    ] = False,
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
    if nodes_output is not None and drop_isolated:
        raise ValueError("--nodes-output keeps the nodes that --drop-isolated drops; choose one")
    for path in filter(None, (output, nodes_output)):
        network.check_output(path)
    if output == STANDARD and to is None:
        raise ValueError(
            "standard output has no ending to give the format; add --to, as in --to csv"
        )
    nodes = False if drop_isolated else nodes_output and out.destination(nodes_output)
    try:
        write(network.graph, out.destination(output), format=to, nodes=nodes)
    except ValueError as error:
        # Elsewhere nodes= is the table to read.
        message = str(error).replace("nodes=False", "--drop-isolated")
        raise ValueError(message.replace("nodes=PATH", "--nodes-output PATH")) from None
    if as_json:
        out.print_json(
            {"network": out.summary(network), "output": output, "nodes_output": nodes_output}
        )
        return
    out.print_summary(network)
    out.print_written(output, "the network")
    if nodes_output is not None:
        out.print_written(nodes_output, "the nodes")
