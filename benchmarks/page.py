"""Rewrite the generated parts of docs/performance.md from the JSON of ``python -m benchmarks``."""

import json
import re
import statistics
import sys
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.harness import HEADLINE, LIMITS
from benchmarks.inputs import HELD_OUT

DOCS = Path(__file__).parents[1] / "docs"
AUTOMATIC = "auto "
# A call may cost this much more than a peer's.
FIXED_COST = 15e-6


def rated(result):
    return [row for row in result["rows"] if row["ratio"] and row["network"] != "karate"]


def times(ratio):
    return f"{ratio:,.{0 if ratio >= 20 else 1 if ratio >= 0.95 else 2}f}x"


def markdown(header, rows):
    for cells in (header, ["---"] * len(header), *rows):
        yield f"| {' | '.join(map(str, cells))} |"


def direct(results):
    return [result for result in results if not result["work"].startswith(AUTOMATIC)]


def headline(results):
    return [result for work in HEADLINE for result in results if result["work"] == work]


def summary_cells(result):
    rows = rated(result)
    worst = min(rows, key=lambda row: row["ratio"])
    met = result["mean"] >= result["target"] and result["least"] >= result["floor"]
    differing = [row["network"] for row in rows if row["fastest"] in row["disagree"]]
    return [
        result["work"],
        "; ".join(sorted({row["fastest"] for row in rows})),
        len(rows),
        times(result["mean"]),
        f"{times(worst['ratio'])} ({worst['network']})",
        f"{result['target']:g}, {result['floor']:g}",
        "; ".join(["**missed**"] * (not met) + [f"differs on {name}" for name in differing]),
    ]


def all_rows(results):
    header = ["Work", "Fastest peers", "Networks", "Mean", "Least", "Target, floor", ""]
    yield from markdown(header, map(summary_cells, direct(results)))
    yield ""
    yield from automatic_dispatch(results)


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


def with_less(results):
    def mean(result, limit):
        rows = [row for row in rated(result) if row["typical"]]
        ratios = [row["peers"][row["fastest"]] / row["limited"][limit] for row in rows]
        return times(statistics.geometric_mean(ratios))

    rows = [[r["work"], *(mean(r, limit) for limit in LIMITS)] for r in headline(results)]
    return markdown(["Work", "One thread", "AVX2", "Baseline"], rows)


def fixed_cost(results):
    extra = {
        row["work"]: row["tiekit"] - row["peers"]["igraph"]
        for result in results
        for row in result["rows"]
        if row["network"] == "karate" and "igraph" in row["peers"] and "nx " not in row["work"]
    }
    over = [f"{work} ({cost * 1e6:.0f})" for work, cost in extra.items() if cost > FIXED_COST]
    yield (
        f"Of {len(extra)} calls on the karate club that igraph has too, "
        f"{sum(cost < 0 for cost in extra.values())} are quicker than igraph's, and "
        f"{len(over) or 'none'} cost over {FIXED_COST * 1e6:.0f} microseconds more"
        + (f": {', '.join(over)}." if over else ".")
    )


def kind_of(row):
    if row["network"] in HELD_OUT:
        return "held-out networks"
    return "other real networks" if row["typical"] else "awkward shapes"


def losses(results):
    rows = [row for result in direct(results) for row in rated(result)]
    for title in ("held-out networks", "other real networks", "awkward shapes"):
        chosen = [row for row in rows if kind_of(row) == title]
        mean = statistics.geometric_mean(row["ratio"] for row in chosen)
        yield (
            f"- On the {title}, {len(chosen)} comparisons have a geometric mean of "
            f"{times(mean)}; losses: {sum(map(is_loss, chosen))}."
        )
    lost = {}
    for row in sorted(rows, key=lambda row: row["ratio"]):
        if is_loss(row):
            lost.setdefault(row["work"], []).append(row)
    yield ""
    yield from markdown(
        ["Work", "Loses on", "Time of the first (ms)", "To"],
        (
            [
                work,
                "; ".join(f"{row['network']}: {times(row['ratio'])}" for row in rows),
                f"{rows[0]['tiekit'] * 1e3:.2f}",
                rows[0]["fastest"],
            ]
            for work, rows in lost.items()
        ),
    )


def is_loss(row):
    return row["ratio"] < 0.95 and row["tiekit"] - row["peers"][row["fastest"]] > FIXED_COST


def chart(results, path):
    shown = headline(results)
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


def fill(name, lines):
    page = DOCS / "performance.md"
    start, end = f"<!-- {name} -->", f"<!-- end of {name} -->"
    text = "\n".join([start, "", *lines, "", end])
    filled = re.sub(f"{start}.*{end}", lambda _: text, page.read_text("utf-8"), flags=re.DOTALL)
    page.write_text(filled, "utf-8")


if __name__ == "__main__":
    for path in sys.argv[1:]:
        run = json.loads(Path(path).read_text())
        results = [result for result in run["results"] if result["mean"]]
        if run["awkward"]:
            fill("losses", losses(results))
            continue
        fill("results", all_rows(results))
        fill("limits", with_less(results))
        fill("fixed cost", fixed_cost(results))
        chart(results, DOCS / "images" / "performance.png")
