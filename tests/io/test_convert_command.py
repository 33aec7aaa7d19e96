import inspect
import subprocess
import sys

import tiekit as tk
from support.io import ties
from tiekit.cli.options import read_network


def run(*arguments, folder):
    command = [sys.executable, "-c", "from tiekit.cli import main; main()", "convert", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_every_option_of_read_is_on_the_command_line():
    assert list(
        inspect.signature(tk.read).parameters.keys() - inspect.signature(read_network).parameters
    ) == ["path"]


def test_convert(tmp_path):
    (tmp_path / "in.csv").write_text("from;to;date\na;b;01/02/2024\n")
    refused = run("in.csv", "out.graphml", folder=tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "in.csv, line 2" in refused.stderr
    assert "--day-first or --month-first" in refused.stderr
    assert (
        run("in.csv", "out.graphml", "--day-first", "--directed", folder=tmp_path).returncode == 0
    )
    g = tk.read(tmp_path / "out.graphml")
    assert (g.directed, ties(g.between("2024-02"))) == (True, [("a", "b")])


def test_isolated_nodes_are_not_lost_silently(tmp_path):
    (tmp_path / "in.net").write_text("*Vertices 3\n*Edges\n1 2\n")
    refused = run("in.net", "out.csv", folder=tmp_path)
    assert (refused.returncode, (tmp_path / "out.csv").exists()) == (1, False)
    assert all(text in refused.stderr for text in ("node 3;", "--nodes-output", "--drop-isolated"))
    run("in.net", "out.csv", "--drop-isolated", folder=tmp_path)
    assert tk.read(tmp_path / "out.csv").num_nodes == 2
    run("in.net", "out.csv", "--nodes-output", "nodes.csv", folder=tmp_path)
    assert tk.read(tmp_path / "out.csv", nodes=tmp_path / "nodes.csv").num_nodes == 3
