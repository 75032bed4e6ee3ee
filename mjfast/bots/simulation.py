"""Playing many hands, across processes."""

from __future__ import annotations

import errno
import os
import pickle
import signal
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from mjfast._util.arguments import whole_number
from mjfast._util.quoting import quoted
from mjfast.bots import workers
from mjfast.bots.expert import expert_player
from mjfast.bots.failures import add_note
from mjfast.bots.players import Player, RandomPlayer, play_hand, simple_player
from mjfast.bots.signals import HeldSignal
from mjfast.bots.summary import Summary, Tally, summarise, tally_of
from mjfast.table import seeds
from mjfast.table.arguments import read_play
from mjfast.table.referee import Table

if TYPE_CHECKING:
    from mjfast.rules import Ruleset

Seated: TypeAlias = "str | Player"

PLAYERS: dict[str, Callable[[int], Player]] = {
    "expert": lambda seed: expert_player,
    "simple": lambda seed: simple_player,
    "random": RandomPlayer,
}
# A seed that is chosen here gets reported, so it must survive any JSON reader.
_EXACT_IN_A_FLOAT = 1 << 53


def simulate(
    rules: Ruleset,
    hands: int,
    *,
    player: Seated | Mapping[str, Seated] = "simple",
    seed: seeds.Seed | None = None,
    processes: int = 1,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Summary:
    """Play separate hands, each the first of a game, and return what came of them.

    A player's exception is raised as it is, with a note of the hand and of its table's seed.

    Args:
        player: ``"expert"``, ``"simple"``, ``"random"``, your own, or one of these for each seat.
            With several processes, your own must be importable by them. An object is copied afresh
            for every few hands, but a module's own state lasts as long as its worker.
        seed: Fixes the walls and the players given by name, however many processes there are.
        save: A folder for the hands, a file each. It must not hold saved hands already.
        progress: Called with the number of hands played since its last call.
    """
    read_play(rules)
    hands, processes = whole_number("hands", hands, 1), whole_number("processes", processes, 1)
    players = dict(player) if isinstance(player, Mapping) else dict.fromkeys(rules.seats, player)
    if set(players) != set(rules.seats):
        raise ValueError(f"player must have exactly the seats {', '.join(rules.seats)}")
    for seat, who in players.items():
        check_player(who, f"the player of {seat}", processes)
    deals = Deals.from_seed(rules, seed)
    job = _Simulation(deals, players, _make_folder(save), len(str(hands)))
    return summarise(add_up(job, hands, processes, progress), rules, deals.seed)


@dataclass(frozen=True)
class Deals:
    """The numbered hands that follow from one seed."""

    rules: Ruleset
    seed: int

    @staticmethod
    def from_seed(rules: Ruleset, seed: seeds.Seed | None) -> Deals:
        number = seeds.read_seed(seed)
        chosen_here = seed is None or hasattr(seed, "bit_generator")
        return Deals(rules, number % _EXACT_IN_A_FLOAT if chosen_here else number)

    def play(self, number: int, players: Mapping[str, Seated], place: str) -> Table:
        """Play one hand to its end. ``place`` is noted on an exception."""
        seed = self.table_seed(number)
        table = Table(self.rules, seed=seed, ask_everyone=False)
        seated = {
            seat: PLAYERS[who](seeds.derive(seed, seat)) if isinstance(who, str) else who
            for seat, who in players.items()
        }
        try:
            play_hand(table, seated)
        except BaseException as error:
            if not isinstance(error, KeyboardInterrupt):
                add_note(error, place)
            raise
        return table

    def table_seed(self, number: int) -> int:
        return seeds.derive(self.seed, f"hand {number}")

    def place(self, number: int) -> str:
        # Python refuses to print a number of thousands of digits.
        run = f" of the run with seed {self.seed}" if self.seed < 1 << 256 else ""
        table = f"Table(rules, seed={self.table_seed(number)}, ask_everyone=False)"
        return f"in hand {number}{run}, which {table} deals"


@dataclass(frozen=True)
class _Simulation:
    deals: Deals
    players: Mapping[str, Seated]
    folder: Path | None
    digits: int

    def play(self, number: int) -> Tally:
        table = self.deals.play(number, self.players, self.place(number))
        if self.folder is not None:
            with HeldSignal(signal.SIGINT), HeldSignal(signal.SIGTERM):  # leave no draft behind
                table.save(self.folder / f"hand-{number:0{self.digits}}.json")
        assert table.result is not None
        return tally_of(table.result)

    def place(self, number: int) -> str:
        return self.deals.place(number)


def add_up(
    job: workers.Job, count: int, processes: int, progress: Callable[[int], object] | None
) -> Tally:
    """The sum of the tallies of a job's parts."""
    total = Tally()

    def collect(tally: Tally) -> None:
        total.update(tally)
        if progress is not None:
            progress(1)

    workers.run(job, count, processes, collect)
    return total


def check_player(who: Seated, role: str, processes: int) -> None:
    """Refuse, before any play, a player that could not be seated."""
    if not callable(who) and not (isinstance(who, str) and who in PLAYERS):
        names = ", ".join(map(repr, PLAYERS))
        raise ValueError(f"a player is {names} or a function, not {quoted(who)}")
    if processes > 1:
        try:
            pickle.dumps(who)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise workers.cannot_be_sent(role, error) from error


def _make_folder(path: str | os.PathLike[str] | None) -> Path | None:
    if path is None:
        return None
    if not os.fspath(path):
        raise FileNotFoundError(errno.ENOENT, "The name of the folder to save in is empty")
    folder = Path(path)
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "Hands are saved in a folder", str(path))
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("hand-*.json")):
        raise FileExistsError(errno.EEXIST, "The folder already holds saved hands", str(path))
    return folder
