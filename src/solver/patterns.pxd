# Every way in which one suit can lie in a win.
#
# A pattern is the number of tiles of each rank, a Fly counting as what it stands for. Patterns with
# the same features score alike and form a class. The classes of one shape and size form a block.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport (
    COPIES, EIGHT_PAIRS, FLY, HONOURS, MOST_TILES, RANKS, SEVEN_PAIRS, SHAPE_COUNT,
    SIXTEEN_UNRELATED, STANDARD, THIRTEEN_WONDERS, ranks_in,
)
from common.word_map cimport WordMap, free_map, map_at, map_entry, new_map, resized, sort_map
from common.words cimport count_bits
from readings.features cimport in_shape, of_groups
from readings.groups cimport (
    CHOW, PAIR, PUNG, TRIPLET, Group, ReadingRules, face, group_size, starts_chow,
)


cdef struct PatternClass:  # An entry of Patterns.classes.
    uint64_t block_number, features
    uint32_t first, count

cdef struct Block:
    uint32_t first_class, classes, first, count
    bint has_head  # The pair of a standard hand, the triplet among pairs, or the doubled single.

cdef struct Patterns:
    WordMap classes
    Block blocks[SHAPE_COUNT][MOST_TILES + 1]
    size_t count
    uint8_t* copies  # Rank by rank, so that a loop over patterns becomes vector code.

cdef struct Listing:
    Patterns* patterns
    const ReadingRules* reading
    int suit, shape_index, count, size
    Group groups[MOST_TILES]
    uint8_t copies[RANKS]


cdef inline const PatternClass* class_at(const Patterns* patterns, size_t number) noexcept nogil:
    return <const PatternClass*>map_entry(&patterns.classes, number)


cdef inline int copies_in(const Patterns* patterns, size_t pattern, int rank) noexcept nogil:
    return patterns.copies[rank * patterns.count + pattern]


cdef inline void count_beyond(
    const Patterns* patterns, size_t first, size_t count, const uint8_t* held, int ranks,
    uint8_t* beyond,
) noexcept nogil:
    """For each of a run of patterns, how many of its tiles go beyond those held."""
    cdef const uint8_t* wanted
    cdef uint8_t have
    cdef size_t index
    cdef int rank
    memset(beyond, 0, count)
    for rank in range(ranks):
        wanted, have = patterns.copies + rank * patterns.count + first, held[rank]
        for index in range(count):
            beyond[index] += <uint8_t>(max(wanted[index], have) - have)


cdef inline Patterns* list_patterns(const ReadingRules* reading, int suit) except NULL nogil:
    """A counting sort: one pass sizes the classes, and a second fills them."""
    cdef Patterns* patterns = <Patterns*>resized(NULL, sizeof(Patterns))
    memset(patterns, 0, sizeof(Patterns))
    patterns.classes = new_map(2, 1)
    with gil:
        try:
            with nogil:
                list_shapes(patterns, reading, suit)
                lay_out_blocks(patterns)
                patterns.copies = <uint8_t*>resized(NULL, RANKS * patterns.count)
                list_shapes(patterns, reading, suit)
        except MemoryError:
            free_patterns(patterns)
            raise
    return patterns


cdef inline void free_patterns(Patterns* patterns) noexcept nogil:
    if patterns:
        free_map(&patterns.classes)
        free(patterns.copies)
        free(patterns)


cdef inline void lay_out_blocks(Patterns* patterns) noexcept nogil:
    cdef PatternClass* each
    cdef Block* block
    cdef size_t number
    sort_map(&patterns.classes)
    for number in range(patterns.classes.count):
        each = <PatternClass*>class_at(patterns, number)
        block = &patterns.blocks[0][0] + each.block_number
        if not block.classes:
            block.first_class, block.first = <uint32_t>number, <uint32_t>patterns.count
        block.classes += 1
        block.count += each.count
        each.first = <uint32_t>patterns.count
        patterns.count += each.count
        each.count = 0


cdef inline int list_shapes(
    Patterns* patterns, const ReadingRules* reading, int suit
) except -1 nogil:
    cdef Listing listing
    cdef int shape_index
    memset(&listing, 0, sizeof(Listing))
    listing.patterns, listing.reading, listing.suit = patterns, reading, suit
    for shape_index in range(SHAPE_COUNT):
        if reading.rules.shapes >> shape_index & 1:
            listing.shape_index = shape_index
            extend(&listing, 0, False)
    return 0


