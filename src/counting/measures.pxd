# The joint distribution of several measures. Each node of the tree has a polynomial for each thing
# that may be wanted of it. They are worked out when they are first needed.
#
# A count of many cells is first rehearsed on a sample of each loop, to foresee its work and size.

from libc.stdint cimport uint32_t, uint64_t

from common.rules cimport FLY, HONOURS, KINDS, MOST_FLIES, SUITS, ranks_in
from common.word_map cimport WordMap, free_map, map_at, map_find, map_values, new_map
from common.words cimport bytes_of_bits, count_bits, sum_bytes
from counting.arrays cimport Array, extend, free_array, refuse_as_too_large
from counting.convolution cimport (
    Node, Pair, Side, Tree, WeighedSuit, free_side, join_sides, node_at, pairs_of, ways_of,
    ways_to_hold,
)
from counting.polynomials cimport (
    Polynomial, Tally, Term, add_multiple, add_term, drain, free_tally, polynomial_in, start_tally,
)
from counting.profiles cimport (
    Query, flies_in, join_profiles, outcome_of, real_tiles, take_steps,
)
from counting.suits cimport State
from counting.wanted cimport Shares, share_out, standard_ranks, useful_ranks, wanted_of_hand
from counting.wide cimport Wide, times
from shanten.packing cimport keys_below
from shanten.tables cimport HIGH_STATES, LOW_STATES, Half, tables_of
from shanten.targets cimport RankMasks
from simd.simd cimport UNREACHABLE


cdef enum:
    OUTCOMES = UNREACHABLE + 1
    FEW_CELLS = 256  # need no rehearsal
    SAMPLE = 8  # of a loop in a rehearsal
    LOOKUP_WORK = 12  # of finding a polynomial, where adding a term is one

cdef struct Steps:
    # What each thing adds to a hand's cell. Its outcome is the top digit, worth ``cells`` or 0.
    uint64_t held[KINDS + 1][MOST_FLIES + 1]  # by tile and copies
    uint64_t suit[SUITS]  # any tile of it
    uint64_t out, useful, outcome
    uint64_t cells

cdef struct HalfMeasure:
    uint64_t cell
    uint64_t spare  # a byte a rank: the copies that are neither held nor seen

cdef struct Remembered:
    # By a node's number and what is wanted of it, the start and the count of its terms.
    WordMap places
    Array terms

cdef struct MeasuredSuit:
    HalfMeasure low[LOW_STATES]
    HalfMeasure high[HIGH_STATES]
    Remembered polynomials

cdef struct Meeting:
    # A node of the left side with one of the right.
    Shares wanted
    uint64_t cell

cdef struct Count:
    Tree* tree
    Steps steps
    MeasuredSuit suits[SUITS]
    Side sides[2]
    Remembered right_polynomials
    Array meetings, left_terms, right_terms
    Tally of_suit, of_side, of_right, of_hands
    bint rehearsing
    double work, most_work  # Only a rehearsal is held to it.

cdef extern from * nogil:
    const uint32_t DONE "UINT32_MAX"


cdef inline void forget(Remembered* remembered) noexcept nogil:
    free_map(&remembered.places)
    free_array(&remembered.terms)
    remembered.places = new_map(1, 2)


cdef inline bint recall(
    const Remembered* remembered, uint64_t name, Polynomial* found
) noexcept nogil:
    """It lasts until the next is remembered there."""
    cdef Py_ssize_t number = map_find(&remembered.places, &name, 1)
    if number < 0:
        return False
    cdef const uint64_t* place = map_values(&remembered.places, number)
    found[0] = Polynomial(<const Term*>remembered.terms.items + place[0], place[1])
    return True


cdef inline int remember(
    Remembered* remembered, uint64_t name, Tally* tally, Polynomial* found
) except -1 nogil:
    cdef uint64_t* place = map_at(&remembered.places, &name, 1)
    place[0] = remembered.terms.count
    drain(tally, &remembered.terms)
    place[1] = remembered.terms.count - place[0]
    return recall(remembered, name, found)


cdef inline void free_count(Count* count) noexcept nogil:
    cdef int suit
    for suit in range(SUITS):
        forget(&count.suits[suit].polynomials)
    forget(&count.right_polynomials)
    free_side(&count.sides[0])
    free_side(&count.sides[1])
    free_array(&count.meetings)
    free_array(&count.left_terms)
    free_array(&count.right_terms)
    free_tally(&count.of_suit)
    free_tally(&count.of_side)
    free_tally(&count.of_right)
    free_tally(&count.of_hands)


cdef inline size_t sampled(const Count* count, size_t items) noexcept nogil:
    """How many of a loop's items to visit."""
    return min(items, <size_t>SAMPLE) if count.rehearsing else items


