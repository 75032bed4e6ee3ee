# Meets every hand that a search covers: the open ones in turn, and the others depth first.

from libc.stdint cimport uint32_t, uint64_t

from common.rules cimport MOST_TILES
from common.words cimport ONE, count_bits, pop_bit
from shanten.discards cimport without
from solver.distance cimport Choices, Reach, find_reach, is_plain
from solver.goal cimport Hand, Level, add_to, remove_from
from solver.graph cimport (
    COPY_BITS, DEAD_END, MOST_EDGES, Graph, Node, OpenHand, add_draw, add_edges, add_node,
    add_open_hand, bytes_needed, copies_left, forced_draws, insert_edge, key_after, key_of,
    new_node, outs_of, shared_node, start_graph, unpack_hand, work_of_a_turn,
)
from solver.moves cimport (
    Growth, Standing, after_discard, covered_discards, detours_left, draws_in_hope, is_open,
    kept_draws, promising_discards,
)
from solver.node_index cimport Key, NodeIndex, expect, find_node, note_node
from solver.outlines cimport outline_of
from solver.prizes cimport prize_for
from solver.twins cimport twins_alike
from solver.work cimport spend


cdef enum:
    NO_TILE = 63


cdef inline int grow(Growth* growth) except -1 nogil:
    cdef Graph* graph = growth.graph
    cdef Hand hand = graph.first
    cdef int level = graph.first_level
    cdef Standing standing = Standing(level, graph.first_distance[level], 0, 0)
    cdef size_t number = 0
    cdef Choices choices
    cdef uint64_t chosen
    cdef int index
    start_graph(graph)
    if hand.packed.size % 3 == 1:
        graph.start_count, graph.starts[0] = 1, meet_at_level(growth, &hand, standing)
    else:
        chosen = covered_discards(growth, &hand, standing, True, &choices)
        for index in range(choices.count):
            if chosen >> choices.discards[index] & 1:
                graph.start_tiles[graph.start_count] = choices.discards[index]
                graph.starts[graph.start_count] = discard(growth, &hand, standing, &choices, index)
                graph.start_count += 1
    while number < graph.open_count and may_go_on(growth):
        expand_open_hand(growth, number)
        number += 1
    return 0


cdef inline bint may_go_on(Growth* growth) noexcept nogil:
    cdef const Graph* graph = growth.graph
    # Evaluating the graph and following the play take a few passes a turn.
    growth.stopped |= (
        graph.player.work.done + 3 * graph.draws * work_of_a_turn(graph) > growth.most_work
        or bytes_needed(graph) > growth.most_bytes
        or graph.drawn.count >> 31 - COPY_BITS != 0
    )
    return not growth.stopped


cdef inline Py_ssize_t meet_at_level(Growth* growth, Hand* hand, Standing standing) except -1 nogil:
    """For a standing whose distance is only a guess."""
    cdef Graph* graph = growth.graph
    cdef Py_ssize_t number = find_node(&graph.waiting.by_hand, key_of(hand, standing.level))
    cdef Reach reach
    if number >= 0:
        return number
    find_reach(graph.player, graph.levels + standing.level, hand, standing.distance, False, &reach)
    standing.distance, standing.useful = reach.distance, reach.useful
    return meet_waiting(growth, hand, standing)


cdef inline bint goes_by_outline(const Growth* growth, Standing standing) noexcept nogil:
    if not growth.by_outline or standing.distance == 1 or is_open(growth, standing):
        return False
    return is_plain(&growth.graph.levels[standing.level])


