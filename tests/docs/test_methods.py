"""The manual names every function, and nothing that does not exist."""

import functools
import re
from pathlib import Path

import pytest

import tiekit as tk
from support.contract import EXPORTS, FUNCTIONS

DOCS = Path(__file__).parents[2] / "docs"


def test_the_table_of_methods_lists_each_function_once():
    first_cells = re.findall(r"^\| (`.*?) \|", (DOCS / "methods.md").read_text("utf-8"), re.M)
    listed = re.findall(r"`(.*?)`", " ".join(first_cells))
    assert sorted(FUNCTIONS.keys() - set(listed)) == [], "add these to docs/methods.md"
    assert [name for name in listed if name not in EXPORTS or listed.count(name) > 1] == []


@pytest.mark.parametrize("page", sorted(DOCS.glob("*.md")), ids=lambda page: page.name)
def test_names_exist(page):
    def exists(name):
        found = functools.reduce(lambda at, part: getattr(at, part, None), name.split("."), tk)
        return found is not None

    names = re.findall(r"\btk\.(\w+(?:\.\w+)*)", page.read_text("utf-8"))
    assert [name for name in names if not exists(name)] == []
