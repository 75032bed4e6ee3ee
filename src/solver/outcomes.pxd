# What comes of the best play: it is followed forwards, from all the first discards at once.
#
# Most nodes are reached from one or two of them, so each node keeps a short chain of visits, in
# the order of those discards.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport MOST_TILES
from common.word_map cimport resized
from common.words cimport pop_bit, prefetch
from solver.bonus cimport MOST_DRAWS, rises_from
from solver.graph cimport Graph, Node, link_of, with_room
from solver.prizes cimport Prizes, points_of_a_win
from solver.values cimport Plan, Values, make_plan, value_discards
from solver.work cimport spend


cdef struct Visit:
    double chance
    double unready  # The part of it in which the hand has never been ready.
    uint32_t start
    uint32_t following  # The node's next visit, or 0.

cdef struct Visits:
    uint32_t* first  # By node.
    Visit* at
    size_t count, room

cdef struct Outcomes:  # By first discard.
    double wins[MOST_DRAWS][MOST_TILES]  # On each draw.
    double ready[MOST_TILES]
    double points[MOST_TILES]
    Visits here, there


cdef inline int follow_play(
    Graph* graph, Prizes* prizes, const Values* values, Outcomes* outcomes
) except -1 nogil:
    cdef size_t number, count = graph.waiting.count
    cdef int start, turn
    cdef Visit sure
    free_outcomes(outcomes)
    outcomes.here.first = <uint32_t*>resized(NULL, count * sizeof(uint32_t))
    outcomes.there.first = <uint32_t*>resized(NULL, count * sizeof(uint32_t))
    memset(outcomes.there.first, 0, count * sizeof(uint32_t))
    for start in range(graph.start_count):
        sure = Visit(1, 1, start, 0)
        add_visits(graph, outcomes, graph.starts[start], &sure, 0, 1)
    arrive(graph, outcomes)
    for turn in range(graph.draws):
        if graph.bonus.level_count > 1:
            for number in range(count):
                if outcomes.here.first[number]:
                    draw_bonus(graph, outcomes, number, turn)
            arrive(graph, outcomes)
        value_discards(graph, values, turn, True, 0, 1)
        for number in range(count):
            if outcomes.here.first[number]:
                draw_tile(graph, prizes, values, outcomes, number, turn)
        arrive(graph, outcomes)
    return 0


cdef inline void free_outcomes(Outcomes* outcomes) noexcept nogil:
    free(outcomes.here.first)
    free(outcomes.here.at)
    free(outcomes.there.first)
    free(outcomes.there.at)
    memset(outcomes, 0, sizeof(Outcomes))


cdef inline void arrive(const Graph* graph, Outcomes* outcomes) noexcept nogil:
    outcomes.here, outcomes.there = outcomes.there, outcomes.here
    outcomes.there.count = 0
    memset(outcomes.there.first, 0, graph.waiting.count * sizeof(uint32_t))


cdef inline int add_visits(
    Graph* graph, Outcomes* outcomes, size_t node, const Visit* chain, size_t first, double share
) except -1 nogil:
    """Merges a share of one chain into the node's. Returns how many visits that was."""
    cdef Visits* visits = &outcomes.there
    cdef const Visit* visit = chain + first
    cdef bint is_ready = graph.waiting.at[node].is_ready
    cdef uint32_t* link = &visits.first[node]
    cdef int count = 0
    visits.at = <Visit*>with_room(visits.at, visits.count + MOST_TILES, &visits.room, sizeof(Visit))
    while True:
        while link[0] and visits.at[link[0]].start < visit.start:
            link = &visits.at[link[0]].following
        if not link[0] or visits.at[link[0]].start != visit.start:
            visits.count += 1
            visits.at[visits.count] = Visit(0, 0, visit.start, link[0])
            link[0] = visits.count
        visits.at[link[0]].chance += share * visit.chance
        if is_ready:
            outcomes.ready[visit.start] += share * visit.unready
        else:
            visits.at[link[0]].unready += share * visit.unready
        count += 1
        if not visit.following:
            return count
        link, visit = &visits.at[link[0]].following, chain + visit.following


cdef inline int move(
    Graph* graph, Outcomes* outcomes, size_t node, size_t to, double share
) except -1 nogil:
    if share > 0:
        graph.player.work.done += 10 * add_visits(
            graph, outcomes, to, outcomes.here.at, outcomes.here.first[node], share
        )
    return 0


cdef inline int draw_bonus(
    Graph* graph, Outcomes* outcomes, size_t number, int turn
) except -1 nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const double* rises = rises_from(graph.bonus, turn, node.level)
    cdef uint64_t levels = graph.bonus.later[node.level]
    cdef int index
    for index in range(node.links):
        move(graph, outcomes, number, link_of(graph, node, index), rises[pop_bit(&levels)])
    return move(graph, outcomes, number, number, rises[node.level])


cdef inline int draw_tile(
    Graph* graph, Prizes* prizes, const Values* values, Outcomes* outcomes, size_t number, int turn
) except -1 nogil:
    cdef Node* node = graph.waiting.at + number
    cdef uint32_t at = outcomes.here.first[number]
    cdef double points = 0, won
    cdef Visit visit
    cdef int index
    cdef Plan plan
    make_plan(graph, values, number, turn, &plan)
    for index in range(plan.count):
        plan.nodes[index] = values.choices[plan.nodes[index]]
        prefetch(graph.waiting.at + plan.nodes[index])
        prefetch(outcomes.there.at + outcomes.there.first[plan.nodes[index]])
    cdef int room = plan.wall - plan.outs
    if plan.outs and prizes.pay:
        points = points_of_a_win(graph, prizes, node, turn)
    while plan.outs and at:
        visit = outcomes.here.at[at]
        won, at = visit.chance * plan.outs / plan.wall, visit.following
        outcomes.wins[turn][visit.start] += won
        outcomes.points[visit.start] += won * points
    for index in range(plan.count):
        move(graph, outcomes, number, plan.nodes[index], plan.copies[index] / <double>plan.wall)
        room -= plan.copies[index]
    move(graph, outcomes, number, number, room / <double>plan.wall)
    return spend(&graph.player.work, 20 + 8 * node.edge_count)
