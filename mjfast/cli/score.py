"""``mjfast score``: a win's fan, item by item, and who pays what."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mjfast._util.quoting import one_line, quoted
from mjfast.cli.common import UsageError, print_note
from mjfast.cli.language import add_language_option
from mjfast.cli.options import add_place_options, place_from, ruleset_from
from mjfast.cli.output import print_json
from mjfast.cli.score_report import Report
from mjfast.cli.sheets.options import add_file_options, file_from
from mjfast.errors import HandError
from mjfast.games import prices_of
from mjfast.hand import Hand
from mjfast.notation import winning_tile
from mjfast.rules import Ruleset
from mjfast.scoring.circumstances import STATED
from mjfast.scoring.result import Score
from mjfast.scoring.scorer import scorer_for
from mjfast.scoring.seats import DEALER, read_seat
from mjfast.tiles import Tile

if TYPE_CHECKING:
    from mjfast.cli.sheets.columns import Sheet

HELP = "score a win item by item, and show who pays what"

_FLAGS = {
    "kong_replacement": "won on the replacement for a kong",
    "bonus_replacement": "won on the replacement for a bonus tile",
    "double_kong": "won on the replacement for the second of two kongs in a row",
    "robbed_kong": "won on the tile of another player's kong",
    "last_tile": "won on the last draw or the last discard",
    "first_turn": "a heavenly, earthly or humanly win, or four Fly in the first turn",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hand", nargs="*", metavar="HAND", help="with the winning tile and any bonus tiles"
    )
    parser.add_argument(
        "--win", metavar="TILE", help="the winning tile, unless it follows a + or needs no shape"
    )
    add_place_options(parser)
    parser.set_defaults(seat=None)  # to tell whether it was given
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--self-draw", action="store_true", help="the winner drew the tile")
    source.add_argument(
        "--shooter", metavar="SEAT", help="who gave the tile (default: show each possibility)"
    )
    add_language_option(parser)
    group = parser.add_argument_group("circumstances")
    for flag, meaning in _FLAGS.items():
        group.add_argument(_option(flag), action="store_true", help=meaning)
    group.add_argument(
        "--robbed-flower", action="store_true", help="held seven flowers when the eighth was drawn"
    )
    group.add_argument(
        "--laid-flies", type=int, default=0, metavar="N", help="Fly laid down, with fly_as_bonus"
    )
    group.add_argument(
        "--ready", metavar="WHEN", help="declared, earthly or heavenly, with declare_ready"
    )
    group.add_argument(
        "--extra",
        type=_extra,
        action="append",
        default=[],
        metavar="NAME=FAN",
        help="fan for something that only the players saw; may be repeated",
    )
    group = parser.add_argument_group("paying for all")
    group.add_argument(
        "--fed-by",
        action="append",
        default=[],
        metavar="SEAT",
        help="who earlier fed a pung that made them liable; may be repeated, in order",
    )
    group.add_argument(
        "--fresh-tile", action="store_true", help="the winning kind had not been discarded before"
    )
    group.add_argument(
        "--draws-left", type=int, metavar="N", help="tiles still to draw, with --fresh-tile"
    )
    add_file_options(parser)


def run(args: argparse.Namespace) -> int:
    rules = ruleset_from(args)
    args.seat_given, args.seat = args.seat is not None, DEALER if args.seat is None else args.seat
    if len(dict(args.extra)) < len(args.extra):
        raise UsageError("--extra names one item twice")
    if (file := file_from(args, args.hand)) is not None:
        return _score_file(rules, file, args)
    if not args.hand:
        raise UsageError("give a HAND, such as 123456789m123456p1z+1z, or --file FILE")
    report = _report(rules, " ".join(args.hand), args)
    if (args.fed_by or args.fresh_tile) and not prices_of(rules).paying_for_all:
        print_note("nobody pays for all under these rules, whoever fed or discarded what")
    if args.json:
        print_json(report.to_dict())
    else:
        report.show()
    return 0


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _extra(text: str) -> tuple[str, int]:
    name, _, fan = (part.strip() for part in text.rpartition("="))
    if not (name and fan.isdecimal() and len(fan) < 10):
        raise argparse.ArgumentTypeError(f"expected NAME=FAN, not {quoted(text)}")
    return one_line(name), int(fan)


def _report(rules: Ruleset, text: str, args: argparse.Namespace) -> Report:
    return Report(rules, _score(rules, Hand.parse(text), _winning_tile(text, args.win), args), args)


def _winning_tile(hand: str, stated: Tile | str | None) -> Tile | None:
    marked = winning_tile(hand)
    try:
        win = None if stated is None else Tile(stated)
    except HandError as error:
        raise UsageError(f"--win: {error}") from None
    if marked is not None and win not in (None, marked):
        raise UsageError(f"--win is {win}, but the tile after the + is {Tile(marked)}")
    return win if marked is None else Tile(marked)


def _score(rules: Ruleset, hand: Hand, win: Tile | None, args: argparse.Namespace) -> Score:
    given: dict[str, Any] = {"streak": args.streak, "extra": dict(args.extra)}
    if win is not None and not win.is_bonus:
        if args.robbed_flower:
            raise UsageError(f"--robbed-flower wins on the eighth flower, not on {win}")
        if hand.size == rules.hand_size - 1 and rules.is_win(whole := hand.add(win)):
            hand = whole
        if not rules.is_win(hand) and rules.instant_win(hand, first_turn=args.first_turn):
            raise UsageError("this hand wins without a shape, so leave out --win")
        return rules.score(hand, win=win, **given, **{name: getattr(args, name) for name in STATED})
    if not (args.robbed_flower or rules.instant_win(hand, first_turn=args.first_turn)):
        raise UsageError("give the playing tile that completed the hand, as in --win 5p")
    for name in (*_FLAGS, "laid_flies", "ready"):
        if name != "first_turn" and getattr(args, name):
            raise UsageError(f"{_option(name)} does not apply to a win without a shape")
    if args.robbed_flower and args.self_draw:
        raise UsageError("--robbed-flower conflicts with --self-draw: another player drew it")
    if win is not None and win not in hand.bonus:
        if not args.robbed_flower:
            raise UsageError(f"--win: {win} is not among the bonus tiles of {hand}")
        hand = hand.add(win)
    for name in ("seat", "round", "door", "robbed_flower", "first_turn"):
        given[name] = getattr(args, name)
    return rules.score_instant(hand, **given)


def _score_file(rules: Ruleset, file: str, args: argparse.Namespace) -> int:
    from mjfast.cli.sheets.answering import Answering, Job
    from mjfast.cli.sheets.asides import refuse_unread_circumstances
    from mjfast.cli.sheets.fields import FIELDS

    def has_payments(sheet: "Sheet") -> bool:
        return "shooter" in sheet.stated or args.shooter is not None

    def names(sheet: "Sheet") -> list[str]:
        gains = [f"gain_{seat}" for seat in rules.seats if has_payments(sheet)]
        return ["fan", "uncapped_fan", "meets_minimum", "items", *gains]

    def answer(sheet: "Sheet", as_cells: bool) -> Sequence[Any]:
        _read_how_it_was_won(sheet)
        refuse_unread_circumstances(sheet)
        if not as_cells:
            return sheet.answer_each(lambda text, row: _report(rules, text, row).to_dict())
        from mjfast.cli.batches import paid_cells, score_cells

        known = (paid_cells if has_payments(sheet) else score_cells)(rules, sheet)
        return sheet.answer_each(lambda text, row: _report(rules, text, row).to_cells(), known)

    # What would be wrong with every row is refused once.
    vars(args).update(place_from(rules, args), win=_winning_tile("", args.win))
    scorer_for(rules)
    for option, seat in [("shooter", args.shooter), *(("fed_by", seat) for seat in args.fed_by)]:
        if seat is not None:
            read_seat(rules, seat, option)
    fields = FIELDS.keys() - {"seen", "draws"}
    job = Job(fields, answer, names, ["seat", "round"], takes_short_hands=False)
    answering = Answering(rules, job, args)
    answering.answer_file(file)
    return answering.status


def _read_how_it_was_won(sheet: "Sheet") -> None:
    """What a drawn tile and a shooter say about the other options of their rows."""
    from mjfast.cli.sheets.cells import SELF_DRAWN
    from mjfast.cli.sheets.fields import WINNERS
    from mjfast.cli.sheets.rows import key_of

    stated, args = sheet.stated, sheet.args
    if not (stated.keys() & {"draw", "shooter"} or args.shooter):
        return
    draws, shooters, wins, self_draws, seats = (
        stated.get(name) or [None] * len(sheet.hands)
        for name in ("draw", "shooter", "win", "self_draw", "seat")
    )
    # Paying East for a self-draw would pass over the person whom the row names.
    names = {key_of(sheet.rows.names[position]) for position in sheet.unread}
    pays_a_person = "shooter" in stated and not WINNERS.isdisjoint(names)
    fix = "give it in a column 'seat', or with --column seat=NAME or --seat"
    for row, (draw, shooter) in enumerate(zip(draws, shooters, strict=True)):
        wins[row] = wins[row] or draw
        if shooter == SELF_DRAWN:
            if self_draws[row] is False:
                sheet.faults.setdefault(row, "its shooter and its self_draw differ")
            shooters[row], self_draws[row] = None, True
        elif shooter or args.shooter:
            if not (seats[row] or args.seat_given):
                sheet.faults.setdefault(row, f"there is a shooter, but no winner's seat; {fix}")
        elif draw and self_draws[row] is None:
            self_draws[row] = True
        if pays_a_person and not (seats[row] or args.seat_given):
            sheet.faults.setdefault(row, f"the winner has a name, but no seat; {fix}")
    stated.update(win=wins, self_draw=self_draws)
