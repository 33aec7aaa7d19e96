"""What all the commands have in common."""

import inspect
import json
import os
import signal
import subprocess
import sys

import pytest

import tiekit as tk
from tiekit.cli.app import COMMANDS, run
from tiekit.cli.communities import Communities
from tiekit.cli.options import read_network

TIES = "from;to\na;b\nb;c\nc;a\nc;d\n"
PROGRAM = [sys.executable, "-m", "tiekit"]
each_command = pytest.mark.parametrize("name", [command.__name__ for command in COMMANDS])


@pytest.fixture
def call(tmp_path, monkeypatch, capfd):
    """Run a command in this process, which is quicker; return its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ties.csv").write_text(TIES)
    return lambda *arguments: (run(list(arguments)), *capfd.readouterr())


def writing_to(name, path):
    return [path, "--to", "csv"] if name == "convert" else ["--output", path]


@pytest.mark.parametrize("command", COMMANDS)
def test_one_set_of_input_options(command):
    shared = inspect.signature(read_network).parameters.keys() | {"as_json", "output"}
    assert shared <= inspect.signature(command).parameters.keys()


@each_command
def test_json_is_all_that_is_printed(call, name):
    status, text, errors = call(name, "ties.csv", *writing_to(name, "out"), "--json")
    assert (status, errors, json.loads(text)["network"]["edges"]) == (0, "", 4)


@each_command
def test_a_dash_sends_the_data_alone_to_standard_output(call, tmp_path, name):
    call(name, "ties.csv", *writing_to(name, "out"))
    _, text, errors = call(name, "ties.csv", *writing_to(name, "-"))
    assert text == (tmp_path / "out").read_text("utf-8")
    assert "4 nodes" in errors


@each_command
def test_errors_take_one_line_and_name_the_option(call, name):
    for status, cause, arguments in [
        (2, "--dircted", [*writing_to(name, "out"), "--dircted"]),
        (1, "--weight", [*writing_to(name, "out"), "--weight", "strength"]),
        (1, "would be lost", writing_to(name, "ties.csv")),
        (1, "--json", [*writing_to(name, "-"), "--json"]),
    ]:
        found, text, errors = call(name, "ties.csv", *arguments)
        assert (found, text, errors.count("\n")) == (status, "", 1)
        assert cause in errors


@each_command
def test_the_examples_in_the_help_use_real_options(call, name):
    text = call(name, "--help")[1]
    examples, options = text.partition("Examples:")[2].split("Arguments:")
    used = {word for word in examples.split() if word.startswith("-")}
    assert used
    assert used <= set(options.replace(",", " ").split())


@pytest.mark.parametrize("method", Communities)
def test_community_methods(call, method):
    found = json.loads(call("analyze", "--json", "--communities", method.name)[1])["communities"]
    find = getattr(tk, method.name.lower())
    seed = {"seed": 0} if "seed" in inspect.signature(find).parameters else {}
    assert found["modularity"] == find(tk.datasets.karate(), **seed).modularity


def test_nothing_asked_for_is_silently_ignored(call, tmp_path):
    assert "need a FILE" in call("analyze", "--directed")[2]
    assert ".csv or .tsv" in call("predict", "--output", "ties.parquet")[2]
    call("predict", "--output", "ties.tsv")
    assert (tmp_path / "ties.tsv").read_text().startswith("source\ttarget\tscore")


def test_a_report_replaces_only_the_file_it_is_given(call, tmp_path):
    assert call("report", "ties.csv")[0] == 0
    assert "--output report.html" in call("report")[2]
    assert "<h1>ties.csv</h1>" in (tmp_path / "report.html").read_text("utf-8")
    assert call("report", "-o", "report.html", "--title", "Club")[0] == 0
    assert "<h1>Club</h1>" in (tmp_path / "report.html").read_text("utf-8")


def test_help_loads_no_domain():
    code = "import sys; from tiekit.cli.app import run; run([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"scipy", "pandas", "pyarrow", "rich", "tiekit.paths", "tiekit.community"}
    assert heavy.isdisjoint(loaded)


def test_ctrl_c_ends_quietly(tmp_path):
    os.mkfifo(tmp_path / "slow.csv")
    process = subprocess.Popen(
        [*PROGRAM, "report", "slow.csv"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # Opening a pipe waits for its reader, so the command is at work by now.
    with open(tmp_path / "slow.csv", "w"):
        process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 130)
    assert os.listdir(tmp_path) == ["slow.csv"]
