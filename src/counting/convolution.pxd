# The ways to draw a hand, as a tree. Each suit's states are weighed and summed by profile. Two
# suits join into a side: characters and dots on the left, and bamboo, honours and Fly on the right.
# The sides meet in the middle, one split of the hand's size at a time.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport qsort

from common.binomials cimport CHOOSE
from common.rules cimport FLY, HONOURS, KINDS, RANKS, SUITS, ranks_in
from common.word_map cimport WordMap, compare_words, free_map, map_add, map_at, new_map
from counting.arrays cimport Array, extend, free_array
from counting.profiles cimport (
    AT_FLIES, AT_SIZE, DEAD, LACKS, MOST_DRAWN, STANDARD_PART, Query, free_query, join_profiles,
    lacks_in, number_class, simplified, size_of, take_steps,
)
from counting.suits cimport Group, State, Suit, group_at
from counting.wide cimport Wide, plus, times_word
from shanten.packing cimport keys_below
from shanten.tables cimport HIGH_STATES, LOW_STATES, Half, tables_of


cdef struct Pool:
    # By tile: the concealed copies held, those that may be drawn, and those outside declared sets.
    uint8_t held[KINDS + 1]
    uint8_t left[KINDS + 1]
    uint8_t room[KINDS + 1]
    bint by_pattern  # copies of a kind count as the same

cdef struct HalfWeight:
    uint16_t ways
    uint16_t unheld  # the ranks of which the hand does not hold every copy

cdef struct Node:
    # Its states if it is of one suit, or else its pairs.
    uint64_t profile
    Wide ways
    uint32_t first, count

cdef struct Pair:
    uint32_t a, b  # a node of each of a side's suits

cdef struct WeighedSuit:
    const Suit* suit
    int first_tile
    HalfWeight low[LOW_STATES]
    HalfWeight high[HIGH_STATES]
    Array nodes  # by rising size
    uint32_t first_of_size[MOST_DRAWN + 2]

cdef struct Side:
    # Two suits with one size between them.
    const WeighedSuit* a
    const WeighedSuit* b
    Array nodes
    Array pairs

cdef struct Tree:
    Query query
    Pool pool
    WeighedSuit suits[SUITS]


cdef inline Node* node_at(const Array* nodes, size_t number) noexcept nogil:
    return <Node*>nodes.items + number


cdef inline const Pair* pairs_of(const Side* side, const Node* node) noexcept nogil:
    return <const Pair*>side.pairs.items + node.first


cdef inline void free_side(Side* side) noexcept nogil:
    free_array(&side.nodes)
    free_array(&side.pairs)


cdef inline void free_tree(Tree* tree) noexcept nogil:
    cdef int suit
    free_query(&tree.query)
    for suit in range(SUITS):
        free_array(&tree.suits[suit].nodes)


cdef inline int ways_to_hold(const Pool* pool, int tile, int count) noexcept nogil:
    cdef int drawn = count - pool.held[tile]
    if not 0 <= drawn <= pool.left[tile]:
        return 0
    return 1 if pool.by_pattern else CHOOSE[pool.left[tile]][drawn]


cdef inline uint64_t ways_of(const WeighedSuit* suit, State state) noexcept nogil:
    return <uint64_t>suit.low[state.low].ways * suit.high[state.high].ways


cdef inline void weigh_halves(
    const Tree* tree, int first_tile, int ranks, HalfWeight* weights
) noexcept nogil:
    cdef const Half* halves = &tables_of(tree.query.rules).halves[0]
    cdef HalfWeight weight
    cdef uint32_t key
    cdef int rank, count
    for key in range(keys_below(ranks)):
        weight = HalfWeight(1, 0)
        for rank in range(ranks):
            count = halves[key].counts >> 8 * rank & 7
            weight.ways *= ways_to_hold(&tree.pool, first_tile + rank, count)
            weight.unheld |= (count < tree.pool.room[first_tile + rank]) << rank
        weights[key] = weight


cdef inline int weigh_suit(Tree* tree, int number, const Suit* suit) except -1 nogil:
    """Makes a node of each group that can be drawn: for the honours, with each number of Fly."""
    cdef WeighedSuit* weighed = &tree.suits[number]
    cdef const Group* group
    cdef uint64_t ways, fly_ways, profile, flies
    cdef size_t i, state
    weighed.suit, weighed.first_tile = suit, RANKS * number
    weigh_halves(tree, weighed.first_tile, 4, weighed.low)
    weigh_halves(tree, weighed.first_tile + 4, ranks_in(number) - 4, weighed.high)
    for i in range(suit.groups.count):
        group, ways = group_at(suit, i), 0
        for state in range(group.first, group.first + group.count):
            ways += ways_of(weighed, suit.states[state])
        if not ways:
            continue
        profile = group.profile
        if tree.query.detail == LACKS:
            profile += number_class(&tree.query, lacks_in(&suit.query, profile))
            profile -= group.profile & STANDARD_PART
        for flies in range(<uint64_t>(tree.pool.room[FLY] + 1 if number == HONOURS else 1)):
            fly_ways = ways_to_hold(&tree.pool, FLY, <int>flies) if number == HONOURS else 1
            if fly_ways and size_of(profile) + <int>flies <= tree.query.size:
                (<Node*>extend(&weighed.nodes, 1, sizeof(Node)))[0] = Node(
                    profile + (flies << AT_SIZE | flies << AT_FLIES), Wide(ways * fly_ways, 0),
                    group.first, group.count,
                )
    index_by_size(weighed)
    return 0


