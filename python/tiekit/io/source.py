"""From a path or an open file to its bytes, unpacked, and from those to UTF-8."""

import codecs
import collections
import dataclasses
import importlib
import io
import os
import re
import stat
from typing import IO, Any, NamedTuple

from tiekit.base import checks
from tiekit.base.steps import slices
from tiekit.io.options import Options, choose_part

#: How many times larger than its file packed data may be, once it is past `_ALWAYS_UNPACKED`.
MAX_PACKING = 500
_ALWAYS_UNPACKED = 1 << 28
_PACKED = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh\d(1AY&SY|\x17rE8P))|(?P<lzma>\xfd7zXZ)"
    rb"|(?P<zstd>\x28\xb5\x2f\xfd)|(?P<zip>PK\x03\x04)"
)
_PACKED_ENDINGS = (".gz", ".bz2", ".xz", ".zst", ".zip")
_SMALL = 1 << 20
_PATHS = (str, bytes, os.PathLike)


class Source(NamedTuple):
    """A file's content, with the name and the options that are left once it is unpacked."""

    data: bytes
    name: str
    options: Options


class _Stepwise(io.FileIO):
    """A file that is read in steps, between which Ctrl-C is heard."""

    def readinto(self, buffer: Any) -> int | None:
        return super().readinto(buffer[: 1 << 24])


def name_of(path: Any) -> str:
    """Return what messages call a path or an open file."""
    if type(path) is str:
        return path
    if isinstance(path, _PATHS):
        return os.fsdecode(path)
    if not (hasattr(path, "read") or hasattr(path, "write")):
        raise TypeError(f"expected a path or an open file, not {type(path).__name__}")
    name = getattr(path, "name", None)
    return name if isinstance(name, str) and name else "the file"


def expanded(name: str) -> str:
    """Return a path with the home folder in place of "~"."""
    return os.path.expanduser(name) if name[:1] == "~" else name


def plain_name(name: str) -> str:
    """Return a file's own name in lower case, without the ending of its compression."""
    own = name.rpartition(os.sep)[2].lower()
    return own.rpartition(".")[0] if own.endswith(_PACKED_ENDINGS) else own


def load(path: Any, options: Options) -> Source:
    """Return the whole content of a file."""
    name = name_of(path)
    if hasattr(path, "read"):
        data = path.read()
        if isinstance(data, str):
            data, options = data.encode(), dataclasses.replace(options, encoding="utf-8")
    else:
        data = _content(expanded(name))
    source = Source(data, name, options)
    packed = _PACKED.match(data)
    return _unpacked(source, str(packed.lastgroup)) if packed else source


def _content(name: str) -> bytes:
    about = os.stat(name)
    if about.st_size < _SMALL and stat.S_ISREG(about.st_mode):
        # A file object would make twice the system calls.
        descriptor = os.open(name, os.O_RDONLY)
        try:
            data = os.read(descriptor, about.st_size + 1)
        finally:
            os.close(descriptor)
        if len(data) == about.st_size:
            return data
    checks.fits_in_memory(about.st_size, "the file", "split it")
    with io.BufferedReader(_Stepwise(name)) as file:
        return file.read(about.st_size) + file.read()


def check_unpacked_size(size: int, packed_size: int) -> None:
    """Refuse data that a small file blows up into."""
    if size > max(_ALWAYS_UNPACKED, MAX_PACKING * packed_size):
        raise ValueError(f"it unpacks to over {MAX_PACKING} times its size; unpack it first")
    checks.fits_in_memory(3 * size, "unpacking and reading it", "split it")


def _unpacked(source: Source, method: str) -> Source:
    import lzma
    import zipfile
    import zlib

    packed = io.BytesIO(source.data)
    try:
        if method == "zstd":
            import pyarrow

            file = pyarrow.CompressedInputStream(pyarrow.BufferReader(source.data), method)
        elif method != "zip":
            file = importlib.import_module(method).open(packed)
        else:
            archive = zipfile.ZipFile(packed)
            check_unpacked_size(sum(m.file_size for m in archive.infolist()), len(source.data))
            names = [n for n in archive.namelist() if not re.search(r"/$|(^|/)(\.|__MACOSX)", n)]
            if {"xl/workbook.xml", "meta.npy"} & set(names) or source.name.endswith(".npz"):
                return source
            name = names[choose_part(source.options, names, "file")]
            source = Source(source.data, name, dataclasses.replace(source.options, part=None))
            file = archive.open(name)
        return source._replace(data=_read_within_limit(file, len(source.data)))
    except (EOFError, OSError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as e:
        raise ValueError(f"the compressed data is cut off or damaged ({e})") from None


def _read_within_limit(file: IO[bytes], packed_size: int) -> bytes:
    unpacked = io.BytesIO()
    while block := file.read(1 << 20):
        unpacked.write(block)
        check_unpacked_size(unpacked.tell(), packed_size)
    return unpacked.getvalue()


def _is_utf8(data: bytes) -> bool:
    """Check in blocks, as all the text could take four times the room of its bytes."""
    blocks = (data[block] for block in slices(len(data), 1 << 20))
    try:
        collections.deque(codecs.iterdecode(blocks, "utf-8"), maxlen=0)
    except UnicodeDecodeError:
        return False
    return True


def as_utf8(data: bytes, encoding: str) -> bytes:
    """Return text in the given encoding as UTF-8 with no byte order mark."""
    if encoding == Options.encoding and data.isascii() and b"\0" not in data[:2]:
        return data
    try:
        codec = codecs.lookup(encoding).name
    except LookupError:
        raise ValueError(f"encoding={encoding!r} is not a known encoding") from None
    advice = "give its encoding=, such as 'cp1252', 'latin-1' or 'utf-16'"
    if codec.startswith("utf-8") and _is_utf8(data):
        data = data.removeprefix(codecs.BOM_UTF8).removeprefix(codecs.BOM_UTF8)
    else:
        try:
            data = data.decode(encoding).removeprefix("\ufeff").encode()
        except UnicodeDecodeError as error:
            line = len((error.object[: error.start] + b".").splitlines())
            called = "UTF-8" if codec.startswith("utf-8") else encoding
            raise ValueError(f"line {line}: the text is not {called}; {advice}") from None
    if b"\0" in data[:2]:
        raise ValueError(f"line 1: this is not UTF-8 text; if it is text, {advice}")
    return data
