# A whole hand as the kernels want it: concealed counts, declared sets and bonus tiles.
#
# A declared set is three bytes: its kind, its lowest face, and a bit for each face that is a Fly.
# [23p1j=4p] is (CHOW, 10, 0b100).

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from common.rules cimport COPIES, FIRST_HONOUR, FLY, KINDS, MOST_FLIES, RANKS, ROW_BYTES
from common.words cimport EACH_BYTE, TOP_BITS, bytes_above, count_bits, load_word, store_word


cdef enum:
    NO_MELD, CHOW, PUNG, KONG, CONCEALED_KONG

cdef enum:
    WIDTH = 35  # the playing tiles; bonus tiles are numbered from here
    BONUS_TILES = 16
    MELD_BYTES = 3
    MOST_HELD = COPIES * KINDS + MOST_FLIES
    MOST_MELDS = MOST_HELD // 3

cdef struct HandParts:
    uint8_t counts[ROW_BYTES]  # concealed
    uint8_t in_sets[ROW_BYTES]  # the physical tiles of the declared sets
    uint8_t faces[ROW_BYTES]  # the same, a Fly counting as the tile that it stands for
    uint32_t bonus  # bit i is tile WIDTH + i
    int meld_count
    uint8_t melds[MOST_MELDS * MELD_BYTES]  # in the order of Hand.melds

# What mjfast._hands.READER holds: see parts_of there.
ctypedef const HandParts* (*PartsReader)(object, HandParts*) noexcept


cdef inline void clear_parts(HandParts* hand) noexcept nogil:
    # In pieces, which compile to a few stores where one memset would start a slow loop.
    memset(hand.counts, 0, ROW_BYTES)
    memset(hand.in_sets, 0, ROW_BYTES)
    memset(hand.faces, 0, ROW_BYTES)
    hand.bonus = hand.meld_count = 0


cdef inline bint is_meld(int kind, int tile, int flies) noexcept nogil:
    if not 0 <= tile < KINDS or not 0 <= flies < 7:
        return False
    if kind == CHOW:
        return tile < FIRST_HONOUR and tile % RANKS < RANKS - 2 and not flies & (flies - 1)
    return kind == PUNG or (kind in (KONG, CONCEALED_KONG) and not flies)


cdef inline int order_of(int kind, int tile, int flies) noexcept nogil:
    """By faces, then by physical tiles: a Fly sorts last, so the lower its face the later."""
    if kind == CHOW:
        return tile << 6 | (CONCEALED_KONG + 1) << 3 | (8 - flies) & 7
    return tile << 6 | kind << 3 | flies


cdef inline void count_meld(
    int kind, int tile, int flies, uint8_t* faces, uint8_t* in_sets
) noexcept nogil:
    cdef int place, face
    for place in range(3):
        face = tile + place * (kind == CHOW)
        faces[face] += 1
        in_sets[FLY if flies >> place & 1 else face] += 1
    faces[tile] += kind >= KONG
    in_sets[tile] += kind >= KONG


cdef inline bint add_meld(HandParts* hand, int kind, int tile, int flies) noexcept nogil:
    """False if the three numbers are no set. Copies are not checked."""
    if not is_meld(kind, tile, flies) or hand.meld_count == MOST_MELDS:
        return False
    if kind == PUNG and flies:
        flies = 0b110 if count_bits(flies) == 2 else 0b100
    count_meld(kind, tile, flies, hand.faces, hand.in_sets)
    cdef int order = order_of(kind, tile, flies)
    cdef uint8_t* meld = hand.melds + MELD_BYTES * hand.meld_count
    cdef uint8_t* before = meld - MELD_BYTES
    while meld > hand.melds and order_of(before[0], before[1], before[2]) > order:
        memcpy(meld, before, MELD_BYTES)
        meld, before = before, before - MELD_BYTES
    meld[0], meld[1], meld[2] = kind, tile, flies
    hand.meld_count += 1
    return True


cdef inline bint add_melds(HandParts* hand, const uint8_t* melds, size_t count) noexcept nogil:
    """As add_meld for each of ``count``, passing over those that are all zeros."""
    cdef size_t i
    cdef int kind, tile, flies
    for i in range(count):
        kind, tile, flies = melds[3 * i], melds[3 * i + 1], melds[3 * i + 2]
        if kind | tile | flies and not add_meld(hand, kind, tile, flies):
            return False
    return True


cdef inline bint within_copies(const HandParts* hand) noexcept nogil:
    """Whether there are at most four of a kind and eight Fly, concealed and in sets together."""
    cdef uint64_t counts, in_sets, room, beyond = 0
    cdef int at
    for at in range(0, ROW_BYTES, 8):
        counts, in_sets = load_word(hand.counts + at), load_word(hand.in_sets + at)
        room = EACH_BYTE * (127 - COPIES)
        if at == FLY - FLY % 8:
            room -= <uint64_t>(MOST_FLIES - COPIES) << 8 * (FLY % 8)
        beyond |= counts | in_sets | (counts + in_sets) | (counts + in_sets + room)
    return not beyond & TOP_BITS


cdef inline bint load_bonus(HandParts* hand, const uint8_t* flags) noexcept nogil:
    """From a byte for each bonus tile. False if one is above 1."""
    cdef uint64_t low = load_word(flags), high = load_word(flags + 8)
    hand.bonus = <uint32_t>(bytes_above(low, 0) | bytes_above(high, 0) << 8)
    return not (low | high) & ~EACH_BYTE


cdef inline void store_row(
    const HandParts* hand, uint8_t* counts, uint8_t* melds, uint8_t* bonus
) noexcept nogil:
    """Writes one row of the arrays of Hands. ``melds`` is zeroed, and has room for the sets."""
    cdef uint64_t spread
    cdef int at
    memcpy(counts, hand.counts, WIDTH)
    for at in range(hand.meld_count):
        memcpy(melds + MELD_BYTES * at, hand.melds + MELD_BYTES * at, MELD_BYTES)
    for at in range(0, BONUS_TILES, 8):
        spread = ((hand.bonus >> at & 255) * EACH_BYTE) & 0x8040201008040201ULL
        store_word(bonus + at, (spread + EACH_BYTE * 127) >> 7 & EACH_BYTE)
