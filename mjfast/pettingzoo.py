"""A hand of mahjong as a PettingZoo environment. It needs the extra ``pettingzoo``."""

from __future__ import annotations

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError("mjfast.pettingzoo needs PettingZoo: pip install pettingzoo") from error

from mjfast._util.arguments import whole_number
from mjfast._util.quoting import quoted
from mjfast.rules import Ruleset
from mjfast.table import seeds
from mjfast.table.arguments import read_play
from mjfast.table.numbering import every_action
from mjfast.table.referee import Table

__all__ = ["env"]


def env(rules: Ruleset, *, render_mode: str | None = None) -> AECEnv:
    """Return an AEC environment in which an episode is one hand, and the agents are the seats.

    An observation has ``view.to_array()`` as ``"observation"``, and an ``"action_mask"``. Actions
    are numbered, and rewards paid, as in a ``TableBatch``. ``unwrapped.actions`` lists the moves,
    and ``unwrapped.table`` is the ``Table``. ``render_mode`` may be ``"ansi"`` or ``"human"``.
    """
    return OrderEnforcingWrapper(_Mahjong(rules, render_mode))


class _Mahjong(AECEnv):
    metadata: ClassVar[dict[str, Any]] = {
        "name": "mjfast_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Ruleset, render_mode: str | None) -> None:
        super().__init__()
        read_play(rules)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {quoted(render_mode)}")
        self.rules, self.render_mode = rules, render_mode
        self.actions = every_action(rules)
        self._numbers = {action: number for number, action in enumerate(self.actions)}
        self._seed = seeds.read_seed(None)
        self.table = self._deal()
        self.possible_agents = list(rules.seats)
        shape = self.table.view("E").to_array().shape
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(0, np.iinfo(np.int8).max, shape, np.int8),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for seat in rules.seats
        }
        self.action_spaces = {seat: spaces.Discrete(len(self.actions)) for seat in rules.seats}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed = seeds.read_seed(seed)
        self.table = self._deal()
        self.agents = list(self.possible_agents)
        self.agent_selection = self.table.pending[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        mask = np.zeros(len(self.actions), np.int8)
        if agent == self.agent_selection:
            mask[[self._numbers[action] for action in self.table.legal_actions(agent)]] = 1
        return {"observation": self.table.view(agent).to_array(), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.table.finished:
            self._was_dead_step(action)
            return
        number = whole_number("an action", action, 0, len(self.actions) - 1)
        self.table.apply(self.actions[number], seat=self.agent_selection)
        if self.table.result is None:
            self.agent_selection = self.table.pending[0]
        else:
            self.rewards = self.table.result.payments
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Every hand and its discards, secret or not."""
        text = "\n".join(
            f"{seat}  {self.table.hand(seat)}  | {' '.join(map(str, shown.discards))}"
            for seat, shown in self.table.view(None).seats.items()
        )
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _deal(self) -> Table:
        """A hand that ends as it is dealt has no move to learn from."""
        while True:
            table = Table(self.rules, seed=self._seed, ask_everyone=False)
            self._seed = seeds.derive(self._seed, "next episode")
            if not table.finished:
                return table