cdef inline size_t item_at(size_t turn, size_t turns, size_t items) noexcept nogil:
    """Spreads so many turns evenly over the items."""
    return turn if turns == items else (2 * turn + 1) * items // (2 * turns)


cdef inline int add_product(
    Count* count, Tally* tally, Polynomial a, Polynomial b, bint narrow, double weight
) except -1 nogil:
    """In a rehearsal it stands for ``weight`` such products."""
    if a.count < b.count:
        a, b = b, a
    cdef size_t turn, work = LOOKUP_WORK, turns = sampled(count, b.count)
    for turn in range(turns):
        take_steps(&count.tree.query, a.count)
        work += add_multiple(tally, a, b.terms[item_at(turn, turns, b.count)], narrow)
    if count.rehearsing and turns:
        count.work += weight * work * b.count / turns
        if count.work > count.most_work:
            refuse_as_too_large()
    return 0


cdef inline int spare_copies(const Tree* tree, int tile, int copies) noexcept nogil:
    return max(tree.pool.held[tile] + tree.pool.left[tile] - copies, 0)


cdef inline void measure_halves(
    const Count* count, int first_tile, int ranks, HalfMeasure* measures
) noexcept nogil:
    cdef const Half* halves = &tables_of(count.tree.query.rules).halves[0]
    cdef HalfMeasure measure
    cdef uint32_t key
    cdef int rank, copies
    cdef uint64_t spare
    for key in range(keys_below(ranks)):
        measure = HalfMeasure(0, 0)
        for rank in range(ranks):
            copies = halves[key].counts >> 8 * rank & 7
            measure.cell += count.steps.held[first_tile + rank][copies]
            spare = spare_copies(count.tree, first_tile + rank, copies)
            measure.spare |= spare << 8 * rank
        measures[key] = measure


cdef inline Term shared_term(const Count* count, int suit, uint64_t profile) noexcept nogil:
    """What all the states of a node have in common. A Fly is useful while one is not held."""
    cdef int flies = flies_in(profile)
    if suit != HONOURS:
        return Term(count.steps.suit[suit] * (real_tiles(profile) > 0), Wide(1, 0))
    return Term(
        count.steps.held[FLY][flies] + count.steps.out * spare_copies(count.tree, FLY, flies)
        + count.steps.useful * (flies < count.tree.pool.room[FLY]),
        Wide(ways_to_hold(&count.tree.pool, FLY, flies), 0),
    )


cdef inline int suit_polynomial(
    Count* count, int suit, size_t number, uint32_t wanted, Polynomial* found
) except -1 nogil:
    cdef MeasuredSuit* measured = &count.suits[suit]
    cdef uint64_t name = <uint64_t>number << 32 | wanted
    if recall(&measured.polynomials, name, found):
        return 0
    cdef const WeighedSuit* weighed = &count.tree.suits[suit]
    cdef const Node* node = node_at(&weighed.nodes, number)
    cdef Term shared = shared_term(count, suit, node.profile)
    cdef RankMasks standard = standard_ranks(wanted)
    cdef uint64_t ways, cell, ranks
    cdef State state
    cdef size_t i
    take_steps(&count.tree.query, node.count)
    for i in range(node.first, node.first + node.count):
        state = weighed.suit.states[i]
        ways = ways_of(weighed, state)
        if not ways:
            continue
        cell = shared.cell + measured.low[state.low].cell + measured.high[state.high].cell
        if wanted:
            ranks = useful_ranks(weighed, i, wanted, &standard)
            cell += count.steps.useful * count_bits(ranks) + count.steps.out * sum_bytes(
                (measured.low[state.low].spare & bytes_of_bits(ranks) * 7)
                + (measured.high[state.high].spare & bytes_of_bits(ranks >> 4) * 7)
            )
        add_term(&count.of_suit, cell, Wide(ways * shared.ways.low, 0))
    return remember(&measured.polynomials, name, &count.of_suit, found)


cdef inline int tally_side(
    Count* count, int which, size_t number, uint32_t wanted, double weight
) except -1 nogil:
    """Adds the polynomial of a side's node to ``of_side``."""
    cdef Query* query = &count.tree.query
    cdef const Side* side = &count.sides[which]
    cdef const Node* node = node_at(&side.nodes, number)
    cdef Shares shares = Shares(0, 0)
    cdef Polynomial a, b
    cdef Pair pair
    cdef size_t turn, turns = sampled(count, node.count)
    weight *= <double>node.count / turns
    for turn in range(turns):
        pair = pairs_of(side, node)[item_at(turn, turns, node.count)]
        if wanted:
            shares = share_out(
                query, wanted, node.profile, node_at(&side.a.nodes, pair.a).profile,
                node_at(&side.b.nodes, pair.b).profile,
            )
        suit_polynomial(count, 2 * which, pair.a, shares.a, &a)
        suit_polynomial(count, 2 * which + 1, pair.b, shares.b, &b)
        add_product(count, &count.of_side, a, b, True, weight)
    return 0


