"""Fitting an ERGM beside R's ergm package, which is used if Rscript on the PATH has it."""

import functools
import shutil
import subprocess

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from tiekit.base.machine import default_threads

GROUPS = 4
# Loads the network, says so, and fits when told to: so R's start is not timed.
R_PROGRAM = f"""
suppressMessages(library(ergm))
input <- file("stdin", "r")
numbers <- scan(input, nlines = 1, quiet = TRUE)
g <- network.initialize(numbers[1], directed = FALSE)
ends <- matrix(numbers[-1] + 1, nrow = 2)
g <- add.edges(g, ends[1, ], ends[2, ])
g %v% "group" <- (seq_len(numbers[1]) - 1) %% {GROUPS}
cat("ready\\n")
method <- readLines(input, 1)
control <- control.ergm(seed = 0, parallel = if (method == "MLE") CORES else 0)
fit <- suppressMessages(ergm(g ~ edges + nodematch("group") + gwesp(0.5, fixed = TRUE),
                             estimate = method, eval.loglik = FALSE, control = control))
cat(coef(fit), sqrt(diag(vcov(fit))), "\\n")
"""


@functools.cache
def r_has_ergm():
    probe = ["Rscript", "-e", 'quit(status = !nzchar(system.file(package = "ergm")))']
    return bool(shutil.which("Rscript")) and subprocess.run(probe, check=False).returncode == 0


def start_r(net):
    program = R_PROGRAM.replace("CORES", str(default_threads()))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = subprocess.Popen(["Rscript", "-e", program], **pipes)
    print(net.n, *net.edges.ravel(), file=process.stdin, flush=True)
    process.stdout.readline()
    return process


def with_groups(net):
    g = tk.Graph.from_edges(net.edges, num_nodes=net.n)
    return g.with_node_data(group=np.arange(net.n) % GROUPS)


def row(name, ours, theirs, standard_errors_apart):
    return Benchmark(
        name,
        ["ergm-1000"],
        {
            "tiekit": Entry(
                lambda g: tk.models.ergm(
                    g, "edges + nodematch(group) + gwesp", method=ours, seed=0
                ),
                lambda fit, net: (fit.coefficients, fit.standard_errors),
                with_groups,
            ),
            "R ergm": Entry(
                lambda process: process.communicate(f"{theirs}\n")[0],
                lambda text, net: np.array(text.split()[-6:], dtype=float).reshape(2, 3),
                start_r,
                # The harness looks for a Python module; no such one is named ergm.
                module="subprocess" if r_has_ergm() else "ergm",
            ),
        },
        agree=lambda a, b: (np.abs(a[0] - b[0]) < standard_errors_apart * a[1]).all(),
    )


BENCHMARKS = [
    row("ERGM, pseudolikelihood", "mple", "MPLE", 1e-3),
    row("ERGM, Monte Carlo", "auto", "MLE", 0.5),
]
