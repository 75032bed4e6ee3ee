"""The one path from a file to its answers, with progress, and each bad row named by its place."""

import argparse
import io
import json
import os
import stat
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from mjfast._util.quoting import quoted
from mjfast.cli.common import (
    BAD_INPUT,
    STDIN,
    UsageError,
    missing_sets,
    path_label,
    print_error,
    print_note,
    short_hand_note,
    standard_input,
)
from mjfast.cli.progress import ProgressBar
from mjfast.cli.sheets import cells
from mjfast.cli.sheets.asides import check_headings
from mjfast.cli.sheets.columns import Columns, Sheet
from mjfast.cli.sheets.formats import read_rows
from mjfast.cli.sheets.outputs import AnswerTable, Output
from mjfast.cli.sheets.rows import FileError, Layout, Rows, tile_counts
from mjfast.cli.sheets.source import Source
from mjfast.rules import Ruleset

_ROWS_AT_ONCE = 1 << 14


class Job(NamedTuple):
    """What a command does with each block of a file."""

    fields: Collection[str]  # those that it reads from columns
    answer: Callable[[Sheet, bool], Sequence[Any]]  # for each row; as its cells, if told so
    answer_names: Callable[[Sheet], Sequence[str]]  # of those cells
    winds: Sequence[str] = ()  # the seat and round, if the answers depend on them
    as_lines: Callable[[Sequence[str], Sequence[Any]], str] | None = None  # if not as JSON Lines
    is_slow: bool = False  # so that each answer is written as it comes
    takes_short_hands: bool = True


