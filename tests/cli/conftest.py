import io
import json
import sys
from typing import NamedTuple

import pytest

from mjfast.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def rows(self):
        return [line.split() for line in self.out.splitlines()]

    @property
    def refusal(self):
        """The message of a run that was refused as it should be: one line, exit 2, no answer."""
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command line in this process."""

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def check_file(cli, tmp_path, monkeypatch):
    """Check a file named ``hands`` with the given content, as JSON."""
    monkeypatch.chdir(tmp_path)

    def run(content, *words):
        (tmp_path / "hands").write_bytes(content.encode() if isinstance(content, str) else content)
        return cli("check", "--json", "--file", "hands", *words)

    return run


@pytest.fixture
def sheet(cli):
    """Run a command on this content, from standard input."""

    def run(command, content, *words):
        data = content.encode() if isinstance(content, str) else content
        return cli(command, "--file", "-", *words, stdin=data)

    return run
