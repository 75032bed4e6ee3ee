"""Many tables at once, for learning and search."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, SupportsIndex, final

from mjfast import _table_batch, _table_views
from mjfast._util.arguments import is_masked, read_flag, read_integer, whole_number
from mjfast._util.limits import MOST_TABLES
from mjfast._util.quoting import quoted
from mjfast._util.threads import run_tasks
from mjfast.errors import RulesError
from mjfast.expert import expert_for
from mjfast.table import seeds
from mjfast.table.actions import Action
from mjfast.table.arguments import read_play
from mjfast.table.compiled import compile_rules
from mjfast.table.numbering import every_action
from mjfast.table.referee import Table, replayed

if TYPE_CHECKING:
    from collections.abc import Callable

    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from mjfast.rules import Ruleset

_TABLES_A_TASK = 512


@final
class TableBatch:
    """``n`` tables that each make one decision at every ``step``.

    Seats that may take a tile are asked in turn, and one that could only pass is not asked. Every
    hand is the first of a game. ``seat``, ``mask`` and ``observation`` are written in place, so
    copy what you keep.

    Args:
        rules: Any ruleset but riichi.
        seed: An int or a NumPy ``Generator``. It fixes every wall, and the ``"random"`` player.
        threads: How many threads share the work. It changes no result.
        redeal: Deal a table anew in the step that ends its hand. Without it the table waits for
            ``deal`` or ``copy``, with a ``seat`` of -1 and no legal move.
    """

    __slots__ = (
        *("_actions", "_mask", "_observation", "_redeal", "_rules", "_seat", "_seed"),
        *("_tables", "_threads"),
    )

    def __init__(
        self,
        rules: Ruleset,
        n: int,
        seed: seeds.Seed | None = None,
        *,
        threads: int = 1,
        redeal: bool = True,
    ) -> None:
        import numpy as np

        read_play(rules)
        compiled = compile_rules(rules)
        if not compiled.stakes_fit:
            raise RulesError(
                "under these rules a hand could pay more than an int64 holds; lower the stakes"
            )
        n = whole_number("n", n, 1, MOST_TABLES)
        self._rules, self._actions = rules, every_action(rules)
        self._threads = whole_number("threads", threads, 1)
        self.redeal = redeal
        self._seed = seeds.read_seed(seed)
        self._seat = np.empty(n, np.int8)
        self._mask = np.empty((n, len(self._actions)), np.bool_)
        self._observation = np.empty((n, *_table_views.observation_shape(compiled)), np.int8)
        codes = [action._code for action in self._actions]
        self._tables = _table_batch.Tables(
            compiled, b"%x" % self._seed, codes, self._seat, self._mask, self._observation
        )
        self.deal()

    @property
    def rules(self) -> Ruleset:
        """The ruleset in play."""
        return self._rules

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every move of these rules; its place is its number."""
        return self._actions

    @property
    def seat(self) -> NDArray[np.int8]:
        """(n,) int8: the seat to move at each table, as an index into ``rules.seats``."""
        return self._seat

    @property
    def mask(self) -> NDArray[np.bool_]:
        """(n, actions) bool: that seat's legal moves."""
        return self._mask

    @property
    def observation(self) -> NDArray[np.int8]:
        """(n, rows, 35) int8: that seat's ``view.to_array()``."""
        return self._observation

    @property
    def redeal(self) -> bool:
        """Whether ``step`` deals a finished table anew. It may be changed."""
        return self._redeal

    @redeal.setter
    def redeal(self, redeal: bool) -> None:
        self._redeal = read_flag(redeal, "redeal")

    def step(self, numbers: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Make the numbered move at each table, and return new arrays of ``rewards`` and ``done``.

        ``rewards`` is (n, seats), and has a hand's whole payments in the step that ends it. A
        table that is waiting to be dealt ignores its number, and stays ``done``.

        A number that is not legal raises ``ValueError``, and no table moves.
        """
        import numpy as np

        chosen = _read_integers(numbers, "numbers")
        if chosen.shape != (len(self),):
            raise ValueError(f"numbers must have the shape ({len(self)},), not {chosen.shape}")
        rewards = np.zeros((len(self), len(self._rules.seats)), np.int64)
        done, redeal = np.zeros(len(self), np.bool_), self._redeal
        with self._tables as tables:
            if (index := tables.first_refused(chosen)) is not None:
                raise self._refusal(index, int(chosen[index]))
            # An own item may raise when other tables have moved already.
            before = tables.snapshot() if compile_rules(self._rules).has_own_items else None
            try:
                self._share(tables.step, chosen, rewards, done, redeal)
            except BaseException:
                if before is not None:
                    tables.restore(*before)
                raise
        return rewards, done

    def choose(self, player: Literal["random", "simple", "expert"]) -> NDArray[np.int64]:
        """Return the number of that player's move at each table, or -1 where there is none."""
        import numpy as np

        if not isinstance(player, str) or player not in ("random", "simple", "expert"):
            raise ValueError(f"a player is 'random', 'simple' or 'expert', not {quoted(player)}")
        expert = expert_for(compile_rules(self._rules)) if player == "expert" else None
        numbers = np.empty(len(self), np.int64)
        with self._tables as tables:
            if player == "random":  # Quicker than starting a thread.
                tables.choose(0, len(self), player, numbers)
            else:
                self._share(tables.choose, expert.capsule if expert else player, numbers)
        return numbers

    def table(self, index: SupportsIndex) -> Table:
        """Return an independent ``Table`` with the hand so far at that index."""
        (place,) = self._read_indices(read_integer(index, "an index is an integer"), "index")
        with self._tables as tables:
            dealt_at, number, moves = tables.history(place)
        seed = seeds.derive(self._seed, f"table {dealt_at} hand {number}")
        return replayed(self._rules, seed, moves)

    def copy(self, source: ArrayLike, target: ArrayLike) -> None:
        """Give the tables at ``target`` the hands that were at ``source``, walls included.

        Each is an index or several. One ``source`` serves every target.
        """
        sources, targets = (
            self._read_indices(source, "source"),
            self._read_indices(target, "target"),
        )
        if len(sources) == 1:
            sources = sources.repeat(len(targets))
        if len(sources) != len(targets):
            raise ValueError(f"source has {len(sources)} indices, but target has {len(targets)}")
        with self._tables as tables:
            tables.copy(sources, targets)

    def deal(self, indices: ArrayLike | None = None) -> None:
        """Deal anew the tables at these indices, or where this mask is true; by default, all."""
        import numpy as np

        chosen = None if indices is None else self._read_indices(indices, "indices")
        with self._tables as tables:
            if chosen is None:
                self._share(lambda start, stop: tables.deal(np.arange(start, stop, dtype=np.int64)))
            else:
                tables.deal(chosen)

    def __len__(self) -> int:
        return len(self._seat)

    def __repr__(self) -> str:
        return f"<TableBatch of {len(self):,} tables of {self._rules.name}>"

    def __reduce__(self) -> str:
        raise TypeError("a TableBatch is not copied or pickled; each of its table(i) can be")

    def _share(self, work: Callable[..., None], *arguments: object) -> None:
        """Call ``work`` with the start and stop of ranges that cover the tables."""
        count = len(self)
        tasks = -(-count // _TABLES_A_TASK)

        def task(number: int) -> None:
            work(count * number // tasks, count * (number + 1) // tasks, *arguments)

        run_tasks(task, tasks, self._threads)

    def _read_indices(self, given: ArrayLike, name: str) -> NDArray[np.int64]:
        import numpy as np

        count = len(self)
        if isinstance(given, np.ndarray) and given.dtype == bool and given.shape == (count,):
            given = np.flatnonzero(given)
        indices = _read_integers(given, name).ravel()
        if len(outside := indices[(indices < -count) | (indices >= count)]):
            raise IndexError(f"there is no table {outside[0]} among {count}")
        return indices % count

    def _refusal(self, index: int, number: int) -> ValueError:
        if not 0 <= number < len(self._actions):
            reason = f"but the numbers run from 0 to {len(self._actions) - 1}"
        else:
            reason = f"but {self._actions[number]} is not legal there"
        return ValueError(f"the move at table {index} is {number}, {reason}; no table has moved")


def _read_integers(given: ArrayLike, name: str) -> NDArray[np.int64]:
    """A copy, which no other thread can change."""
    import numpy as np

    if is_masked(given):
        raise TypeError(f"{name} must be integers, not masked values")
    if isinstance(given, (list, tuple)):  # NumPy would take True for 1, and round huge ints.
        given = [read_integer(item, f"{name} must be integers") for item in given]
        array = np.array(given, dtype=object)
    elif (array := np.asarray(given)).dtype.kind not in "iu" and type(given) is not int:
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.dtype.kind != "i" and array.size and max(array.max(), -int(array.min())) >= 1 << 63:
        raise ValueError(f"{name} has a number that is far too large")
    return np.array(array, np.int64, order="C")
