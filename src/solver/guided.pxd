# Grows the graph of a hand that has too many detours to cover, by following only likely moves.
#
# A draw is kept if it is useful or raises the hand's promise, however many detours that makes, and
# the most promising discard follows. Only a sample of the hands so met is worked out in turn.

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from common.rules cimport FLY, MOST_TILES
from common.words cimport ONE, count_bits, pop_bit
from solver.distance cimport Reach, find_reach
from solver.goal cimport UNREACHABLE, Hand, Level, add_to, discards_from, remove_from
from solver.graph cimport (
    MOST_EDGES, Graph, Node, OpenHand, add_draw, add_edges, add_open_hand, copies_left,
    forced_draws, insert_edge, key_of, new_node, outs_of, shared_node, start_graph, unpack_hand,
)
from solver.node_index cimport Key, find_node, note_node
from solver.promise cimport (
    AIMS, Aim, Promises, promise_of, rate_discards, start_promises, steering_level, usual_rises,
)
from solver.sampling cimport (
    ENOUGH_AT_ONE_LEVEL, Sampling, add_candidate, add_share, clear_sampling, is_chosen,
    use_stand_ins,
)
from solver.twins cimport twins_alike
from solver.work cimport spend


cdef enum:
    OWN_LEVEL = AIMS  # After a hand's aims.

cdef struct Guide:
    Graph* graph
    Promises promises
    Sampling sampling
    # Toward each aim, and at its own level: of the hand being worked out, and after its draw.
    Reach reaches[AIMS + 1]
    int distances[AIMS + 1]


cdef inline int grow_guided(Guide* guide, Graph* graph, int64_t work) except -1 nogil:
    cdef int64_t start = graph.player.work.done, done
    cdef size_t number = 1
    cdef bint is_first
    guide.graph = graph
    start_graph(graph)
    start_promises(&guide.promises, graph)
    clear_sampling(&guide.sampling)
    if graph.bonus.level_count == 1:
        guide.sampling.most_hands = ENOUGH_AT_ONE_LEVEL
    graph.player.doubts_beyond = 1
    meet_first_hands(guide)
    while number < graph.waiting.count:
        done = graph.player.work.done - start
        is_first = number <= <size_t>graph.start_count
        if is_chosen(&guide.sampling, number, is_first, done, work - done):
            work_out(guide, number)
        spend(&graph.player.work, 150)
        number += 1
    graph.player.doubts_beyond = UNREACHABLE
    return use_stand_ins(&guide.sampling, graph)


cdef inline int meet_first_hands(Guide* guide) except -1 nogil:
    """The better a discard looks, the more work goes into it."""
    cdef Graph* graph = guide.graph
    cdef Hand hand = graph.first
    cdef uint64_t tiles = discards_from(&hand)
    cdef double shares[MOST_TILES]
    cdef double total = 0
    cdef int start, tile
    memset(guide.distances, 0, sizeof(guide.distances))
    if hand.packed.size % 3 == 1:
        graph.start_count, graph.starts[0], tiles = 1, meet(guide, &hand, graph.first_level), 0
    while tiles:
        graph.start_tiles[graph.start_count] = tile = pop_bit(&tiles)
        graph.starts[graph.start_count] = meet_without(guide, &hand, tile, graph.first_level)
        graph.start_count += 1
    for start in range(graph.start_count):
        shares[start] = guide.sampling.candidates[graph.starts[start]].promise
        shares[start] = shares[start] * shares[start] + 1e-300
        total += shares[start]
    for start in range(graph.start_count):
        add_share(&guide.sampling, graph.starts[start], shares[start] / total)
    return 0


cdef inline Py_ssize_t meet(Guide* guide, Hand* hand, int level) except -1 nogil:
    """The node of 3k+1 tiles."""
    cdef Graph* graph = guide.graph
    cdef Key key = key_of(hand, level)
    cdef Py_ssize_t number = find_node(&graph.waiting.by_hand, key)
    cdef Node node = new_node(level)
    cdef Reach reach
    if number >= 0:
        return number
    find_reach(graph.player, graph.levels + level, hand, guide.distances[OWN_LEVEL], False, &reach)
    node.is_ready = reach.distance == 1
    node.outs = outs_of(graph, hand, reach.useful) if node.is_ready else 0
    number = add_open_hand(graph, node, OpenHand(key, reach.useful, 0, reach.distance, 0))
    add_candidate(
        &guide.sampling, number, &node, hand, reach.distance,
        promise_of(&guide.promises, hand, level, guide.distances),
    )
    spend(&graph.player.work, 300)
    return note_node(&graph.waiting.by_hand, key, number)


cdef inline Py_ssize_t meet_without(Guide* guide, Hand* hand, int tile, int level) except -1 nogil:
    remove_from(hand, tile)
    cdef Py_ssize_t number = meet(guide, hand, level)
    add_to(hand, tile)
    return number


