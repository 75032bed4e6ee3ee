# Sorts every holding of one suit by its summary, with as many Fly as the wall has.
#
# A holding's number has a digit for each rank, the first rank lowest. Each is counted once without
# the winning tile, and once for each of its tiles as the winning one.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memmove, memset

from common.binomials cimport CHOOSE
from common.rules cimport FLY, HONOURS, RANKS, STANDARD, in_suit, ranks_in, suit_of
from common.word_map cimport WordMap, resized
from common.words cimport lowest_bit, pop_bit
from readings.features cimport (
    AT_FINISH, AT_FLIES_USED, AT_HEADS, AT_NINE_GATES, FINISH_COUNT, field, find_finishes,
    in_shape, of_arrangement, put,
)
from readings.fits cimport fit
from readings.groups cimport ReadingRules, Tiles, start_tiles
from readings.search cimport GroupSearch, add_real, run_search, start_search
from readings.suit_sets cimport SetTable, features_of_bit, fits_of_entry, start_table, with_tile
from readings.summaries cimport (
    FITS_BEFORE, FITS_SEVERAL, SummaryBuilder, add_features, add_lone_wait, count_summary,
    free_builder, start_summary, waits_on_several,
)
from readings.waits cimport search_with


cdef struct Suit:
    const ReadingRules* reading
    int first, stop
    int steps[RANKS + 1]  # What a tile of each rank adds to the number; then how many there are.
    bint mirrored  # A holding scores like its reverse, 1 for 9, unless either may be all green.
    uint64_t green, green_reversed  # A bit for each rank.
    bint with_gates  # An item in force reads the feature.
    SetTable sets  # Without entries where the search must find sets too.
    uint64_t* fits  # Of each holding. NULL if waits are not counted.


cdef struct Finishes:
    uint64_t features
    uint64_t ranks  # Those that can come last, RANKS bits for each finish.


cdef struct Holding:
    const Suit* suit
    GroupSearch search
    int number, reverse, size
    # What the search found.
    uint64_t fits
    Finishes* found  # Sorted by features.
    size_t count, capacity


cdef inline void start_suit(Suit* suit, const ReadingRules* reading, int index) noexcept nogil:
    cdef int rank, other, copies, first = RANKS * index
    cdef const uint8_t* supply = reading.rules.supply + first
    suit.reading, suit.first, suit.stop = reading, first, first + ranks_in(index)
    suit.steps[0] = 1
    suit.mirrored, suit.green = index != HONOURS, in_suit(reading.green, index)
    for rank in range(RANKS):
        other = RANKS - 1 - rank
        copies = supply[rank] if rank < ranks_in(index) else 0
        suit.steps[rank + 1] = suit.steps[rank] * (copies + 1)
        suit.green_reversed |= put(field(suit.green, rank, 1), other)
        suit.mirrored &= (
            supply[rank] == supply[other]
            and field(reading.gates, 4 * rank, 4) == field(reading.gates, 4 * other, 4)
        )


