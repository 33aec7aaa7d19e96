"""Fitting an ERGM beside R's ergm package, which is used if Rscript on the PATH has it."""

import functools
import resource
import shutil
import subprocess

import numpy as np

import tiekit as tk
from benchmarks.harness import Benchmark, Entry
from tiekit.base.machine import default_threads

GROUPS, TERMS = 4, "edges + nodematch(group)"
# CPU seconds for each R process where peers' time is limited: the usual limit ends before R starts.
R_PATIENCE = 6
# Loads the network, says so, and fits when told to: so R's start is not timed.
R_PROGRAM = """
suppressMessages(library(ergm))
input <- file("stdin", "r")
numbers <- scan(input, nlines = 1, quiet = TRUE)
g <- network.initialize(numbers[1], directed = FALSE)
ends <- matrix(numbers[-1] + 1, nrow = 2)
g <- add.edges(g, ends[1, ], ends[2, ])
g %v% "group" <- scan(input, nlines = 1, quiet = TRUE)
cat("ready\\n")
method <- readLines(input, 1)
control <- control.ergm(seed = 0, parallel = if (method == "MLE") CORES else 0)
fit <- suppressMessages(ergm(g ~ edges + nodematch("group") CLOSURE,
                             estimate = method, eval.loglik = FALSE, control = control))
cat(coef(fit), sqrt(diag(vcov(fit))), "\\n")
"""


@functools.cache
def r_has_ergm():
    probe = ["Rscript", "-e", 'quit(status = !nzchar(system.file(package = "ergm")))']
    return bool(shutil.which("Rscript")) and subprocess.run(probe, check=False).returncode == 0


def groups(net):
    """They take turns; by twos where none would hold a tie, as there is no estimate then."""
    nodes = np.arange(net.n)
    return (nodes if np.equal(*net.edges.T % GROUPS).any() else nodes // 2) % GROUPS


def with_groups(net):
    return tk.Graph.from_edges(net.edges, num_nodes=net.n).with_node_data(group=groups(net))


def fits_closure(net):
    """Where triangles are absent or all alike, gwesp has no estimate and is left out."""
    try:
        tk.models.ergm(with_groups(net), f"{TERMS} + gwesp", method="mple")
    except tk.models.DegenerateModelError:
        return False
    return True


def with_r_patience():
    limit, most = resource.getrlimit(resource.RLIMIT_CPU)
    if limit != resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_CPU, (R_PATIENCE, most))


def start_r(net):
    closure = fits_closure(net)
    # Without it nothing is simulated, so starting R's workers would be a waste.
    program = R_PROGRAM.replace("CORES", str(default_threads() * closure))
    program = program.replace("CLOSURE", "+ gwesp(0.5, fixed = TRUE)" * closure)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = subprocess.Popen(["Rscript", "-e", program], preexec_fn=with_r_patience, **pipes)
    print(net.n, *net.edges.ravel(), file=process.stdin)
    print(*groups(net), file=process.stdin, flush=True)
    process.stdout.readline()
    return process


def our_arguments(net):
    return with_groups(net), TERMS + " + gwesp" * fits_closure(net)


def row(name, ours, theirs, standard_errors_apart):
    return Benchmark(
        name,
        ["ergm-1000"],
        {
            "tiekit": Entry(
                lambda arguments: tk.models.ergm(*arguments, method=ours, seed=0),
                lambda fit, net: (fit.coefficients, fit.standard_errors),
                our_arguments,
            ),
            "R ergm": Entry(
                lambda process: process.communicate(f"{theirs}\n")[0],
                lambda text, net: np.array(text.splitlines()[-1].split(), float).reshape(2, -1),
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
