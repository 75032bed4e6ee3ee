"""Opening the hand or match that a command is given."""

from __future__ import annotations

import argparse
import warnings
from typing import TYPE_CHECKING, Any

from mjfast._util.files import read_at_most
from mjfast._util.limits import MOST_SAVED_MATCH
from mjfast.cli.common import STDIN, UsageError, path_label, print_note, standard_input
from mjfast.cli.options import ruleset_from
from mjfast.cli.output import rules_label

if TYPE_CHECKING:
    from mjfast.rules import Ruleset
    from mjfast.table import Match, Table


def open_game(args: argparse.Namespace) -> tuple[Table | Match, dict[str, Any]]:
    """What ``args.file`` holds, and its fields."""
    from mjfast.table import Match, SavedHandError, SavedHandWarning, Table, documents, match

    most = MOST_SAVED_MATCH + 1
    text = standard_input().read(most) if args.file == STDIN else read_at_most(args.file, most)
    try:
        with documents.refusing("hand"):
            fields = documents.parse(text, MOST_SAVED_MATCH)
        is_match = isinstance(fields, dict) and fields.get("format") == match.FORMAT
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", SavedHandWarning)
            game = Match.from_json(text) if is_match else Table.from_json(text)
    except SavedHandError as error:
        raise UsageError(f"{path_label(args.file)}: {error}") from None
    for warning in caught:
        print_note(str(warning.message))
    _check_rules(args, game.rules)
    return game, fields


def _check_rules(args: argparse.Namespace, rules: Ruleset) -> None:
    """Every command takes ``--rules`` and ``--set``, but here the file decides."""
    name = rules.name if args.rules is None else args.rules
    only_the_game = name.lower() == rules.name and not args.house_rules
    if not only_the_game and ruleset_from(args, name=name) != rules:
        raise UsageError(
            f"{path_label(args.file)} was played under {rules_label(rules)}, "
            "which --rules and --set cannot change"
        )
