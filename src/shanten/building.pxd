# Fills the tables of tables.pxd from the definition in lacks.pxd.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from common.binomials cimport CHOOSE
from common.rules cimport COPIES, HONOURS, MOST_SETS, MOST_TILES, ranks_in
from common.word_map cimport WordMap, free_map, map_add, map_entry, new_map, resized, sort_map
from common.words cimport ONE, allocate_table, sum_bytes
from shanten.capped_suits cimport CappedSuits, work_within_caps
from shanten.lacks cimport (
    NO_CAP, SET_BYTES, Frontier, Lacks, advance, first_frontier, join_lacks, lack_to,
)
from shanten.packing cimport ALL_STATES, PLACE_VALUE, keys_below, state_of
from shanten.tables cimport (
    ALL_HIGH_STATES, HIGH_STATES, LOW_STATES, MOST_CLASSES, MOST_STORED_TILES, MOST_SUIT_CLASSES,
    ODD_AND_TWOS, RUN_START_SHIFT, STORED_STATES, TARGET_SETS, Half, HalfDiscards, Tables,
    UsefulTables,
)
from shanten.useful cimport all_ranks_of, best_targets, parity_of, work_out_masks
from simd.simd cimport TWOS, RankMasks


cdef enum:
    LACKS_WORDS = 2
    FRONTIER_WORDS = 9 * LACKS_WORDS


cdef inline void fill_small_tables(Tables* tables) noexcept nogil:
    cdef int key, rank, count, level
    cdef Half* half
    for key in range(HIGH_STATES):
        half = &tables.halves[key]
        for rank in range(5):
            count = key // PLACE_VALUE[rank] % 5
            half.counts |= <uint64_t>count << 8 * rank
            half.size += count
            for level in range(count):
                half.above |= ONE << 16 * level + rank
    tables.ways[0] = 1
    for key in range(1, ODD_AND_TWOS):
        count = 1 if key % TWOS else 2
        tables.ways[key] = tables.ways[key - (1 if count == 1 else TWOS)] * CHOOSE[COPIES][count]


cdef inline int classify_states(
    uint8_t* class_of, int suit, int cap, WordMap* classes
) except -1 nogil:
    """Fills in the class of every state of a suit.

    Many runs of counts lead to the same Frontier, so each rank advances a few thousand
    frontiers instead of every state.
    """
    cdef Frontier frontier = first_frontier()
    cdef WordMap layer = new_map(FRONTIER_WORDS, 0), following = layer
    cdef WordMap* target
    cdef int rank, count, last = ranks_in(suit) - 1
    cdef size_t number, key, keys
    # reached[key]: the frontier after the ranks read so far. step[number]: the one after that.
    cdef uint32_t* reached = <uint32_t*>resized(NULL, 4 * keys_below(last))
    cdef uint32_t* step = NULL
    try:
        reached[0] = <uint32_t>map_add(&layer, <uint64_t*>&frontier, FRONTIER_WORDS)
        for rank in range(last + 1):
            # No chow is open after the last rank, so a class is a frontier's first member.
            target = classes if rank == last else &following
            step = <uint32_t*>resized(step, 4 * layer.count)
            keys = keys_below(rank)
            # Downwards, because count 0 overwrites the entries that the others read.
            for count in range(COPIES, -1, -1):
                for number in range(layer.count):
                    frontier = advance(<Frontier*>map_entry(&layer, number), suit, rank, count, cap)
                    step[number] = <uint32_t>map_add(target, <uint64_t*>&frontier, target.key_words)
                if rank == last:
                    for key in range(keys):
                        class_of[count * keys + key] = <uint8_t>step[reached[key]]
                else:
                    for key in range(keys):
                        reached[count * keys + key] = step[reached[key]]
            free_map(&layer)
            layer, following = following, layer
    finally:
        free(reached)
        free(step)
        free_map(&layer)
        free_map(&following)
    return 0


cdef inline int find_classes(Tables* tables, int cap, WordMap* classes) except -1 nogil:
    """Numbers them from the sparsest, so that those which deals mostly have share cache lines."""
    cdef WordMap as_met = new_map(LACKS_WORDS, 0), by_lack = new_map(1, 0)
    cdef uint8_t renumbered[256]
    cdef uint64_t entry
    cdef size_t number
    try:
        classify_states(tables.class_of, 0, cap, &as_met)
        classify_states(tables.class_of + state_of(HONOURS, 0), HONOURS, cap, &as_met)
        for number in range(as_met.count):
            entry = <uint64_t>(255 - sum_bytes(map_entry(&as_met, number)[1] & SET_BYTES)) << 8
            entry |= number
            map_add(&by_lack, &entry, 1)
        sort_map(&by_lack)
        for number in range(as_met.count):
            entry = <uint8_t>map_entry(&by_lack, number)[0]
            renumbered[entry] = <uint8_t>map_add(classes, map_entry(&as_met, entry), LACKS_WORDS)
    finally:
        free_map(&as_met)
        free_map(&by_lack)
    for number in range(ALL_STATES):
        tables.class_of[number] = renumbered[tables.class_of[number]]
    return 0


