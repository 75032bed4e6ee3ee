# The states of one suit, grouped by profile. Which tiles are held or seen changes only what each
# state weighs, so these groups serve many questions, and threads may share them.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free

from common.rules cimport COPIES, RANKS, Rules, in_suit, ranks_in
from common.word_map cimport (
    WordMap, free_map, map_add, map_at, map_entry, map_find, map_values, new_map, resized, sort_map,
)
from common.words cimport bytes_above
from counting.arrays cimport Array, extend, free_array
from counting.profiles cimport (
    AT_SIZE, DEAD, FITS, LACKS, NO_SHAPE, Query, census_fields, free_query, number_class,
    simplified, targets_holding, targets_within_reach,
)
from shanten.caps cimport Caps, cap_of
from shanten.lacks cimport Frontier, Lacks, advance, first_frontier
from shanten.packing cimport PLACE_VALUE, keys_below, state_of
from shanten.special cimport Census, census_of
from shanten.tables cimport LOW_STATES, Half, Tables, tables_of
from shanten.useful cimport mark_rank, parity_of
from simd.simd cimport RankMasks


cdef struct State:
    uint16_t low, high  # the halves of its key

cdef struct Group:
    # An entry of a WordMap.
    uint64_t profile
    uint32_t first, count

cdef struct Suit:
    Query query
    int number
    WordMap groups  # by rising profile
    State* states  # by group, and then by rising key
    RankMasks* masks  # of each state, if useful tiles are wanted

cdef struct Classes:
    # The class of each key: the tables', or the suit's own where caps are lowered.
    const uint8_t* usual
    uint16_t* capped
    const Lacks* lacks
    size_t count


cdef inline const Group* group_at(const Suit* suit, size_t number) noexcept nogil:
    return <const Group*>suit.groups.entries + number


cdef inline void free_suit(Suit* suit) noexcept nogil:
    free_query(&suit.query)
    free_map(&suit.groups)
    free(suit.states)
    free(suit.masks)


cdef inline uint64_t levels_of(const Rules* rules, State state) noexcept nogil:
    """As PackedHand.above, each level in 16 bits."""
    cdef const Half* halves = &tables_of(rules).halves[0]
    return halves[state.low].above | halves[state.high].above << 4


cdef inline Census suit_census(
    const Rules* rules, int suit, uint64_t levels, int shapes
) noexcept nogil:
    cdef uint64_t above[COPIES]
    cdef int level
    for level in range(COPIES):
        above[level] = (levels >> 16 * level & 511) << RANKS * suit
    return census_of(rules, above, shapes)


cdef inline size_t class_of(const Classes* classes, uint32_t key) noexcept nogil:
    return classes.capped[key] if classes.capped else classes.usual[key]


