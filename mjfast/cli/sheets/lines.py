"""A hand a line. The notation ignores separators, so a table's row could pass for another hand."""

import re
from collections.abc import Sequence

from mjfast.cli.sheets.rows import HAND_NAMES, PADDING, Row, key_of, no_column, tile_count

DELIMITERS = ",;\t|，"
_SPACED = "spaces do not set columns apart; save the table as CSV"
_MARK = ",;|，、､；｜"
_GAP, _SOLID = rf"[\s{_MARK}]+", rf"[^\s{_MARK}]"
_DIGIT, _WIND = r"[\d一二三四五六七八九]", "(?:[ESWNＥＳＷＮ]|[東东南西北][風风]?)"
_FIRST_NUMBERS = rf"(?:{_WIND}(?:{_GAP})?)?((?:{_DIGIT}+{_GAP})+{_DIGIT}+)"  # 1 2 345m
_LONE_NUMBER = (
    rf"^{_DIGIT}+(?:{_GAP}{_SOLID}{{8,}}| *[{_MARK}][^{_MARK}]+)$"  # 12 34m567p11z and 12,34m
    rf"|^{_DIGIT}{_GAP}(?!.*{_DIGIT}{_GAP}).{{8}}"  # 1 2m 345p 11z, with no other bare number
    rf"|(?:\d\d{_GAP}\d|^{_SOLID}{{8,}}{_GAP}\d+)$"  # m123p45 6
)
_APART = rf"\n(?:{_DIGIT}+|[風风]?{_WIND}\d*) "  # at the start of a line, or reversed at its end
# A wind at either end, set apart by a kind of gap that the rest of the line does not have.
_LONE_WIND = "|".join(
    f"(?!{_WIND}{_GAP}{_WIND}$)(?:{_WIND}{gap}{rest}(?:{gap}{_WIND})?|{rest}{gap}{_WIND})"
    for gap, rest in [(f" *[{_MARK}]+ *", f"[^{_MARK}]+"), (r"\s+", f"{_SOLID}{{8,}}")]
)


class WholeLines:
    """Reads the lines of a file in order, and refuses those that look like the rows of a table."""

    def __init__(self, wanted: Sequence[str] = HAND_NAMES, name: str = "hand") -> None:
        self._wanted, self.header = wanted, [name]
        self._names: dict[str | None, list[str]] = {}  # of what may be a header, by delimiter
        self._next_number = ""

    def plain(self, lines: list[str]) -> list[str]:
        """What ``read`` would give for these printable lines, if none can be in doubt."""
        text = "\n" + "\n".join(hands := list(map(str.strip, lines)))
        if any(mark in text for mark in ',;"'):
            hands = [hand.strip(PADDING + ",;") for hand in hands]
            hands = [h[1:-1].strip(" ") if h[:1] == '"' == h[-1:] else h for h in hands]
            text = "\n" + "\n".join(hands)
        odd = self._names or not all(hands) or any(mark in text for mark in _MARK + '"')
        return [] if odd or (" " in text and re.search(_APART, text + "\n" + text[::-1])) else hands

    def read(self, number: int, line: str) -> Row | None:
        """The hand on a line, less the quotes and empty cells of a one-column sheet."""
        text = line.strip(PADDING + ",;").strip()
        in_quotes = re.fullmatch('"(?:[^"]|"")*"', text)
        text = text[1:-1].replace('""', '"').strip(PADDING) if in_quotes else text
        if not text:
            return None
        fault = self.fault(text, one_cell=bool(in_quotes))
        return Row(number, "" if fault else text, self.header, 0, [text], fault)

    def fault(self, text: str, *, one_cell: bool = False) -> str:
        """Why the text cannot be taken for a hand and nothing else."""
        visible = re.sub("[\u200b-\u200f\u202a-\u202e\u2060\ufeff]", "", text[:2000])
        fault = self._under_a_header(visible)
        if not fault and (doubt := self._doubt(visible, one_cell=one_cell)):
            return f"{doubt} or tiles; add a header that names every column, or close the gap"
        return fault

    def _under_a_header(self, text: str) -> str:
        """Why the line is refused if it fits words above it, which name no column of hands."""
        for mark, names in self._names.items():
            cells = [cell.strip('" ') for cell in text.split(mark)]
            fits = len(cells) == len(names) if mark else len(cells) >= len(names)
            if fits and any(map(tile_count, cells)):
                return no_column(self._wanted, names) if mark else _SPACED
        if tile_count(text):
            self._names = {}
        elif all(tile_count(word) < 2 for word in re.split(_GAP, text)):
            self._names |= {mark: text.split(mark) for mark in DELIMITERS if mark in text}
            if set(map(key_of, text.split())) & set(self._wanted):
                self._names[None] = text.split()
        return (
            "" if set(self._wanted) <= set(HAND_NAMES) else no_column(self._wanted, text.split(","))
        )

    def _doubt(self, text: str, *, one_cell: bool) -> str:
        numbered = "\t" in text or bool(re.search(_LONE_NUMBER, text))
        if match := re.match(_FIRST_NUMBERS, text):
            runs = re.split(_GAP, match[1])
            numbered |= min(map(len, runs)) < len(runs[-1]) or runs[0] == self._next_number
            self._next_number = str(int(runs[0]) + 1) if numbered and runs[0].isdecimal() else ""
        if not one_cell and re.fullmatch(_LONE_WIND, text):
            return "the wind that stands apart may be a seat"
        return "what stands apart may be a row number, another cell" if numbered else ""
