"""Rewrite the table and chart of docs/performance.md from the JSON of ``python -m benchmarks``."""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure

DOCS = Path(__file__).parents[1] / "docs"
START, END = "<!-- results -->", "<!-- end of results -->"
CHARTED = [
    *("betweenness", "betweenness, distances", "closeness", "pagerank", "hits", "bfs", "cnm"),
    *("leiden", "louvain", "triangles", "graph from arrays", "edge-list file"),
]


def rated(result):
    return [row for row in result["rows"] if row["ratio"] and row["network"] != "karate"]


def times(ratio):
    return f"{ratio:,.{0 if ratio >= 20 else 1}f}x"


def table(results):
    yield "| Work | Fastest peers | Networks | Mean | Least | Target, floor | |"
    yield "|---|---|---|---|---|---|---|"
    for result in results:
        rows = rated(result)
        worst = min(rows, key=lambda row: row["ratio"])
        met = result["mean"] >= result["target"] and result["least"] >= result["floor"]
        differing = [row["network"] for row in rows if row["fastest"] in row["disagree"]]
        cells = [
            result["work"],
            "; ".join(sorted({row["fastest"] for row in rows})),
            len(rows),
            times(result["mean"]),
            f"{times(worst['ratio'])} ({worst['network']})",
            f"{result['target']:g}, {result['floor']:g}",
            "; ".join(["**missed**"] * (not met) + [f"differs on {name}" for name in differing]),
        ]
        yield f"| {' | '.join(map(str, cells))} |"


def chart(results, path):
    shown = [result for work in CHARTED for result in results if result["work"] == work]
    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    ax = figure.subplots()
    for y, result in enumerate(shown):
        ratios = [row["ratio"] for row in rated(result)]
        ax.plot(ratios, [y] * len(ratios), "o", color="#56B4E9", markersize=4, alpha=0.7)
        ax.plot(result["mean"], y, "D", color="#0072B2")
    ax.axvline(1, color="grey", linewidth=1)
    ax.set_xscale("log")
    ax.xaxis.set_major_formatter("{x:g}x")
    ax.set_yticks(range(len(shown)), [result["work"] for result in shown])
    ax.invert_yaxis()
    ax.set_xlabel("The fastest peer's time over tiekit's. Dots are networks, diamonds the mean.")
    ax.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    files = [json.loads(Path(path).read_text()) for path in sys.argv[1:]]
    results = [result for file in files for result in file["results"] if result["mean"]]
    page = DOCS / "performance.md"
    before, _, rest = page.read_text("utf-8").partition(START)
    page.write_text("\n".join([before + START, "", *table(results), "", END + rest.split(END)[1]]))
    chart(results, DOCS / "images" / "performance.png")
