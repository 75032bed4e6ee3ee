"""What a release stores and how it plays. The tests compare today's with each release's record.

To record a release, run `python -P tests/released/record.py FOLDER` with that release installed.
"""

import dataclasses
import hashlib
import json
import pickle
import sys
import zipfile
from collections.abc import Mapping
from pathlib import Path

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, Hand, Meld, Tile
from mjfast import table as tables

PLAYED = (
    TAIWAN,
    MALAYSIA_4P,
    MALAYSIA_3P,
    TAIWAN.replace(eight_pairs="quads", several_winners="all", minimum=1, base=100, flies=2),
    MALAYSIA_4P.replace(payment="shooter", dealer_double=True, seven_pairs="quads", limit=7),
    MALAYSIA_3P.replace(north=False, fly_as_bonus=True, fifth_copy=False, chow_from="left"),
)
SEEDS = range(60)


def play(rules, seed, most_moves=10_000):
    """The table, and each seat's legal moves and choice in turn. Every third seed plays wildly."""
    table = tables.Table(rules, seed=seed, ask_everyone=seed % 5 == 0, streak=seed % 2)
    player = tables.simple_player if seed % 3 else tables.RandomPlayer(seed)
    turns = []
    while not table.finished and len(turns) < most_moves:
        seat = table.pending[-1]
        legal = table.legal_actions(seat)
        move = player(table.view(seat), legal)
        turns.append([seat, *map(str, legal), str(move)])
        table.apply(move, seat=seat)
    return table, turns


def played_hand(rules, seed):
    table, turns = play(rules, seed)
    return {
        "legal_moves": hashlib.sha256(json.dumps(turns).encode()).hexdigest()[:16],
        "wins": [[win.seat, str(win.score.hand), win.score.fan] for win in table.result.wins],
        "ledger": [[line.key, line.seat, *line.payments.values()] for line in table.result.ledger],
    }


def observe(value):
    """All that a user can read from a value."""
    if isinstance(value, tables.Table):
        seats = value.rules.seats
        names = "rules round streak dealer first_dealer ask_everyone dice pending wall moves"
        seen = {name: getattr(value, name) for name in [*names.split(), "history", "result"]}
        seen["views"] = [value.view(seat) for seat in seats]
        seen["legal"] = [value.legal_actions(seat) for seat in seats]
        ended = value.copy()
        tables.play_hand(ended, dict.fromkeys(seats, tables.simple_player))
        seen["ending"] = ended.result.payments
        seen["next"] = [ended.next_hand().wall] if value.dice else []
        return observe(seen)
    if isinstance(value, tables.Match):
        return observe([value.rounds, value.totals, value.results, value.table])
    if isinstance(value, mjfast.Hands):
        return list(map(str, value))
    if isinstance(value, (Tile, Meld, Hand, tables.Action)):
        return str(value)
    if dataclasses.is_dataclass(value):
        return {one.name: observe(getattr(value, one.name)) for one in dataclasses.fields(value)}
    if isinstance(value, mjfast.Ruleset):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): observe(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return list(map(observe, value))
    return value if isinstance(value, (str, int, float, type(None))) else str(value)


def samples():
    """Of each type whose pickles are a stored format."""
    own = mjfast.item("always", fan=1, name="Always")(bool)
    found = [
        Hand("123m[555z](1111p)[23p1j=4p]11j 1f2a"),
        mjfast.Hands(["123m[555z](1111p)[23p1j=4p]11j 1f2a", "", "19m"]),
        *PLAYED,
        RIICHI,
        TAIWAN.replace(fan={"heavenly": 16, "all_green": 8}, replaces={"small_winds": []}),
        MALAYSIA_4P.replace(payouts={3: [5, 3, 5]}, prices={"kong": 1}, limit=8),
        play(TAIWAN.replace(own_items=[own]), 4)[0],
    ]
    for rules in PLAYED:
        for seed, moves in (1, 0), (5, 6), (2, 25), (4, 999):
            table = play(rules, seed, moves)[0]
            guess = tables.Table.from_view(table.view("S"), seed=seed)
            if guess.pending:
                guess.apply(guess.legal_actions(guess.pending[0])[-1], seat=guess.pending[0])
            found += [table, guess]
        match = tables.Match(rules, seed=3)
        tables.play_hand(match.table, tables.simple_player)
        match.next_hand()
        found.append(match)
    return found


def write_lines(path, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def record(folder):
    hands = {f"{rules!r} {seed}": played_hand(rules, seed) for rules in PLAYED for seed in SEEDS}
    write_lines(folder / "hands.json", hands)
    with zipfile.ZipFile(folder / "pickles.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number, sample in enumerate(samples()):
            name = f"{number:02}-{type(sample).__name__}"
            for protocol in (2, 5):
                archive.writestr(f"{name}.{protocol}.pickle", pickle.dumps(sample, protocol))
            if isinstance(sample, tables.Match):
                archive.writestr(f"{name}.saved", sample.to_json())
            archive.writestr(f"{name}.json", json.dumps(observe(sample)))


if __name__ == "__main__":
    record(Path(sys.argv[1]))
