"""The saved form of a hand, which docs/reference/saved-hands.md describes.

Every release must open what any earlier one wrote. So a file holds the wall and every house rule,
never a seed for them or a default. A house rule added later must default to the old behaviour, and
takes a new ``VERSION``, or earlier releases would call every new file malformed.
"""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from mjfast._util.arguments import whole_number
from mjfast._util.limits import MOST_SAVED_HAND
from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.games import play_of
from mjfast.rules import Ruleset, ruleset
from mjfast.table.actions import Action
from mjfast.table.arguments import read_dice, read_play, read_rules
from mjfast.table.documents import BadField, parse, read_fields, reading, refusing
from mjfast.table.errors import IllegalActionError, SavedHandWarning
from mjfast.table.results import Result
from mjfast.table.seeds import SEED_BYTES
from mjfast.table.start import RULINGS, Rotation, Start, read_rotation
from mjfast.table.wall import door_of, read_wall
from mjfast.tiles import Tile

FORMAT = "mjfast-hand"
VERSION = 3

_SEED = re.compile(f"[0-9a-f]{{{2 * SEED_BYTES}}}")


@dataclass
class SavedHand:
    version: int
    rules: str
    options: dict[str, Any]
    round: str
    streak: int
    dealer: int
    first_dealer: int
    ask_everyone: bool
    dice: list[int]
    next_seed: str | None
    wall: list[str]
    moves: list[str]
    payments: dict[str, int] | None
    rulings: int = RULINGS


class _Referee(Protocol):
    @property
    def result(self) -> Result | None: ...

    def apply(self, action: Action, *, seat: str) -> None: ...


_Table = TypeVar("_Table", bound=_Referee)


def dump(start: Start, moves: Iterable[tuple[str, Action]], result: Result | None) -> str:
    """The hand as JSON, a field and a move to a line."""
    rules, seed = start.rules, start.next_seed
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "rulings": start.rulings,
        "rules": rules.name,
        "options": rules.to_dict()["options"],
        **start.rotation._asdict(),
        "ask_everyone": start.ask_everyone,
        "dice": start.dice,
        "next_seed": None if seed is None else f"{seed:0{2 * SEED_BYTES}x}",
        "wall": list(map(str, start.wall)),
        "moves": [f"{seat} {action}" for seat, action in moves],
        "payments": result and result.payments,
    }
    lines = [
        f'"{name}": {json.dumps(value, indent=2 if name == "moves" else None)}'
        for name, value in fields.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def load(text: str | bytes, rules: Ruleset | None, deal: Callable[[Start], _Table]) -> _Table:
    """The table that ``deal`` makes, after the saved moves."""
    with refusing("hand"):
        return replay(read_hand(parse(text, MOST_SAVED_HAND)), rules, deal)


def read_hand(parsed: Any) -> SavedHand:
    """Refuses all that shows without the time of a replay."""
    return read_fields(parsed, FORMAT, VERSION, SavedHand)


def replay(saved: SavedHand, rules: Ruleset | None, deal: Callable[[Start], _Table]) -> _Table:
    """As `load`, from the fields."""
    if rules is not None:
        read_play(rules)
    start = _read_start(saved, rules)
    table = deal(start)
    for number, move in enumerate(saved.moves):
        _make_move(table, start.rules.seats, move, f"moves[{number}]")
    _check_ending(table.result, saved)
    return table


def _read_start(saved: SavedHand, given: Ruleset | None) -> Start:
    with reading("rules"):
        play_of(ruleset(saved.rules))
    if given is None and (keys := saved.options.get("own_items")):
        raise BadField("options", f"give rules= with its own items, {quoted(keys)}", "other_rules")
    with reading("options", "other_rules" if given else "malformed"):
        rules = read_rules(saved.rules, saved.options, given)
        play = play_of(rules)
    with reading("rulings"):
        rulings = min(whole_number("rulings", saved.rulings, 1, RULINGS), saved.version)
    # One field at a time over a good rotation, so that the error can say which is bad.
    rotation = Rotation("E", 0, 0, 0)
    for name in Rotation._fields:
        with reading(name):
            rotation = read_rotation(rules, *rotation._replace(**{name: getattr(saved, name)}))
    tiles: list[Tile] = []
    try:
        tiles.extend(map(Tile, saved.wall))
    except HandError as error:
        raise BadField(f"wall[{len(tiles)}]", error) from None
    with reading("wall"):
        wall = read_wall(rules, tiles)
    with reading("dice"):
        dice = read_dice(play, saved.dice)
    seed = saved.next_seed
    if seed is not None and not _SEED.fullmatch(seed):
        raise BadField("next_seed", f"expected {2 * SEED_BYTES} hexadecimal digits")
    next_seed = None if seed is None else int(seed, 16)
    door = door_of(rules, dice)
    return Start(rules, wall, dice, rotation, saved.ask_everyone, next_seed, rulings, door)


def _make_move(table: _Referee, seats: tuple[str, ...], move: str, where: str) -> None:
    seat, _, text = move.strip().partition(" ")
    if seat not in seats:
        raise BadField(where, f"{quoted(move)} does not start with one of {', '.join(seats)}")
    try:
        action = Action.parse(text)
    except HandError as error:
        raise BadField(where, error) from None
    try:
        table.apply(action, seat=seat)
    except IllegalActionError as refusal:
        raise BadField(where, refusal, "illegal_move") from refusal


def _check_ending(result: Result | None, saved: SavedHand) -> None:
    if saved.payments is None:
        return
    if result is None:
        problem = "it records payments, but the moves stop before the end"
        raise BadField(f"moves[{len(saved.moves)}]", problem, "cut_short")
    if saved.payments.keys() != set(result.seats):
        raise BadField("payments", "expected a whole number for each seat")
    if saved.payments != result.payments:
        message = f"the saved hand records the payments {quoted(saved.payments)}, but its moves pay"
        warnings.warn(SavedHandWarning(f"{message} {result.payments}"), stacklevel=5)
