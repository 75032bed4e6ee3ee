# Fills the UsefulTables of tables.pxd from the definition in targets.pxd.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memset

from common.rules cimport COPIES, MOST_SETS, MOST_TILES, RANKS
from common.words cimport allocate_table
from shanten.lacks cimport lack_to
from shanten.packing cimport PLACE_VALUE
from shanten.tables cimport (
    HIGH_STATES, LOW_STATES, MOST_MASKS, MOST_SUIT_CLASSES, PLACE_BITS, RANK_SHIFT, SIZE_SHIFT,
    UNSTORED_SHIFT, Draws, HalfDiscards, Tables, UsefulTables, unpack_key,
)
from shanten.target_building cimport fill_targets, fill_terms
from shanten.targets cimport (
    TARGET_SETS, RankMasks, all_ranks_of, best_targets, mark_rank, wanted_ranks,
)
from simd.simd cimport MOST_STORED_TILES, TargetTable


cdef struct Steps:
    # By a stored state's class, and its class after a draw.
    bint occurs[MOST_SUIT_CLASSES][MOST_SUIT_CLASSES]
    uint16_t in_masks[MOST_SUIT_CLASSES][MOST_SUIT_CLASSES]  # a bit for each mask with that draw


cdef inline void note_draws(
    const Tables* tables, const uint8_t* class_of, uint32_t high, uint32_t low, Draws* draws,
    Steps* steps, TargetTable* for_blocks,
) noexcept nogil:
    """For now, ``draws.ranks`` has the class after the draw of each rank."""
    cdef const uint8_t* class_at = class_of + high * LOW_STATES + low
    cdef RankMasks useful = RankMasks([0, 0])
    cdef uint8_t counts[RANKS]
    cdef int rank, ranks = RANKS if high < HIGH_STATES else 7
    unpack_key(tables, high % HIGH_STATES * LOW_STATES + low, counts)
    draws.number = class_at[0]
    for rank in range(RANKS):
        draws.ranks[rank] = class_at[PLACE_VALUE[rank] * (counts[rank] < COPIES and rank < ranks)]
        steps.occurs[draws.number][draws.ranks[rank]] = True
        mark_rank(&useful, rank, &tables.parity[draws.number], &tables.parity[draws.ranks[rank]])
    fill_targets(for_blocks, counts, ranks, &tables.lacks[draws.number], &useful)


cdef inline uint32_t place_states(
    const Tables* tables, const uint8_t* class_of, int highs, UsefulTables* useful, Steps* steps
) noexcept nogil:
    """Returns how many states are stored."""
    cdef uint32_t size, low, high, rank = 0, stored = 0
    cdef uint32_t spare_size = (1 << UNSTORED_SHIFT - SIZE_SHIFT) - 1 - MOST_STORED_TILES
    cdef uint16_t ranked[LOW_STATES]
    for size in range(4 * COPIES + 1):
        for low in range(LOW_STATES):
            if <uint32_t>tables.halves[low].size == size:
                useful.low_place[low] = rank * sizeof(Draws) | size << SIZE_SHIFT
                ranked[rank] = low
                rank += 1
    for high in range(<uint32_t>highs):
        size = tables.halves[high % HIGH_STATES].size
        useful.high_place[high] = stored * sizeof(Draws) | size + spare_size << SIZE_SHIFT
        for rank in range(LOW_STATES):
            if size + tables.halves[ranked[rank]].size > MOST_STORED_TILES:
                break
            note_draws(
                tables, class_of, high, ranked[rank], &useful.stored[stored], steps,
                &useful.for_blocks,
            )
            stored += 1
    return stored


cdef inline int tiles_used(const Tables* tables, int number) noexcept nogil:
    """No state of this class has fewer tiles."""
    return MOST_TILES - lack_to(&tables.lacks[number], MOST_SETS, 1)


cdef struct Masks:
    # Those of one class, each told by the classes to which its ranks lead.
    int count, steps
    uint8_t after[MOST_SUIT_CLASSES]
    uint8_t helps[MOST_MASKS][MOST_SUIT_CLASSES]


