"""How fast the referee is, beside riichienv, RLCard's mahjong environment and itself."""

import itertools
import random
import subprocess
import sys
from pathlib import Path

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN
from mjfast.table import Table, TableBatch, View, simulate

DECISIONS = 3000
TABLES = 4096

every_game = pytest.mark.parametrize(
    "rules", [TAIWAN, MALAYSIA_4P, MALAYSIA_3P], ids=lambda rules: rules.name
)


def decisions(rules, observe=lambda view: view):
    """Endless random play. Like RLCard, it deals, and builds an observation for each decision."""
    choose = random.Random(0).choice
    for seed in itertools.count():
        table = Table(rules, seed=seed)
        while not table.finished:
            seat = table.pending[0]
            observe(table.view(seat))
            action = choose(table.legal_actions(seat))
            yield table, seat, action
            table.apply(action, seat=seat)


def rlcard_decisions(rlcard):
    choose = random.Random(0).choice
    environment = rlcard.make("mahjong", config={"seed": 0})
    while True:
        state, _ = environment.reset()
        while not environment.is_over():
            yield
            state, _ = environment.step(choose(list(state["legal_actions"])))


def play(stream):
    for _ in itertools.islice(stream, DECISIONS):
        pass


@every_game
def test_decisions_beside_rlcard(ratio, rules):
    rlcard = pytest.importorskip("rlcard")
    ratio(
        f"table, {rules.name}: a decision / RLCard's",
        lambda: play(decisions(rules)),
        lambda: play(rlcard_decisions(rlcard)),
        at_most=0.333,
        per=DECISIONS,
        rounds=5,
    )


def riichienv_steps(riichienv):
    """Each step encodes and masks what every seat that is asked observes, and chooses at random."""
    choose = random.Random(0).choice
    environment = riichienv.RiichiEnv(seed=0)
    while True:
        observations = environment.reset()
        while not environment.done():
            yield
            actions = {}
            for seat, observation in observations.items():
                observation.encode()
                observation.mask()
                actions[seat] = choose(observation.legal_actions())
            observations = environment.step(actions)


def beside_riichienv(ratio, name, subject, at_most):
    """`subject` does DECISIONS of whatever is measured."""
    riichienv = pytest.importorskip("riichienv")
    subject()
    ratio(
        f"table, {name} / a step of riichienv",
        subject,
        lambda: play(riichienv_steps(riichienv)),
        at_most=at_most,
        per=DECISIONS,
        rounds=5,
    )


def step_randomly(batch, steps=1):
    for _ in range(steps):
        batch.step(batch.choose("random"))


def in_mid_play(batch):
    """Until its tables are spread over the stages of a hand."""
    step_randomly(batch, 300)
    return batch


@every_game
def test_a_step_of_a_batch_beside_riichienv(ratio, rules):
    batch = in_mid_play(TableBatch(rules, DECISIONS, seed=1))
    name = f"{rules.name}: a step of TableBatch"
    beside_riichienv(ratio, name, lambda: step_randomly(batch), at_most=1 / 20)


@every_game
def test_a_step_of_one_table_beside_riichienv(ratio, rules):
    name = f"{rules.name}: a step with to_array"
    beside_riichienv(ratio, name, lambda: play(decisions(rules, View.to_array)), at_most=1)


@every_game
def test_a_whole_hand_beside_riichienv(ratio, rules):
    name = f"{rules.name}: a hand in simulate"
    beside_riichienv(ratio, name, lambda: simulate(rules, DECISIONS, seed=1), at_most=10)


@every_game
def test_two_threads_beside_one(ratio, rules):
    one, two = (in_mid_play(TableBatch(rules, 4 * TABLES, seed=1, threads=n)) for n in (1, 2))
    ratio(
        f"table, {rules.name}: TableBatch, one thread / two",
        lambda: step_randomly(one, 20),
        lambda: step_randomly(two, 20),
        at_least=1.7,
        per=20 * len(one),
    )


def beside_a_move(ratio, rules, name, prepare, call, at_most):
    """The move is `apply` alone: no view, no choosing and no deal."""
    rounds = 7
    steps = itertools.islice(decisions(rules), DECISIONS)
    moves = [(table.copy(), seat, action) for table, seat, action in steps]
    spares = [[(table.copy(), *move) for table, *move in moves] for _ in range(rounds)]
    unplayed = iter(spares)
    prepared = [prepare(table, seat) for table, seat, _ in moves]

    def call_each():
        for argument in prepared:
            call(argument)

    def apply_each():
        for table, seat, action in next(unplayed):
            table.apply(action, seat=seat)

    name = f"table, {rules.name}: {name} / a move"
    ratio(name, call_each, apply_each, at_most=at_most, per=DECISIONS, rounds=rounds)


@every_game
def test_copy_beside_a_move(ratio, rules):
    beside_a_move(ratio, rules, "copy", lambda table, seat: table, Table.copy, at_most=1)


@every_game
def test_from_view_beside_a_move(ratio, rules):
    beside_a_move(ratio, rules, "from_view", Table.view, Table.from_view, at_most=None)


MEMORY = """
from mjfast import TAIWAN
from mjfast.table import TableBatch

def resident():
    with open("/proc/self/status") as status:
        return 1024 * int(status.read().split("VmRSS:")[1].split()[0])

def play(batch, steps):
    for _ in range(steps // len(batch)):
        batch.step(batch.choose("random"))

play(TableBatch(TAIWAN, 64, seed=1), 100_000)
before = resident()
batch = TableBatch(TAIWAN, {tables}, seed=1)
play(batch, 200 * len(batch))
made = resident()
play(batch, {steps})
print(made - before, resident() - made)
"""


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="needs Linux")
def test_memory_is_linear_in_the_tables_and_flat_over_ten_million_steps(capsys):
    def measure(tables, steps):
        code = MEMORY.format(tables=tables, steps=steps)
        made, grown = map(int, subprocess.check_output([sys.executable, "-c", code]).split())
        return made / tables, grown

    (small, grown), (large, _) = measure(TABLES, 10**7), measure(4 * TABLES, 0)
    with capsys.disabled():
        print(f"\nbytes a table: {small:,.0f} and {large:,.0f}; added by the steps: {grown:,}")
    assert large < 1.1 * small
    assert grown < 2**20


@pytest.mark.slow
def test_memory_is_flat_over_100_000_hands(capsys):
    """Counts Python's live blocks, which unlike tracing them costs no time."""
    blocks, played = {}, 0

    def note(hands):
        nonlocal played
        played += hands
        blocks.setdefault(played // 10_000, sys.getallocatedblocks())

    simulate(MALAYSIA_3P, 100_000, player="random", seed=1, progress=note)
    with capsys.disabled():
        print("\nlive blocks after each 10,000 hands:", list(blocks.values())[1:])
    assert blocks[10] < 1.02 * blocks[5]  # the bounded caches are full by then
