# Listing and sampling wins. Four profiles that win together stand for every combination of their
# states: a "box". Each winning pattern lies in exactly one box, however many readings it has.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from common.binomials cimport CHOOSE
from common.rules cimport COPIES, FLY, HONOURS, KINDS, RANKS, ROW_BYTES, SUITS
from common.word_map cimport resized
from common.words cimport EACH_BYTE, load_word, store_word
from counting.profiles cimport DEAD, Query, fitting_shapes, join_fitting, simplified, size_of
from counting.suits cimport Group, State, Suit, group_at
from shanten.tables cimport LOW_STATES, tables_of, unpack_key
from simd.simd cimport UNREACHABLE


cdef struct Member:
    uint64_t counts  # a byte a rank, with the ninth in the top four bits
    uint64_t ways_through  # of this member and those before it in its bucket


cdef struct Bucket:
    uint64_t profile
    uint64_t ways
    uint64_t size
    Member* members


cdef inline void write_member(uint8_t* row, int suit, uint64_t counts) noexcept nogil:
    cdef uint8_t ranks[8]
    if suit == HONOURS:
        store_word(ranks, counts)
        memcpy(row + 27, ranks, 7)
    else:
        store_word(row + 9 * suit, counts & EACH_BYTE * 15)
        row[9 * suit + 8] = <uint8_t>(counts >> 60)


cdef struct Buckets:
    # One suit's states that some win may have, by profile and then by key.
    Bucket* first
    Bucket* end
    Member* members

cdef struct Space:
    const Query* query
    Buckets suits[SUITS]


cdef inline int fill_buckets(const Suit* suit, Buckets* found) except -1 nogil:
    """The caller frees ``first`` and ``members``, even if this fails."""
    cdef const Group* group
    cdef uint8_t counts[RANKS]
    cdef Bucket* bucket
    cdef State state
    cdef uint64_t ways
    cdef size_t number, i
    cdef int rank
    found.first = <Bucket*>resized(NULL, suit.groups.count * sizeof(Bucket))
    found.members = <Member*>resized(NULL, suit.count * sizeof(Member))
    found.end = found.first + suit.groups.count
    for number in range(suit.groups.count):
        group, bucket = group_at(suit, number), found.first + number
        bucket[0] = Bucket(group.profile, 0, group.count, found.members + group.first)
        for i in range(group.count):
            state, ways = suit.states[group.first + i], 1
            unpack_key(tables_of(suit.query.rules), state.high * LOW_STATES + state.low, counts)
            for rank in range(RANKS):
                ways *= CHOOSE[COPIES][counts[rank]]
            bucket.ways += ways
            bucket.members[i] = Member(load_word(counts) | <uint64_t>counts[8] << 60, bucket.ways)
    return 0


cdef struct Box:
    const Bucket* bucket[4]
    uint64_t joined[4]  # the profile of the buckets up to each suit
    uint64_t patterns, hands
    int flies


cdef inline bint next_box(const Space* space, Box* box) noexcept nogil:
    """Moves on from a box, or from a zeroed one to the first. False after the last."""
    cdef int size, suit = HONOURS if box.patterns else 0
    cdef int fly_supply = space.query.rules.supply[FLY]
    cdef uint64_t joined = 0
    while suit >= 0:
        box.bucket[suit] = box.bucket[suit] + 1 if box.bucket[suit] else space.suits[suit].first
        size = UNREACHABLE
        if box.bucket[suit] < space.suits[suit].end:
            joined = box.bucket[suit].profile
            size = size_of(joined) + (size_of(box.joined[suit - 1]) if suit else 0)
        if size > space.query.size:
            box.bucket[suit] = NULL
            suit -= 1
            continue
        box.flies = space.query.size - size
        if suit == HONOURS and box.flies > fly_supply:
            continue
        if suit:
            joined = join_fitting(space.query, box.joined[suit - 1], joined)
            joined = simplified(space.query, joined)
        box.joined[suit] = joined
        if joined == DEAD:
            continue
        if suit < HONOURS:
            suit += 1
        elif fitting_shapes(space.query, joined):
            box.patterns, box.hands = 1, CHOOSE[fly_supply][box.flies]
            for suit in range(4):
                box.patterns *= box.bucket[suit].size
                box.hands *= box.bucket[suit].ways
            return True
    box.patterns = box.hands = 0
    return False


cdef inline void write_run(
    uint8_t* out, const uint8_t* row, int width, int suit, const Member* members, uint64_t rows
) noexcept nogil:
    """Copies of ``row`` in which one suit takes each member in turn."""
    cdef uint8_t base[ROW_BYTES]
    cdef uint64_t i
    memcpy(base, row, ROW_BYTES)
    for i in range(rows):
        memcpy(out, base, 32)
        memcpy(out + width - 4, base + width - 4, 4)
        write_member(out, suit, members[i].counts)
        out += width


cdef inline void write_patterns(
    const Box* box, uint64_t start, uint64_t rows, uint8_t* out, int width
) noexcept nogil:
    """The box's patterns from ``start`` on. Its largest bucket changes fastest."""
    cdef uint8_t row[ROW_BYTES]
    cdef uint64_t index[4]
    cdef uint64_t run
    cdef int suit, turn, inner = 0
    for suit in range(1, 4):
        if box.bucket[suit].size > box.bucket[inner].size:
            inner = suit
    memset(row, 0, ROW_BYTES)
    row[FLY] = box.flies
    for turn in range(4):
        suit = (inner + turn) % 4
        index[suit] = start % box.bucket[suit].size
        start //= box.bucket[suit].size
        write_member(row, suit, box.bucket[suit].members[index[suit]].counts)
    while rows:
        run = min(rows, box.bucket[inner].size - index[inner])
        write_run(out, row, width, inner, box.bucket[inner].members + index[inner], run)
        out += run * width
        rows -= run
        index[inner] = 0
        for turn in range(1, 4):
            suit = (inner + turn) % 4
            index[suit] = index[suit] + 1 if index[suit] + 1 < box.bucket[suit].size else 0
            write_member(row, suit, box.bucket[suit].members[index[suit]].counts)
            if index[suit]:
                break


cdef inline void write_hand(
    const Box* box, uint64_t number, uint8_t* out, int width
) noexcept nogil:
    """The pattern of the box's physical hand with this number."""
    cdef const Bucket* bucket
    cdef uint64_t within, low, high, middle
    cdef int suit
    for suit in range(4):
        bucket = box.bucket[suit]
        within, number = number % bucket.ways, number // bucket.ways
        low, high = 0, bucket.size - 1
        while low < high:
            middle = (low + high) // 2
            if bucket.members[middle].ways_through > within:
                high = middle
            else:
                low = middle + 1
        write_member(out, suit, bucket.members[low].counts)
    if width > KINDS:
        out[FLY] = box.flies
