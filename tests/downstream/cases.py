"""Rules and hands for every route from compiled code."""

from functools import cache

import numpy as np

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, Hand, Hands
from mjfast.table import Table, simple_player
from tests.hands import THREE_PLAYER_RIICHI

VARIANTS = (
    *mjfast.RULESETS,
    TAIWAN.replace(eight_pairs="quads", sixteen_unrelated=True),
    TAIWAN.replace(flies=2, fifth_copy=False),
    MALAYSIA_3P.replace(north=False),
    RIICHI.replace(tiles=THREE_PLAYER_RIICHI),
    MALAYSIA_3P.replace(flies=8),
)


def good_hands(rules):
    """Deals of every size, and wins."""
    sizes = [size for size in range(1, rules.hand_size + 1) if size % 3]
    deals = [rules.deal_batch(40, size=size, seed=size) for size in sizes]
    return np.concatenate([*deals, rules.sample_wins(200, seed=1)])


def _playable(rules):
    return MALAYSIA_4P.replace(tiles=rules.options["tiles"])


def _positions(rules):
    """Hands and seen tiles from play, and hands whose sets use up what they want."""
    for seed in range(3):
        table = Table(rules if rules.name != "riichi" else _playable(rules), seed=seed)
        while not table.finished:
            view = table.view(table.pending[0])
            yield Hand(view.hand.counts, view.hand.melds), Hand(view.seen.counts, view.seen.melds)
            table.apply(simple_player(view, table.legal_actions(view.seat)), seat=view.seat)
    for text in ("12p11z[3333p]", "45p117z[333p]", "4466p5z[555p]", "1p[111p]", "13p11z(2222p)"):
        yield Hand(text), Hand("9p")
    if rules.width == 35:
        yield from ((Hand(text), Hand("9p")) for text in ("11j", "5p1j[55p1j]", "46p12z[5p11j]"))


@cache
def played_positions(rules):
    """(counts, melds, seen, shanten, rows of [discard, shanten, outs, tiles]), from Python."""
    found = []
    for hand, seen in _positions(rules):
        if hand.size % 3 == 2:
            options = rules.discard_options(hand, seen=seen)
            rows = [(one.tile, one.shanten, one.useful) for one in options]
        else:
            rows = [(-1, rules.shanten(hand), rules.useful_tiles(hand, seen=seen))]
        rows = [[*row, sum(useful.values()), sum(1 << t for t in useful)] for *row, useful in rows]
        hands = Hands([hand])
        gone = np.bincount([*seen.tiles, *(t for m in seen.melds for t in m.tiles), 34])
        gone[34] -= 1
        found.append(
            (hands.counts[0], hands.melds[0], gone.astype("u1"), rules.shanten(hand), rows)
        )
    return found


def counts(width=34, **copies):
    """counts(p5=2) is a pair of 5p."""
    row = [0] * width
    for name, count in copies.items():
        row[mjfast.Tile(name[::-1])] = count
    return row


# The rules, the counts, and the fault: "width", "size", or the tile of which there are too many.
BAD_HANDS = (
    *((TAIWAN, [1] * min(width, 2) + [0] * (width - 2), "width") for width in (0, 1, 33, 36, 290)),
    (TAIWAN, counts(m1=5), "1m"),
    (TAIWAN, counts(m1=1, z7=255), "7z"),
    (TAIWAN, counts(35, m1=1, j1=1), "1j"),
    (MALAYSIA_3P, counts(35, j1=5), "1j"),
    (MALAYSIA_3P, counts(s3=2), "3s"),
    (TAIWAN, counts(), "size"),
    (TAIWAN, counts(p5=3), "size"),
    (TAIWAN, [4] * 34, "size"),
    (RIICHI, [1] * 17 + [0] * 17, "size"),
)

NOTHING = counts()
# The rules, the call, the counts, the sets, the seen tiles, and the fault.
BAD_POSITIONS = (
    (TAIWAN, "useful_tiles", counts(m1=2), [], NOTHING, "must_discard"),
    (TAIWAN, "discard_options", counts(m1=1), [], NOTHING, "must_draw"),
    (TAIWAN, "useful_tiles", counts(m1=1)[:33], [], NOTHING, "width"),
    (TAIWAN, "useful_tiles", counts(m1=1), [], [0] * 290, "width"),
    (TAIWAN, "useful_tiles", counts(m1=1), [], counts(m1=4), "1m"),
    (TAIWAN, "useful_tiles", counts(m1=1), [], counts(z7=255), "7z"),
    (TAIWAN, "shanten", counts(m1=2), [2, 0, 0], NOTHING, "1m"),
    (TAIWAN, "shanten", counts(m1=2), [2, 5, 4], NOTHING, "1j"),
    (MALAYSIA_3P, "shanten", counts(p1=2), [2, 5, 0], NOTHING, "6m"),
    (VARIANTS[5], "shanten", counts(p1=2), [2, 5, 4, 2, 5, 4], NOTHING, "6m"),
    (RIICHI, "shanten", counts(m1=2), [n for t in range(1, 6) for n in (2, t, 0)], NOTHING, "size"),
    *(
        (TAIWAN, "shanten", counts(m1=2), meld, NOTHING, "meld")
        for meld in (
            [1, 7, 0],
            [1, 27, 0],
            [2, 34, 0],
            [3, 5, 1],
            [5, 5, 0],
            [0, 5, 0],
            [2, 5, 0] * 99,
        )
    ),
)
