# Which draws and discards a search covers.
#
# A hand has used a detour for each tile by which its new tiles and its distance together exceed the
# distance of the first hand, at the same level of bonus tiles.

from libc.stdint cimport int16_t, int64_t, uint64_t

from common.words cimport ONE
from solver.distance cimport Choices, Reach, find_choices, find_reach, shape_distance
from solver.goal cimport UNREACHABLE, Hand
from solver.graph cimport Graph, forced_draws, outs_of
from solver.prizes cimport Prizes


cdef struct Growth:
    Graph* graph
    Prizes* prizes
    int detours
    bint by_outline  # See outlines.pxd.
    int64_t most_work
    size_t most_bytes
    bint stopped

cdef struct Standing:
    # Where a hand stands. At 16 bytes, it is passed in registers.
    int16_t level, distance
    int new_tiles  # Those that the first hand does not have.
    uint64_t useful


cdef inline int detours_left(const Growth* growth, Standing standing) noexcept nogil:
    """Below zero for a hand that only a change of level has led to."""
    if not growth.detours or standing.distance == UNREACHABLE:
        return -1
    cdef int allowed = growth.graph.first_distance[standing.level] + growth.detours
    return allowed - standing.new_tiles - standing.distance


cdef inline bint is_open(const Growth* growth, Standing standing) noexcept nogil:
    return detours_left(growth, standing) > 0 or growth.graph.bonus.later[standing.level] != 0


cdef inline uint64_t kept_draws(
    const Graph* graph, const Hand* hand, Standing standing
) noexcept nogil:
    return standing.useful & graph.unseen_kinds | forced_draws(graph, hand)


cdef inline uint64_t draws_in_hope(
    Growth* growth, const Hand* hand, Standing standing
) except? 0 nogil:
    """With detours, a hand may also head straight for the wins that bonus tiles would allow."""
    cdef Graph* graph = growth.graph
    cdef int easiest = graph.easiest[standing.level]
    cdef Reach reach
    if not growth.detours or easiest == standing.level:
        return 0
    find_reach(graph.player, graph.levels + easiest, hand, standing.distance, False, &reach)
    if standing.new_tiles + reach.distance > graph.first_distance[easiest]:
        return 0
    return reach.useful & graph.unseen_kinds


cdef inline Standing after_discard(
    const Graph* graph, const Hand* hand, Standing standing, const Choices* choices, int index
) noexcept nogil:
    cdef int tile = choices.discards[index]
    standing.new_tiles -= hand.counts[tile] > graph.first.counts[tile]
    standing.distance = choices.reaches[index].distance
    standing.useful = choices.reaches[index].useful
    return standing


cdef inline uint64_t covered_discards(
    Growth* growth, Hand* hand, Standing standing, bint may_step_back, Choices* choices
) except? 0 nogil:
    """A bit for each tile."""
    cdef Graph* graph = growth.graph
    cdef int index, guess, easiest = graph.easiest[standing.level]
    cdef uint64_t chosen = 0
    may_step_back &= growth.detours > 0
    if growth.detours and easiest != standing.level:
        guess = max(shape_distance(graph.player, hand), 1)
        find_choices(graph.player, graph.levels + easiest, hand, guess, True, choices)
        if standing.new_tiles + choices.nearest <= graph.first_distance[easiest] + growth.detours:
            chosen = ONE << with_most_outs(graph, hand, choices)
    may_step_back &= detours_left(growth, standing) >= 0
    cdef bint nearest_only = not may_step_back and chosen == 0
    find_choices(
        graph.player, graph.levels + standing.level, hand, standing.distance, nearest_only, choices
    )
    for index in range(choices.count):
        if choices.reaches[index].distance == choices.nearest or may_step_back and (
            detours_left(growth, after_discard(graph, hand, standing, choices, index)) >= 0
        ):
            chosen |= ONE << choices.discards[index]
    return chosen


cdef inline uint64_t promising_discards(
    const Growth* growth, const Hand* hand, Standing standing, const Choices* choices,
    uint64_t chosen, int outs_before,
) noexcept nogil:
    """Of ready hands that can only wait, the one with the most outs is likeliest to win."""
    cdef const Graph* graph = growth.graph
    cdef uint64_t best = 0, tile
    cdef int index, outs, most = outs_before
    if choices.nearest > 1 or growth.prizes.are_the_aim:
        return chosen
    for index in range(choices.count):
        tile = ONE << choices.discards[index]
        if choices.reaches[index].distance > 1 or not chosen & tile:
            continue
        if forced_draws(graph, hand) & ~choices.reaches[index].useful:
            continue
        if not is_open(growth, after_discard(graph, hand, standing, choices, index)):
            chosen ^= tile
            outs = outs_of(graph, hand, choices.reaches[index].useful)
            if outs > most:
                best, most = tile, outs
    return chosen | best


cdef inline int with_most_outs(
    const Graph* graph, const Hand* hand, const Choices* choices
) noexcept nogil:
    cdef int index, outs, best = 0, most = -1
    for index in range(choices.count):
        if choices.reaches[index].distance == choices.nearest:
            outs = outs_of(graph, hand, choices.reaches[index].useful)
            if outs > most:
                best, most = choices.discards[index], outs
    return best
