"""``mjfast play``: a person plays a hand or a match against the bots."""

from __future__ import annotations

import argparse
import json
import shlex
import sys
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, groupby
from operator import attrgetter
from pathlib import Path

from mjfast._util.files import write_whole
from mjfast._util.limits import MOST_ROUNDS
from mjfast._util.quoting import escaped
from mjfast._util.threads import usable_cores
from mjfast.bots.deals import PLAYERS
from mjfast.cli import narration, playing
from mjfast.cli.common import STDIN, UsageError, path_label
from mjfast.cli.language import Names, add_language_option
from mjfast.cli.options import positive_int, ruleset_from, whole_int
from mjfast.cli.output import print_json, print_table
from mjfast.cli.phrases import move_words, say
from mjfast.cli.refusals import reason_for
from mjfast.cli.saved_games import open_game
from mjfast.errors import HandError
from mjfast.hand import Hand
from mjfast.table import (
    Action,
    IllegalActionError,
    Match,
    Player,
    Table,
    View,
    advise,
    danger,
)
from mjfast.tiles import FLY

HELP = "play a hand or a match against the bots"

_HINTS_SHOWN = 5
_LONGEST_LINE = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="a saved game to go on with")
    parser.add_argument("--seat", help="yours, in the hand in play (default: E, or as saved)")
    parser.add_argument(
        "--rounds", type=positive_int, metavar="N", help="play a match (default: one hand)"
    )
    parser.add_argument(
        "--against", metavar="PLAYER", help=f"{playing.PLAYER_HELP} (default: expert)"
    )
    parser.add_argument("--hints", action="store_true", help="show the advice before each move")
    parser.add_argument("--seed", type=whole_int, help="deals the same walls again")
    parser.add_argument(
        "--save", metavar="FILE", help="a new file for the game (default: one named by the time)"
    )
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    game, saved_player = _game_from(args)
    table = game.table if isinstance(game, Match) else game
    if args.seat is None and type(saved_player) is int and saved_player in table.players.values():
        player = saved_player
    else:
        player = table.players[table.view(args.seat or "E").seat or ""]
    bot = playing.read_player(args.against or "expert")
    bot = PLAYERS[bot](args.seed or 0) if isinstance(bot, str) else bot
    sitting = _Sitting(game, player, bot, _path_from(args), Names(args.lang), args.hints, args.json)
    sitting.save()
    try:
        sitting.play()
    except EOFError:
        pass
    finally:
        sitting.say_goodbye()
    return 0


def _game_from(args: argparse.Namespace) -> tuple[Table | Match, object]:
    if args.file is None:
        rules = ruleset_from(args)
        if args.rounds is None:
            return Table(rules, seed=args.seed, ask_everyone=False), None
        if args.rounds > MOST_ROUNDS:
            raise UsageError(f"a match has at most {MOST_ROUNDS} rounds")
        return Match(rules, args.rounds, args.seed, ask_everyone=False), None
    if args.file == STDIN:
        raise UsageError("standard input is for your moves, so the game must be in a file")
    if args.rounds is not None or args.seed is not None:
        raise UsageError("--rounds and --seed are for a new game; a saved one has its own")
    game, fields = open_game(args)
    return game, fields.get("person")


def _path_from(args: argparse.Namespace) -> str:
    if args.save is None and args.file is not None:
        return str(args.file)
    if args.save is None:
        stem = time.strftime("mjfast-%Y%m%d-%H%M%S")
        names = (f"{stem}-{n}.json" if n > 1 else f"{stem}.json" for n in count(1))
        return next(name for name in names if not Path(name).exists())
    if Path(args.save).is_file() and args.save != args.file:
        name = path_label(args.save)
        raise UsageError(f"{name} is there already; 'mjfast play {name}' goes on with it")
    return str(args.save)


