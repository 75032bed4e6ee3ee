# Whether a ruleset admits a hand. mjfast/analysis/admission.py says why not.

from libc.stdint cimport uint8_t, uint64_t

from common.rules cimport FLY, MOST_SETS, ROW_BYTES, Rules
from common.words cimport TOP_BITS, load_word, store_word
from hands.parts cimport HandParts


cdef inline bint take_tiles(
    const uint8_t* before, const HandParts* hand, uint8_t* left
) noexcept nogil:
    """Takes the hand's physical tiles from a padded row of copies. False if some are not there."""
    cdef uint64_t word, enough = TOP_BITS
    cdef int at
    for at in range(0, ROW_BYTES, 8):
        word = load_word(before + at) | TOP_BITS
        word -= load_word(hand.counts + at) + load_word(hand.in_sets + at)
        store_word(left + at, word & ~TOP_BITS)
        enough &= word
    return enough == TOP_BITS


cdef inline bint sets_fit(const Rules* rules, const HandParts* hand, int concealed) noexcept nogil:
    """Whether the sets leave room for so many tiles, and their Fly stand for tiles in play."""
    cdef uint64_t allowed, enough = TOP_BITS
    cdef int at
    if hand.in_sets[FLY]:
        for at in range(0, ROW_BYTES, 8):
            allowed = load_word(rules.supply + at) * (1 if rules.capped else MOST_SETS)
            enough &= (allowed | TOP_BITS) - load_word(hand.faces + at)
    return concealed + 3 * hand.meld_count <= rules.hand_size and enough == TOP_BITS
