import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mjfast._util.files import write_whole


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "kept").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*kept"):
        write_whole(path, "new")
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("kept", "old")]


def test_a_forbidden_folder_is_tried_once(tmp_path, monkeypatch):
    tries = []

    def forbidden(name, *_):
        tries.append(name)
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "open", forbidden)
    with pytest.raises(PermissionError):
        write_whole(tmp_path / "file", "text")
    assert len(tries) == 1


def test_an_empty_name_is_refused():
    with pytest.raises(FileNotFoundError, match="empty"):
        write_whole("", "text")


@pytest.mark.skipif(os.name != "posix", reason="permission bits")
@pytest.mark.parametrize(("secret", "mode"), [(True, 0o600), (False, 0o640)])
def test_only_a_secret_loses_its_permissions(tmp_path, secret, mode):
    (path := tmp_path / "file").write_text("old")
    path.chmod(0o640)
    write_whole(path, b"new", secret=secret)
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", mode)


def test_the_next_write_clears_what_a_killed_one_left(tmp_path):
    (path := tmp_path / "file").write_text("old")
    killed = (
        "import os, sys; from mjfast._util.files import write_whole;"
        "os.fsync = lambda _: os._exit(9); write_whole(sys.argv[1], 'the wall')"
    )
    for _ in range(2):
        assert subprocess.run([sys.executable, "-c", killed, path], check=False).returncode == 9
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)
    write_whole(path, "new")
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("file", "new")]


@pytest.mark.skipif(os.name != "posix", reason="Windows refuses the second writer")
def test_writers_of_one_file_take_turns(tmp_path):
    path = tmp_path / "file"

    def write_and_read(letter):
        write_whole(path, letter * 100_000)
        text = path.read_text()
        return len(text), len(set(text))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, "abcd" * 10)) == {(100_000, 1)}
    assert list(tmp_path.iterdir()) == [path]