class Answering:
    """One run of a job, with its tally of rows."""

    def __init__(self, rules: Ruleset, job: Job, args: argparse.Namespace) -> None:
        self.rows = self.bad = self.passed = 0
        self._rules, self._job, self._args = rules, job, args
        self._columns = Columns(rules, job.fields, args)
        self._told_of_short_hands = not job.takes_short_hands
        self._bar = ProgressBar(None, "", hidden=True)
        self._place: Callable[[int], str] = str
        self._unit = "line"
        self._held_rows = 0
        self._unsure: Source | None = None

    @property
    def status(self) -> int:
        return BAD_INPUT if self.bad else 0

    def answer_hands(self, hands: Sequence[str]) -> None:
        """Hands from the command line."""
        self._place = lambda index: quoted(hands[index])
        # Unlike Path.is_file, this does not raise for a name that is too long.
        files = [index for index, hand in enumerate(hands) if os.path.isfile(hand)]  # noqa: PTH113
        sheet = self._columns.read(Rows(range(len(hands)), hands))
        answers = self._job.answer(sheet, False)
        for index in sheet.faults.keys() & files:
            sheet.faults[index] = "this is a file, so put --file before it"
        self._report(sheet, answers, sys.stdout)

    def answer_file(self, file: str) -> None:
        name = "stdin" if file == STDIN else path_label(file)
        with ExitStack() as stack:
            output = Output(file, self._args, stack)
            with _opened(file, name) as stream:
                size, source = _bytes_left(stream), Source(stream)
                self._unsure = None if self._args.encoding else source
                try:
                    self._answer_source(source, name, size, output)
                except FileError as error:
                    raise UsageError(f"{_label(name, source)}: {error}{self._doubt()}") from None
                finally:
                    self._bar.close()

    def _doubt(self) -> str:
        """What the first message adds if the encoding is a guess, as on a short file it may err."""
        source, self._unsure = self._unsure, None
        if source is None or source.encoding.startswith(("ascii", "utf")):
            return ""
        return f" (the file was read as {source.encoding}; if that is wrong, give --encoding)"

    def _answer_source(self, source: Source, name: str, size: int | None, output: Output) -> None:
        args, job, table = self._args, self._job, None
        blocks = read_rows(source, self._columns.wanted, encoding=args.encoding, sheet=args.sheet)
        if args.output or source.sheet or (output.is_table and source.columns_vary):
            blocks = self._under_one_header(blocks)
        self._unit = source.unit
        unit = source.unit if source.sheet is None else "row"
        self._place = lambda number: f"{_label(name, source)}, {unit} {number}"
        self._bar = ProgressBar(size, "", hidden=source.stream.isatty())
        step = 1 if job.is_slow else _ROWS_AT_ONCE
        done = 0
        for block in blocks:
            for start in range(0, len(block.hands), step):
                sheet = self._columns.read(block.part(start, start + step))
                if not source.columns_vary or self._held_rows:
                    self._columns.check_none_is_missing()
                answers = job.answer(sheet, output.is_table)
                self._pass_rows_without_a_hand(sheet)
                if job.winds:
                    check_headings(sheet, source.titles)
                if output.in_place and (lost := source.loses or _unreadable_row(sheet)):
                    raise FileError(f"writing over it would lose {lost}; give another --output")
                if output.text.isatty():
                    self._bar.clear()
                if output.is_table:
                    table = table or AnswerTable(
                        lambda: output.writer(source), job.answer_names(sheet), job.winds
                    )
                    table.write(sheet, answers)
                self._report(sheet, answers, None if output.is_table else output.text)
                output.text.flush()
                if self._held_rows:
                    self._bar.update_to(self.rows, self._held_rows)
                else:
                    share = min(1, (start + step) / len(block.hands))
                    self._bar.update_to(done + int(share * (source.bytes_read - done)), size)
            done = source.bytes_read
        if self.rows:
            self._columns.check_none_is_missing()
        elif args.output:
            raise FileError("it holds no hands, so nothing was written")
        else:
            print_note(f"{name} holds no hands")

    def _under_one_header(self, blocks: Iterator[Rows]) -> Iterator[Rows]:
        """The blocks with every column that any has. They wait on disk until all are known."""
        import pickle
        from tempfile import TemporaryFile

        layout: Layout = {}
        count, failure = 0, None
        with TemporaryFile() as held:
            try:
                for block in blocks:
                    block.add_columns_to(layout)
                    pickle.dump(block._replace(faults=dict(block.faults)), held)
                    count += 1
                    self._held_rows += len(block.hands)
            except FileError as error:
                failure = error
            held.seek(0)
            for _ in range(count):
                yield pickle.load(held).under(layout)
        if failure:
            raise failure

    def _pass_rows_without_a_hand(self, sheet: Sheet) -> None:
        """A hand that nobody won, or a sum, is no fault. It has no answer either."""
        rows = sheet.rows
        table = rows.table if sheet.faults else ()
        for index in list(sheet.faults):
            hand = table[index][rows.position]
            no_hand = cells.is_empty(hand) or cells.says_no_hand(hand) or str(hand).isdecimal()
            if no_hand and any(map(cells.says_no_hand, table[index])):
                sheet.faults[index] = ""

    def _report(self, sheet: Sheet, answers: Sequence[Any], lines: TextIO | None) -> None:
        """Name each bad row in its turn, with the answers between them as ``lines`` if asked."""
        numbers, start = sheet.rows.numbers, 0
        shared = len(numbers) > 1 and numbers[0] == numbers[1]  # as the items of a JSON array do
        for index in [*sorted(sheet.faults), len(numbers)]:
            if start < index:
                if missing_sets(self._rules, sheet.fewest_tiles):
                    self._note_a_short_hand(numbers[start:index], sheet.hands[start:index])
                if lines is not None:
                    lines.write(self._as_lines(sheet, answers, slice(start, index)))
                    lines.flush()
            start = index + 1
            if fault := sheet.faults.get(index):
                self.bad += 1
                self._bar.clear()
                row = f", row {self.rows + index}" if shared else ""
                print_error(f"{self._place(numbers[index])}{row}: {fault}{self._doubt()}")
            self.passed += fault == ""
        self.rows += len(numbers)

    def _as_lines(self, sheet: Sheet, answers: Sequence[Any], run: slice) -> str:
        if self._job.as_lines is not None:
            return self._job.as_lines(sheet.hands[run], answers[run])
        places = enumerate(sheet.rows.numbers[run], self.rows + run.start)
        return "".join(
            json.dumps({"row": row, self._unit: number, **answer}) + "\n"
            for (row, number), answer in zip(places, answers[run], strict=True)
        )

    def _note_a_short_hand(self, numbers: Sequence[int], hands: Sequence[str]) -> None:
        """Remark on the first hand of the input that lacks a set."""
        rules = self._rules
        if self._told_of_short_hands or not missing_sets(rules, min(sizes := tile_counts(hands))):
            return
        first = next(index for index, size in enumerate(sizes) if missing_sets(rules, size))
        self._bar.clear()
        print_note(f"{self._place(numbers[first])}: {short_hand_note(rules, sizes[first])}")
        self._told_of_short_hands = True


def _label(name: str, source: Source) -> str:
    return name if source.sheet is None else f"{name}, sheet {quoted(source.sheet)}"


def _unreadable_row(sheet: Sheet) -> str:
    """The first row whose cells could not be told apart, and so cannot be copied."""
    bad = [index for index in sheet.rows.faults if sheet.faults[index]]
    return f"line {sheet.rows.numbers[bad[0]]}, where {sheet.faults[bad[0]]}" if bad else ""


@contextmanager
def _opened(file: str, name: str) -> Iterator[io.BufferedIOBase]:
    if not file:
        raise UsageError("--file needs a name, or - for standard input")
    with ExitStack() as stack:
        stream = standard_input() if file == STDIN else stack.enter_context(Path(file).open("rb"))
        if _is_standard_output(stream):
            raise UsageError(f"{name} is also the output; to write over it, give --output")
        yield stream


def _is_standard_output(stream: io.BufferedIOBase) -> bool:
    """Answers that are added to the input would be read again, without end."""
    try:
        status = os.fstat(stream.fileno())
        output = os.fstat(sys.stdout.fileno())
    except (OSError, ValueError):
        return False
    # Some file systems give every file the number 0.
    return stat.S_ISREG(status.st_mode) and status.st_ino != 0 and os.path.samestat(status, output)


def _bytes_left(stream: io.BufferedIOBase) -> int | None:
    try:
        return os.fstat(stream.fileno()).st_size - stream.tell() or None
    except (OSError, ValueError):
        return None
