"""``tiekit influence``: whom to seed."""

import enum
from pathlib import Path
from typing import Annotated

import typer

import tiekit as tk
from tiekit.base.result import counted, printable
from tiekit.base.types import Weight
from tiekit.cli import output as out
from tiekit.cli.options import Json, Network, Seed, Threads, Unweighted, takes_network
from tiekit.graph import gate

DEFAULT_SEEDS = 10


class Model(enum.StrEnum):
    """The cascade models on offer."""

    IC = "ic"
    LT = "lt"


TITLES = {Model.IC: "independent cascade", Model.LT: "linear threshold"}


def _number_or_column(text: str | None) -> float | str | None:
    try:
        return None if text is None else float(text)
    except ValueError:
        return text


@takes_network
def influence(
    network: Network,
    k: Annotated[
        int | None,
        typer.Option(
            "--top", "-k", min=1, help=f"How many seeds to choose. Default: {DEFAULT_SEEDS}."
        ),
    ] = None,
    model: Annotated[
        Model, typer.Option(case_sensitive=False, help="Independent cascade or linear threshold.")
    ] = Model.IC,
    probability: Annotated[
        str | None,
        typer.Option(
            metavar="NUMBER|COLUMN",
            help="Each tie's chance of passing it on. Default: its share of the ties, or of the "
            "weight, into its target.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write one row a seed to this CSV file, or -."),
    ] = None,
    unweighted: Unweighted = False,
    seed: Seed = 0,
    threads: Threads = None,
    as_json: Json = False,
) -> None:
    """Choose the few nodes from which something spreads furthest.

    \b
    Examples:
      tiekit influence ties.csv -k 5
      tiekit influence follows.txt --directed --probability 0.01 --output seeds.csv
    """
    g = network.graph
    if output is not None:
        network.check_table_output(output)
    if not as_json:
        out.print_summary(network)
    weight: Weight = None if unweighted or probability is not None else gate.chosen_weight(g, ...)
    best = tk.spread.maximize(
        g,
        min(DEFAULT_SEEDS, g.num_nodes) if k is None else k,
        model="lt" if model is Model.LT else "ic",
        probability=_number_or_column(probability),
        weight=weight,
        seed=seed,
        threads=threads,
    )
    chances = probability or ("1 / in-degree" if weight is None else "weight / weight in")
    if output is not None:
        out.write_table(output, best.columns())
    if as_json:
        figures = {
            name: getattr(best, name)
            for name in ("spread", "stderr", "lower", "upper", "ratio", "sets")
        }
        setting = {"network": out.summary(network), "model": model.value, "probability": chances}
        out.print_json(setting | {"seeds": out.records(best.columns())} | figures)
        return
    title = f"Seeds ({TITLES[model]}, probability {printable(chances)})"
    out.print_table(title, best.columns(), len(best.seeds))
    print(f"\nExpected spread: {best.spread:,.1f} nodes (standard error {best.stderr:.2g})")
    print(f"Certified: at least {best.lower:,.1f}, and no other choice passes {best.upper:,.1f}")
    if output is not None:
        out.print_written(output, counted(len(best.seeds), "row"))
