"""Rewrite the table and chart of docs/performance.md from the JSON of ``python -m benchmarks``."""

import json
import statistics
import sys
from pathlib import Path

from matplotlib.figure import Figure

DOCS = Path(__file__).parents[1] / "docs"
START, END = "<!-- results -->", "<!-- end of results -->"
AUTOMATIC = "auto "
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
        if result["work"].startswith(AUTOMATIC):
            continue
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


def automatic_dispatch(results):
    rows = [row for r in results if r["work"].startswith(AUTOMATIC) for row in r["rows"]]
    for title, small in (("On the karate club", True), ("On larger graphs", False)):
        ratios = [r["ratio"] for r in rows if r["ratio"] and (r["network"] == "karate") == small]
        if ratios:
            yield (
                f"- {title}, {len(ratios)} NetworkX calls under automatic dispatch run at "
                f"{times(min(ratios))} to {times(max(ratios))} of NetworkX's own speed; the median "
                f"is {times(statistics.median(ratios))}."
            )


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
    # A row that was run again replaces its earlier self.
    latest = {result["work"]: result for file in files for result in file["results"]}
    results = [result for result in latest.values() if result["mean"]]
    page = DOCS / "performance.md"
    before, _, rest = page.read_text("utf-8").partition(START)
    body = [*table(results), "", *automatic_dispatch(results)]
    page.write_text("\n".join([before + START, "", *body, "", END + rest.split(END)[1]]), "utf-8")
    chart(results, DOCS / "images" / "performance.png")
