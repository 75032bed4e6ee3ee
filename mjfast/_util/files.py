"""Reading files within a bound, and writing them whole or not at all."""

from __future__ import annotations

import errno
import hashlib
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_WINDOWS = sys.platform == "win32"


def read_at_most(path: str | os.PathLike[str], size: int) -> bytes:
    """The start of a file, so that a huge or endless one costs nothing."""
    with Path(path).open("rb") as file:
        return file.read(size)


def write_whole(path: str | os.PathLike[str], content: str | bytes, *, secret: bool = True) -> None:
    with writing_whole(path, secret=secret) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def writing_whole(path: str | os.PathLike[str], *, secret: bool = True) -> Iterator[BinaryIO]:
    """A draft that replaces the file in one step, unless the block raises. Leave it open.

    Only its owner may read a ``secret`` file. Any other keeps the permissions that it had.
    """
    if not os.fspath(path):
        raise OSError(errno.ENOENT, "The name of the file is empty", "")
    target = Path(os.path.realpath(path))
    # The same for each write of one file, so that the next clears what a killed one left.
    name = hashlib.sha256(os.fsencode(target.name)).hexdigest()[:24]
    draft = target.parent / f".mjfast-{name}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError(errno.EINVAL, "Not a regular file")
        with _start(draft, 0o600 if secret else 0o666) as file:
            try:
                if not secret and target.exists():
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
                if _WINDOWS:  # It moves no open file. Elsewhere, closing would give up the lock.
                    file.close()
                draft.replace(target)
            except BaseException:
                if _WINDOWS:
                    file.close()
                draft.unlink(missing_ok=True)
                raise
    except OSError as error:
        if error.filename not in (None, str(draft), str(target)):
            raise
        # Name the file that the caller knows, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _start(draft: Path, mode: int) -> BinaryIO:
    """A new draft. One that is there already is waited for, or removed if its writer has died."""
    while True:
        try:
            file = open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode))  # noqa: SIM115
        except FileExistsError:
            if _WINDOWS or draft.is_symlink():  # Windows refuses while its writer lives.
                draft.unlink(missing_ok=True)
                continue
            with suppress(FileNotFoundError), draft.open("r+b") as other:
                if _lock(other, draft):
                    draft.unlink()
        else:
            if _lock(file, draft):
                return file
            file.close()


def _lock(file: BinaryIO, path: Path) -> bool:
    """Waits for the file, and tells whether it is then still at that path."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX)
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False