cdef inline int classify_within_caps(
    const Rules* rules, const Caps* caps, int suit, uint16_t* reached, WordMap* layer
) except -1 nogil:
    """Reads every key rank by rank, as building.pxd does. ``layer`` ends as the classes."""
    cdef Frontier frontier = first_frontier()
    cdef WordMap following = new_map(sizeof(Frontier) // 8, 0)
    cdef uint16_t* step = NULL
    cdef int rank, count, cap
    cdef size_t number, key, keys
    try:
        layer[0] = following
        reached[0] = <uint16_t>map_add(layer, <uint64_t*>&frontier, layer.key_words)
        for rank in range(ranks_in(suit)):
            if rank == ranks_in(suit) - 1:
                following = new_map(sizeof(Lacks) // 8, 0)
            step = <uint16_t*>resized(step, layer.count * sizeof(uint16_t))
            keys, cap = keys_below(rank), cap_of(rules, caps, RANKS * suit + rank)
            for count in range(COPIES, -1, -1):
                for number in range(layer.count):
                    frontier = advance(<Frontier*>map_entry(layer, number), suit, rank, count, cap)
                    step[number] = <uint16_t>map_add(
                        &following, <uint64_t*>&frontier, following.key_words
                    )
                for key in range(keys):
                    reached[count * keys + key] = step[reached[key]]
            free_map(layer)
            layer[0], following = following, layer[0]
    finally:
        free(step)
        free_map(&following)
    return 0


cdef inline bint exceeds(uint64_t counts, uint64_t absent) noexcept nogil:
    return bytes_above(counts, 0) & absent != 0


cdef inline int list_states(
    Suit* suit, const Classes* classes, Array* listed, WordMap* details
) except -1 nogil:
    """Lists each state that counts, as a word of its key and the number of its entry in
    ``details``, which maps its size, census and class to its profile and how many share them."""
    cdef Query* query = &suit.query
    cdef const Half* halves = &tables_of(query.rules).halves[0]
    cdef uint64_t absent = in_suit(~query.rules.kinds, suit.number), detail
    cdef uint64_t* entry
    cdef Census census
    cdef State state
    cdef size_t number, own_class
    cdef int high, low, size
    for high in range(<int>keys_below(ranks_in(suit.number) - 4)):
        if halves[high].size > query.size or exceeds(halves[high].counts, absent >> 4):
            continue
        for low in range(LOW_STATES):
            size = halves[high].size + halves[low].size
            if size > query.size or absent and exceeds(halves[low].counts, absent):
                continue
            state, own_class = State(low, high), class_of(classes, high * LOW_STATES + low)
            detail = <uint64_t>size << AT_SIZE | own_class * (query.detail != NO_SHAPE)
            if query.specials:
                census = suit_census(
                    query.rules, suit.number, levels_of(query.rules, state), query.specials
                )
                detail |= census_fields(&census)
            number = map_add(details, &detail, 1)
            entry = map_values(details, number)
            if not entry[1]:
                entry[0] = profile_of(query, detail - own_class, &classes.lacks[own_class], size)
            entry[1] += 1
            if entry[0] != DEAD:
                (<uint64_t*>extend(listed, 1, 8))[0] = <uint64_t>number << 32 | high << 16 | low
    return 0


cdef inline uint64_t profile_of(
    Query* query, uint64_t sums, const Lacks* lacks, int size
) except? DEAD nogil:
    if query.detail == LACKS:
        return simplified(query, sums | number_class(query, lacks[0]))
    if query.detail == FITS:
        return simplified(
            query, sums | targets_holding(lacks, size, targets_within_reach(query, size))
        )
    return <uint64_t>size << AT_SIZE


cdef inline int place_states(Suit* suit, const Array* listed, WordMap* details) except -1 nogil:
    """A counting sort by profile."""
    cdef uint64_t* entry
    cdef Group* group
    cdef uint64_t word
    cdef size_t number
    cdef uint32_t placed = 0
    for number in range(details.count):
        entry = map_values(details, number)
        if entry[0] != DEAD:
            (<Group*>(map_at(&suit.groups, entry, 1) - 1)).count += <uint32_t>entry[1]
    sort_map(&suit.groups)
    for number in range(suit.groups.count):
        group = <Group*>group_at(suit, number)
        group.first, placed, group.count = placed, placed + group.count, 0
    for number in range(details.count):
        entry = map_values(details, number)
        entry[1] = map_find(&suit.groups, entry, 1)
    suit.states = <State*>resized(NULL, listed.count * sizeof(State))
    for number in range(listed.count):
        word = (<uint64_t*>listed.items)[number]
        group = <Group*>group_at(suit, map_values(details, word >> 32)[1])
        suit.states[group.first + group.count] = State(<uint16_t>word, <uint16_t>(word >> 16))
        group.count += 1
    return 0


cdef inline int fill_masks(Suit* suit, const Classes* classes, size_t states) except -1 nogil:
    """The useful ranks of each state toward each target: see useful.pxd."""
    cdef RankMasks* parity = NULL
    cdef RankMasks masks
    cdef uint64_t full
    cdef uint32_t key, drawn
    cdef size_t number
    cdef int rank
    suit.masks = <RankMasks*>resized(NULL, states * sizeof(RankMasks))
    parity = <RankMasks*>resized(NULL, classes.count * sizeof(RankMasks))
    for number in range(classes.count):
        parity[number] = parity_of(&classes.lacks[number])
    for number in range(states):
        key = suit.states[number].high * LOW_STATES + suit.states[number].low
        full = levels_of(suit.query.rules, suit.states[number]) >> 16 * (COPIES - 1)
        masks.to[0] = masks.to[1] = 0
        for rank in range(ranks_in(suit.number)):
            drawn = key + PLACE_VALUE[rank] * <uint32_t>(~full >> rank & 1)
            mark_rank(
                &masks, rank, &parity[class_of(classes, key)], &parity[class_of(classes, drawn)]
            )
        suit.masks[number] = masks
    free(parity)
    return 0


cdef inline int group_states(Suit* suit, const Caps* caps) except -1 nogil:
    """The query and the number are set. The caller frees the suit, even if this fails."""
    cdef const Rules* rules = suit.query.rules
    cdef const Tables* tables = tables_of(rules)
    cdef Classes classes = Classes(
        &tables.class_of[state_of(suit.number, 0)], NULL, &tables.lacks[0], tables.suit_classes
    )
    cdef WordMap details = new_map(1, 2), own_classes = details
    cdef Array listed = Array(NULL, 0, 0)
    suit.groups = new_map(1, 1)
    try:
        if in_suit(caps.lowered, suit.number):
            classes.capped = <uint16_t*>resized(NULL, 2 * keys_below(ranks_in(suit.number)))
            classify_within_caps(rules, caps, suit.number, classes.capped, &own_classes)
            classes.lacks, classes.count = <Lacks*>own_classes.entries, own_classes.count
        list_states(suit, &classes, &listed, &details)
        place_states(suit, &listed, &details)
        if suit.query.with_useful:
            fill_masks(suit, &classes, listed.count)
    finally:
        free(classes.capped)
        free_map(&own_classes)
        free_map(&details)
        free_array(&listed)
    return 0
