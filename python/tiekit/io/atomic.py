"""Writing a file so that it appears whole or not at all."""

import contextlib
import importlib
import io
import os
import shutil
from collections.abc import Iterator
from typing import IO, Any

from tiekit.io.source import name_of

_COMPRESSORS = {".bz2": "bz2", ".xz": "lzma"}


@contextlib.contextmanager
def replacing(path: Any) -> Iterator[IO[bytes]]:
    """Give a binary file that takes the place of `path` once the block ends well.

    The path's ending may ask for compression. An open file, a pipe or a device gets everything in
    one write at the end.
    """
    name = "" if hasattr(path, "write") else os.path.expanduser(name_of(path))
    ending = os.path.splitext(name)[1].lower()
    if ending in (".zip", ".zst"):
        raise ValueError(f"tiekit does not write {ending} files; use .gz, .bz2 or .xz")
    is_file = name and (os.path.isfile(name) or not os.path.exists(name))
    with _renamed(name) if is_file else _buffered(path if hasattr(path, "write") else name) as file:
        if ending == ".gz":
            import gzip

            # With no name and no time in its header, the same graph gives the same bytes.
            with gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
                yield packed  # type: ignore[misc]
        elif ending in _COMPRESSORS:
            with importlib.import_module(_COMPRESSORS[ending]).open(file, "wb") as packed:
                yield packed
        else:
            yield file


@contextlib.contextmanager
def _buffered(path: Any) -> Iterator[IO[bytes]]:
    buffer = io.BytesIO()
    yield buffer
    with open(path, "wb") if isinstance(path, str) else contextlib.nullcontext(path) as file:
        content: Any = buffer.getvalue()
        file.write(content.decode() if isinstance(file, io.TextIOBase) else content)


@contextlib.contextmanager
def _renamed(name: str) -> Iterator[IO[bytes]]:
    target = os.path.realpath(name)
    temporary = os.path.join(os.path.dirname(target), f".tiekit-{os.urandom(8).hex()}.tmp")
    exists = os.path.exists(target)
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(13, "Permission denied", name)
    try:
        with open(temporary, "xb") as file:
            if exists:
                shutil.copymode(target, temporary)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError) and error.filename == temporary:
            error.filename = name
        raise
