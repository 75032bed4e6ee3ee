"""The bytes of a file, pipe or terminal as they arrive, and the text that they spell."""

import codecs
import io
import re
from collections.abc import Iterator

from mjfast._util.decoding import encoding_of
from mjfast.cli.sheets.rows import FileError

BLOCK_BYTES = 1 << 16
_LINE_END = re.compile(rb"[^\0\r\n]\0{0,6}[\r\n]")


class Source:
    """A stream whose ``sample``, what had arrived by its first line end, can be looked at first.

    The readers also leave here what they learn about the file.
    """

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self.stream = stream
        self.bytes_read = 0
        self.encoding = "ascii"
        self.unit = "line"  # what the numbers of the rows count
        self.sheet: str | None = None  # of a workbook
        self.titles: list[str] = []  # the rows above the header
        self.columns_vary = False  # so that any row may bring a new one
        self.loses = ""  # something in the file that its rows leave out
        self._ended = False  # a terminal tells of its end only once
        self.sample = b""
        while len(self.sample) < BLOCK_BYTES and not _LINE_END.search(self.sample):
            if not (more := self._arrived()):
                break
            self.sample += more

    def read(self, size: int | None = None) -> bytes:
        """``size`` bytes unless the stream ends; with no size, whatever has arrived."""
        data = self.sample[self.bytes_read :][:size]
        if size is not None:
            data += self.stream.read(size - len(data))
        data = data or (self._arrived() if size is None else b"")
        self.bytes_read += len(data)
        return data

    def text(self, encoding: str | None) -> Iterator[str]:
        """The text piece by piece, with every line end as ``\\n``."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        data = self.read()
        # ASCII says nothing of the encoding, so the question waits for a line that has more.
        while data and encoding is None and data.isascii() and 0 not in self.sample:
            yield newlines.decode(data.decode())
            data = self.read()
        while 0 < len(data) < 2 * BLOCK_BYTES and not data.rstrip(b"\0").endswith((b"\r", b"\n")):
            if not (more := self.read()):
                break
            data += more
        try:
            self.encoding = encoding or (encoding_of(data) if data else "ascii")
            decoder = codecs.getincrementaldecoder(self.encoding)("replace")
            while True:
                piece = newlines.decode(decoder.decode(data, final=not data), final=not data)
                if "\ufffd" in piece:
                    self.loses = f"bytes that are not {self.encoding}"
                yield piece
                if not data:
                    return
                data = self.read()
        except UnicodeError as error:
            fix = (
                f"it is not {encoding}, so leave out --encoding"
                if encoding
                else "give a workbook, or text with its --encoding"
            )
            raise FileError(f"{error}; {fix}") from None

    def _arrived(self) -> bytes:
        data = b"" if self._ended else self.stream.read1(BLOCK_BYTES)
        self._ended = not data
        return data
