from itertools import cycle

import pytest

from bench.hands import copying, every_ruleset, new_process
from mjfast import TAIWAN, ruleset

IMPORT_NUMPY = new_process("import numpy")


def first_call(rules, call):
    return new_process(f"import mjfast; mjfast.ruleset({rules.name!r}).{call}")


@every_ruleset
def test_first_count(ratio, rules):
    name = f"new process, count_wins, {rules.name} / import numpy"
    target = 1.3 if rules is TAIWAN else None
    ratio(name, first_call(rules, "count_wins()"), IMPORT_NUMPY, at_most=target)


def test_first_shanten(ratio):
    subject = first_call(TAIWAN, "shanten('123456789m12345p11z')")
    ratio("new process, shanten / import numpy", subject, IMPORT_NUMPY, at_most=1.5)


@every_ruleset
def test_first_shanten_distribution(ratio, rules):
    name = f"new process, shanten_distribution, {rules.name} / import numpy"
    ratio(name, first_call(rules, "shanten_distribution()"), IMPORT_NUMPY, at_most=10)


@every_ruleset
def test_count_again(ratio, rules):
    ratio(f"count_wins, {rules.name} / import numpy", rules.count_wins, IMPORT_NUMPY)


def test_listing(ratio):
    patterns = TAIWAN.count_wins().patterns

    def list_all():
        assert sum(map(len, TAIWAN.winning_hands())) == patterns

    ratio("winning_hands / copying", list_all, copying(patterns), at_most=4, per=patterns, rounds=3)


def test_verifying(ratio):
    patterns = TAIWAN.count_wins().patterns

    def verify():
        assert TAIWAN.verify_count(threads=1).ok

    ratio("verify_count / copying", verify, copying(patterns), at_most=12, per=patterns, rounds=3)


def sampling(rules):
    """What an exact answer replaces."""
    return lambda: rules.outs_batch(rules.deal_batch(1_000_000, size=rules.hand_size - 1))


def with_new_seen(rules, call):
    """Few tiles are seen, since more make the count quicker."""
    seen = cycle(rules.deal_batch(100, size=5, seed=1))
    return lambda: call(size=rules.hand_size - 1, seen=next(seen))


@every_ruleset
def test_shanten_odds(ratio, rules):
    subject = with_new_seen(rules, lambda **tiles: rules.distribution("shanten", **tiles))
    ratio(f"odds of shanten, {rules.name} / sampling", subject, sampling(rules), at_most=0.25)


@pytest.mark.parametrize(
    "rules",
    [
        TAIWAN,
        ruleset("malaysia4", thirteen_wonders=False),
        ruleset("malaysia3", seven_pairs="off", thirteen_wonders=False),
        ruleset("taiwan", eight_pairs="quads", sixteen_unrelated=True),
        *map(ruleset, ["malaysia4", "malaysia3", "riichi"]),
    ],
    ids=repr,
)
def test_outs_odds(ratio, rules):
    subject = with_new_seen(rules, lambda **tiles: rules.distribution("shanten", "outs", **tiles))
    shapes, target = ("standard", 2) if len(rules.shapes) == 1 else ("special", 20)
    name = f"odds of shanten and outs, {rules.name}, {shapes} shapes / sampling"
    ratio(name, subject, sampling(rules), at_most=target, rounds=3)


@every_ruleset
def test_ready_deals(ratio, rules):
    subject = with_new_seen(rules, lambda **tiles: rules.deal_batch(1_000_000, shanten=0, **tiles))
    name = f"a million ready deals, {rules.name} / sampling"
    ratio(name, subject, sampling(rules), at_most=4, rounds=3)


@every_ruleset
def test_wait_odds(ratio, rules):
    subject = with_new_seen(rules, rules.wait_distribution)
    ratio(f"wait_distribution, {rules.name} / sampling", subject, sampling(rules), rounds=3)