cdef inline Py_ssize_t meet_waiting(Growth* growth, Hand* hand, Standing standing) except -1 nogil:
    cdef Graph* graph = growth.graph
    cdef Node node = new_node(standing.level)
    cdef bint opens = is_open(growth, standing)
    cdef Key key = key_of(hand, standing.level)
    cdef uint32_t edges[MOST_EDGES]
    node.is_ready = standing.distance == 1
    if node.is_ready and forced_draws(graph, hand) & ~standing.useful:
        opens = True
    if node.is_ready and not (opens or growth.prizes.pay):
        node.outs = outs_of(graph, hand, standing.useful)
        return shared_node(graph, &graph.waiting, node, edges)
    if goes_by_outline(growth, standing):
        key = outline_of(&hand.packed, standing, growth.prizes.pay != NULL)
    cdef Py_ssize_t number = find_node(&graph.waiting.by_hand, key)
    graph.player.work.done += 40
    if number >= 0 or not may_go_on(growth):
        return max(number, DEAD_END)
    if node.is_ready:
        node.outs = outs_of(graph, hand, standing.useful)
    if opens or node.is_ready and growth.prizes.can_wait:
        number = add_open_hand(
            graph, node, OpenHand(key, standing.useful, 0, standing.distance, standing.new_tiles)
        )
    else:
        if node.is_ready:
            node.prize = prize_for(graph, growth.prizes, hand, standing.level, standing.useful)
        elif standing.new_tiles + standing.distance - 1 <= graph.draws:
            tiles = kept_draws(graph, hand, standing)
            add_draws(growth, hand, standing, tiles, False, &node, edges)
        number = shared_node(graph, &graph.waiting, node, edges)
    spend(&graph.player.work, 150)
    return note_node(&graph.waiting.by_hand, key, number)


cdef inline int expand_open_hand(Growth* growth, size_t number) except -1 nogil:
    cdef Graph* graph = growth.graph
    cdef OpenHand entry = graph.open_hands[number]
    cdef Node node = graph.waiting.at[entry.node]
    cdef Standing standing = Standing(node.level, entry.distance, entry.new_tiles, entry.useful)
    cdef Standing later = standing
    cdef uint64_t levels = graph.bonus.later[node.level], tiles
    cdef uint32_t edges[MOST_EDGES]
    cdef Hand hand
    unpack_hand(graph, &entry, &hand)
    while levels:
        later.level = pop_bit(&levels)
        edges[node.links] = meet_at_level(growth, &hand, later)
        node.links += 1
    tiles = kept_draws(graph, &hand, standing) | draws_in_hope(growth, &hand, standing)
    if detours_left(growth, standing) > 0:
        tiles = graph.unseen_kinds
    if node.is_ready:
        tiles &= ~standing.useful
    # In time to be ready, which a bonus tile may bring about at once.
    if standing.new_tiles + (1 if node.links else max(standing.distance - 1, 1)) <= graph.draws:
        add_draws(growth, &hand, standing, tiles, growth.detours > 0, &node, edges + node.links)
    node.first_edge = add_edges(graph, edges, node.links + node.edge_count) + node.links
    node.by_sole_discard = graph.waiting.at[entry.node].by_sole_discard
    graph.waiting.at[entry.node] = node
    return spend(&graph.player.work, 150)


cdef inline int add_draws(
    Growth* growth, Hand* hand, Standing standing, uint64_t tiles, bint may_step_back, Node* node,
    uint32_t* edges,
) except -1 nogil:
    cdef Graph* graph = growth.graph
    cdef Standing drawn = standing
    cdef int tile, copies
    cdef uint64_t forced = forced_draws(graph, hand)
    # Two new tiles can come in either order. To discard the last is to let it go, so unlike
    # `meet_drawn`, the hands before them can share one node that has that discard too.
    cdef bint shares_swaps = growth.detours and standing.new_tiles and standing.distance > 1
    cdef uint64_t swaps = tiles & ~(standing.useful | forced) if shares_swaps else 0
    cdef uint64_t alike, ahead = swaps | (tiles & standing.useful if standing.distance > 2 else 0)
    cdef bint steps_back
    cdef size_t number
    while ahead:
        tile = pop_bit(&ahead)
        steps_back = detours_left(growth, standing) != 1 if swaps >> tile & 1 else may_step_back
        expect(&graph.drawn.by_hand, key_after(hand, tile, 1, standing.level << 1 | steps_back))
    while tiles:
        tile = pop_bit(&tiles)
        alike = twins_alike(graph, hand, tile) & tiles
        tiles ^= alike
        copies = copies_left(graph, hand, tile) * (1 + count_bits(alike))
        if not copies:
            continue
        add_to(hand, tile)
        drawn.new_tiles = standing.new_tiles + (hand.counts[tile] > graph.first.counts[tile])
        drawn.distance = standing.distance - (standing.useful >> tile & 1)
        if drawn.distance < standing.distance:
            number = meet_by_hand(growth, hand, drawn, may_step_back)
        elif swaps >> tile & 1:
            number = meet_by_hand(growth, hand, drawn, detours_left(growth, drawn) != 0)
        else:
            number = meet_drawn(
                growth, hand, drawn, detours_left(growth, drawn) != 0, tile,
                -1 if forced >> tile & 1 else node.outs,
            )
        remove_from(hand, tile)
        if number != DEAD_END:
            add_draw(node, edges, number, copies, forced >> tile & 1)
    return 0


