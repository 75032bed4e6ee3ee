"""bench/fit_expert.py reads the lessons as the kernel writes them, and learns from them."""

import numpy as np
import pytest

from bench import fit_expert
from mjfast.expert import fitted


@pytest.fixture(scope="module")
def lessons():
    return fit_expert.play("taiwan", fitted("taiwan"), 300, 0.6, np.random.default_rng(1))[0]


def test_the_stored_networks_foresee_what_the_lessons_then_show(lessons):
    hands = lessons["hand"]
    made = hands["cases"][:, 0]
    assert made["claims"].sum() == pytest.approx(hands["claimed"].sum(), rel=0.2)
    assert np.corrcoef(made["worth"], hands["outcome"][:, 0])[0, 1] > 0.5
    assert set(hands["seat"]) == set(range(4))
    assert (lessons["tile"]["held"] <= lessons["tile"]["unseen"]).all()


def test_a_new_network_learns(lessons):
    rng, rows = np.random.default_rng(1), lessons["seat"]
    network = fit_expert.Network("seat", rng)
    for _ in range(30):
        network.fit(rows, fit_expert.seat_slope, 0.01, rng)
    outputs = network.activate(rows["cases"]["inputs"][:, 0])[-1] @ network.layers[-1].weights
    right = outputs[:, : fit_expert.STAGES].argmax(1) == rows["stage"]
    assert right.mean() > 1.3 * np.bincount(rows["stage"].astype(int)).max() / len(rows)
