"""What it costs to start: the import beyond NumPy's, and each command on the karate club."""

import subprocess
import sys
import tempfile
import time

import tiekit as tk

REPEATS = 7
IMPORT = """
import time, numpy
start = time.perf_counter()
import tiekit
{}
print(time.perf_counter() - start)
"""
COMMANDS = {
    "analyze": [],
    "predict": [],
    "influence": [],
    "convert": ["out.graphml"],
    "report": ["--output", "out.html"],
}


def python(*arguments, folder=None):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def command_seconds(name):
    with tempfile.TemporaryDirectory() as folder:
        tk.write(tk.Graph.from_edges(tk.datasets.karate().edges), f"{folder}/ties.csv")
        start = time.perf_counter()
        python("-m", "tiekit", name, "ties.csv", *COMMANDS[name], folder=folder)
        return time.perf_counter() - start


if __name__ == "__main__":
    for title, more in (("import tiekit", ""), ("and find tiekit.leiden", "tiekit.leiden")):
        best = min(float(python("-c", IMPORT.format(more))) for _ in range(REPEATS))
        print(f"{title:<24}{best * 1e3:6.0f} ms after NumPy")
    for name in COMMANDS:
        print(
            f"tiekit {name:<17}{min(command_seconds(name) for _ in range(REPEATS)) * 1e3:6.0f} ms"
        )