cdef inline int work_out(Guide* guide, size_t number) except -1 nogil:
    """Gives a node its links and draws, and passes its share on to the hands that they lead to."""
    cdef Graph* graph = guide.graph
    cdef Node node = graph.waiting.at[number], drawn
    cdef Hand hand
    look_at(guide, &node, &hand)
    cdef uint64_t useful = guide.reaches[OWN_LEVEL].useful, forced = forced_draws(graph, &hand)
    cdef uint64_t tiles = graph.unseen_kinds & ~(useful if node.is_ready else 0), alike
    cdef uint64_t levels = graph.bonus.later[node.level]
    cdef uint32_t edges[MOST_EDGES]
    cdef uint32_t discards[MOST_TILES]
    cdef uint32_t following[MOST_EDGES]
    cdef double shares[MOST_EDGES]
    cdef double total = node.outs, share = guide.sampling.candidates[number].share
    cdef int count = 0, level, tile, copies, index
    while levels:
        level = pop_bit(&levels)
        edges[count] = following[count] = meet(guide, &hand, level)
        shares[count] = usual_rises(graph, node.level)[level] * graph.unseen_count
        count += 1
    node.links = count
    while tiles:
        tile = pop_bit(&tiles)
        alike = twins_alike(graph, &hand, tile) & tiles
        tiles ^= alike
        copies = copies_left(graph, &hand, tile) * (1 + count_bits(alike))
        if not copies:
            continue
        drawn = new_node(node.level)
        add_to(&hand, tile)
        following[count] = choose_discards(
            guide, &hand, tile, (useful | forced) >> tile & 1, &drawn, discards
        )
        remove_from(&hand, tile)
        if drawn.edge_count:
            index = shared_node(graph, &graph.drawn, drawn, discards)
            add_draw(&node, edges + node.links, index, copies, forced >> tile & 1)
            shares[count] = copies
            count += 1
    for index in range(count):
        shares[index] *= guide.sampling.candidates[following[index]].promise
        total += shares[index]
    for index in range(count if total else 0):
        add_share(&guide.sampling, following[index], share * shares[index] / total)
    node.first_edge = add_edges(graph, edges, node.links + node.edge_count) + node.links
    graph.waiting.at[number] = node
    return spend(&graph.player.work, 300)


cdef inline int look_at(Guide* guide, const Node* node, Hand* hand) except -1 nogil:
    cdef Graph* graph = guide.graph
    cdef const OpenHand* entry = graph.open_hands + node.open_hand
    cdef Level* wins
    cdef int aim
    unpack_hand(graph, entry, hand)
    for aim in range(AIMS + 1):
        wins = graph.levels + node.level
        if aim != OWN_LEVEL:
            wins = steering_level(&guide.promises, hand, guide.promises.aims[node.level][aim].level)
        find_reach(graph.player, wins, hand, entry.distance, False, guide.reaches + aim)
        guide.distances[aim] = guide.reaches[aim].distance
    return 0


cdef inline Py_ssize_t choose_discards(
    Guide* guide, Hand* hand, int drawn, bint is_kept, Node* node, uint32_t* edges
) except -1 nogil:
    """Adds an edge for each discard to follow, and returns the most promising hand, if any.

    A tile that `is_kept` for sure also gets the discard that is best if no bonus tile comes.
    """
    cdef const Aim* aims = &guide.promises.aims[node.level][0]
    cdef Level* own = guide.graph.levels + node.level
    cdef int aim, tile, best = drawn, quickest = drawn
    cdef uint64_t tiles = discards_from(hand) & ~(ONE << drawn)
    cdef double ratings[FLY + 1]
    memset(ratings, 0, sizeof(ratings))
    for aim in range(AIMS + 1):
        guide.distances[aim] = max(
            guide.reaches[aim].distance - <int>(guide.reaches[aim].useful >> drawn & 1), 1
        )
    for aim in range(AIMS):
        if aim and aims[aim].level == aims[0].level:
            break
        wins = steering_level(&guide.promises, hand, aims[aim].level)
        tile = rate_discards(
            &guide.promises, hand, wins, guide.distances[aim], aims[aim].weight, ratings
        )
        if aims[aim].level == node.level and wins.count == own.count:
            quickest = tile
    if is_kept and quickest == drawn:
        quickest = rate_discards(&guide.promises, hand, own, guide.distances[OWN_LEVEL], 0, ratings)
    ratings[drawn] = -1 if is_kept else ratings[drawn] * 1.001
    while tiles:
        tile = pop_bit(&tiles)
        if ratings[tile] > ratings[best]:
            best = tile
    if best == drawn:
        return 0
    if is_kept and quickest != drawn:
        insert_edge(node, edges, meet_without(guide, hand, quickest, node.level), 0)
    cdef Py_ssize_t number = meet_without(guide, hand, best, node.level)
    insert_edge(node, edges, number, 0)
    return number
