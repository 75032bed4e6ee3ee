import numpy as np
import pytest

from mjfast import MALAYSIA_3P, RIICHI, TAIWAN, RulesError
from mjfast.table import IllegalActionError, TableBatch, simple_player
from tests.table.script import every_game

checks = pytest.importorskip("pettingzoo.test")
env = pytest.importorskip("mjfast.pettingzoo").env


@pytest.mark.filterwarnings("ignore::UserWarning")
@every_game
def test_pettingzoos_own_checks(rules, capsys):
    checks.api_test(env(rules), num_cycles=300)
    checks.seed_test(lambda: env(rules), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


def test_an_episode_is_a_hand_and_pays_as_the_table_does():
    game, paid = env(MALAYSIA_3P, render_mode="ansi"), {}
    game.reset(seed=7)
    table, actions = game.unwrapped.table, game.unwrapped.actions
    assert actions == TableBatch(MALAYSIA_3P, 1).actions
    for seat in game.agent_iter():
        seen, paid[seat], over, _, _ = game.last()
        legal = table.legal_actions(seat)
        assert {actions[number] for number in np.flatnonzero(seen["action_mask"])} == set(legal)
        assert np.array_equal(seen["observation"], table.view(seat).to_array())
        game.step(None if over else actions.index(simple_player(table.view(seat), legal)))
    assert paid == table.result.payments
    assert str(table.hand("E")) in game.render()
    game.reset()
    assert game.unwrapped.table.history[0] != table.history[0]


def test_refusals():
    game = env(TAIWAN)
    game.reset(seed=1)
    illegal = int(np.argmin(game.last()[0]["action_mask"]))
    for number, error in (illegal, IllegalActionError), (-1, ValueError), (1.0, TypeError):
        with pytest.raises(error):
            game.step(number)
    assert game.unwrapped.table.moves == ()
    with pytest.raises(RulesError, match="no rules of play"):
        env(RIICHI)
