import pytest

from bench.hands import CALLS, ROWS, calls, deals, every_ruleset, on_every_path
from mjfast import RIICHI, TAIWAN
from tests.hands import THREE_PLAYER_RIICHI


@every_ruleset
@on_every_path
def test_shanten_batch(ratio, rules, path):
    hands = deals(rules, short=1)
    most = {"avx2": 4 if rules is TAIWAN else 5, "portable": 10}.get(path, 8)
    name = f"shanten_batch, {path}, {rules.name} / read"
    ratio(name, lambda: rules.shanten_batch(hands), hands.max, at_most=most, per=ROWS)


def test_optional_shapes(ratio):
    hands = deals(TAIWAN, short=1)
    rules = TAIWAN.replace(eight_pairs="quads", sixteen_unrelated=True)
    name = "shanten_batch, taiwan with both optional shapes / without"
    subject, baseline = lambda: rules.shanten_batch(hands), lambda: TAIWAN.shanten_batch(hands)
    ratio(name, subject, baseline, at_most=2, per=ROWS)


@pytest.mark.parametrize(
    ("call", "short"),
    [("shanten_batch", 1), ("useful_tiles_batch", 1), ("discard_options_batch", 0)],
)
def test_a_short_suit(ratio, call, short):
    rules = RIICHI.replace(tiles=THREE_PLAYER_RIICHI)
    hands, answer = deals(rules, short), getattr(rules, call)
    name = f"{call}, riichi without 2m to 8m / read"
    ratio(name, lambda: answer(hands), hands.max, per=ROWS, rounds=5)


@pytest.mark.parametrize("call", ["useful_tiles_batch", "waits_batch"])
@every_ruleset
@on_every_path
def test_draws(ratio, rules, call, path):
    hands, answer = deals(rules, short=1), getattr(rules, call)
    most = {"avx2": 20 if call == "waits_batch" else 12, "portable": 35}.get(path)
    name = f"{call}, {path}, {rules.name} / read"
    ratio(name, lambda: answer(hands), hands.max, at_most=most, per=ROWS)


@every_ruleset
@on_every_path
def test_discards(ratio, rules, path):
    hands, most = deals(rules), {"avx2": 70, "portable": 180}.get(path)
    name = f"discard_options_batch, {path}, {rules.name} / read"
    answer = rules.discard_options_batch
    ratio(name, lambda: answer(hands), hands.max, at_most=most, per=ROWS, rounds=5)


@pytest.mark.parametrize(
    ("call", "short"), [("useful_tiles_batch", 1), ("discard_options_batch", 0)]
)
@every_ruleset
def test_into_a_ready_result(ratio, rules, call, short):
    """Leaves out the time that the system takes to hand over fresh pages."""
    hands, answer = deals(rules, short), getattr(rules, call)
    out = answer(hands)
    name = f"{call}, out=, {rules.name} / read"
    ratio(name, lambda: answer(hands, out=out), hands.max, per=ROWS, rounds=5)


@every_ruleset
def test_one_call(ratio, rules):
    hands = deals(rules, short=1)[:1000].tolist()
    subject = calls("rules.shanten(hand)", rules=rules, hands=hands)
    baseline = calls("sum(hand)", hands=hands)
    ratio(
        f"shanten(list), {rules.name} / sum", subject, baseline, at_most=0.4, per=CALLS, rounds=21
    )


def test_two_threads(ratio):
    hands = TAIWAN.deal_batch(4 * ROWS, size=16, seed=1)
    ratio(
        "shanten_batch, one thread / two",
        lambda: TAIWAN.shanten_batch(hands),
        lambda: TAIWAN.shanten_batch(hands, threads=2),
        at_least=1.7,
        per=len(hands),
        rounds=15,
    )
