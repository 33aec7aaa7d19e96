"""Comparing names as people write them."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from tiekit._core import mining as kernels
from tiekit.base.result import brief
from tiekit.base.run import Run
from tiekit.base.types import Array, Floats, Nodes
from tiekit.graph.arrays import numbers
from tiekit.graph.labels import is_missing, number_ids, object_array

Similarity = Callable[[Any, Any], float]
#: Gives the similarity of pairs of places in a list of names.
Comparer = Callable[[Nodes, Run], Floats]

MAX_NAME_LENGTH = 10_000
ABBREVIATED = 0.95
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv", "phd"})


class _Spelling(dict[int, str]):
    """For str.translate: Latin accents and apostrophes go, and other punctuation makes a space."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if 0x300 <= code <= 0x36F or char in "'’":
            self[code] = ""
        else:
            self[code] = char if char == "," or unicodedata.category(char)[0] in "LMN" else " "
        return self[code]


_SPELLING = _Spelling()


def plain(name: Any) -> str:
    """Return a name in lower case, without accents or punctuation, and with the surname last."""
    text = name if type(name) is str else "" if is_missing(name) else str(name)
    if len(text) > MAX_NAME_LENGTH:
        raise ValueError(f"the name {brief([text])} is over {MAX_NAME_LENGTH:,} characters long")
    spaced = unicodedata.normalize("NFKD", text.casefold()).translate(_SPELLING)
    if "," not in spaced:
        return " ".join(spaced.split())
    parts = [part.split() for part in spaced.split(",")]
    suffixes = [word for part in parts[1:] for word in part if word in _SUFFIXES]
    given = [word for part in parts[1:] for word in part if word not in _SUFFIXES]
    return " ".join([*given, *parts[0], *suffixes])


def surname_and_initial(name: Any) -> Hashable:
    """Return the default blocking key, or None for a name without letters or digits."""
    return plain_key(plain(name))


def plain_key(text: str) -> Hashable:
    """Return the surname and initial of a name that is plain already."""
    words = text.split()
    while len(words) > 1 and words[-1] in _SUFFIXES:
        words.pop()
    return (words[-1], words[0][0] if len(words) > 1 else "") if words else None


def is_bare_initial(text: str) -> bool:
    """Return whether a plain name is one initial and a surname."""
    return text[1:2] == " " and text.count(" ") == 1


def comparer(names: Sequence[Any], given: Similarity | None) -> Comparer:
    """Compare names by Jaro-Winkler, or by a user's own similarity."""
    if given is None:
        texts = [plain(name) for name in names]
        return plain_comparer(texts, number_ids(object_array(list(map(plain_key, texts))))[1])

    def compare(pairs: Nodes, run: Run) -> Floats:
        values = numbers("similarity", [given(names[a], names[b]) for a, b in pairs.tolist()])
        if not ((values >= 0) & (values <= 1)).all():
            raise ValueError("similarity must give numbers from 0 to 1")
        return values

    return compare


def plain_comparer(texts: Sequence[str], key: Array) -> Comparer:
    """Compare names that are plain already, given a number for the `plain_key` of each."""
    letters = np.frombuffer("".join(texts).encode("utf-32-le"), dtype="<u4")
    offsets = np.cumsum([0, *map(len, texts)])
    initialled = np.array([text[1:2] == " " for text in texts], dtype=bool)

    def compare(pairs: Nodes, run: Run) -> Floats:
        values = kernels.jaro_winkler(letters, offsets, pairs, run)
        # By letters alone, Jane Smith would be closer to John Smith than J. Smith is.
        first, second = pairs.T
        abbreviated = (key[first] == key[second]) & (initialled[first] != initialled[second])
        return np.where(abbreviated, np.maximum(values, ABBREVIATED), values)

    return compare


def name_similarity(first: Any, second: Any) -> float:
    """Return the Jaro-Winkler similarity of a `first` and a `second` name, from 0 to 1.

    Letter case, accents and punctuation do not count, and "Smith, Jo" is read as "Jo Smith". A
    name and its form with an initial, "J. Smith", get at least 0.95.

    Examples
    --------
    >>> round(tk.entities.name_similarity("Martha", "MARHTA"), 3)
    0.961
    """
    return float(comparer([first, second], None)(np.array([[0, 1]], np.int32), Run(1))[0])
