# A block of hands as played: beside the concealed counts, the tiles declared and those seen.
# Every array here has rows of 35, so one flat loop checks a whole block.

from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.rules cimport ALL_KINDS, COPIES, FLY, KINDS, MOST_SETS, SUITS, Rules, in_suit
from common.words cimport pop_bit, prefetch
from shanten.blocks cimport rows_marked
from shanten.caps cimport may_change_lack, wants_more
from shanten.packing cimport sets_of
from simd.simd cimport BLOCK_ROWS, Block, kinds_above, weigh_bits


cdef enum:
    WIDTH = KINDS + 1
    CELLS = BLOCK_ROWS * WIDTH
    NONE_LEFT = 64

cdef struct Needs:
    uint64_t tiles[BLOCK_ROWS]  # the useful ones, which may include absent kinds but not the Fly
    int32_t lack[BLOCK_ROWS]

cdef struct Played:
    # Of all the rows, or NULL. The last column of ``declared`` is the number of sets.
    const uint8_t* declared
    const uint8_t* in_sets
    const uint8_t* seen
    # The same in every row.
    uint8_t supply[CELLS]
    uint8_t most_declared[CELLS]
    uint8_t kinds[CELLS]  # 255, but 0 in the last column
    uint8_t all_see[CELLS]
    uint8_t matters_unheld[CELLS]  # whether a lowered cap can matter if no copy is held
    # Of the block in hand.
    uint8_t counts[CELLS]
    uint8_t left[CELLS]  # the copies that may still be drawn
    uint8_t taken[CELLS]  # NONE_LEFT less the copies that a win may still add; 0 if of no matter


cdef inline void start_played(
    const Rules* rules, const uint8_t* seen_by_all, bint only_lack, Played* played
) noexcept nogil:
    cdef uint64_t unheld = may_change_lack(rules, ALL_KINDS, 0) if only_lack else ALL_KINDS
    cdef int cell, tile
    for cell in range(CELLS):
        tile = cell % WIDTH
        played.matters_unheld[cell] = unheld >> tile & 1
        played.supply[cell] = rules.supply[tile]
        played.most_declared[cell] = (
            MOST_SETS if tile == FLY else rules.supply[tile] * (1 if rules.capped else MOST_SETS)
        )
        played.kinds[cell] = 255 * (tile != FLY)
        played.all_see[cell] = seen_by_all[tile] if seen_by_all else 0


cdef inline void hold_counts(
    Played* played, const uint8_t* counts, int width, int rows
) noexcept nogil:
    """Copies them, so that no other thread can change them between two readings."""
    cdef size_t i
    for i in range(<size_t>rows):
        prefetch(<const void*>(<size_t>counts + (2 * BLOCK_ROWS + i) * width))
        memcpy(played.counts + i * WIDTH, counts + i * width, KINDS)
        played.counts[i * WIDTH + FLY] = counts[i * width + FLY] if width > KINDS else 0


cdef inline bint count_left(
    Played* played, Py_ssize_t first, size_t start, size_t stop
) noexcept nogil:
    """Fills ``left`` and ``taken`` for these rows of the block that begins at row ``first``.

    Returns whether the supply has all their tiles.
    """
    cdef const uint8_t* seen = played.seen + first * WIDTH if played.seen else &played.all_see[0]
    cdef const uint8_t* declared = played.declared + first * WIDTH
    cdef const uint8_t* in_sets = played.in_sets + first * WIDTH if played.in_sets else declared
    cdef uint8_t faults = 0, huge = 0, any_column = 255 * (played.in_sets != NULL)
    cdef uint8_t held, faces = 0, physical = 0
    cdef bint has_sets = played.declared != NULL
    cdef size_t cell
    for cell in range(start * WIDTH, stop * WIDTH):
        held = played.counts[cell]
        if has_sets:
            faces, physical = declared[cell], in_sets[cell] & (played.kinds[cell] | any_column)
            played.taken[cell] = (NONE_LEFT - COPIES + held + faces) & -(
                (faces != 0) & (<uint8_t>(held | played.matters_unheld[cell]) != 0)
            )
        played.left[cell] = played.supply[cell] - held - seen[cell] - physical
        huge |= held | seen[cell] | faces | physical
        faults |= played.left[cell] | <uint8_t>(played.most_declared[cell] - faces)
    return huge < 32 and faults < 128


cdef inline const uint8_t* declared_in(const Played* played, Py_ssize_t row) noexcept nogil:
    return played.declared + row * WIDTH if played and played.declared else NULL


cdef inline uint64_t overdrawn_rows(
    bint avx2, const Rules* rules, const Played* played, Py_ssize_t first, const Block* block,
    const Needs* needs,
) noexcept nogil:
    """As overdrawn, of each row and those of its kinds that are in ``needs``."""
    cdef uint64_t suspects[BLOCK_ROWS]
    cdef uint32_t keys[SUITS]
    cdef uint64_t rows, found = 0, kinds
    cdef uint8_t is_suspect[BLOCK_ROWS]
    cdef size_t i
    cdef int kind, suit
    for i in range(BLOCK_ROWS):
        prefetch(<const void*>(<size_t>played.declared + (first + 2 * BLOCK_ROWS + i) * WIDTH))
        kinds = kinds_above(avx2, played.taken + i * WIDTH, NONE_LEFT - needs.lack[i])
        suspects[i] = kinds & needs.tiles[i]
        is_suspect[i] = suspects[i] != 0
    rows = rows_marked(is_suspect)
    # One kind of each row in turn, since a loop of a few turns a row is badly predicted.
    while rows:
        kinds, rows = rows, 0
        while kinds:
            i = pop_bit(&kinds)
            kind = pop_bit(&suspects[i])
            rows |= <uint64_t>(suspects[i] != 0) << i
            for suit in range(SUITS):
                keys[suit] = block.key[suit][i] if in_suit(rules.kinds, suit) else 0
            found |= <uint64_t>wants_more(
                rules, keys, sets_of(block.size[i]), needs.lack[i], kind,
                NONE_LEFT - played.taken[i * WIDTH + kind],
            ) << i
    return found


cdef struct Left:
    # The copies of each kind that may still be drawn, in binary: a bit of each word.
    uint64_t ones, twos, fours
    int flies


cdef inline Left left_beside(
    bint avx2, const Rules* rules, const uint8_t* counts, int flies
) noexcept nogil:
    """Where nothing else is known, and the supply has all or none of each kind."""
    cdef uint64_t held = kinds_above(avx2, counts, 0), twos = held ^ kinds_above(avx2, counts, 2)
    return Left(
        ones=twos ^ kinds_above(avx2, counts, 1) ^ kinds_above(avx2, counts, 3),
        twos=twos, fours=rules.kinds & ALL_KINDS & ~held, flies=rules.supply[FLY] - flies,
    )


cdef inline Left left_in(bint avx2, const Played* played, int row) noexcept nogil:
    cdef const uint8_t* left = played.left + row * WIDTH
    cdef uint64_t fours = kinds_above(avx2, left, 3), twos = kinds_above(avx2, left, 1) ^ fours
    return Left(
        ones=kinds_above(avx2, left, 0) ^ kinds_above(avx2, left, 2) ^ twos,
        twos=twos, fours=fours, flies=left[FLY],
    )


cdef inline int count_outs(bint avx2, uint64_t useful, const Left* left) noexcept nogil:
    """A Fly is always useful."""
    return left.flies + weigh_bits(
        avx2, useful & left.ones, useful & left.twos, useful & left.fours
    )
