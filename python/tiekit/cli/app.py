"""The list of commands, and how a run of one ends."""

import sys
import warnings
from typing import Annotated

import typer

import tiekit as tk
from tiekit.cli.analyze import analyze
from tiekit.cli.convert import convert
from tiekit.cli.errors import explain
from tiekit.cli.influence import influence
from tiekit.cli.predict import predict
from tiekit.cli.report import report

COMMANDS = (report, analyze, predict, influence, convert)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="With no FILE, a command runs on Zachary's karate club: try `tiekit report`. For a "
    "command's options and examples, run `tiekit COMMAND --help`.",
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


def _complain(problem: Exception | str) -> None:
    print(f"tiekit: {explain(problem)}", file=sys.stderr)


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status. An error or a warning takes one line."""
    warnings.showwarning = lambda message, *_, **__: _complain(message)
    try:
        status = app(arguments or ["--help"], prog_name="tiekit", standalone_mode=False)
        sys.stdout.flush()
    except typer.TyperException as error:
        _complain(f"{' '.join(error.format_message().split())} (see --help)")
        return error.exit_code
    except (ValueError, KeyError, OSError, MemoryError, ImportError, tk.ConvergenceError) as error:
        _complain(error)
        return 1
    return int(status or 0)