cdef inline int meet_alike(Count* count, size_t left, size_t first, double weight) except -1 nogil:
    """Sums the nodes of the right side that want the same of this left one, and multiplies once."""
    cdef Meeting* meetings = <Meeting*>count.meetings.items
    cdef uint32_t wanted = meetings[first].wanted.a
    cdef Polynomial right
    cdef Term shift
    cdef uint64_t name
    cdef size_t i
    for i in range(first, count.meetings.count):
        if meetings[i].wanted.a != wanted:
            continue
        meetings[i].wanted.a, name = DONE, <uint64_t>i << 32 | meetings[i].wanted.b
        if not recall(&count.right_polynomials, name, &right):
            tally_side(count, 1, i, meetings[i].wanted.b, 1)
            remember(&count.right_polynomials, name, &count.of_side, &right)
        shift = Term(meetings[i].cell, Wide(1, 0))
        add_product(count, &count.of_right, right, Polynomial(&shift, 1), False, weight)
    count.left_terms.count = count.right_terms.count = 0
    drain(&count.of_right, &count.right_terms)
    tally_side(count, 0, left, wanted, weight)
    drain(&count.of_side, &count.left_terms)
    return add_product(
        count, &count.of_hands, polynomial_in(&count.left_terms),
        polynomial_in(&count.right_terms), False, weight,
    )


cdef inline int meet(Count* count, size_t number, double weight) except -1 nogil:
    """Counts the hands that have this node of the left side."""
    cdef Query* query = &count.tree.query
    cdef const Node* left = node_at(&count.sides[0].nodes, number)
    cdef const Node* right
    cdef size_t i, rights = count.sides[1].nodes.count
    cdef uint64_t whole
    count.meetings.count = 0
    cdef Meeting* meetings = <Meeting*>extend(&count.meetings, rights, sizeof(Meeting))
    take_steps(query, rights)
    for i in range(rights):
        right = node_at(&count.sides[1].nodes, i)
        whole = join_profiles(query, left.profile, right.profile)
        meetings[i] = Meeting(Shares(0, 0), outcome_of(query, whole) * count.steps.outcome)
        if query.with_useful:
            meetings[i].wanted = share_out(
                query, wanted_of_hand(query, whole), whole, left.profile, right.profile
            )
        if count.steps.cells == 1:
            add_term(&count.of_hands, meetings[i].cell, times(left.ways, right.ways))
    for i in range(rights if count.steps.cells > 1 else 0):
        if meetings[i].wanted.a != DONE:
            meet_alike(count, number, i, weight)
    return 0


cdef inline int meet_sides(Count* count) except -1 nogil:
    """Even splits come first: they give the most values, so too many of those show early."""
    cdef int step, size = count.tree.query.size
    cdef size_t turn, turns, nodes
    for step in range(size + 1):
        forget(&count.right_polynomials)
        join_sides(
            count.tree, size // 2 + ((step + 1) // 2 if step % 2 else -(step // 2)),
            count.steps.cells > 1, count.sides,
        )
        nodes = count.sides[0].nodes.count
        turns = sampled(count, nodes)
        for turn in range(turns):
            meet(count, item_at(turn, turns, nodes), <double>nodes / turns)
    return 0


cdef inline int count_hands(Count* count, Array* terms) except -1 nogil:
    """The count is zeroed but for its tree and steps. The caller frees it, even if this fails."""
    cdef int suit, first_tile
    start_tally(&count.of_suit, count.steps.cells)
    start_tally(&count.of_side, count.steps.cells)
    start_tally(&count.of_right, count.steps.cells * OUTCOMES)
    start_tally(&count.of_hands, count.steps.cells * OUTCOMES)
    for suit in range(SUITS if count.steps.cells > 1 else 0):
        first_tile = count.tree.suits[suit].first_tile
        forget(&count.suits[suit].polynomials)
        measure_halves(count, first_tile, 4, count.suits[suit].low)
        measure_halves(count, first_tile + 4, ranks_in(suit) - 4, count.suits[suit].high)
    if count.steps.cells > FEW_CELLS:
        count.rehearsing = True
        meet_sides(count)
        drain(&count.of_hands, terms)
        count.rehearsing, terms.count = False, 0
    meet_sides(count)
    return drain(&count.of_hands, terms)
