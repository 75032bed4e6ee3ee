"""Words outside the columns that are read, which would change a score if they were."""

import re
from collections.abc import Iterable
from operator import itemgetter

from mjfast._util.quoting import quoted
from mjfast.cli.sheets.cells import wind_of
from mjfast.cli.sheets.columns import Sheet
from mjfast.cli.sheets.rows import FEW_TILES, FileError, tile_count

_WORDS = {
    "self_draw": "(?:[門门]清)?自摸|不求人|tsumo|zimo|self[-_ ]?drawn?",
    "kong_replacement": "[槓杠]上[開开]花|kong[-_ ]replacement",
    "robbed_kong": "[搶抢][槓杠]胡?|robb(?:ed|ing)[-_ ](?:a |the )?kong",
    "last_tile": "海底(?:[撈捞]月)?|河底(?:[撈捞][魚鱼])?|last[-_ ]tile",
    "first_turn": "[天地人]胡",
}
# A whole cell, or an entry of a list. In a sentence, the words may be about anything.
_CIRCUMSTANCE = re.compile(
    "[\n,;、，+] *(?:{}) *(?=[\n,;、，+!！])".format(
        "|".join(f"(?P<{field}>{words})" for field, words in _WORDS.items())
    )
)
_WIND = "east|south|west|north|[東东南西北]"
_ROUND = re.compile(
    rf"(?:\bround|圈[風风]|[場场][風风])(?: wind)?\W+({_WIND}|[eswn]\b)(?![a-z])"
    rf"|({_WIND})(?:(?: wind)? round\b|[風风][圈場场]|[一二三四1-4]局)"
)


def refuse_unread_circumstances(sheet: Sheet) -> None:
    """A row is bad if a cell that is not read says 自摸, or the like, and its options do not."""
    for position in sheet.unread:
        texts = list(map(str, map(itemgetter(position), sheet.rows.cells)))
        if not _circumstances("\n".join(set(texts))):
            continue
        name = quoted(sheet.rows.names[position])
        for row, text in enumerate(texts):
            for field in _circumstances(text):
                stated = sheet.stated[field][row] if field in sheet.stated else None
                if not (getattr(sheet.args, field) if stated is None else stated):
                    sheet.faults.setdefault(
                        row,
                        f"the column {name} says {quoted(text)}, but is not read; "
                        f"say it in a column {field!r}, or give --ignore {name}",
                    )


def _circumstances(text: str) -> list[str]:
    return [str(match.lastgroup) for match in _CIRCUMSTANCE.finditer(f"\n{text.lower()}\n")]


def check_headings(sheet: Sheet, titles: Iterable[str]) -> None:
    """Stop if a title, or a row between the hands, names another round than the one in use."""
    if "round" in sheet.stated:
        return
    rows = sheet.rows
    table = rows.table if sheet.faults else ()
    heeded = sorted({rows.position, *sheet.positions.values(), *sheet.unread})
    between = (
        " ".join(str(table[row][at]) for at in heeded)
        for row, fault in sheet.faults.items()
        if fault and tile_count(rows.hands[row]) <= FEW_TILES
    )
    for text in (*titles, *between):
        for match in _ROUND.finditer(text.lower()):
            if (wind := wind_of(match[1] or match[2])) != sheet.args.round:
                raise FileError(
                    f"a heading says {quoted(match[0])}, which is not read; "
                    f"give each row's round in a column 'round', or give --round {wind}"
                )
