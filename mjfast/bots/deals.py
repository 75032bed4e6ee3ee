"""The numbered hands that follow from one seed, and the players who sit down to them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from mjfast._util.quoting import quoted
from mjfast.bots.expert import expert_player
from mjfast.bots.failures import add_note
from mjfast.bots.players import Player, RandomPlayer, play_hand, simple_player
from mjfast.expert import expert_for
from mjfast.rules import Ruleset
from mjfast.table import runs, seeds
from mjfast.table.compiled import compile_rules
from mjfast.table.referee import Table
from mjfast.table.runs import Outcome

Seated: TypeAlias = str | Player

PLAYERS: dict[str, Callable[[int], Player]] = {
    "expert": lambda seed: expert_player,
    "simple": lambda seed: simple_player,
    "random": RandomPlayer,
}
# A seed that is chosen here gets reported, so it must survive any JSON reader.
_EXACT_IN_A_FLOAT = 1 << 53


def read_player(who: Seated) -> Seated:
    """A built-in player's name, or a function of the caller's."""
    if not callable(who) and not (isinstance(who, str) and who in PLAYERS):
        names = ", ".join(map(repr, PLAYERS))
        raise ValueError(f"a player is {names} or a function, not {quoted(who)}")
    return "simple" if who is simple_player else "expert" if who is expert_player else who


@dataclass(frozen=True)
class Deals:
    rules: Ruleset
    seed: int

    @staticmethod
    def from_seed(rules: Ruleset, seed: seeds.Seed | None) -> Deals:
        number = seeds.read_seed(seed)
        chosen_here = seed is None or hasattr(seed, "bit_generator")
        return Deals(rules, number % _EXACT_IN_A_FLOAT if chosen_here else number)

    def is_compiled(self, players: Sequence[Seated]) -> bool:
        """Whether these players play without entering Python."""
        named = all(isinstance(who, str) for who in players)
        # An own item may raise, and only a Table can say in which hand.
        return named and runs.can_price(self.rules) and not self.rules.options["own_items"]

    def play(
        self, numbers: range, players: Sequence[Seated], *, record: bool = False, where: str = ""
    ) -> list[Outcome]:
        """Play these hands, with a player for each seat. ``record`` keeps their tables."""
        if self.is_compiled(players):
            compiled = compile_rules(self.rules)
            seated = [expert_for(compiled) if who == "expert" else who for who in players]
            return runs.play_hands(self.rules, self.seed, numbers, seated, record=record)
        return [self._play_in_python(number, players, where) for number in numbers]

    def _play_in_python(self, number: int, players: Sequence[Seated], where: str) -> Outcome:
        seed = seeds.derive(self.seed, f"hand {number}")
        seated = {
            seat: PLAYERS[who](seeds.derive(seed, seat)) if isinstance(who, str) else who
            for seat, who in zip(self.rules.seats, players, strict=True)
        }
        try:
            table = Table(self.rules, seed=seed, ask_everyone=False)
            result = play_hand(table, seated)
        except BaseException as error:
            if not isinstance(error, KeyboardInterrupt):
                # Python refuses to print a number of thousands of digits.
                run = f" of the run with seed {self.seed}" if self.seed < 1 << 256 else ""
                again = f"Table(rules, seed={seed}, ask_everyone=False)"
                add_note(error, f"{where}in hand {number}{run}, which {again} deals")
            raise
        index = self.rules.seats.index
        return Outcome(
            tuple(result.payments.values()),
            tuple(index(win.seat) for win in result.wins),
            tuple(win.score.fan for win in result.wins),
            any(win.score.self_draw for win in result.wins),
            None if result.shooter is None else index(result.shooter),
            table,
        )
