"""Writing a file so that it appears whole or not at all."""

import contextlib
import importlib
import io
import os
import stat
from collections.abc import Iterator
from typing import IO, Any

from tiekit.io.source import expanded, name_of

_COMPRESSORS = {"gz": "gzip", "bz2": "bz2", "xz": "lzma"}


def replacing(path: Any) -> contextlib.AbstractContextManager[IO[bytes]]:
    """Give a binary file that takes the place of `path` once the block ends well.

    The path's ending may ask for compression. An open file, a pipe or a device gets everything in
    one write at the end.
    """
    if hasattr(path, "write"):
        return _buffered(path)
    name = expanded(name_of(path))
    stem, _, ending = name.lower().rpartition(".")
    if stem and ending in ("zip", "zst"):
        raise ValueError(f"tiekit does not write .{ending} files; use .gz, .bz2 or .xz")
    plain: contextlib.AbstractContextManager[IO[bytes]]
    if not os.access(name, os.F_OK, follow_symlinks=False):
        plain = _Renamed(name, name, None)
    else:
        plain = _over_existing(name)
    return _compressed(plain, _COMPRESSORS[ending]) if stem and ending in _COMPRESSORS else plain


def _over_existing(name: str) -> contextlib.AbstractContextManager[IO[bytes]]:
    target = os.path.realpath(name) if os.path.islink(name) else name
    try:
        mode = os.stat(name).st_mode
    except FileNotFoundError:
        return _Renamed(name, target, None)
    if not stat.S_ISREG(mode):
        return _buffered(name)
    if not os.access(target, os.W_OK):
        raise PermissionError(13, "Permission denied", name)
    return _Renamed(name, target, stat.S_IMODE(mode))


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


class _Renamed:
    """A temporary file beside `target`, with the permissions `mode`. Errors call it `name`."""

    __slots__ = ("_file", "_mode", "_name", "_target", "_temporary")

    def __init__(self, name: str, target: str, mode: int | None) -> None:
        folder, slash, _ = target.rpartition(os.sep)
        self._temporary = f"{folder}{slash}.tiekit-{os.urandom(8).hex()}.tmp"
        self._name, self._target, self._mode = name, target, mode

    def __enter__(self) -> IO[bytes]:
        try:
            self._file = io.BufferedWriter(io.FileIO(self._temporary, "x"))
            if self._mode is not None:
                os.fchmod(self._file.fileno(), self._mode)
        except BaseException as error:
            self._give_up(error)
            raise
        return self._file

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None:
            self._give_up(error)
            return
        try:
            # After a power cut, a rename may have reached the disk before the content.
            if os.access(self._target, os.F_OK):
                self._file.flush()
                os.fsync(self._file.fileno())
            self._file.close()
            os.replace(self._temporary, self._target)
        except BaseException as failure:
            self._give_up(failure)
            raise

    def _give_up(self, error: BaseException) -> None:
        with contextlib.suppress(OSError, AttributeError):
            self._file.close()
        with contextlib.suppress(OSError):
            os.unlink(self._temporary)
        if isinstance(error, OSError) and error.filename == self._temporary:
            error.filename = self._name
