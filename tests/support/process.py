"""Running code in a process of its own."""

import inspect
import os
import subprocess
import sys
import textwrap

from support.graphs import grid_edges

# The grid's source is pasted in, because its module imports the peers, which takes seconds.
PRELUDE = f"""
import os, signal, sys, threading, time
import numpy as np
import tiekit as tk

{inspect.getsource(grid_edges)}
def grid(side):
    return tk.Graph.from_edges(grid_edges(side, side))
"""


def run(code, **environment):
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + textwrap.dedent(code)],
        capture_output=True,
        text=True,
        timeout=100,
        env=os.environ | environment,
    )
    assert done.returncode == 0, done.stderr
    return done
