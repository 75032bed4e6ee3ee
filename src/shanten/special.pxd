# The shapes other than sets and a pair. Each is measured by how many of a hand's tiles it can
# use, which depends only on a few numbers that add up over suits: the hand's census.

from libc.stdint cimport int64_t, uint16_t, uint64_t
from libc.string cimport memset

from common.rules cimport (
    ALL_KINDS, COPIES, EIGHT_PAIRS, FIRST_HONOUR, HONOURS, RANKS, SEVEN_PAIRS, SIXTEEN_UNRELATED,
    STANDARD, THIRTEEN_WONDERS, WONDERS, Rules, in_suit,
)
from common.words cimport all_if, count_bits, pop_bit
from shanten.packing cimport Useful, add_tile
from simd.simd cimport PackedHand


cdef enum:
    # The useful tiles of the others are found by trial.
    COMMON_SHAPES = STANDARD | SEVEN_PAIRS | THIRTEEN_WONDERS

cdef struct Census:
    int above[COPIES]  # how many kinds have more than n copies
    int wonders  # kinds among the thirteen
    int wonder_pairs
    int unrelated  # the most kinds that sixteen unrelated can use
    int unrelated_pairs  # whether one of those can be the doubled one


cdef inline void fill_apart(uint64_t in_wall, uint16_t* apart) noexcept nogil:
    """Sixteen unrelated takes three ranks of a suit, each at least three from the next.

    For each set of ranks held, the low nine bits are every rank of the triples that use the most of
    them, and that number is above. ``apart`` starts as zeros.
    """
    cdef int low, middle, high, triple, held, shared
    for low in range(3):
        for middle in range(low + 3, 6):
            for high in range(middle + 3, RANKS):
                triple = 1 << low | 1 << middle | 1 << high
                if triple & ~in_wall:
                    continue
                for held in range(512):
                    shared = count_bits(held & triple)
                    if shared > apart[held] >> RANKS:
                        apart[held] = shared << RANKS
                    if shared == apart[held] >> RANKS:
                        apart[held] |= triple


cdef inline Census census_of(const Rules* rules, const uint64_t* above, int shapes) noexcept nogil:
    """Leaves at zero what these shapes do not read."""
    cdef Census census
    cdef int suit
    cdef uint64_t usable = ALL_KINDS >> FIRST_HONOUR << FIRST_HONOUR, apart
    memset(&census, 0, sizeof(Census))
    if shapes & (SEVEN_PAIRS | EIGHT_PAIRS):
        census.above[0] = count_bits(above[0])
        census.above[1] = count_bits(above[1])
        if rules.quads or shapes & EIGHT_PAIRS:
            census.above[2] = count_bits(above[2])
            census.above[3] = count_bits(above[3])
    if shapes & THIRTEEN_WONDERS:
        census.wonders = count_bits(above[0] & WONDERS)
        census.wonder_pairs = above[1] & WONDERS != 0
    if shapes & SIXTEEN_UNRELATED:
        census.unrelated = count_bits(above[0] & usable)
        for suit in range(HONOURS):
            apart = rules.apart[suit][in_suit(above[0], suit)]
            census.unrelated += apart >> RANKS
            usable |= (apart & 511) << RANKS * suit
        census.unrelated_pairs = above[1] & usable != 0
    return census


cdef inline int pairs_begun(const Census* census, bint quads) noexcept nogil:
    return census.above[0] + (census.above[2] if quads else 0)


cdef inline int pairs_made(const Census* census, bint quads) noexcept nogil:
    return census.above[1] + (census.above[3] if quads else 0)


cdef inline int seven_pairs_use(const Census* census, bint quads) noexcept nogil:
    return min(pairs_begun(census, quads), 7) + min(pairs_made(census, quads), 7)


cdef inline int eight_pairs_use(const Census* census, bint quads) noexcept nogil:
    """Tries a kind of each count as the triplet, which takes that kind from the pairs."""
    cdef Census rest = census[0]
    cdef int count, best = seven_pairs_use(census, quads)
    for count in range(1, COPIES + 1):
        rest.above[count - 1] -= 1
        if census.above[count - 1] > (census.above[count] if count < COPIES else 0):
            best = max(best, min(count, 3) + seven_pairs_use(&rest, quads))
    return best


cdef inline int special_use(const Rules* rules, const Census* census, int shapes) noexcept nogil:
    """The most tiles that one of these shapes can use."""
    cdef int used = 0
    if shapes & SEVEN_PAIRS:
        used = seven_pairs_use(census, rules.quads)
    if shapes & THIRTEEN_WONDERS:
        used = max(used, census.wonders + (census.wonder_pairs > 0))
    if shapes & EIGHT_PAIRS:
        used = max(used, eight_pairs_use(census, rules.quads))
    if shapes & SIXTEEN_UNRELATED:
        used = max(used, census.unrelated + (census.unrelated_pairs > 0))
    return used


cdef inline int special_shapes(const Rules* rules, int size) noexcept nogil:
    """Those open to a hand of this size: a short one has declared sets."""
    return rules.shapes & ~STANDARD if size >= rules.hand_size - 1 else 0