cdef inline Py_ssize_t meet_by_hand(
    Growth* growth, Hand* hand, Standing standing, bint may_step_back
) except -1 nogil:
    """The node of 3k+2 tiles, whichever of them was drawn."""
    cdef NodeIndex* by_hand = &growth.graph.drawn.by_hand
    cdef Key key = key_of(hand, standing.level << 1 | may_step_back)
    cdef const Level* level = growth.graph.levels + standing.level
    # The last step is quicker to work out from the shanten tables than to look up.
    if standing.distance == 1 and not may_step_back and is_plain(level):
        return meet_drawn(growth, hand, standing, False, NO_TILE, -1)
    cdef Py_ssize_t number = find_node(by_hand, key)
    growth.graph.player.work.done += 40
    if number >= 0:
        return number
    return note_node(by_hand, key, meet_drawn(growth, hand, standing, may_step_back, NO_TILE, -1))


cdef inline Py_ssize_t meet_drawn(
    Growth* growth, Hand* hand, Standing standing, bint may_step_back, int swapped_in,
    int outs_before,
) except -1 nogil:
    """A draw that is not useful is `swapped_in` only for another tile, and for a better wait."""
    cdef Node node = new_node(standing.level)
    cdef uint32_t edges[MOST_TILES]
    cdef Choices choices
    cdef Key keys[MOST_TILES]
    cdef Py_ssize_t number
    cdef int index, tile
    cdef uint64_t chosen = covered_discards(growth, hand, standing, may_step_back, &choices)
    chosen &= ~(ONE << swapped_in)
    chosen = promising_discards(growth, hand, standing, &choices, chosen, outs_before)
    if not chosen:
        return DEAD_END
    for index in range(choices.count):
        tile = choices.discards[index]
        if chosen >> tile & 1:
            if twins_alike(growth.graph, hand, tile) & chosen:
                chosen ^= ONE << tile
            elif choices.nearest > 1:
                keys[index] = key_after_discard(growth, hand, standing, &choices, index)
                expect(&growth.graph.waiting.by_hand, keys[index])
    for index in range(choices.count):
        if chosen >> choices.discards[index] & 1:
            number = -1
            if choices.nearest > 1:
                number = find_node(&growth.graph.waiting.by_hand, keys[index])
            if number < 0:
                number = discard(growth, hand, standing, &choices, index)
            else:
                growth.graph.player.work.done += 40
            insert_edge(&node, edges, number, 0)
    if node.edge_count > 1:
        return shared_node(growth.graph, &growth.graph.drawn, node, edges)
    cdef Node* only = growth.graph.waiting.at + edges[0]
    if only.by_sole_discard == DEAD_END:
        only.by_sole_discard = add_node(growth.graph, &growth.graph.drawn, node, edges)
    return only.by_sole_discard


cdef inline Key key_after_discard(
    const Growth* growth, const Hand* hand, Standing standing, const Choices* choices, int index
) noexcept nogil:
    standing = after_discard(growth.graph, hand, standing, choices, index)
    if not goes_by_outline(growth, standing):
        return key_after(hand, choices.discards[index], -1, standing.level)
    rest = without(&hand.packed, choices.discards[index])
    return outline_of(&rest, standing, growth.prizes.pay != NULL)


cdef inline Py_ssize_t discard(
    Growth* growth, Hand* hand, Standing standing, const Choices* choices, int index
) except -1 nogil:
    standing = after_discard(growth.graph, hand, standing, choices, index)
    remove_from(hand, choices.discards[index])
    cdef size_t number = meet_waiting(growth, hand, standing)
    add_to(hand, choices.discards[index])
    return number
