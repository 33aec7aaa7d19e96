"""A web graph: its shape, its leading pages, and the fans who gather round the same sites.

Usage: python web_graph.py [FILE], in any format that tk.read takes.
"""

import sys

import samples

import tiekit as tk

g = tk.read(sys.argv[1] if sys.argv[1:] else samples.web(), directed=True)
# Addresses that repeat cannot be labels, and are kept as a column.
address = g.node_data.get("label", g.labels)
hubs, authorities = tk.hits(g)

print(g, tk.bow_tie(g), sep="\n\n")
for title, scores in [("PageRank", tk.pagerank(g)), ("Authorities", authorities), ("Hubs", hubs)]:
    print(f"\n{title}")
    for page, score in g.top(scores, 3):
        print(f"{score:.4f}  {address[g.index(page)]}")

print("\nSites that share ten fans or more")
for core in tk.trawl(g, fans=10, centers=4, limit=3):
    print(f"{len(core.fans)} fans:", *address[g.index(core.centers)])
