"""Classify papers by their words, by their citations, and by both.

Usage: python classify_papers.py [CITES CONTENT], laid out as Cora's files are. CITES has a pair
of papers a row. CONTENT has a paper, a number for each word, and last the paper's class.
"""

import sys

import numpy as np
import samples

import tiekit as tk

cites, content = sys.argv[1:] or samples.papers()
g = tk.read(cites, directed=True, nodes=content)
g = g.subgraph(g.frame().notna().all(axis=1))  # Cited papers may lack a row of their own.
*words, last = g.node_data
classes = g.node_data[last]
known = np.random.default_rng(0).random(g.num_nodes) < 0.5

print(f"{g.num_nodes:,} papers, {g.num_edges:,} citations; accuracy on {(~known).sum():,} hidden")
for evidence, x, method in [
    ("words", words, "content"),
    ("citations", None, "vote"),
    ("both", words, "iterative"),
]:
    found = tk.classify.collective(g, classes, known, x, method=method, seed=0)
    print(f"{evidence:10}{(found.classes == classes)[~known].mean():.3f}")