cdef inline int join_classes(Tables* tables, WordMap* classes) except -1 nogil:
    """Joins every two classes, and the new ones that this makes, until none is new."""
    cdef Lacks lacks
    cdef size_t a = 0, b
    cdef int sets
    tables.suit_classes = classes.count
    while a < classes.count:
        if classes.count > MOST_CLASSES or tables.suit_classes > MOST_SUIT_CLASSES:
            with gil:
                raise SystemError("more classes than the tables have room for")
        tables.lacks[a] = (<Lacks*>map_entry(classes, a))[0]
        for b in range(a + 1):
            lacks = join_lacks(&tables.lacks[a], &tables.lacks[b])
            tables.joined[a][b] = <uint16_t>map_add(classes, lacks.to, LACKS_WORDS)
            tables.joined[b][a] = tables.joined[a][b]
            for sets in range(MOST_SETS + 1):
                tables.joined_lack[sets][a][b] = lack_to(&lacks, sets, 1)
                tables.joined_lack[sets][b][a] = lack_to(&lacks, sets, 1)
        a += 1
    tables.classes = classes.count
    return 0


cdef inline void mark_complete(Tables* tables, int suit) noexcept nogil:
    """A state is complete if it lacks nothing to the sets and pair that its size calls for."""
    cdef uint32_t high, low, state
    cdef int size
    for high in range(keys_below(ranks_in(suit) - 4)):
        if tables.halves[high].size > MOST_TILES:
            continue
        for low in range(LOW_STATES):
            size = tables.halves[high].size + tables.halves[low].size
            if size > MOST_TILES or size % 3 == 1:
                continue
            state = state_of(suit, high * LOW_STATES + low)
            if not lack_to(&tables.lacks[tables.class_of[state]], size // 3, size % 3 // 2):
                tables.complete[state >> 6] |= ONE << (state & 63)


cdef inline Tables* make_tables(bint capped) except NULL nogil:
    cdef WordMap classes = new_map(LACKS_WORDS, 0)
    cdef Tables* tables = <Tables*>allocate_table(sizeof(Tables))
    cdef Tables* unfinished = tables
    cdef void* cache = calloc(1, sizeof(CappedSuits))
    try:
        if not tables or not cache:
            with gil:
                raise MemoryError
        find_classes(tables, COPIES if capped else NO_CAP, &classes)
        join_classes(tables, &classes)
        tables.within_caps, tables.capped_suits = <void*>work_within_caps, cache
        unfinished = cache = NULL
    finally:
        free_map(&classes)
        free(unfinished)
        free(cache)
    fill_small_tables(tables)
    if capped:
        mark_complete(tables, 0)
        mark_complete(tables, HONOURS)
    return tables


cdef inline void fill_targets(const Tables* tables, UsefulTables* useful) noexcept nogil:
    cdef int own, others, total, targets
    cdef uint16_t place[TARGET_SETS]  # in the order met, so that the usual ones lie together
    cdef uint16_t placed = 0
    memset(place, 0, sizeof(place))
    for own in range(tables.suit_classes):
        useful.parity[own] = parity_of(&tables.lacks[own])
    for total in range(MOST_SETS + 1):
        for own in range(tables.suit_classes):
            for others in range(tables.classes):
                targets = best_targets(
                    &tables.lacks[own], &tables.lacks[others], total,
                    tables.joined_lack[total][own][others],
                )
                if targets and not place[targets]:
                    placed += 1
                    place[targets] = placed
                    useful.target_sets[placed] = all_ranks_of(targets)
                useful.best_targets[total][own][others] = place[targets] * sizeof(RankMasks)


cdef inline bint store_small_states(const Tables* tables, UsefulTables* useful) noexcept nogil:
    cdef uint16_t ranked[LOW_STATES]
    cdef int size, low, run, rank = 0
    cdef uint32_t stored = 0
    for size in range(4 * COPIES + 1):
        for low in range(LOW_STATES):
            if tables.halves[low].size == size:
                useful.low_rank[low], ranked[rank] = rank, low
                rank += 1
    for run in range(ALL_HIGH_STATES):
        useful.runs[run] = stored << RUN_START_SHIFT
        for rank in range(LOW_STATES):
            low = ranked[rank]
            if tables.halves[run % HIGH_STATES].size + tables.halves[low].size > MOST_STORED_TILES:
                break
            if stored == STORED_STATES:
                return False
            useful.stored[stored] = work_out_masks(tables, useful, run * LOW_STATES + low)
            stored += 1
            useful.runs[run] += 1
    return True


cdef inline void list_half_discards(
    const Tables* tables, const UsefulTables* useful, int half, bint is_high, HalfDiscards* found
) noexcept nogil:
    cdef int digit, after
    for digit in range(5):
        if tables.halves[half % HIGH_STATES].counts >> 8 * digit & 7:
            after = half - PLACE_VALUE[digit]
            found.places[found.count] = sizeof(RankMasks) * (
                useful.runs[after] >> RUN_START_SHIFT if is_high else useful.low_rank[after]
            )
            found.ranks |= <uint64_t>(digit + 4 * is_high) << 8 * found.count
            found.count += 1


cdef inline UsefulTables* make_useful_tables(const Tables* tables) except NULL nogil:
    cdef UsefulTables* useful = <UsefulTables*>allocate_table(sizeof(UsefulTables))
    cdef int half
    if not useful:
        with gil:
            raise MemoryError
    fill_targets(tables, useful)
    if not store_small_states(tables, useful):
        free(useful)
        with gil:
            raise SystemError("more small states than the tables have room for")
    for half in range(ALL_HIGH_STATES):
        list_half_discards(tables, useful, half, True, &useful.high_discards[half])
    for half in range(LOW_STATES):
        list_half_discards(tables, useful, half, False, &useful.low_discards[half])
    return useful
