"""Playing many hands, each player in its own seat."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from mjfast._util.arguments import whole_number
from mjfast._util.files import write_whole
from mjfast.bots.deals import Deals, Seated, read_player
from mjfast.bots.summary import Summary, Tally, summarise, tally_of
from mjfast.bots.workers import share_out
from mjfast.rules import Ruleset
from mjfast.table.arguments import read_play
from mjfast.table.seeds import Seed


def simulate(
    rules: Ruleset,
    hands: int,
    *,
    player: Seated | Mapping[str, Seated] = "simple",
    seed: Seed | None = None,
    processes: int = 1,
    executor: Executor | None = None,
    save: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Summary:
    """Play separate hands, each the first of a game, and return what came of them.

    A player's exception is raised as it is, with a note of the hand and of its table's seed.

    Args:
        player: ``"expert"``, ``"simple"``, ``"random"``, your own, or one of these for each seat.
        seed: Fixes the walls and the players given by name, however the work is shared.
        processes: How many hands are played at once. Built-in players need only threads. Your own
            are sent to processes, so they must be importable, and an object is copied afresh for
            every 16 hands.
        executor: Plays the hands in place of ``processes``, such as a Dask client's
            ``get_executor()``. It too is given copies of your players, and is left running.
        save: A folder for the hands, a file each. It must not hold saved hands already.
        progress: Called with the number of hands played since its last call.
    """
    read_play(rules)
    hands = whole_number("hands", hands, 1)
    by_seat = dict(player) if isinstance(player, Mapping) else dict.fromkeys(rules.seats, player)
    if set(by_seat) != set(rules.seats):
        raise ValueError(f"player must have exactly the seats {', '.join(rules.seats)}")
    players = [read_player(by_seat[seat]) for seat in rules.seats]
    deals, folder, total = Deals.from_seed(rules, seed), _read_folder(save), Tally()

    def collect(numbers: range, answer: tuple[Tally, list[str]]) -> None:
        tally, saved = answer
        total.update(tally)
        for number, text in zip(numbers, saved, strict=False):
            assert folder is not None
            folder.mkdir(parents=True, exist_ok=True)
            write_whole(folder / f"hand-{number:0{len(str(hands))}}.json", text)

    task = partial(_play, deals, players, folder is not None)
    compiled = deals.is_compiled(players)
    share_out(task, hands, collect, compiled, processes, executor, progress)
    return summarise(total, rules, deals.seed)


def _play(
    deals: Deals, players: Sequence[Seated], save: bool, numbers: range
) -> tuple[Tally, list[str]]:
    """The files are left to the caller, since a worker may be on another machine."""
    outcomes = deals.play(numbers, players, record=save)
    saved = [outcome.table.to_json() for outcome in outcomes if save and outcome.table]
    return tally_of(outcomes), saved


def _read_folder(path: str | os.PathLike[str] | None) -> Path | None:
    if path is None:
        return None
    if not os.fspath(path):
        raise FileNotFoundError(errno.ENOENT, "The name of the folder to save in is empty")
    folder = Path(path)
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "Hands are saved in a folder", str(path))
    if any(folder.glob("hand-*.json")):
        raise FileExistsError(errno.EEXIST, "The folder already holds saved hands", str(path))
    return folder
