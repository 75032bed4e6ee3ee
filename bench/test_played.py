"""Hands as simple players hold them: with declared sets, bonus tiles and tiles seen."""

import timeit

import numpy as np
import pytest

from bench.hands import every_ruleset
from mjfast import Hand, Hands
from mjfast.hand import hand_text
from tests.played import played_positions

# Too many for the processor to learn the branches.
POSITIONS = 10_000
BATCH = 200_000


def each(statement, hands, variables="hand", **names):
    loop = f"for {variables} in hands: {statement}"
    timer = timeit.Timer(loop, globals={"hands": hands, **names})
    return lambda: timer.timeit(1)


def yardstick(positions):
    return each("sum(hand)", [list(position.hand.counts[:34]) for position in positions])


@pytest.mark.parametrize(("form", "target"), [(Hand, 0.6), (str, 1.5)])
@every_ruleset
def test_shanten(ratio, rules, form, target):
    positions = played_positions(rules, POSITIONS)
    subject = each("rules.shanten(hand)", [form(hand) for hand, _, _ in positions], rules=rules)
    name = f"shanten({form.__name__}), played {rules.name} / sum"
    ratio(name, subject, yardstick(positions), at_most=target, per=POSITIONS, rounds=21)


@pytest.mark.parametrize(("reading", "target"), [("", 40), ("[0].useful.items()", None)])
@every_ruleset
def test_discard_options(ratio, rules, reading, target):
    positions = played_positions(rules, POSITIONS)
    statement = f"rules.discard_options(hand, seen=seen){reading}"
    subject = each(statement, positions, "hand, seen, _", rules=rules)
    name = f"discard_options(Hand, seen){reading}, played {rules.name} / sum"
    ratio(name, subject, yardstick(positions), at_most=target, per=POSITIONS, rounds=11)


@pytest.mark.parametrize(("language", "target"), [("en", 1), ("zh-Hant", 3)])
@pytest.mark.parametrize("column", ["list", "pandas"])
@every_ruleset
def test_reading_a_column(ratio, rules, column, language, target):
    positions = played_positions(rules, POSITIONS)
    texts = [hand_text(position.hand, language) for position in positions]
    if column == "pandas":
        texts = pytest.importorskip("pandas").Series(texts)
    name = f"Hands({column}, {language}), played {rules.name} / sum"
    baseline = yardstick(positions)
    ratio(name, lambda: Hands(texts), baseline, at_most=target, per=POSITIONS, rounds=21)


@pytest.mark.parametrize(
    ("call", "with_seen", "target"),
    [
        ("shanten_batch", False, 4),
        ("outs_batch", False, None),
        ("discard_options_batch", False, 2),
        ("discard_options_batch", True, 2),
    ],
)
@every_ruleset
def test_batches(ratio, rules, call, with_seen, target):
    positions = played_positions(rules, POSITIONS)
    rows = np.arange(BATCH) % POSITIONS
    hands = Hands([after if call == "outs_batch" else hand for hand, _, after in positions])[rows]
    options = {"seen": Hands([position.seen for position in positions])[rows]} if with_seen else {}
    answer, counts = getattr(rules, call), hands.counts[:, : rules.width].copy()
    name = f"{call}(Hands{', seen' * with_seen}), played {rules.name} / counts"
    ratio(name, lambda: answer(hands, **options), lambda: answer(counts), at_most=target, per=BATCH)
