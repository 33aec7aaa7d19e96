"""``tiekit predict``: the likeliest new ties, and how each predictor would have done."""

from pathlib import Path
from typing import Annotated

import typer

import tiekit as tk
from tiekit.base.result import counted, printable
from tiekit.cli import output as out
from tiekit.cli.options import Json, Network, Seed, Threads, takes_network

TEST_SHARE = 0.25


def _as_typed(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def backtest(
    g: tk.Graph, split: str | None, method: str, seed: int, threads: int | None
) -> "tk.links.Evaluation":
    """Judge the usual predictors and the chosen one on the last period, or on hidden ties."""
    from tiekit.links.evaluation import default_methods
    from tiekit.links.periods import is_timed, make_task, split_last

    if split is not None:
        dated = is_timed(g) and g.edge_data["time"].dtype.kind == "M"
        past, future = g.split_time(split if dated and len(split) <= 8 else _as_typed(split))
    elif is_timed(g) and g.num_rows:
        past, future = split_last(g, TEST_SHARE)
    else:
        past, future = tk.links.holdout(g, seed=seed)
    methods = [*default_methods(past, make_task(past, future, None)), method]
    return tk.links.evaluate(past, future, methods, seed=seed, threads=threads)


@takes_network
def predict(
    network: Network,
    method: Annotated[
        str,
        typer.Option(
            help="adamic_adar, common_neighbors, jaccard, resource_allocation, "
            "preferential_attachment, distance, min_cut, katz, rooted_pagerank, hitting_time, "
            "normed_hitting_time, commute_time or simrank."
        ),
    ] = "adamic_adar",
    top: Annotated[int, typer.Option("--top", "-k", min=1, help="How many ties to list.")] = 10,
    node: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Suggest ties for this node only.")
    ] = None,
    split: Annotated[
        str | None,
        typer.Option(
            metavar="TIME", help="Test on the rows from here on; default: the last quarter."
        ),
    ] = None,
    evaluate: Annotated[
        bool | None,
        typer.Option(
            "--evaluate/--no-evaluate",
            help="Test the predictors: the default with times; else on a hidden tenth of the ties.",
        ),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Write the ties to this CSV file, or -.")
    ] = None,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """List the likeliest new ties.

    Given times, it also shows how each predictor would have done.

    \b
    Examples:
      tiekit predict ties.csv --top 50 --output likely.csv
      tiekit predict mail.csv --time sent --node Ana
    """
    from tiekit.links.methods import method_name
    from tiekit.links.periods import is_timed

    g, method = network.graph, method_name(method)
    if output is not None:
        network.check_table_output(output)
    if node is None:
        found = tk.links.top(g, method, top, threads=threads)
    else:
        label = int(node) if node not in g and node.removeprefix("-").isdecimal() else node
        found = tk.links.top_per_node(g, method, top, nodes=[label], threads=threads)
    # A score of 0, or an infinite distance, is no evidence at all.
    evidence = (found.scores != 0) & (found.scores > -float("inf"))
    ties = {name: values[evidence] for name, values in found.columns().items()}
    result, skipped = None, None
    if evaluate or (evaluate is None and (split is not None or is_timed(g))):
        try:
            result = backtest(g, split, method, seed, threads)
        except ValueError as error:
            if evaluate or split is not None:
                raise
            skipped = str(error)
    if output is not None:
        out.write_table(output, ties)
    if as_json:
        report = None if result is None else _figures(result)
        out.print_json(
            {
                "network": out.summary(network),
                "method": method,
                "ties": out.records(ties),
                "evaluation": report,
            }
        )
        return
    out.print_summary(network)
    if evidence.any():
        out.print_table(f"Likeliest new ties ({method})", ties, top)
    else:
        print(f"\nNo absent tie has any evidence by {method}")
    if result is not None:
        kind = "the last period" if is_timed(g) else "a hidden tenth of the ties"
        out.print_table(
            f"Tested on {kind}: {counted(result.new_links, 'new tie')} among "
            f"{counted(result.candidates, 'candidate')}, a base rate of {result.base_rate:.3%}",
            {name: v.round(4) if v.dtype == float else v for name, v in result.columns().items()},
        )
    if skipped is not None:
        print(f"\nThe predictors could not be tested: {printable(skipped)}")
    if output is not None:
        out.print_written(output, counted(int(evidence.sum()), "row"))


def _figures(result: "tk.links.Evaluation") -> dict[str, object]:
    names = ("nodes", "min_events", "candidates", "new_links", "base_rate", "k")
    return {name: getattr(result, name) for name in names} | {
        "methods": out.records(result.columns())
    }
