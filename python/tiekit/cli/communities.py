"""The community methods that the command line offers."""

import enum

import numpy as np
import typer

import tiekit as tk
from tiekit.base.types import Array, Floats, Weight

MEMBERS_SHOWN = 4


class Communities(enum.StrEnum):
    """Each name, in lower case, is that of the library's function."""

    CNM = "cnm"
    LEIDEN = "leiden"
    LOUVAIN = "louvain"
    LABEL_PROPAGATION = "label-propagation"
    LEADING_EIGENVECTOR = "leading-eigenvector"
    GIRVAN_NEWMAN = "girvan-newman"


_SEEDED = (Communities.LEIDEN, Communities.LOUVAIN, Communities.LABEL_PROPAGATION)


def method_named(text: str) -> Communities:
    """Return a method, spelt as on the command line or as in Python."""
    try:
        return Communities(text.lower().replace("_", "-"))
    except ValueError:
        raise typer.BadParameter(f"{text!r} is not one of {', '.join(Communities)}.") from None


def find_communities(
    g: tk.Graph, method: Communities, weight: Weight, seed: int, threads: int | None
) -> tk.Partition:
    """Run the chosen community method."""
    find = getattr(tk, method.name.lower())
    chance = {"seed": seed} if method in _SEEDED else {}
    groups: tk.Partition = find(g, weight=weight, threads=threads, **chance)
    return groups


def community_rows(g: tk.Graph, groups: tk.Partition, rank: Floats, count: int) -> dict[str, Array]:
    """Return the largest communities, each with its highest-ranked members."""
    sizes = groups.sizes
    largest = np.argsort(-sizes, kind="stable")[:count]
    leaders = np.empty(len(largest), dtype=object)
    for row, group in enumerate(largest):
        inside = np.where(groups.membership == group, rank, np.nan)
        leaders[row] = g.top(inside, min(MEMBERS_SHOWN, sizes[group])).labels.tolist()
    return {"community": largest, "size": sizes[largest], "leading members": leaders}
