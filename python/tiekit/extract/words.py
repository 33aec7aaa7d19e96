"""From texts to counts of terms, and from counts to tf-idf weights."""

import collections
import heapq
import itertools
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tiekit.base import checks, sorting
from tiekit.base.algebra import sparse_matrix
from tiekit.base.result import brief
from tiekit.base.steps import interruptible, slices
from tiekit.base.types import Array, Floats, Ints, Nodes
from tiekit.graph.labels import is_missing, label_array, number_ids, object_array

#: "english" for scikit-learn's list, or the words to drop.
StopWords: TypeAlias = str | Collection[str] | None

_TOKEN = re.compile(r"\w\w+")
# Labels of these types are never missing, and never a collection.
_PLAIN = frozenset([str, int])
# Terms or rows sorted at a time. Ctrl-C is heard in between.
_STEP = 1 << 18


class Terms(NamedTuple):
    """A sparse document-by-term matrix of counts, and the terms."""

    counts: Any
    vocabulary: Array


def lowered(text: str) -> str:
    """Return text in lower case, with each accented letter in one spelling."""
    return unicodedata.normalize("NFC", text).lower()


def tokens(document: Any) -> list[Any]:
    """Return the tokens of a text; a list of tokens stands as given. A missing text has none."""
    if isinstance(document, str):
        return _TOKEN.findall(lowered(document))
    if isinstance(document, list):
        return document
    if isinstance(document, Iterable) and not isinstance(document, bytes):
        return list(document)
    if is_missing(document):
        return []
    raise ValueError(f"a document is text or a list of tokens, not {brief(document)}")


def as_list(name: str, items: Any) -> list[Any]:
    """Return one item a document as a list."""
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise ValueError(f"{name} must be a list with one entry a document, not {brief(items)}")
    return list(items.to_pylist() if hasattr(items, "to_pylist") else items)


def _sorted_in_steps(terms: Iterator[Any]) -> list[Any]:
    runs = iter(lambda: sorted(itertools.islice(terms, _STEP)), [])
    return list(heapq.merge(*runs))


def number_terms(documents: Iterable[Any], stop_words: StopWords) -> tuple[Array, Ints, Nodes]:
    """Return the sorted terms, each document's offset, and its tokens as rising positions."""
    if isinstance(stop_words, str):
        checks.choice("stop_words", stop_words, ("english",))
        stop_words = checks.require("sklearn.feature_extraction.text", "learn").ENGLISH_STOP_WORDS
    number: dict[Any, int] = collections.defaultdict(itertools.count().__next__)
    sizes = []

    def numbered(document: Any) -> Iterable[int]:
        listed = tokens(document)
        sizes.append(len(listed))
        return map(number.__getitem__, listed)

    found = np.fromiter(itertools.chain.from_iterable(map(numbered, documents)), np.int32)
    stopped = set() if stop_words is None else set(stop_words)
    stopped |= {lowered(word) for word in stopped if isinstance(word, str)}
    vocabulary = _sorted_in_steps(itertools.filterfalse(stopped.__contains__, number))
    rank = np.full(len(number), -1, dtype=np.int32)
    rank[np.fromiter((number[term] for term in vocabulary), np.int32)] = np.arange(len(vocabulary))
    starts = np.arange(len(sizes) + 1, dtype=np.int64) << 32
    # A stop word's key is -1, and so sorts before the first document.
    keys = starts[:-1].repeat(sizes)
    keys |= rank.take(found)
    interruptible(keys.sort, len(keys))
    offsets = keys.searchsorted(starts)
    return object_array(vocabulary), offsets - offsets[0], keys[offsets[0] :].astype(np.int32)


def count_terms(documents: Iterable[Any], stop_words: StopWords = None) -> Terms:
    """Count each document's terms, which come out sorted."""
    import scipy.sparse

    vocabulary, offsets, terms = number_terms(documents, stop_words)
    shape = len(offsets) - 1, len(vocabulary)
    counts = scipy.sparse.csr_array((np.ones(len(terms)), terms, offsets), shape=shape)
    counts.sum_duplicates()
    return Terms(counts, vocabulary)


