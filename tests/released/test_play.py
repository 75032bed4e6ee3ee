"""Seeded hands have the legal moves, the play and the ledgers that they had."""

import json
from pathlib import Path

import pytest

from tests.released import record

HANDS = json.loads((Path(__file__).with_name("06767e2") / "hands.json").read_bytes())


@pytest.mark.parametrize("rules", record.PLAYED, ids=repr)
def test_seeded_hands(rules):
    for seed in record.SEEDS:
        assert record.played_hand(rules, seed) == HANDS[f"{rules!r} {seed}"], seed