cdef inline int mask_for(const Tables* tables, int own, int targets, Masks* masks) noexcept nogil:
    """The number of the mask for these wanted targets, or MOST_MASKS if there is no room."""
    cdef uint8_t helps[MOST_SUIT_CLASSES]
    cdef RankMasks lowered, wanted = all_ranks_of(targets)
    cdef int step, pairs, mask
    for step in range(masks.steps):
        for pairs in range(2):
            lowered.to[pairs] = (
                tables.parity[own].to[pairs] ^ tables.parity[masks.after[step]].to[pairs]
            )
        helps[step] = wanted_ranks(&lowered, &wanted)
    for mask in range(masks.count):
        if not memcmp(helps, masks.helps[mask], masks.steps):
            return mask
    if masks.count == MOST_MASKS:
        return MOST_MASKS
    memcpy(masks.helps[masks.count], helps, masks.steps)
    masks.count += 1
    return masks.count - 1


cdef inline bint fill_picks(
    const Tables* tables, int own, UsefulTables* useful, Steps* steps
) noexcept nogil:
    """Sets of targets that make the same draws useful in every state of a class share a mask."""
    cdef uint8_t known[TARGET_SETS]  # a mask's number plus one
    cdef Masks masks
    cdef int after, sets, others, targets, mask, step
    masks.count = masks.steps = 0
    for after in range(tables.suit_classes):
        masks.after[masks.steps] = after
        masks.steps += steps.occurs[own][after]
    memset(known, 0, sizeof(known))
    for sets in range(MOST_SETS + 1 if masks.steps else 0):
        for others in range(tables.classes):
            if tiles_used(tables, own) + tiles_used(tables, others) > 3 * sets + 2:
                continue
            targets = best_targets(
                &tables.lacks[own], &tables.lacks[others], sets,
                tables.joined_lack[sets][own][others],
            )
            if not known[targets]:
                known[targets] = mask_for(tables, own, targets, &masks) + 1
            if known[targets] > MOST_MASKS:
                return False
            useful.picks[sets][own][others] = known[targets] - 1
    for mask in range(masks.count):
        for step in range(masks.steps):
            steps.in_masks[own][masks.after[step]] |= masks.helps[mask][step] << mask
    return True


cdef inline void finish_draws(Draws* draws, const Steps* steps) noexcept nogil:
    """Transposes a bit for each rank and mask, four masks to a word."""
    cdef uint64_t words[3]
    cdef uint64_t in_masks
    cdef int rank, word, mask
    words[0] = words[1] = words[2] = 0
    for rank in range(RANKS):
        in_masks = steps.in_masks[draws.number][draws.ranks[rank]]
        for word in range(3):
            words[word] |= (
                (in_masks >> 4 * word & 15) * 0x200040008001ULL & 0x1000100010001ULL
            ) << rank
    for mask in range(MOST_MASKS):
        draws.ranks[mask] = <uint16_t>(words[mask >> 2] >> 16 * (mask & 3))


cdef inline void list_half_discards(
    const Tables* tables, const uint32_t* places, int half, int first_rank, HalfDiscards* found
) noexcept nogil:
    cdef int digit, count = 0
    for digit in range(5):
        if tables.halves[half % HIGH_STATES].counts >> 8 * digit & 7:
            found.after[count] = (
                places[half - PLACE_VALUE[digit]] & PLACE_BITS | first_rank + digit << RANK_SHIFT
            )
            count += 1
    found.after[7] = count


cdef inline UsefulTables* make_useful_tables(
    const Tables* tables, const uint8_t* class_of, int highs
) except? NULL nogil:
    """For the states of so many high halves. NULL if some class needs too many masks."""
    cdef UsefulTables* useful = <UsefulTables*>allocate_table(sizeof(UsefulTables))
    cdef UsefulTables* unfinished = useful
    cdef Steps* steps = <Steps*>calloc(1, sizeof(Steps))
    cdef int stored, number, half
    try:
        if not useful or not steps:
            with gil:
                raise MemoryError
        fill_terms(&useful.for_blocks)
        stored = place_states(tables, class_of, highs, useful, steps)
        for number in range(tables.suit_classes):
            if not fill_picks(tables, number, useful, steps):
                return NULL
        for number in range(stored):
            finish_draws(&useful.stored[number], steps)
        unfinished = NULL
    finally:
        free(steps)
        free(unfinished)
    for half in range(highs):
        list_half_discards(tables, useful.high_place, half, 4, &useful.high_discards[half])
    for half in range(LOW_STATES):
        list_half_discards(tables, useful.low_place, half, 0, &useful.low_discards[half])
    return useful
