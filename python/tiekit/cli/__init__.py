"""The ``tiekit`` command. Results go to standard output; progress and errors to standard error."""

import signal
import sys
from typing import Annotated

import typer

import tiekit as tk
from tiekit.cli.analyze import analyze
from tiekit.cli.convert import convert
from tiekit.cli.errors import explain
from tiekit.cli.influence import influence
from tiekit.cli.predict import predict

COMMANDS = (analyze, convert, predict, influence)

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in COMMANDS:
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tiekit {tk.__version__} ({tk.simd_level()})")
        raise typer.Exit


@app.callback()
def _tiekit(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Find who matters in a network, which groups exist, which ties come next and what spreads."""


def main() -> None:
    """Run the command line."""
    # A reader that has seen enough, such as `head`, ends us quietly.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # A label that the terminal cannot show must not lose the whole result.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="tiekit")
    except (ValueError, KeyError, OSError, MemoryError, ImportError, tk.ConvergenceError) as error:
        sys.exit(f"tiekit: {explain(error)}")