@dataclass
class _Sitting:
    """One person at one game. It is saved after each move, so that no ending loses it."""

    game: Table | Match
    player: int
    bot: Player
    path: str
    names: Names
    hints: bool
    as_json: bool
    events_told: int = 0

    @property
    def table(self) -> Table:
        return self.game.table if isinstance(self.game, Match) else self.game

    @property
    def seat(self) -> str:
        return next(seat for seat, player in self.table.players.items() if player == self.player)

    def play(self) -> None:
        self._play_hand()
        while isinstance(self.game, Match):
            if not self.as_json:
                narration.print_totals(self.names, self.game.totals)
            if self.game.next_hand() is None:
                break
            self._play_hand()

    def save(self) -> None:
        """With one more field, which says whose game it is. Other readers ignore it."""
        fields = {**json.loads(self.game.to_json()), "person": self.player}
        write_whole(self.path, json.dumps(fields))

    def say_goodbye(self) -> None:
        file = escaped(shlex.quote(self.path))
        language = "" if self.names.in_english else f" --lang {self.names.language}"
        if self.game.finished:
            first = self.game.tables[0] if isinstance(self.game, Match) else self.game
            seat = next(name for name, number in first.players.items() if number == self.player)
            phrase, command = "Saved. To review it: {command}", f"replay {file} --review {seat}"
        else:
            phrase, command = "Saved. To go on: {command}", f"play {file}"
        self._tell("\n" + say(self.names, phrase, command=f"mjfast {command}{language}"))
        sys.stdout.flush()  # Ctrl-C drops whatever is not yet written.

    def _play_hand(self) -> None:
        table, seat = self.table, self.seat
        self.events_told = 0
        greeting = "You are {seat}. Type a tile to discard, or a move's number. ? hints, q stops."
        self._tell("\n" + narration.heading(self.names, table))
        self._tell(say(self.names, greeting, seat=self.names.seat(seat)) + "\n")
        while table.result is None:
            mover = table.pending[0]
            view, actions = table.view(mover), table.legal_actions(mover)
            if mover != seat:
                table.apply(self.bot(view, actions), seat=mover)
            elif actions == (Action("pass"),):
                table.apply(actions[0], seat=seat)
            else:
                self.save()
                self._ask(view, actions)
                self.save()
        self.save()
        self._report(table.view(seat), ())
        if not self.as_json:
            narration.print_result(self.names, table.result)

    def _ask(self, view: View, actions: tuple[Action, ...]) -> None:
        """Make the person's move, asking until there is a legal one."""
        listed = [action for action in actions if action.kind != "discard"]
        self._report(view, actions)
        if not self.as_json:
            self._show(view, listed)
        if self.hints:
            self._hint(view)
        while True:
            print("" if self.as_json else "> ", end="", flush=True)
            line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
            word = _plain(line)
            if not line or word in ("q", "quit", "exit"):
                raise EOFError
            if word in ("?", "h", "hint", "提示"):
                self._hint(view)
                continue
            try:
                self.table.apply(_read_move(self.names, line.strip(), listed), seat=view.seat)
            except (HandError, IllegalActionError) as error:
                reason = say(
                    self.names, "Not played: {reason}", reason=reason_for(self.names, error)
                )
                self._tell(escaped(reason))
                if self.as_json:
                    print_json({"refused": str(error)})
            else:
                return

    def _report(self, view: View, actions: tuple[Action, ...]) -> None:
        """Tell what has happened since the last time."""
        events = self.table.events(self.seat, self.events_told)
        self.events_told += len(events)
        if self.as_json:
            told = [event.to_dict() for event in events]
            print_json({"view": view.to_dict(), "events": told, "moves": list(map(str, actions))})
        for event in events:
            if event.tiles or event.kind not in ("deal", "draw", "replacement"):
                self._tell(narration.event_text(self.names, event))

    def _show(self, view: View, listed: list[Action]) -> None:
        names, rows = self.names, []
        for seat, shown in view.seats.items():
            laid = Hand.from_tiles([*shown.bonus, *[FLY] * shown.laid_flies], melds=shown.melds)
            marks = [names.hand(laid), *["(????)"] * shown.concealed_kongs]
            marks += [say(names, "ready")] if shown.ready else []
            discards = " ".join(map(names.tile, shown.discards))
            rows.append((names.seat(seat), " ".join(filter(None, marks)), discards))
        print()
        print_table([say(names, word) for word in ("seat", "shows", "discards")], rows, align="<<<")
        suits = [names.tiles(tiles) for _, tiles in groupby(view.hand.tiles, attrgetter("suit"))]
        sets = names.hand(Hand(melds=view.hand.melds))
        facts = [say(names, "Your hand: {hand}", hand=" ".join([*suits, sets]))]
        facts += [say(names, "drew {tile}", tile=names.tile(view.drawn))] if view.drawn else []
        print("   ".join([*facts, narration.wall_text(names, view.tiles_left)]))
        for number, action in enumerate(listed, 1):
            print(f"  {number}. {narration.move_text(names, action)}")

    def _hint(self, view: View) -> None:
        advice, risk = advise(view, seed=0, threads=usable_cores()), danger(view)
        if self.as_json:
            print_json({"advice": [one.to_dict() for one in advice], "danger": risk.to_dict()})
        else:
            narration.print_advice(self.names, advice[:_HINTS_SHOWN], risk)
            print(narration.readiness_text(self.names, risk))

    def _tell(self, text: str) -> None:
        if not self.as_json:
            print(text)


def _read_move(names: Names, text: str, listed: list[Action]) -> Action:
    """A listed move's number or kind, a move in either language, or a tile to discard."""
    for chinese, kind in move_words().items():
        if text.startswith(chinese):
            text = f"{kind} {text.removeprefix(chinese)}".strip()
    word = _plain(text)
    numbered = {str(number): action for number, action in enumerate(listed, 1)}
    if word in numbered:
        return numbered[word]
    named = [action for action in listed if word in (action.kind, action.kind.rpartition("_")[2])]
    if len(named) == 1:
        return named[0]
    if named:
        raise HandError(say(names, "there are several ways, so type the number of one"))
    with suppress(HandError):
        return Action.parse(text)
    with suppress(HandError):
        return Action("discard", text)
    raise HandError(say(names, "type a tile such as 5p, or the number of a move"))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()