cdef inline void index_by_size(WeighedSuit* suit) noexcept nogil:
    cdef size_t number
    cdef int size
    if suit.nodes.count:
        qsort(suit.nodes.items, suit.nodes.count, sizeof(Node), compare_words)
    for number in range(suit.nodes.count):
        suit.first_of_size[size_of(node_at(&suit.nodes, number).profile) + 1] += 1
    for size in range(MOST_DRAWN + 1):
        suit.first_of_size[size + 1] += suit.first_of_size[size]


cdef inline bint has_size(const WeighedSuit* suits, int size) noexcept nogil:
    """Whether these two suits can have so many tiles between them."""
    cdef int own
    for own in range(size + 1):
        if (
            suits[0].first_of_size[own] < suits[0].first_of_size[own + 1]
            and suits[1].first_of_size[size - own] < suits[1].first_of_size[size - own + 1]
        ):
            return True
    return False


cdef struct Placed:
    uint32_t node
    Pair pair


cdef inline int sort_pairs(Side* side, const Array* placed) except -1 nogil:
    """A counting sort by node."""
    cdef Pair* pairs = <Pair*>extend(&side.pairs, placed.count, sizeof(Pair))
    cdef const Placed* entry
    cdef Node* node
    cdef size_t number
    cdef uint32_t first = 0
    for number in range(side.nodes.count):
        node = node_at(&side.nodes, number)
        node.first, first, node.count = first, first + node.count, 0
    for number in range(placed.count):
        entry = <const Placed*>placed.items + number
        node = node_at(&side.nodes, entry.node)
        pairs[node.first + node.count] = entry.pair
        node.count += 1
    return 0


cdef inline Py_ssize_t node_for(
    const Query* query, uint64_t joined, WordMap* numbers, Side* side
) except -1 nogil:
    """One more than the number of the node, which is added if it is new; or 0 if it is dead."""
    cdef uint64_t profile = simplified(query, joined)
    if profile == DEAD:
        return 0
    cdef size_t number = map_add(numbers, &profile, 1)
    if number == side.nodes.count:
        (<Node*>extend(&side.nodes, 1, sizeof(Node)))[0] = Node(profile, Wide(0, 0), 0, 0)
    return number + 1


cdef inline int join_suits(
    Query* query, const WeighedSuit* suits, int size, bint with_pairs, Side* side
) except -1 nogil:
    """Fills an empty side from two suits."""
    cdef WordMap numbers = new_map(1, 0), nodes_of_joins = new_map(1, 1)
    cdef Array placed = Array(NULL, 0, 0)
    cdef const Node* a
    cdef const Node* b
    cdef Node* node
    cdef uint64_t* found
    cdef uint64_t joined
    cdef uint32_t i, j
    cdef int rest
    side.a, side.b = &suits[0], &suits[1]
    try:
        for i in range(side.a.first_of_size[size + 1]):
            a = node_at(&side.a.nodes, i)
            rest = size - size_of(a.profile)
            take_steps(query, side.b.first_of_size[rest + 1] - side.b.first_of_size[rest])
            for j in range(side.b.first_of_size[rest], side.b.first_of_size[rest + 1]):
                b = node_at(&side.b.nodes, j)
                joined = join_profiles(query, a.profile, b.profile)
                found = map_at(&nodes_of_joins, &joined, 1)
                if not found[0]:
                    found[0] = node_for(query, joined, &numbers, side)
                if not found[0]:
                    continue
                node = node_at(&side.nodes, found[0] - 1)
                node.ways = plus(node.ways, times_word(a.ways.low, b.ways.low))
                if with_pairs:
                    node.count += 1
                    (<Placed*>extend(&placed, 1, sizeof(Placed)))[0] = Placed(
                        <uint32_t>found[0] - 1, Pair(i, j)
                    )
        sort_pairs(side, &placed)
    finally:
        free_map(&numbers)
        free_map(&nodes_of_joins)
        free_array(&placed)
    return 0


cdef inline int join_sides(Tree* tree, int left_size, bint with_pairs, Side* sides) except -1 nogil:
    """Replaces two sides with those of this split. They may be zeroed, and may end empty."""
    cdef int right_size = tree.query.size - left_size
    free_side(&sides[0])
    free_side(&sides[1])
    if has_size(&tree.suits[0], left_size) and has_size(&tree.suits[2], right_size):
        join_suits(&tree.query, &tree.suits[0], left_size, with_pairs, &sides[0])
        join_suits(&tree.query, &tree.suits[2], right_size, with_pairs, &sides[1])
    return 0