cdef inline int extend(Listing* listing, int start, bint has_head) except -1 nogil:
    """Notes the groups so far, and then tries each further one. Groups come in a fixed order."""
    cdef int shape = 1 << listing.shape_index, choice
    cdef int head = TRIPLET if shape == EIGHT_PAIRS else -1 if shape == SEVEN_PAIRS else PAIR
    cdef Group group = Group(form=0, kind=0, flies=0, claimed=False)
    if covers_suit(listing):
        note_pattern(listing, has_head)
    for choice in range(start, (PUNG + 1) * ranks_in(listing.suit)):
        group.form, group.kind = choice % (PUNG + 1), listing.suit * RANKS + choice // (PUNG + 1)
        if not (has_head and group.form == head) and may_add(listing, group):
            listing.groups[listing.count] = group
            move_group(listing, group, 1)
            extend(listing, choice, has_head or group.form == head)
            move_group(listing, group, -1)
    return 0


cdef inline bint may_add(const Listing* listing, Group group) noexcept nogil:
    cdef int shape = 1 << listing.shape_index, rank = group.kind % RANKS, place
    cdef int before = listing.copies[rank], size = listing.size + group_size(group)
    cdef int most = COPIES + (
        0 if listing.reading.rules.capped else listing.reading.rules.supply[FLY]
    )
    if size > listing.reading.rules.hand_size:
        return False
    # Only in thirteen wonders does a Fly stand for a kind that the wall lacks.
    if shape != THIRTEEN_WONDERS and not listing.reading.rules.supply[group.kind]:
        return False
    if shape & (THIRTEEN_WONDERS | SIXTEEN_UNRELATED):
        return group.form <= PAIR and not before
    if shape != STANDARD:
        if group.form == PAIR:
            return not before or before == 2 and listing.reading.rules.quads
        return group.form == TRIPLET and shape == EIGHT_PAIRS and not before
    if group.form != CHOW:
        return group.form in (PAIR, PUNG) and before + group_size(group) <= most
    if not starts_chow(group.kind):
        return False
    for place in range(3):
        if listing.copies[rank + place] == most:
            return False
        if not listing.reading.rules.supply[group.kind + place]:
            return False
    return True


cdef inline void move_group(Listing* listing, Group group, int step) noexcept nogil:
    cdef int place
    listing.count += step
    listing.size += step * group_size(group)
    for place in range(group_size(group)):
        listing.copies[face(group, place) % RANKS] += step


cdef inline bint covers_suit(const Listing* listing) noexcept nogil:
    """A shape of single tiles needs certain ranks of every suit."""
    cdef int shape = 1 << listing.shape_index, ranks = 0, rank
    if not shape & (THIRTEEN_WONDERS | SIXTEEN_UNRELATED):
        return True
    if listing.suit == HONOURS:
        return listing.count == ranks_in(HONOURS)
    for rank in range(RANKS):
        ranks |= (listing.copies[rank] > 0) << rank
    if shape == THIRTEEN_WONDERS:
        return ranks == 1 | 1 << RANKS - 1
    return count_bits(ranks) == 3 and not ranks & (ranks << 1 | ranks << 2)


cdef inline int note_pattern(const Listing* listing, bint has_head) except -1 nogil:
    cdef Patterns* patterns = <Patterns*>listing.patterns
    cdef int shape = 1 << listing.shape_index, rank
    cdef bint whole_hand = shape == STANDARD and listing.size == listing.reading.rules.hand_size
    cdef uint64_t key[2]
    key[0] = listing.shape_index * (MOST_TILES + 1) + listing.size
    key[1] = in_shape(of_groups(listing.reading, listing.groups, listing.count, whole_hand), shape)
    cdef PatternClass* each = <PatternClass*>(map_at(&patterns.classes, key, 2) - 2)
    patterns.blocks[listing.shape_index][listing.size].has_head = has_head
    if patterns.copies:
        for rank in range(RANKS):
            patterns.copies[rank * patterns.count + each.first + each.count] = listing.copies[rank]
    each.count += 1
    return 0