cdef inline int special_lack(const Rules* rules, const uint64_t* above, int shapes) noexcept nogil:
    cdef Census census = census_of(rules, above, shapes)
    return rules.hand_size - special_use(rules, &census, shapes)


cdef inline Useful nearer_of(Useful a, Useful b) noexcept nogil:
    """What is useful toward either of two shapes."""
    cdef int64_t lead = <int64_t>a.lack - b.lack
    return Useful(a.tiles & (lead - 1 >> 63) | b.tiles & ~(lead >> 63), min(a.lack, b.lack))


cdef struct Pairs:
    uint64_t single  # kinds with a pair half made
    uint64_t paired  # kinds whose last copy completes a pair
    uint64_t fresh  # kinds whose next copy begins a pair
    int begun, made


cdef inline Pairs pairs_among(const uint64_t* above, bint quads) noexcept nogil:
    cdef uint64_t if_quads = all_if(quads), twice = above[1] ^ above[2]
    return Pairs(
        single=above[0] ^ above[1] | (above[2] ^ above[3]) & if_quads,
        paired=twice | above[3] & if_quads,
        fresh=ALL_KINDS ^ above[0] | twice & if_quads,
        begun=count_bits(above[0]) + (count_bits(above[2]) if quads else 0),
        made=count_bits(above[1]) + (count_bits(above[3]) if quads else 0),
    )


cdef inline Pairs pairs_in(const Rules* rules, const uint64_t* above) noexcept nogil:
    return pairs_among(above, rules.quads)


cdef inline Useful toward_seven_pairs(const Pairs* pairs, uint64_t discard) noexcept nogil:
    """``discard`` is the bit of a kind to leave a copy of out, or 0."""
    cdef int begun = pairs.begun - (pairs.single & discard != 0)
    cdef int made = pairs.made - (pairs.paired & discard != 0)
    cdef uint64_t changed = (pairs.single | pairs.paired) & discard
    return Useful(
        pairs.single ^ changed | (pairs.fresh | changed) & all_if(begun < 7),
        14 - min(begun, 7) - made,
    )


cdef inline Useful toward_wonders(const Rules* rules, const uint64_t* above) noexcept nogil:
    return Useful(
        WONDERS & ~(above[0] & all_if(above[1] & WONDERS != 0)),
        special_lack(rules, above, THIRTEEN_WONDERS),
    )


cdef struct Rival:
    # Seven pairs or thirteen wonders, for 3k+2 tiles.
    uint64_t tiles  # the useful ones
    uint64_t needed  # the discards that raise the lack
    uint64_t widening  # the discards after which ``wider`` are useful instead
    uint64_t wider
    int lack


cdef inline Rival rival_of(const Rules* rules, const uint64_t* above, int shape) noexcept nogil:
    cdef uint64_t doubled = above[1] & WONDERS, last_pair
    cdef Pairs pairs
    cdef Useful useful
    if shape == SEVEN_PAIRS:
        pairs = pairs_in(rules, above)
        useful = toward_seven_pairs(&pairs, 0)
        last_pair = pairs.single & all_if(pairs.begun <= 7)
        return Rival(
            useful.tiles, pairs.paired | last_pair, last_pair, pairs.single | pairs.fresh,
            useful.lack,
        )
    useful = toward_wonders(rules, above)
    last_pair = doubled & ~above[2] & all_if(not doubled & doubled - 1)
    return Rival(
        useful.tiles, WONDERS & above[0] & ~doubled | last_pair, last_pair, WONDERS, useful.lack
    )


cdef inline Useful after_discard(const Rival* rival, uint64_t discard) noexcept nogil:
    """``discard`` is the bit of a kind. To draw it again is useful just if it was needed."""
    cdef uint64_t needed = rival.needed & discard, wider = rival.wider, tiles = rival.tiles
    if rival.widening & discard:
        tiles = wider
    return Useful(tiles & ~discard | needed, rival.lack + (needed != 0))


cdef inline Useful add_by_trial(
    const Rules* rules, const PackedHand* hand, int shapes, Useful so_far
) noexcept nogil:
    cdef Useful useful = Useful(0, special_lack(rules, hand.above, shapes))
    cdef uint64_t kinds = ALL_KINDS & ~hand.above[COPIES - 1] & all_if(useful.lack <= so_far.lack)
    cdef PackedHand drawn
    cdef int kind
    while kinds:
        drawn, kind = hand[0], pop_bit(&kinds)
        add_tile(&drawn, kind)
        useful.tiles |= <uint64_t>(special_lack(rules, drawn.above, shapes) < useful.lack) << kind
    return nearer_of(so_far, useful)


cdef inline Useful add_special_shapes(
    const Rules* rules, const PackedHand* hand, int shapes, Useful useful
) noexcept nogil:
    """Adds what is useful toward these shapes. Only ``hand.above`` counts."""
    cdef Pairs pairs
    if shapes & SEVEN_PAIRS:
        pairs = pairs_in(rules, hand.above)
        useful = nearer_of(useful, toward_seven_pairs(&pairs, 0))
    if shapes & THIRTEEN_WONDERS:
        useful = nearer_of(useful, toward_wonders(rules, hand.above))
    if shapes & ~COMMON_SHAPES:
        useful = add_by_trial(rules, hand, shapes & ~COMMON_SHAPES, useful)
    return useful