cdef inline void start_holding(Holding* holding, const Suit* suit, int number) noexcept nogil:
    cdef Tiles none
    cdef int rank
    memset(holding, 0, sizeof(Holding))
    start_tiles(&none)
    start_search(&holding.search, suit.reading, &none)
    holding.suit, holding.search.context = suit, holding
    for rank in range(suit.stop - suit.first):
        change(holding, suit.first + rank, number % suit.steps[rank + 1] // suit.steps[rank])


cdef inline void change(Holding* holding, int kind, int copies) noexcept nogil:
    add_real(&holding.search, kind, copies)
    holding.size += copies
    holding.number += copies * holding.suit.steps[kind - holding.suit.first]
    holding.reverse += copies * holding.suit.steps[holding.suit.stop - 1 - kind]


cdef inline void advance(Holding* holding) noexcept nogil:
    """Step to the next number, like an odometer."""
    cdef int kind
    for kind in range(holding.suit.first, holding.suit.stop):
        if holding.search.real[kind] < holding.suit.reading.rules.supply[kind]:
            change(holding, kind, 1)
            return
        change(holding, kind, -holding.search.real[kind])


cdef inline bint ready_search(Holding* holding, int more) noexcept nogil:
    """Allow the Fly that a hand has room for beside `more` tiles; false if it has none for them."""
    cdef int room = holding.suit.reading.rules.hand_size - holding.size - more
    holding.search.flies = min(room, <int>holding.suit.reading.rules.supply[FLY])
    holding.fits = holding.count = 0
    return room >= 0


cdef inline void fill_sets(Suit* suit) noexcept nogil:
    """Fill in the table of sets, each holding from those without its lowest tile."""
    cdef Holding holding
    cdef uint64_t unused[FINISH_COUNT]
    cdef uint8_t* real = holding.search.real + suit.first
    cdef int number, rank
    start_table(&suit.sets, suit.reading, suit.first, suit.steps, suit.fits != NULL)
    start_holding(&holding, suit, 0)
    for number in range(1, suit.steps[RANKS]):
        advance(&holding)
        if holding.size <= suit.sets.hand_size:
            rank = lowest_bit(holding.search.held) - suit.first
            real[rank] -= 1
            suit.sets.entries[number] = with_tile(
                &suit.sets, real, number - suit.steps[rank], holding.size - 1, rank, unused
            )
            real[rank] += 1


cdef inline bint search_shapes(Holding* holding, bint has_sets) noexcept nogil:
    """Have the search look for the shapes that are not known; false if there are none."""
    holding.search.shapes = holding.suit.reading.rules.shapes & ~(STANDARD if has_sets else 0)
    return holding.search.shapes != 0


cdef inline int note_fit(GroupSearch* search) except -1 nogil:
    (<Holding*>search.context).fits |= fit(search.shape, search.has_head, search.flies_used)
    return 0


cdef inline int find_fits(const Suit* suit, int start, int stop) except -1 nogil:
    """Fill in the suit's fits for these numbers."""
    cdef Holding holding
    cdef int number
    start_holding(&holding, suit, start)
    holding.search.visit = note_fit
    for number in range(start, stop):
        if ready_search(&holding, 0):
            if suit.sets.entries:
                holding.fits = fits_of_entry(suit.sets.entries[number], holding.size)
            if search_shapes(&holding, suit.sets.entries != NULL):
                run_search(&holding.search, suit.first, suit.stop)
            if holding.fits:
                suit.fits[number] = holding.fits
        advance(&holding)
    return 0


cdef inline Finishes* finishes_of(Holding* holding, uint64_t features) except NULL nogil:
    """Its place among those found, where it is added if it is new."""
    cdef size_t at = holding.count
    while at and holding.found[at - 1].features > features:
        at -= 1
    if at and holding.found[at - 1].features == features:
        return holding.found + at - 1
    if holding.count == holding.capacity:
        holding.capacity += 64
        holding.found = <Finishes*>resized(holding.found, holding.capacity * sizeof(Finishes))
    if at < holding.count:
        memmove(holding.found + at + 1, holding.found + at, (holding.count - at) * sizeof(Finishes))
    holding.found[at] = Finishes(features, 0)
    holding.count += 1
    return holding.found + at


cdef inline int note_features(GroupSearch* search) except -1 nogil:
    cdef Holding* holding = <Holding*>search.context
    cdef uint64_t kinds[FINISH_COUNT]
    cdef uint64_t features = in_shape(of_arrangement(search), search.shape)
    cdef int finish
    features += put(search.has_head, AT_HEADS) + put(search.flies_used, AT_FLIES_USED)
    cdef Finishes* found = finishes_of(
        holding, features & ~put(not holding.suit.with_gates, AT_NINE_GATES)
    )
    find_finishes(search, holding.suit.fits != NULL, kinds)
    for finish in range(FINISH_COUNT):
        found.ranks |= kinds[finish] >> holding.suit.first << finish * RANKS
    return note_fit(search)


cdef inline bint is_ordinary(const Holding* holding) noexcept nogil:
    """Whether it has simples and tiles that are not green, and cannot become nine gates."""
    cdef const Suit* suit = holding.suit
    cdef uint64_t held = holding.search.held >> suit.first
    cdef int rank, lacking = 0
    for rank in range(RANKS if suit.with_gates else 0):
        lacking += max(
            field(suit.reading.gates, 4 * rank, 4) - holding.search.real[suit.first + rank], 0
        )
    if suit.with_gates and lacking <= holding.search.flies:
        return False
    return held & ~suit.green != 0 and held & 0b011111110 != 0


cdef inline int look_up_features(Holding* holding) except -1 nogil:
    """As the search would note them, for the standard shape of an ordinary holding."""
    cdef const Suit* suit = holding.suit
    cdef uint8_t* real = holding.search.real + suit.first
    cdef uint64_t entry = suit.sets.entries[holding.number]
    cdef uint64_t held = holding.search.held >> suit.first if entry else 0
    cdef uint64_t by_finish[FINISH_COUNT]
    cdef uint64_t ranks[64]
    cdef uint64_t bits = entry
    cdef int rank, finish, bit
    while bits:
        ranks[pop_bit(&bits)] = 0
    while held:
        rank = pop_bit(&held)
        real[rank] -= 1
        with_tile(
            &suit.sets, real, holding.number - suit.steps[rank], holding.size - 1, rank, by_finish
        )
        real[rank] += 1
        for finish in range(FINISH_COUNT):
            while by_finish[finish]:
                ranks[pop_bit(by_finish + finish)] |= put(1, finish * RANKS + rank)
    holding.fits = fits_of_entry(entry, holding.size)
    while entry:
        bit = pop_bit(&entry)
        bits = features_of_bit(bit, suit_of(suit.first), holding.size)
        finishes_of(holding, bits).ranks = ranks[bit]
    return 0


cdef inline int summarise(
    const Suit* suit, int start, int stop, WordMap* summaries
) except -1 nogil:
    """Count the holdings with these numbers."""
    cdef Holding holding
    cdef SummaryBuilder builder
    cdef int number
    memset(&builder, 0, sizeof(builder))
    start_holding(&holding, suit, start)
    try:
        for number in range(start, stop):
            if (not suit.fits or suit.fits[number]) and not (
                holding.reverse < number and is_mirrored(&holding)
            ):
                count_holding(&holding, &builder, summaries)
            advance(&holding)
    finally:
        free(holding.found)
        free_builder(&builder)
    return 0


cdef inline bint is_mirrored(const Holding* holding) noexcept nogil:
    """Whether its reverse has the same summary, so that only one of them need be searched."""
    cdef const Suit* suit = holding.suit
    cdef uint64_t held = holding.search.held >> suit.first
    return suit.mirrored and held & ~suit.green != 0 and held & ~suit.green_reversed != 0


cdef inline int count_holding(
    Holding* holding, SummaryBuilder* builder, WordMap* summaries
) except -1 nogil:
    cdef const Suit* suit = holding.suit
    cdef const uint8_t* real = holding.search.real
    cdef uint64_t fits, ways = 1 + (is_mirrored(holding) and holding.reverse != holding.number)
    cdef size_t index, count
    cdef int kind, finish
    if not ready_search(holding, 0):
        return 0
    cdef bint has_sets = suit.sets.entries != NULL and is_ordinary(holding)
    if has_sets:
        look_up_features(holding)
    if search_shapes(holding, has_sets):
        holding.search.visit = note_features
        run_search(&holding.search, suit.first, suit.stop)
    fits, count = holding.fits, holding.count
    if not fits:
        return 0
    for kind in range(suit.first, suit.stop):
        ways *= CHOOSE[suit.reading.rules.supply[kind]][real[kind]]
    start_summary(builder, holding.size, False, fits, count)
    for index in range(count):
        add_features(builder, holding.found[index].features)
    if suit.fits:
        note_waits(holding, builder, -1)
    count_summary(builder, summaries, ways)
    for kind in range(suit.first, suit.stop):
        if not real[kind]:
            continue
        start_summary(builder, holding.size, True, fits, FINISH_COUNT * count)
        for index in range(count):
            for finish in range(FINISH_COUNT):
                if holding.found[index].ranks >> (finish * RANKS + kind - suit.first) & 1:
                    add_features(builder, holding.found[index].features + put(finish, AT_FINISH))
        if suit.fits:
            change(holding, kind, -1)
            note_waits(holding, builder, kind)
            change(holding, kind, 1)
        count_summary(builder, summaries, ways * real[kind])
    return 0


cdef inline int note_waits(Holding* holding, SummaryBuilder* builder, int win) except -1 nogil:
    """For a holding without its winning tile, `win`, or -1 if that is in another suit."""
    cdef const Suit* suit = holding.suit
    cdef uint64_t fits
    cdef int kind, supply
    builder.header[FITS_BEFORE] = suit.fits[holding.number]
    for kind in range(suit.first, suit.stop):
        supply = suit.reading.rules.supply[kind]
        if kind == win:
            continue
        if holding.search.real[kind] < supply:
            fits = suit.fits[holding.number + suit.steps[kind - suit.first]]
        elif supply and suit.reading.dead_waits and ready_search(holding, 1):
            fits = fits_with_fifth_copy(holding, kind)
        else:
            continue
        if win < 0:
            add_lone_wait(builder, fits)
        else:
            builder.header[FITS_SEVERAL] |= fits  # The winning tile is one wait already.
            if waits_on_several(builder.header):
                break
    return 0


cdef inline int64_t fits_with_fifth_copy(Holding* holding, int kind) except -1 nogil:
    cdef const Suit* suit = holding.suit
    cdef uint64_t entry
    cdef uint64_t unused[FINISH_COUNT]
    if suit.sets.entries:
        entry = with_tile(
            &suit.sets, holding.search.real + suit.first, holding.number, holding.size,
            kind - suit.first, unused,
        )
        holding.fits = fits_of_entry(entry, holding.size + 1)
    if search_shapes(holding, suit.sets.entries != NULL):
        holding.search.visit = note_fit
        search_with(&holding.search, kind, True, suit.first, suit.stop)
    return holding.fits
