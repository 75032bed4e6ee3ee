# A move in 13 bits: its verb, the Fly of its set, and its tile.
#
# The tile of a chow is its lowest face, and its Fly are a bit for each face, as in Hands.melds. So
# "chow [23p1j=4p]" is (CLAIM_CHOW, 0b100, 2p). A pung's Fly are 0, 0b100 or 0b110.

from libc.stdint cimport uint16_t

from readings.groups cimport CHOW, KONG, PUNG, Group

ctypedef uint16_t Move

cdef enum:  # The verbs. A swap names the set as it is before the swap.
    DISCARD, READY, CLAIM_CHOW, CLAIM_PUNG, CLAIM_KONG, ADDED_KONG, CONCEALED_KONG
    SWAP_CHOW, SWAP_PUNG, LAY_FLY, WIN, PASS, VERB_COUNT

cdef enum:
    MOVE_BITS = 13
    MOVE_CODES = VERB_COUNT << 9
    NO_MOVE = MOVE_CODES
    LAY_FLY_MOVE = LAY_FLY << 9
    WIN_MOVE = WIN << 9
    PASS_MOVE = PASS << 9
    ONE_FLY = 0b100
    TWO_FLIES = 0b110


cdef inline Move move_of(int verb, int tile, int flies) noexcept nogil:
    return verb << 9 | flies << 6 | tile


cdef inline int verb_of(Move move) noexcept nogil:
    return move >> 9


cdef inline int tile_of(Move move) noexcept nogil:
    return move & 63


cdef inline int flies_of(Move move) noexcept nogil:
    return move >> 6 & 7


cdef inline Group set_of(Move move) noexcept nogil:
    """The set that a claim or a kong makes, or that a swap mends."""
    cdef int verb = verb_of(move), form = KONG
    if verb == CLAIM_CHOW or verb == SWAP_CHOW:
        form = CHOW
    elif verb == CLAIM_PUNG or verb == SWAP_PUNG:
        form = PUNG
    return Group(form, tile_of(move), flies_of(move), verb != CONCEALED_KONG)


cdef inline Move claim_of(Group group) noexcept nogil:
    return move_of(CLAIM_CHOW + group.form - CHOW, group.kind, group.flies)


cdef inline int fly_count(Group group) noexcept nogil:
    return (group.flies != 0) + (group.flies == TWO_FLIES)


cdef inline int stood_for(Group group) noexcept nogil:
    """The kind that the Fly of a declared set stand for; without any, its lowest."""
    return group.kind + (group.flies >> 1 if group.form == CHOW else 0)
