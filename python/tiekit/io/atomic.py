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
    one write at the end. So does a `small` file, for which that is quicker.
    """
    if hasattr(path, "write"):
        return _buffered(path)
    name = expanded(name_of(path))
    stem, _, ending = name.lower().rpartition(".")
    if stem and ending in ("zip", "zst"):
        raise ValueError(f"tiekit does not write .{ending} files; use .gz, .bz2 or .xz")
    plain: contextlib.AbstractContextManager[IO[bytes]]
    if not os.access(name, os.F_OK, follow_symlinks=False):
        plain = _Renamed(name, name, None, small=small)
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

    def __init__(self, name: str, target: str, mode: int | None, *, small: bool = False) -> None:
        folder, slash, _ = target.rpartition(os.sep)
        self._temporary = f"{folder}{slash}.tiekit-{os.urandom(8).hex()}.tmp"
        self._name, self._target, self._mode, self._small = name, target, mode, small
        # The descriptor, until it is closed.
        self._open: list[int] = []
        self._file: IO[bytes] = io.BytesIO()

    def __enter__(self) -> IO[bytes]:
        try:
            self._open.append(os.open(self._temporary, _CREATE, 0o666))
            if self._mode is not None:
                os.fchmod(self._open[0], self._mode)
            if not self._small:
                self._file = io.BufferedWriter(io.FileIO(self._open[0], "w", closefd=False))
        except BaseException as error:
            self._give_up(error)
            raise
        return self._file

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is not None:
            self._give_up(error)
            return
        try:
            rest = self._file.getvalue() if type(self._file) is io.BytesIO else b""
            self._file.close()
            while rest:
                rest = rest[os.write(self._open[0], rest) :]
            # After a power cut, a rename may have reached the disk before the content.
            if os.access(self._target, os.F_OK):
                os.fsync(self._open[0])
            os.close(self._open.pop())
            os.replace(self._temporary, self._target)
        except BaseException as failure:
            self._give_up(failure)
            raise

    def _give_up(self, error: BaseException) -> None:
        with contextlib.suppress(OSError):
            self._file.close()
        with contextlib.suppress(OSError, IndexError):
            os.close(self._open.pop())
        with contextlib.suppress(OSError):
            os.unlink(self._temporary)
        if isinstance(error, OSError) and error.filename == self._temporary:
            error.filename = self._name
