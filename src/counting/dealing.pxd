# Deals with a condition, exactly uniform however rare they are. A deal walks down the tree, and
# takes each branch as often as there are hands behind it. No hand is ever rejected.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from common.rules cimport FLY, KINDS, RANKS, ROW_BYTES, SUITS, width_of
from common.words cimport store_word
from counting.arrays cimport Array, extend, free_array
from counting.convolution cimport (
    Node, Pair, Side, Tree, WeighedSuit, free_side, join_sides, node_at, pairs_of, ways_of,
)
from counting.profiles cimport MOST_DRAWN, flies_in, join_profiles, outcome_of, take_steps
from counting.random cimport BitGenerator, draw_wide, draw_word
from counting.suits cimport State
from counting.wide cimport Wide, is_below, plus, times
from shanten.tables cimport Half, tables_of


cdef struct Start:
    # Two sides that make a hand that is sought.
    Wide ways_through
    uint32_t left_size
    uint32_t nodes[2]

cdef struct Dealer:
    Tree* tree
    Array starts
    Wide hands
    Side sides[MOST_DRAWN + 1][2]
    # For each pair or state, its ways and those of the ones before it in its node.
    Array through_pairs[MOST_DRAWN + 1][2]
    Array through_states[SUITS]


cdef inline void free_dealer(Dealer* dealer) noexcept nogil:
    cdef int size, side, suit
    free_array(&dealer.starts)
    for size in range(MOST_DRAWN + 1):
        for side in range(2):
            free_side(&dealer.sides[size][side])
            free_array(&dealer.through_pairs[size][side])
    for suit in range(SUITS):
        free_array(&dealer.through_states[suit])


cdef inline int add_up_states(const WeighedSuit* suit, Array* through) except -1 nogil:
    cdef const Node* node
    cdef uint64_t ways
    cdef size_t i, state
    for i in range(suit.nodes.count):
        node, ways = node_at(&suit.nodes, i), 0
        if node.first + node.count > through.count:
            extend(through, node.first + node.count - through.count, 8)
        for state in range(node.first, node.first + node.count):
            ways += ways_of(suit, suit.suit.states[state])
            (<uint64_t*>through.items)[state] = ways
    return 0


cdef inline int add_up_pairs(const Side* side, Array* through) except -1 nogil:
    """The ways of one side of a hand fit a word."""
    cdef uint64_t* sums = <uint64_t*>extend(through, side.pairs.count, 8)
    cdef const Node* node
    cdef uint64_t ways
    cdef Pair pair
    cdef size_t i, j
    for i in range(side.nodes.count):
        node, ways = node_at(&side.nodes, i), 0
        for j in range(node.count):
            pair = pairs_of(side, node)[j]
            ways += times(
                node_at(&side.a.nodes, pair.a).ways, node_at(&side.b.nodes, pair.b).ways
            ).low
            sums[node.first + j] = ways
    return 0


cdef inline int list_starts(Dealer* dealer, int left_size, uint64_t outcomes) except -1 nogil:
    cdef const Side* sides = dealer.sides[left_size]
    cdef const Node* left
    cdef const Node* right
    cdef Start* start
    cdef uint64_t whole
    cdef uint32_t i, j
    for i in range(sides[0].nodes.count):
        take_steps(&dealer.tree.query, sides[1].nodes.count)
        left = node_at(&sides[0].nodes, i)
        for j in range(sides[1].nodes.count):
            right = node_at(&sides[1].nodes, j)
            whole = join_profiles(&dealer.tree.query, left.profile, right.profile)
            if outcomes >> min(outcome_of(&dealer.tree.query, whole), 63) & 1:
                dealer.hands = plus(dealer.hands, times(left.ways, right.ways))
                start = <Start*>extend(&dealer.starts, 1, sizeof(Start))
                start.ways_through, start.left_size = dealer.hands, left_size
                start.nodes[0], start.nodes[1] = i, j
    return 0


cdef inline int prepare_dealer(Dealer* dealer, uint64_t outcomes) except -1 nogil:
    """For hands whose outcome has its bit set. The dealer is zeroed but for its tree."""
    cdef int size, side, suit
    for size in range(dealer.tree.query.size + 1):
        join_sides(dealer.tree, size, True, dealer.sides[size])
        list_starts(dealer, size, outcomes)
        for side in range(2):
            add_up_pairs(&dealer.sides[size][side], &dealer.through_pairs[size][side])
    for suit in range(SUITS):
        add_up_states(&dealer.tree.suits[suit], &dealer.through_states[suit])
    return 0


cdef inline const Start* draw_start(const Dealer* dealer, BitGenerator* generator) noexcept nogil:
    cdef const Start* start = <const Start*>dealer.starts.items
    cdef Wide number = draw_wide(generator, dealer.hands)
    cdef size_t count = dealer.starts.count
    while count > 1:
        start += count // 2 * (not is_below(number, start[count // 2 - 1].ways_through))
        count -= count // 2
    return start


cdef inline size_t draw_branch(
    const Node* node, const Array* through, BitGenerator* generator
) noexcept nogil:
    """One of a node's pairs or states, by a binary search without branches."""
    cdef const uint64_t* sums = <const uint64_t*>through.items
    cdef size_t found = node.first, count = node.count
    cdef uint64_t number = draw_word(generator, sums[found + count - 1])
    while count > 1:
        found += count // 2 * (sums[found + count // 2 - 1] <= number)
        count -= count // 2
    return found


cdef inline void deal_hand(
    const Dealer* dealer, BitGenerator* generator, uint8_t* out
) noexcept nogil:
    cdef const Half* halves = &tables_of(dealer.tree.query.rules).halves[0]
    cdef const Start* start = draw_start(dealer, generator)
    cdef const Side* side
    cdef const Node* nodes[SUITS]
    cdef uint8_t row[ROW_BYTES]
    cdef Pair pair
    cdef State state
    cdef int which, suit
    for which in range(2):
        side = &dealer.sides[start.left_size][which]
        pair = (<const Pair*>side.pairs.items)[draw_branch(
            node_at(&side.nodes, start.nodes[which]), &dealer.through_pairs[start.left_size][which],
            generator,
        )]
        nodes[2 * which] = node_at(&side.a.nodes, pair.a)
        nodes[2 * which + 1] = node_at(&side.b.nodes, pair.b)
    for suit in range(SUITS):
        state = dealer.tree.suits[suit].suit.states[
            draw_branch(nodes[suit], &dealer.through_states[suit], generator)
        ]
        store_word(row + RANKS * suit, halves[state.low].counts)
        store_word(row + RANKS * suit + 4, halves[state.high].counts)
    memcpy(out, row, KINDS)
    if width_of(dealer.tree.query.rules) > KINDS:
        out[FLY] = flies_in(nodes[SUITS - 1].profile)