def known_terms(document: Any, position: Mapping[Any, int]) -> Ints:
    """Return the positions of a document's tokens, less those that the vocabulary lacks."""
    return np.array([position[t] for t in tokens(document) if t in position], dtype=np.int64)


def term_positions(vocabulary: Array) -> dict[Any, int]:
    """Return each term's position."""
    return {term: at for at, term in enumerate(vocabulary.tolist())}


def pooled(counts: Any, owner: Array, owners: int) -> Any:
    """Add up the rows of each owner."""
    entries = counts.tocoo()
    return sparse_matrix(entries.data, owner[entries.row], entries.col, (owners, counts.shape[1]))


def document_frequency(counts: Any) -> Ints:
    """Return the number of rows that use each term."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def inverse_frequency(counts: Any, terms: Any = slice(None), *, plain: bool = False) -> Floats:
    """Return the idf of every term, or of some."""
    n, used = counts.shape[0], document_frequency(counts)[terms]
    idf: Floats = np.log(max(n, 1) / np.maximum(used, 1) if plain else (1 + n) / (1 + used))
    return idf if plain else idf + 1


def tf_idf(counts: Any, *, plain: bool = False, sublinear: bool = False) -> Any:
    """Return the counts weighted by idf, in rows of length 1."""
    weights = counts.copy()
    if sublinear:
        weights.data = 1 + np.log(weights.data)
    if counts.nnz < counts.shape[1]:
        weights.data *= inverse_frequency(counts, weights.indices, plain=plain)
    else:
        weights.data *= inverse_frequency(counts, plain=plain).take(weights.indices)
    if plain:
        weights.eliminate_zeros()
    filled = np.flatnonzero(weights.indptr[1:] > weights.indptr[:-1])
    starts = weights.indptr.take(filled)
    lengths = np.sqrt(np.add.reduceat(np.square(weights.data), starts))
    weights.data /= lengths.repeat(weights.indptr.take(filled + 1) - starts)
    return weights


def top_of_rows(matrix: Any, names: Array, k: int) -> Array:
    """Return for each row of a sparse matrix a tuple of the names of its largest entries."""
    if len(parts := slices(matrix.shape[0], _STEP)) > 1:
        return np.concatenate([top_of_rows(matrix[part], names, k) for part in parts])
    sizes = np.diff(matrix.indptr)
    rows = np.repeat(np.arange(len(sizes)), sizes)
    order = sorting.lexsort(matrix.indices, -matrix.data, rows)
    leading = order[np.arange(len(rows)) - matrix.indptr[rows] < min(k, len(rows))]
    best = iter(names[matrix.indices[leading]].tolist())
    return object_array([tuple(itertools.islice(best, min(size, k))) for size in sizes.tolist()])


class Credits(NamedTuple):
    """The people of each document d: ``people[offsets[d]:offsets[d + 1]]``."""

    labels: Array
    offsets: Ints
    people: Nodes

    @property
    def documents(self) -> Ints:
        """The document of each entry of `people`."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


def credits_of(name: str, groups: Any, documents: int | None = None) -> Credits:
    """Number the people of each document, given as one label or a collection of them."""
    listed = as_list(name, groups)
    if documents is not None and len(listed) != documents:
        raise ValueError(
            f"{name} needs one entry for each of {documents:,} documents, but got {len(listed):,}"
        )
    offsets = np.arange(len(listed) + 1, dtype=np.int64)
    if not _PLAIN.issuperset(map(type, listed)):
        everyone, ends = [], [0]
        for group in listed:
            everyone += _members(group)
            ends.append(len(everyone))
        listed, offsets = everyone, np.array(ends, dtype=np.int64)
    labels, people = number_ids(label_array(listed))
    return Credits(labels, offsets, people)


def _members(group: Any) -> list[Any]:
    if type(group) is list and _PLAIN.issuperset(map(type, group)):
        return list(dict.fromkeys(group))
    if isinstance(group, set | frozenset):
        # The order of a set differs from run to run.
        group = sorted(group, key=str)
    single = isinstance(group, str | bytes) or not isinstance(group, Iterable)
    return [
        person for person in dict.fromkeys([group] if single else group) if not is_missing(person)
    ]
