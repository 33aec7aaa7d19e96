"""Gathering the findings, and setting them in one self-contained page."""

import base64
import dataclasses
import hashlib
import html
import json
import string
from typing import Any

from tiekit.base import checks
from tiekit.base.looping import looping
from tiekit.base.result import Result, printable
from tiekit.base.types import Progress, Weight
from tiekit.graph import Graph, gate
from tiekit.io.atomic import replacing
from tiekit.overview import describe
from tiekit.report import wording
from tiekit.report.measures import Settings, communities_listed, measure, read_weights
from tiekit.report.new_ties import likely_ties
from tiekit.report.texts import with_names
from tiekit.report.timeline import timeline
from tiekit.report.view import view

# In order: each uses only those before it.
_SCRIPTS = ("elements", "network", "table", "painter", "view", "panel", "timeline", "main")


class Report(Result):
    """What a report says. A notebook shows the page itself.

    Attributes
    ----------
    graph : Graph
    title : str
    findings : dict
        The page's content as plain values: "read", "figures" (as from
        :func:`tiekit.describe`), "headlines", "view", "communities", "new_ties" and "timeline"
        (None without times).
    """

    graph: Graph = dataclasses.field(repr=False)
    title: str
    findings: dict[str, Any] = dataclasses.field(repr=False)

    def to_html(self) -> str:
        """Return the page, with its styles, scripts and data inside it."""
        style = _asset("page.css")
        script = '"use strict";\n' + "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
        data = json.dumps(
            with_names(self.graph, self.findings), separators=(",", ":"), allow_nan=False
        )
        return string.Template(_asset("page.html")).substitute(
            title=html.escape(printable(self.title)),
            style=style,
            style_hash=_hash(style),
            script=script,
            script_hash=_hash(script),
            # With no "<", no label can end the element that holds the data.
            data=data.replace("<", "\\u003c"),
        )

    def save(self, path: Any) -> None:
        """Write the page to a path or an open file. It appears whole or not at all."""
        with replacing(path) as file:
            file.write(self.to_html().encode())

    def _repr_html_(self) -> str:
        page = html.escape(self.to_html())
        return (
            f'<iframe sandbox="allow-scripts" width="100%" height="800" srcdoc="{page}"></iframe>'
        )


def _asset(name: str) -> str:
    import importlib.resources

    return (importlib.resources.files("tiekit.report") / "assets" / name).read_text("utf-8")


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def build(
    g: Graph,
    *,
    title: str = "Network report",
    weight: Weight = ...,
    seed: int | None = 0,
    threads: int | None = None,
    progress: Progress = None,
) -> Report:
    """Return a report: headline figures, a map, key nodes, communities, new ties and change.

    Any graph will do. In a large one, some figures are estimated and only the leading nodes are
    drawn; the page says so wherever that happens.

    Parameters
    ----------
    g : Graph
        Its labels and node columns go into the page.
    title : str
    weight : str, array or None
        Tie strengths for PageRank and communities, which leave out negative ties. By default the
        "weight" column, if there is one.
    seed, threads, progress
        See :mod:`tiekit`. The seed is fixed by default, so that a page can be made again.

    Returns
    -------
    Report

    Examples
    --------
    >>> report = tk.report.build(tk.datasets.karate(), title="A karate club")
    >>> report.save("report.html")
    >>> report.findings["communities"]["size"]
    [12, 11, 6, 5]
    """
    gate.rows_of(g)
    with looping(threads, progress, "report") as (run, advance):
        settings = Settings(checks.seed_bits(seed), run.threads, advance)
        weights = read_weights(g, weight)
        figures = describe(g, seed=settings.seed, **settings.during("figures"))
        measures = measure(g, weights, settings)
        findings = {
            "read": wording.what_was_read(g, weights),
            "figures": {name: v if v == v else None for name, v in dict(figures).items()},
            "headlines": wording.headlines(g, figures),
            "view": view(g, weights, measures, settings),
            "communities": communities_listed(g, measures),
            "new_ties": likely_ties(g, weights, settings),
            "timeline": timeline(g),
        }
    return Report(g, str(title), findings)
