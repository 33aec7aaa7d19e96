"""The dendrogram."""

import heapq
from typing import TYPE_CHECKING, Any

import numpy as np

from tiekit.base import checks
from tiekit.base.result import counted
from tiekit.community.hierarchy import Hierarchy, roots_of
from tiekit.overview.degrees import ties_per_node
from tiekit.plot import canvas, encodings

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class _Branches:
    """Each subtree's level, size, best-linked node, and group (-1 if it spans several)."""

    def __init__(self, tree: Hierarchy) -> None:
        self._n = n = tree.graph.num_nodes
        self._merges = tree.merges
        degree = ties_per_node(tree.graph).tolist()
        self.level = [0] * n + tree.heights.tolist()
        self.size, self.leader, self.group = [1] * n, list(range(n)), tree.membership.tolist()
        for a, b in zip(*tree.merges.T.tolist(), strict=True):
            self.size.append(self.size[a] + self.size[b])
            first, second = self.leader[a], self.leader[b]
            self.leader.append(second if degree[second] > degree[first] else first)
            self.group.append(self.group[a] if self.group[a] == self.group[b] else -1)
        self.roots = self._largest_first(roots_of(tree).tolist())

    def _largest_first(self, branches: list[int]) -> list[int]:
        return sorted(branches, key=lambda branch: -self.size[branch])

    def parts(self, branch: int) -> list[int]:
        """Return what a branch falls into one level down, which may be more than two."""
        found, waiting = [], [branch]
        while waiting:
            at = waiting.pop()
            if at >= self._n and self.level[at] == self.level[branch]:
                waiting += self._merges[at - self._n].tolist()
            else:
                found.append(at)
        return self._largest_first(found)

    def opened(self, roots: list[int], leaves: int) -> dict[int, list[int]]:
        """Return the parts of the highest branches, as many as leave that number of leaves."""
        parts, count = {}, len(roots)
        waiting = sorted((-self.level[root], -self.size[root], root) for root in roots)
        while waiting and count < leaves:
            branch = heapq.heappop(waiting)[2]
            below = self.parts(branch)
            if 1 < len(below) <= leaves - count + 1:
                parts[branch], count = below, count + len(below) - 1
                for part in below:
                    heapq.heappush(waiting, (-self.level[part], -self.size[part], part))
        return parts


def dendrogram(tree: Hierarchy, *, leaves: int = 40, ax: "Axes | None" = None) -> "Figure":
    """Draw the top of a hierarchy of communities, coloured by the partition that it chose.

    Parameters
    ----------
    tree : Hierarchy
        From :func:`tiekit.cnm`, :func:`tiekit.girvan_newman`, :func:`tiekit.leiden` or the like.
    leaves : int
        The most rows to draw. A row that stands for several nodes names the best-linked.
    ax : matplotlib.axes.Axes, optional

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> tk.plot.dendrogram(tk.cnm(tk.datasets.karate())).savefig("tree.png")
    """
    canvas.expect(tree, Hierarchy, "a hierarchical method such as tk.cnm")
    leaves, n = checks.integer("leaves", leaves, 2), tree.graph.num_nodes
    branches = _Branches(tree)
    roots = branches.roots
    if n > leaves:
        roots = [
            r for r in roots[: leaves // 3 + 1] if 10 * branches.size[r] > branches.size[roots[0]]
        ]
    parts = branches.opened(roots, leaves)
    rows, waiting = [], roots[::-1]
    while waiting:
        branch = waiting.pop()
        waiting += parts.get(branch, [])[::-1]
        rows += [branch] * (branch not in parts)

    ax = canvas.axes_for(ax, 7, max(2.5, 1.1 + 0.17 * len(rows)))
    from matplotlib.collections import LineCollection

    levels = sorted({branches.level[branch] for branch in parts})
    place: dict[int, Any] = {branch: (0, row) for row, branch in enumerate(rows)}
    lines, owners = [], []
    for branch in sorted(parts):
        x = 1 + levels.index(branches.level[branch])
        ys = [place[part][1] for part in parts[branch]]
        place[branch] = x, (ys[0] + ys[-1]) / 2
        lines += [[place[part], (x, place[part][1])] for part in parts[branch]]
        lines.append([(x, ys[0]), (x, ys[-1])])
        owners += [*parts[branch], branch]
    lines += [[place[root], (len(levels) + 0.5, place[root][1])] for root in roots]
    colors = encodings.groups_of(tree.graph, tree, "tree").colors()
    colors[-1, :3] = 0.2
    owned = np.array([branches.group[owner] for owner in owners + roots], dtype=np.int64)
    ax.add_collection(LineCollection(lines, colors=colors[owned], linewidths=1.6, capstyle="round"))

    names = [
        canvas.label_text(tree.graph.labels[branches.leader[row]])
        + f" and {branches.size[row] - 1:,} more" * (branches.size[row] > 1)
        for row in rows
    ]
    ax.set_yticks(range(len(rows)), names, fontsize=8, **canvas.literal(names))
    ticks = np.arange(len(levels))[:: -(len(levels) // 10 + 1)][::-1]
    left = n - tree.heights.searchsorted(levels, "right")
    ax.set_xticks(ticks + 1, [f"{count:,}" for count in left[ticks]])
    ax.set(xlim=(0, len(levels) + 0.6), ylim=(len(rows), -1), xlabel="groups left after the merge")
    ax.tick_params(axis="y", length=0)
    ax.spines[["top", "right", "left"]].set_visible(False)
    notes = [f"Colours mark the largest of the {counted(len(tree), 'group')} chosen."]
    if len(tree) <= len(canvas.PALETTE):
        notes = [f"Colours mark the {counted(len(tree), 'group')} chosen."]
    if hidden := len(branches.roots) - len(roots):
        nodes = counted(n - sum(branches.size[root] for root in roots), "node")
        notes.append(f"Not drawn: {counted(hidden, 'smaller separate tree')}, with {nodes}.")
    return canvas.finish(ax, notes, right=True)
