# Fills the Tables of tables.pxd from the definition in lacks.pxd.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from common.binomials cimport CHOOSE
from common.rules cimport COPIES, HONOURS, MOST_SETS, MOST_TILES, RANKS, ranks_in
from common.word_map cimport WordMap, free_map, map_add, map_entry, new_map, resized, sort_map
from common.words cimport ONE, allocate_table, sum_bytes
from shanten.capped_suits cimport CappedSuits, work_within_caps
from shanten.lacks cimport (
    NO_CAP, SET_BYTES, Frontier, Lacks, advance, first_frontier, join_lacks, lack_to,
)
from shanten.packing cimport ALL_STATES, PLACE_VALUE, SUIT_STATES, keys_below, state_of
from shanten.tables cimport (
    HIGH_STATES, LOW_STATES, MOST_CLASSES, MOST_SUIT_CLASSES, ODD_AND_TWOS, Half, Tables,
)
from shanten.targets cimport parity_of
from simd.simd cimport TWOS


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
    for key in range(tables.suit_classes):
        tables.parity[key] = parity_of(&tables.lacks[key])
    tables.ways[0] = 1
    for key in range(1, ODD_AND_TWOS):
        count = 1 if key % TWOS else 2
        tables.ways[key] = tables.ways[key - (1 if count == 1 else TWOS)] * CHOOSE[COPIES][count]


cdef inline int classify_states(
    void* class_of, size_t entry_size, Frontier frontier, int suit, const uint8_t* caps,
    WordMap* classes,
) except -1 nogil:
    """Fills in the class of every state of a suit, in entries of one byte or two.

    Many runs of counts lead to the same Frontier, so each rank advances a few thousand
    frontiers instead of every state.
    """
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
                    frontier = advance(
                        <Frontier*>map_entry(&layer, number), suit, rank, count, caps[rank]
                    )
                    step[number] = <uint32_t>map_add(target, <uint64_t*>&frontier, target.key_words)
                if rank == last and entry_size == 1:
                    for key in range(keys):
                        (<uint8_t*>class_of)[count * keys + key] = <uint8_t>step[reached[key]]
                elif rank == last:
                    for key in range(keys):
                        (<uint16_t*>class_of)[count * keys + key] = <uint16_t>step[reached[key]]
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
    cdef uint8_t caps[RANKS]
    cdef uint64_t entry
    cdef size_t number
    memset(caps, cap, RANKS)
    try:
        classify_states(tables.class_of, 1, first_frontier(), 0, caps, &as_met)
        classify_states(tables.class_of + SUIT_STATES, 1, first_frontier(), HONOURS, caps, &as_met)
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


cdef inline uint8_t* classify_short_suit(
    const Tables* tables, bint capped, int ranks
) except? NULL nogil:
    """The classes of a suit with only these ranks, or NULL if some are new. See walls.pxd."""
    cdef WordMap classes = new_map(LACKS_WORDS, 0)
    cdef uint8_t* class_of = <uint8_t*>resized(NULL, SUIT_STATES)
    cdef uint8_t* unwanted = class_of
    cdef Frontier start = first_frontier()
    cdef uint8_t caps[RANKS]
    cdef int rank, number
    for rank in range(RANKS):
        caps[rank] = (COPIES if capped else NO_CAP) * (ranks >> rank & 1)
    start.open[0][0] = tables.lacks[tables.class_of[0]]
    try:
        for number in range(tables.suit_classes):
            map_add(&classes, tables.lacks[number].to, LACKS_WORDS)
        classify_states(class_of, 1, start, 0, caps, &classes)
        if classes.count > <size_t>tables.suit_classes:
            return NULL
        unwanted = NULL
    finally:
        free_map(&classes)
        free(unwanted)
    return class_of
