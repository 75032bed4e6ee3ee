from examples.learn_to_play import RULES, Policy, train
from mjfast.table import compare


def test_the_example_learns():
    policy = Policy()
    train(policy, updates=15, tables=128)
    assert compare(RULES, policy, "random", walls=20, seed=2).gain.low > 0
    assert compare(RULES, policy, Policy(), walls=40, seed=2).gain.low > 0
