# How many ready hands wait on each tile. Weights flow down the tree: a node learns in how many ways
# the other suits make a ready hand with it, for each thing that they then want of it.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from common.rules cimport FLY, HONOURS, RANKS, SUITS
from common.word_map cimport WordMap, free_map, map_at, map_entry, new_map
from common.words cimport pop_bit
from counting.convolution cimport (
    Node, Pair, Side, Tree, WeighedSuit, free_side, join_sides, node_at, pairs_of, ways_of,
    ways_to_hold,
)
from counting.profiles cimport Query, fitting_shapes, flies_in, join_fitting, take_steps
from counting.wanted cimport Shares, share_out, standard_ranks, useful_ranks, wanted_of_hand
from counting.wide cimport Wide, plus, times
from shanten.targets cimport RankMasks


cdef struct Outside:
    # An entry of a WordMap.
    uint64_t name  # a node's number, and what is wanted of it
    Wide ways


cdef inline int add_outside(
    WordMap* outsides, uint64_t node, uint32_t wanted, Wide ways
) except -1 nogil:
    cdef uint64_t name = node << 32 | wanted
    cdef Wide* total = <Wide*>map_at(outsides, &name, 1)
    total[0] = plus(total[0], ways)
    return 0


cdef inline int pass_to_sides(Query* query, const Side* sides, WordMap* of_sides) except -1 nogil:
    cdef const Node* left
    cdef const Node* right
    cdef Shares shares
    cdef uint64_t whole
    cdef size_t i, j
    for i in range(sides[0].nodes.count):
        take_steps(query, sides[1].nodes.count)
        left = node_at(&sides[0].nodes, i)
        for j in range(sides[1].nodes.count):
            right = node_at(&sides[1].nodes, j)
            whole = join_fitting(query, left.profile, right.profile)
            if fitting_shapes(query, whole):
                shares = share_out(
                    query, wanted_of_hand(query, whole), whole, left.profile, right.profile
                )
                add_outside(&of_sides[0], i, shares.a, right.ways)
                add_outside(&of_sides[1], j, shares.b, left.ways)
    return 0


cdef inline int pass_to_suits(
    Query* query, const Side* side, const WordMap* of_side, WordMap* of_suits
) except -1 nogil:
    cdef const Outside* outside
    cdef const Node* node
    cdef const Node* a
    cdef const Node* b
    cdef Shares shares
    cdef Pair pair
    cdef size_t i, j
    for i in range(of_side.count):
        outside = <const Outside*>map_entry(of_side, i)
        node = node_at(&side.nodes, outside.name >> 32)
        take_steps(query, node.count)
        for j in range(node.count):
            pair = pairs_of(side, node)[j]
            a, b = node_at(&side.a.nodes, pair.a), node_at(&side.b.nodes, pair.b)
            shares = share_out(query, <uint32_t>outside.name, node.profile, a.profile, b.profile)
            add_outside(&of_suits[0], pair.a, shares.a, times(outside.ways, b.ways))
            add_outside(&of_suits[1], pair.b, shares.b, times(outside.ways, a.ways))
    return 0


cdef inline int pass_to_tiles(
    Tree* tree, int suit, const WordMap* of_suit, Wide* waits
) except -1 nogil:
    cdef const WeighedSuit* weighed = &tree.suits[suit]
    cdef const Outside* outside
    cdef const Node* node
    cdef RankMasks standard
    cdef Wide by_ranks[1 << RANKS]
    cdef Wide each
    cdef uint64_t ranks, ways
    cdef uint32_t wanted
    cdef size_t i, state
    cdef int tile
    memset(by_ranks, 0, sizeof(by_ranks))
    for i in range(of_suit.count):
        outside = <const Outside*>map_entry(of_suit, i)
        node, wanted = node_at(&weighed.nodes, outside.name >> 32), <uint32_t>outside.name
        standard, each = standard_ranks(wanted), outside.ways
        take_steps(&tree.query, node.count)
        if suit == HONOURS:
            each = times(each, Wide(ways_to_hold(&tree.pool, FLY, flies_in(node.profile)), 0))
            if flies_in(node.profile) < tree.pool.room[FLY]:
                waits[FLY] = plus(waits[FLY], times(outside.ways, node.ways))
        for state in range(node.first, node.first + node.count):
            ways = ways_of(weighed, weighed.suit.states[state])
            ranks = useful_ranks(weighed, state, wanted, &standard)
            by_ranks[ranks] = plus(by_ranks[ranks], times(each, Wide(ways, 0)))
    for i in range(1 << RANKS):
        ranks = i
        while ranks and by_ranks[i].low | by_ranks[i].high:
            tile = weighed.first_tile + pop_bit(&ranks)
            waits[tile] = plus(waits[tile], by_ranks[i])
    return 0


cdef inline int count_waits(Tree* tree, Wide* waits) except -1 nogil:
    """Adds to the count of each of 35 tiles. The tree is of 3k+1 tiles, with FITS."""
    cdef Side sides[2]
    cdef WordMap of_sides[2]
    cdef WordMap of_suits[SUITS]
    cdef int left_size, side, suit
    memset(sides, 0, sizeof(sides))
    for suit in range(SUITS):
        of_suits[suit] = of_sides[suit // 2] = new_map(1, 2)
    try:
        for left_size in range(tree.query.size + 1):
            join_sides(tree, left_size, True, sides)
            pass_to_sides(&tree.query, sides, of_sides)
            for side in range(2):
                pass_to_suits(&tree.query, &sides[side], &of_sides[side], &of_suits[2 * side])
                free_map(&of_sides[side])
        for suit in range(SUITS):
            pass_to_tiles(tree, suit, &of_suits[suit], waits)
    finally:
        for suit in range(SUITS):
            free_map(&of_suits[suit])
        for side in range(2):
            free_side(&sides[side])
            free_map(&of_sides[side])
    return 0
