"""Writing a file so that it appears whole or not at all."""

import contextlib
import importlib
import io
import os
import stat
from collections.abc import Iterator
from typing import IO, Any

from tiekit.io.source import expanded, name_of

_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL
_COMPRESSORS = {"gz": "gzip", "bz2": "bz2", "xz": "lzma"}


def replacing(path: Any, *, small: bool = False) -> contextlib.AbstractContextManager[IO[bytes]]:
    """Give a binary file that takes the place of `path` once the block ends well.

    The path's ending may ask for compression. An open file, a pipe or a device gets everything in
    one write at the end. So does a `small` file, to save the system calls of a file object.
    """
    if hasattr(path, "write"):
        return _buffered(path)
    name = expanded(name_of(path))
    stem, _, ending = name.lower().rpartition(".")
    if stem and ending in ("zip", "zst"):
        raise ValueError(f"tiekit does not write .{ending} files; use .gz, .bz2 or .xz")
    plain: contextlib.AbstractContextManager[IO[bytes]]
    if not os.access(name, os.F_OK, follow_symlinks=False):
        plain = _renamed(name, name, None, small)
    else:
        plain = _over_existing(name)
    return _compressed(plain, _COMPRESSORS[ending]) if stem and ending in _COMPRESSORS else plain


def _over_existing(name: str) -> contextlib.AbstractContextManager[IO[bytes]]:
    target = os.path.realpath(name) if os.path.islink(name) else name
    try:
        mode = os.stat(name).st_mode
    except FileNotFoundError:
        return _renamed(name, target, None)
    if not stat.S_ISREG(mode):
        return _buffered(name)
    if not os.access(target, os.W_OK):
        raise PermissionError(13, "Permission denied", name)
    return _renamed(name, target, stat.S_IMODE(mode))


@contextlib.contextmanager
def _compressed(
    plain: contextlib.AbstractContextManager[IO[bytes]], method: str
) -> Iterator[IO[bytes]]:
    module = importlib.import_module(method)
    with plain as file:
        # With no name and no time in its header, the same graph gives the same bytes.
        is_gzip = method == "gzip"
        packed = module.GzipFile("", "wb", 6, file, mtime=0) if is_gzip else module.open(file, "wb")
        with packed:
            yield packed


@contextlib.contextmanager
def _buffered(path: Any) -> Iterator[IO[bytes]]:
    buffer = io.BytesIO()
    yield buffer
    with open(path, "wb") if isinstance(path, str) else contextlib.nullcontext(path) as file:
        content: Any = buffer.getvalue()
        file.write(content.decode() if isinstance(file, io.TextIOBase) else content)


@contextlib.contextmanager
def _renamed(name: str, target: str, mode: int | None, small: bool = False) -> Iterator[IO[bytes]]:
    """Give a temporary file beside `target`, with the permissions `mode`. Errors call it `name`."""
    folder, slash, _ = target.rpartition(os.sep)
    temporary = f"{folder}{slash}.tiekit-{os.urandom(8).hex()}.tmp"
    try:
        descriptor = os.open(temporary, _CREATE, 0o666)
        try:
            if mode is not None:
                os.fchmod(descriptor, mode)
            with io.BytesIO() if small else open(descriptor, "wb", closefd=False) as file:
                yield file
                rest = file.getvalue() if isinstance(file, io.BytesIO) else b""
            while rest:
                rest = rest[os.write(descriptor, rest) :]
            # After a power cut, a rename may have reached the disk before the content.
            if os.access(target, os.F_OK):
                os.fsync(descriptor)
        finally:
            os.close(descriptor)
        os.replace(temporary, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError) and error.filename == temporary:
            error.filename = name
        raise
