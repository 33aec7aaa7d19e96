"""A MkDocs hook that makes the API reference from the docstrings of everything tiekit exports.

Docstrings are reStructuredText, so docutils renders them, formulas included, with no script to
fetch. A docstring that does not parse, or refers to nothing, fails a strict build.
"""

import functools
import inspect
import logging
import re
import textwrap

from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers.rst import roles
from docutils.utils import SystemMessage
from mkdocs.structure.files import File
from mkdocs.utils import get_relative_url

import tiekit as tk

log = logging.getLogger("mkdocs.hooks.reference")

TERM_SECTIONS = {"Parameters", "Attributes", "Returns", "Yields", "Raises"}
DOCUTILS = {
    "halt_level": 2,
    "report_level": 5,
    "math_output": "MathML",
    "syntax_highlight": "none",
    "footnote_backlinks": False,
    "doctitle_xform": False,
}


@functools.cache
def pages():
    """Return each page's module, and its objects by their names under ``tk``."""
    found = {"graph": (tk, {})}
    for name in tk.__all__:
        value = getattr(tk, name)
        if inspect.ismodule(value):
            found[name] = value, {f"{name}.{n}": getattr(value, n) for n in value.__all__}
        else:
            domain = next((d for d in tk._DOMAINS if name in getattr(tk, d).__all__), "graph")
            found.setdefault(domain, (getattr(tk, domain), {}))[1][name] = value
    return found


@functools.cache
def targets():
    """Return the page of each public name, members of classes included."""
    found = {}
    for page, (_, objects) in pages().items():
        for name, value in objects.items():
            found |= dict.fromkeys([name, *(f"{name}.{m}" for m in members(value))], page)
    return found


def members(value):
    """Return the documented methods and properties that a class has from tiekit."""
    found = {}
    for name, member in inspect.getmembers(value) if inspect.isclass(value) else ():
        code = member.fget if isinstance(member, property) else member
        ours = inspect.isroutine(code) and str(getattr(code, "__module__", "")).startswith("tiekit")
        if ours and not name.startswith("_") and inspect.getdoc(member):
            found[name] = member
    return found


def address(name, owner):
    """Return the link for a name in the docstring of `owner`, trying the nearest scope first."""
    if name == "tiekit" or name.removeprefix("tiekit.") in tk._NAMESPACES:
        return f"{name.partition('.')[2] or 'graph'}.html"
    scope = [] if name.startswith("tiekit.") else owner.split(".")
    for depth in range(len(scope), -1, -1):
        full = ".".join([*scope[:depth], name.removeprefix("tiekit.")])
        if full in targets():
            return f"{targets()[full]}.html#{full}"
    log.warning("the docstring of %s refers to %s, which is not exported", owner, name)
    return ""


def cross_reference(role, raw, text, line, inliner, options=None, content=()):
    """Turn :func:, :class: and :mod: into links."""
    link = address(text, inliner.document["source"])
    return [nodes.reference(raw, "", nodes.literal(text, text), refuri=link)], []


for role in ("func", "class", "meth", "mod"):
    roles.register_canonical_role(role, cross_reference)


def plain_rst(docstring):
    """Return a NumPy-style docstring as plain reStructuredText."""
    summary, *rest = re.split(r"^(\w[\w ]*)\n-{3,}\n", docstring, flags=re.MULTILINE)
    parts = [".. default-role:: literal", summary]
    for title, body in zip(rest[::2], rest[1::2], strict=True):
        if title in TERM_SECTIONS:
            # An empty comment stands in for a description, which a term may lack.
            body = re.sub(r"^(\S.*)$(?!\n )", r"\1\n    ..\n", body, flags=re.MULTILINE)
            body = re.sub(r"^\S.*", lambda term: term[0].replace("*", r"\*"), body, flags=re.M)
        parts += [f".. rubric:: {title}", body]
    return "\n\n".join(parts)


def docstring_html(name, value):
    """Return an object's docstring as one block of HTML."""
    settings = DOCUTILS | {"id_prefix": f"{name}-"}
    text = plain_rst(inspect.getdoc(value))
    try:
        parts = publish_parts(text, source_path=name, writer="html5", settings_overrides=settings)
    except SystemMessage as error:
        log.warning("the docstring of %s", error)
        return ""
    return f'<div class="docstring">\n{parts["body"]}</div>'


def call_form(name, value):
    """Return how an object is called, without its annotations; nothing for a result class."""
    takes_arguments = inspect.isclass(value) and hasattr(value, "get_params")
    if not (inspect.isroutine(value) or takes_arguments):
        return ""
    signature = inspect.signature(value)
    kept = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    text = str(signature.replace(parameters=kept, return_annotation=signature.empty))
    text = re.sub(r"<function (\w+) at \w+>", r"\1", text).replace("Ellipsis", "...")
    return f"```py\n{textwrap.fill(name + text, 80, subsequent_indent='    ')}\n```"


def page_text(page, module, objects):
    """Return one page of the reference, as Markdown."""
    parts = [f"# {page}", docstring_html(page, module)]
    last_if_class = sorted(objects, key=lambda name: (inspect.isclass(objects[name]), name))
    for name in objects if module is tk else last_if_class:
        value = objects[name]
        parts += [f"## `{name}` {{#{name}}}", call_form(f"tk.{name}", value)]
        parts.append(docstring_html(name, value))
        for short, member in members(value).items():
            parts += [f"### `{short}` {{#{name}.{short}}}", call_form(short, member)]
            parts.append(docstring_html(f"{name}.{short}", member))
    return "\n\n".join(parts)


def on_config(config):
    """Add the reference to the navigation."""
    config.nav.append({"Reference": [f"reference/{page}.md" for page in sorted(pages())]})


def on_files(files, config):
    """Add the pages of the reference."""
    for page, (module, objects) in pages().items():
        text = page_text(page, module, objects)
        files.append(File.generated(config, f"reference/{page}.md", content=text))


def on_page_content(html, page, **_):
    """Link the functions that the guides name to the reference."""
    if page.url.startswith("reference/"):
        return html
    # In the table of methods, a row's first cell names functions without "tk.".
    if page.url == "methods.html":
        html = re.sub(r"<tr>\s*<td>.*?</td>", lambda cell: linked(cell[0], "", page), html)
    return linked(html, r"tk\.", page)


def linked(html, prefix, page):
    """Return HTML in which each piece of code that is a public name after `prefix` is a link."""

    def link(found):
        if found[1] not in targets():
            return found[0]
        url = get_relative_url(f"reference/{targets()[found[1]]}.html", page.url)
        return f'<a href="{url}#{found[1]}">{found[0]}</a>'

    return re.sub(rf"<code>{prefix}([\w.]+)</code>(?!</a>)", link, html)
