# The states of one suit, grouped by profile. Which tiles are held or seen changes only what each
# state weighs, so these groups serve many questions, and threads may share them.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport COPIES, RANKS, Rules, in_suit, ranks_in
from common.word_map cimport (
    WordMap, free_map, map_add, map_at, map_entry, map_find, map_values, new_map, resized, sort_map,
)
from counting.arrays cimport Array, extend, free_array
from counting.profiles cimport (
    AT_SIZE, DEAD, FITS, LACKS, MOST_DRAWN, Query, census_fields, free_query, number_class,
    simplified, targets_holding, targets_within_reach,
)
from shanten.building cimport classify_states
from shanten.caps cimport Caps, cap_of
from shanten.lacks cimport Lacks, first_frontier
from shanten.packing cimport PLACE_VALUE, keys_below, state_of
from shanten.special cimport Census, census_of
from shanten.tables cimport LOW_STATES, Half, Tables, tables_of
from shanten.targets cimport RankMasks, mark_rank, parity_of


cdef enum:
    MOST_LOW_TILES = 4 * COPIES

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
    uint32_t count
    State* states  # by group, and then by rising key
    RankMasks* masks  # of each state, if useful tiles are wanted

cdef struct Listing:
    # By the tiles that they may have, the low halves that the wall allows, rising.
    uint16_t lows[MOST_LOW_TILES + 1][LOW_STATES]
    int counts[MOST_LOW_TILES + 1]
    # Maps a state's size, census and class to its profile, and to how many states share them.
    WordMap details
    uint32_t latest[MOST_DRAWN + 1][256]  # by size and class, the details that are worth a try
    Array numbers  # of each state's details, in the order of their keys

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
    const Suit* suit, const Caps* caps, Classes* classes, WordMap* found
) except -1 nogil:
    cdef uint8_t copies[RANKS]
    cdef int rank
    for rank in range(ranks_in(suit.number)):
        copies[rank] = cap_of(suit.query.rules, caps, RANKS * suit.number + rank)
    classes.capped = <uint16_t*>resized(NULL, sizeof(uint16_t) * keys_below(ranks_in(suit.number)))
    classify_states(classes.capped, sizeof(uint16_t), first_frontier(), suit.number, copies, found)
    classes.lacks, classes.count = <Lacks*>found.entries, found.count
    return 0


cdef inline bint has_absent(const Suit* suit, const Half* half, int first_rank) noexcept nogil:
    return half.above & in_suit(~suit.query.rules.kinds, suit.number) >> first_rank != 0


cdef inline void list_low_halves(const Suit* suit, Listing* listing) noexcept nogil:
    cdef const Half* halves = &tables_of(suit.query.rules).halves[0]
    cdef int most, low
    for most in range(MOST_LOW_TILES + 1):
        for low in range(LOW_STATES):
            if halves[low].size <= most and not has_absent(suit, &halves[low], 0):
                listing.lows[most][listing.counts[most]] = low
                listing.counts[most] += 1


cdef inline int room_beside(const Suit* suit, int high) noexcept nogil:
    """The most tiles of a low half beside this high one. Negative if there is no such state."""
    cdef const Half* half = &tables_of(suit.query.rules).halves[high]
    return -1 if has_absent(suit, half, 4) else min(suit.query.size - half.size, MOST_LOW_TILES)


