"""The options that commands share, and reading the network that they describe."""

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

import tiekit as tk
from tiekit.io import read

#: Stands for standard input or standard output.
STANDARD = Path("-")

Json = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
Seed = Annotated[int, typer.Option(min=0, help="Seed for anything random.")]
Threads = Annotated[int | None, typer.Option(min=1, help="Threads to use; by default, every CPU.")]
Unweighted = Annotated[bool, typer.Option("--unweighted", help="Ignore the weights.")]


class Network(NamedTuple):
    """A graph, and what to call it."""

    graph: tk.Graph
    name: str
    files: tuple[Path, ...] = ()

    def check_output(self, path: Path) -> None:
        """Refuse, before the work starts, a path that cannot be written or that holds the input."""
        if path == STANDARD:
            return
        if not path.parent.is_dir():
            raise ValueError(f"cannot write {path}: there is no folder {path.parent}")
        if path.is_dir():
            raise ValueError(f"cannot write {path}: it is a folder")
        if path.is_file() and any(path.samefile(file) for file in self.files):
            raise ValueError(f"{path} is the input, and would be lost; choose another output")

    def check_table_output(self, path: Path) -> None:
        """As `check_output`, and refuse an ending that promises anything but CSV."""
        if {".parquet", ".xlsx", ".xls", ".json", ".html"} & set(
            map(str.lower, path.suffixes[-1:])
        ):
            raise ValueError(f"--output writes a table as text: end {path} in .csv or .tsv")
        self.check_output(path)


def _column(text: str | None) -> str | int | None:
    return int(text) if text is not None and text.isdecimal() else text


def _column_option(what: str) -> Any:
    return typer.Option(metavar="COLUMN", help=f"The column of {what}: a name, or a place from 0.")


def read_network(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="FILE",
            help="A network file, or - for standard input. Default: the karate club.",
        ),
    ] = None,
    *,
    directed: Annotated[
        bool | None,
        typer.Option("--directed/--undirected", help="Whether ties have a direction."),
    ] = None,
    source: Annotated[str | None, _column_option("first ends")] = None,
    target: Annotated[str | None, _column_option("second ends")] = None,
    weight: Annotated[str | None, _column_option("tie strengths")] = None,
    time: Annotated[str | None, _column_option("times")] = None,
    header: Annotated[
        bool | None, typer.Option("--header/--no-header", help="Whether a row names the columns.")
    ] = None,
    footer: Annotated[
        bool | None, typer.Option("--footer/--no-footer", help="Whether the last row is a total.")
    ] = None,
    nodes: Annotated[Path | None, typer.Option(help="A table of the nodes.")] = None,
    two_mode: Annotated[
        bool, typer.Option("--two-mode", help="The two columns hold two kinds of node.")
    ] = False,
    format: Annotated[
        str | None,
        typer.Option(
            help="The file's format, if its name does not tell: csv, tsv, edgelist, "
            "adjlist, matrix, incidence, konect, tntp, parquet, excel, gml, graphml, gexf, "
            "pajek, dl, mtx, metis, dimacs, json or npz."
        ),
    ] = None,
    encoding: Annotated[str, typer.Option(help="The file's text encoding.")] = "utf-8-sig",
    separator: Annotated[
        str | None, typer.Option(metavar="CHARACTER", help="What separates cells; \\t for a tab.")
    ] = None,
    decimal: Annotated[str | None, typer.Option(metavar="MARK", help="The decimal mark.")] = None,
    dayfirst: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 01/02/2024.")
    ] = None,
    comments: Annotated[
        str | None, typer.Option(metavar="CHARACTERS", help="What begins a comment line.")
    ] = None,
    part: Annotated[
        str | None, typer.Option(help="Which sheet, graph, matrix or relation to read, of several.")
    ] = None,
) -> Network:
    """Read the network that the input options describe."""
    if file is None:
        return Network(tk.datasets.karate(), "Zachary's karate club")
    piped = file == STANDARD
    graph = read(
        sys.stdin.buffer if piped else file,
        format=format,
        directed=directed,
        source=_column(source),
        target=_column(target),
        weight=_column(weight),
        time=_column(time),
        nodes=nodes,
        header=header,
        footer=footer,
        two_mode=two_mode,
        encoding=encoding,
        separator="\t" if separator == r"\t" else separator,
        decimal=decimal,
        dayfirst=dayfirst,
        comments=comments,
        part=_column(part),
    )
    files = tuple(path for path in (None if piped else file, nodes) if path is not None)
    return Network(graph, "standard input" if piped else file.name, files)


def takes_network(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the input options, in place of its first parameter, a Network."""
    file, *inputs = inspect.signature(read_network).parameters.values()
    _, *own = inspect.signature(command).parameters.values()
    if own[0].default is own[0].empty:
        # Before another argument, the file cannot be left out.
        needed = typer.Argument(metavar="FILE", help="A network file, or - for standard input.")
        file = file.replace(default=file.empty, annotation=Annotated[Path, needed])
    own = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own]

    @functools.wraps(command)
    def run(**options: Any) -> None:
        piped = STANDARD in (options["output"], options.get("nodes_output"))
        if piped and options["as_json"]:
            raise ValueError("--json and the output - both need standard output; give one")
        if options["file"] is None and any(options[p.name] != p.default for p in inputs):
            raise ValueError("the input options need a FILE; give one, or - for standard input")
        network = read_network(**{p.name: options.pop(p.name) for p in (file, *inputs)})
        # While the data takes standard output, what is meant for people goes beside it.
        with contextlib.redirect_stdout(sys.stderr if piped else sys.stdout):
            command(network, **options)

    run.__signature__ = inspect.Signature([file, *own, *inputs])  # type: ignore[attr-defined]
    run.__annotations__ = {p.name: p.annotation for p in (file, *own, *inputs)}
    return run
