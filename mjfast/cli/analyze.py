"""``mjfast analyze``: how far a hand is from a win, and what to wait for or discard."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mjfast.cli.analysis_report import Analysis
from mjfast.cli.common import UsageError, missing_sets, print_note, short_hand_note
from mjfast.cli.goals import add_goal_options, refuse_stray_options, wants_goal
from mjfast.cli.language import add_language_option
from mjfast.cli.options import (
    add_place_options,
    add_tiles_option,
    place_from,
    ruleset_from,
    tiles_from,
)
from mjfast.cli.output import print_json
from mjfast.cli.plot import check_can_plot
from mjfast.cli.sheets.options import add_file_options, file_from
from mjfast.rules import Ruleset

if TYPE_CHECKING:
    from mjfast.cli.sheets.columns import Sheet

HELP = "show a hand's shanten, waits and best discards, or its readings if it has won"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hand", nargs="*", metavar="HAND", help="such as 123456789m12456p117z")
    add_tiles_option(parser, "--seen", "tiles outside the hand that can no longer be drawn")
    add_place_options(parser)
    add_language_option(parser)
    add_goal_options(parser)
    add_file_options(parser)


def run(args: argparse.Namespace) -> int:
    rules = ruleset_from(args)
    refuse_stray_options(args)
    args.seen = tiles_from(args.seen, "--seen")
    if (file := file_from(args, args.hand)) is not None:
        return _analyze_file(rules, file, args)
    if args.plot is not None:
        check_can_plot(args.plot)
    if not args.hand:
        raise UsageError("give a HAND, such as 123456789m12456p117z, or --file FILE")
    analysis = Analysis(rules, " ".join(args.hand), args)
    if missing_sets(rules, analysis.hand.size):
        print_note(short_hand_note(rules, analysis.hand.size))
    if args.plot is not None and analysis.prospects:
        analysis.prospects.plot(args.plot)
    if args.json:
        print_json(analysis.to_dict())
    else:
        analysis.show()
    return 0


def _analyze_file(rules: Ruleset, file: str, args: argparse.Namespace) -> int:
    from mjfast.cli.sheets.answering import Answering, Job
    from mjfast.cli.sheets.fields import PARTS_OF_A_HAND

    def answer(sheet: "Sheet", as_cells: bool) -> Sequence[Any]:
        if not as_cells:
            return sheet.answer_each(lambda text, row: Analysis(rules, text, row).to_dict())
        from mjfast.cli.batches import analysis_cells

        known = [] if wants_goal(args) else analysis_cells(rules, sheet)
        return sheet.answer_each(
            lambda text, row: Analysis(rules, text, row, brief=True).to_cells(), known
        )

    if args.plot is not None:
        raise UsageError("--plot draws one hand, so it cannot go with --file")
    # A mistake in the options is refused once, not in every row.
    vars(args).update(place := place_from(rules, args))
    rules.goal(fan=args.fan, item=args.item, **place)
    searches, has_fan = args.draws is not None, rules._game.scoring is not None
    fields = [*PARTS_OF_A_HAND, "seen", *place, "rules", *["streak", "draws"] * searches]
    names = [
        *["shanten", "discard", "outs", "useful"],
        *["wait_fan", "under_minimum"] * has_fan,
        *["goal_shanten", "goal_discard"] * wants_goal(args),
        *["win_chance", "points", "detours"] * searches,
    ]
    job = Job(fields, answer, lambda sheet: names, ["seat", "round"] * has_fan, is_slow=searches)
    answering = Answering(rules, job, args)
    answering.answer_file(file)
    return answering.status
