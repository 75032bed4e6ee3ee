"""The answers of ``mjfast odds``, as tables with bars and as JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from mjfast._util.percent import percent
from mjfast.cli.figures import bar, one_in
from mjfast.cli.output import print_table


class Chances(NamedTuple):
    """A chance for each value, in the order to show them. Several quantities make tuples."""

    title: str
    quantities: Sequence[str]
    chances: Mapping[Any, Fraction]
    counts: Mapping[Any, int] | None = None
    counted: str = ""


class Odds(NamedTuple):
    """One answer in its forms: what is drawn, what is said of it, and JSON."""

    tables: list[Chances]
    events: Mapping[str, Fraction]
    remarks: list[str]
    record: dict[str, Any]


def shares(counts: Mapping[Any, int], total: int | None = None) -> dict[Any, Fraction]:
    """Each count as a share of the total, which by default is their sum."""
    total = sum(counts.values()) if total is None else total
    return {value: Fraction(count, total) for value, count in counts.items()}


def chance_record(chance: Fraction) -> dict[str, Any]:
    return {"probability": float(chance), "fraction": f"{chance.numerator}/{chance.denominator}"}


def count_records(
    quantities: Sequence[str], counted: str, counts: Mapping[Any, int], total: int | None = None
) -> list[dict[str, Any]]:
    return [
        dict(zip(quantities, _cells(value), strict=True))
        | {counted: counts[value], **chance_record(chance)}
        for value, chance in shares(counts, total).items()
    ]


def print_odds(heading: str, odds: Odds) -> None:
    print(heading, *odds.remarks, sep="\n")
    for table in odds.tables:
        print()
        _print_chances(table)
    if odds.events:
        print("\nThe dealer's opening hand, after replacements")
        rows = [[event, percent(chance), one_in(chance)] for event, chance in odds.events.items()]
        print_table(["event", "chance", ""], rows)


def _print_chances(table: Chances) -> None:
    title, quantities, chances, counts, counted = table
    highest = max(chances.values(), default=0) or 1
    headers = [*quantities, *([counted] if counts else []), "chance", ""]
    rows = [
        [*_cells(value), *([counts[value]] if counts else []), percent(share), bar(share / highest)]
        for value, share in chances.items()
    ]
    print(title)
    first = "<" if any(isinstance(value, str) for value in chances) else ">"
    print_table(headers, rows, align=first + ">" * (len(headers) - 2) + "<")


def _cells(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)