cdef inline int list_states(Suit* suit, const Classes* classes, Listing* listing) except -1 nogil:
    cdef Query* query = &suit.query
    cdef const Half* halves = &tables_of(query.rules).halves[0]
    cdef uint32_t* numbers
    cdef uint32_t* latest
    cdef uint64_t* entry
    cdef uint64_t detail
    cdef Census census
    cdef size_t own_class
    cdef int high, low, room, size, i
    for high in range(<int>keys_below(ranks_in(suit.number) - 4)):
        room = room_beside(suit, high)
        if room < 0:
            continue
        numbers = <uint32_t*>extend(&listing.numbers, listing.counts[room], sizeof(uint32_t))
        for i in range(listing.counts[room]):
            low = listing.lows[room][i]
            size = halves[high].size + halves[low].size
            own_class = class_of(classes, high * LOW_STATES + low)
            detail = <uint64_t>size << AT_SIZE | own_class
            if query.specials:
                census = suit_census(
                    query.rules, suit.number, levels_of(query.rules, State(low, high)),
                    query.specials,
                )
                detail |= census_fields(&census)
            latest = &listing.latest[size][<uint8_t>own_class]
            if not listing.details.count or map_entry(&listing.details, latest[0])[0] != detail:
                latest[0] = <uint32_t>map_add(&listing.details, &detail, 1)
            numbers[i] = latest[0]
            entry = map_values(&listing.details, numbers[i])
            if not entry[1]:
                entry[0] = profile_of(query, detail - own_class, &classes.lacks[own_class], size)
            entry[1] += 1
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


cdef inline int make_groups(Suit* suit, WordMap* details) except -1 nogil:
    """Leaves each group empty, at its place. Details then have their group in place of a count."""
    cdef uint64_t* entry
    cdef Group* group
    cdef size_t number
    for number in range(details.count):
        entry = map_values(details, number)
        if entry[0] != DEAD:
            (<Group*>(map_at(&suit.groups, entry, 1) - 1)).count += <uint32_t>entry[1]
    sort_map(&suit.groups)
    for number in range(suit.groups.count):
        group = <Group*>group_at(suit, number)
        group.first, suit.count, group.count = suit.count, suit.count + group.count, 0
    for number in range(details.count):
        entry = map_values(details, number)
        entry[1] = map_find(&suit.groups, entry, 1)
    return 0


cdef inline int place_states(Suit* suit, const Listing* listing) except -1 nogil:
    """Ends a counting sort, going through the states as list_states did."""
    cdef const uint32_t* numbers = <const uint32_t*>listing.numbers.items
    cdef const uint64_t* entry
    cdef Group* group
    cdef int high, room, i
    suit.states = <State*>resized(NULL, suit.count * sizeof(State))
    for high in range(<int>keys_below(ranks_in(suit.number) - 4)):
        room = room_beside(suit, high)
        if room < 0:
            continue
        for i in range(listing.counts[room]):
            entry = map_values(&listing.details, numbers[i])
            if entry[0] != DEAD:
                group = <Group*>group_at(suit, entry[1])
                suit.states[group.first + group.count] = State(listing.lows[room][i], high)
                group.count += 1
        numbers += listing.counts[room]
    return 0


cdef inline int fill_masks(Suit* suit, const Classes* classes) except -1 nogil:
    """The useful ranks of each state toward each target: see useful.pxd."""
    cdef RankMasks* parity = NULL
    cdef RankMasks masks
    cdef uint64_t full
    cdef uint32_t key, drawn
    cdef size_t number
    cdef int rank
    suit.masks = <RankMasks*>resized(NULL, suit.count * sizeof(RankMasks))
    parity = <RankMasks*>resized(NULL, classes.count * sizeof(RankMasks))
    for number in range(classes.count):
        parity[number] = parity_of(&classes.lacks[number])
    for number in range(suit.count):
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
    cdef WordMap own_classes = new_map(sizeof(Lacks) // 8, 0)
    cdef Listing listing
    memset(&listing, 0, sizeof(Listing))
    listing.details = new_map(1, 2)
    suit.groups = new_map(1, 1)
    try:
        if in_suit(caps.lowered, suit.number):
            classify_within_caps(suit, caps, &classes, &own_classes)
        list_low_halves(suit, &listing)
        list_states(suit, &classes, &listing)
        make_groups(suit, &listing.details)
        place_states(suit, &listing)
        if suit.query.with_useful:
            fill_masks(suit, &classes)
    finally:
        free(classes.capped)
        free_map(&own_classes)
        free_map(&listing.details)
        free_array(&listing.numbers)
    return 0
