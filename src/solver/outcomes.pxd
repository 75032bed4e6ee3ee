# What comes of the best play: it is followed forwards, from all the first discards at once.
#
# A node that the play reaches has a row: its chance after each first discard, and then the part of
# each in which the hand has never been ready.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport MOST_TILES
from common.word_map cimport resized
from common.words cimport pop_bit, prefetch
from solver.bonus cimport MOST_DRAWS, rises_from
from solver.graph cimport Graph, Node, link_of, with_room
from solver.prizes cimport Prizes, points_of_a_win
from solver.values cimport Plan, Values, expect_draws, make_plan
from solver.work cimport spend


cdef enum:
    MOVES_AT_ONCE = 256  # Their rows are fetched together.

cdef struct Visits:
    uint32_t* row_of  # By node: the number of its row plus one, or 0.
    double* rows
    size_t count, room

cdef struct Move:
    double share
    const double* row
    size_t to

cdef struct Outcomes:  # By first discard.
    double wins[MOST_DRAWS][MOST_TILES]  # On each draw.
    double ready[MOST_TILES]
    double points[MOST_TILES]
    Visits here, there
    Move moves[MOVES_AT_ONCE]
    int move_count


cdef inline void free_outcomes(Outcomes* outcomes) noexcept nogil:
    free(outcomes.here.row_of)
    free(outcomes.there.row_of)
    free(outcomes.here.rows)
    free(outcomes.there.rows)
    memset(outcomes, 0, sizeof(Outcomes))


cdef inline int start_play(const Graph* graph, Outcomes* outcomes) except -1 nogil:
    cdef size_t size = graph.waiting.count * sizeof(uint32_t)
    cdef double sure[MOST_TILES][2 * MOST_TILES]
    cdef int start
    free_outcomes(outcomes)
    outcomes.here.row_of = <uint32_t*>resized(NULL, size)
    outcomes.there.row_of = <uint32_t*>memset(resized(NULL, size), 0, size)
    memset(sure, 0, sizeof(sure))
    for start in range(graph.start_count):
        sure[start][start] = sure[start][graph.start_count + start] = 1
        move(graph, outcomes, sure[start], graph.starts[start], 1)
    return arrive(graph, outcomes)


cdef inline int follow_turn(
    Graph* graph, Prizes* prizes, const Values* values, Outcomes* outcomes, int turn
) except -1 nogil:
    """The values must have the choices of this turn."""
    cdef size_t number
    if graph.bonus.level_count > 1:
        for number in range(graph.waiting.count):
            if outcomes.here.row_of[number]:
                draw_bonus(graph, outcomes, number, turn)
        arrive(graph, outcomes)
    for number in range(graph.waiting.count):
        if number + 2 < graph.waiting.count and outcomes.here.row_of[number + 2]:
            expect_draws(graph, values, number + 2, turn)
            expect_row(graph, row_at(graph, &outcomes.here, number + 2))
        if outcomes.here.row_of[number]:
            draw_tile(graph, prizes, values, outcomes, number, turn)
    return arrive(graph, outcomes)


cdef inline double* row_at(const Graph* graph, const Visits* visits, size_t node) noexcept nogil:
    return <double*>visits.rows + (visits.row_of[node] - 1) * <size_t>2 * graph.start_count


cdef inline void expect_row(const Graph* graph, const double* row) noexcept nogil:
    cdef int index
    for index in range(0, 2 * graph.start_count, 8):
        prefetch(row + index)


cdef inline int arrive(const Graph* graph, Outcomes* outcomes) except -1 nogil:
    """A hand that has become ready counts now."""
    cdef size_t number
    cdef double* unready
    cdef int start
    make_moves(graph, outcomes)
    outcomes.here, outcomes.there = outcomes.there, outcomes.here
    outcomes.there.count = 0
    memset(outcomes.there.row_of, 0, graph.waiting.count * sizeof(uint32_t))
    for number in range(graph.waiting.count):
        if outcomes.here.row_of[number] and graph.waiting.at[number].is_ready:
            unready = row_at(graph, &outcomes.here, number) + graph.start_count
            for start in range(graph.start_count):
                outcomes.ready[start] += unready[start]
                unready[start] = 0
    return 0


cdef inline int move(
    const Graph* graph, Outcomes* outcomes, const double* row, size_t to, double share
) except -1 nogil:
    prefetch(outcomes.there.row_of + to)
    outcomes.moves[outcomes.move_count] = Move(share, row, to)
    outcomes.move_count += share > 0
    return make_moves(graph, outcomes) if outcomes.move_count == MOVES_AT_ONCE else 0


cdef inline int make_moves(const Graph* graph, Outcomes* outcomes) except -1 nogil:
    cdef Visits* there = &outcomes.there
    cdef size_t width = 2 * graph.start_count, size = width * sizeof(double), column
    cdef Move made
    cdef double* row
    cdef int index
    for index in range(outcomes.move_count):
        if not there.row_of[outcomes.moves[index].to]:
            there.rows = <double*>with_room(there.rows, there.count, &there.room, size)
            memset(there.rows + there.count * width, 0, size)
            there.count += 1
            there.row_of[outcomes.moves[index].to] = there.count
        expect_row(graph, row_at(graph, there, outcomes.moves[index].to))
    for index in range(outcomes.move_count):
        made = outcomes.moves[index]
        row = row_at(graph, there, made.to)
        for column in range(width):
            row[column] += made.share * made.row[column]
    outcomes.move_count = 0
    return 0


cdef inline int draw_bonus(
    Graph* graph, Outcomes* outcomes, size_t number, int turn
) except -1 nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const double* row = row_at(graph, &outcomes.here, number)
    cdef const double* rises = rises_from(graph.bonus, turn, node.level)
    cdef uint64_t levels = graph.bonus.later[node.level]
    cdef int index
    for index in range(node.links):
        move(graph, outcomes, row, link_of(graph, node, index), rises[pop_bit(&levels)])
    move(graph, outcomes, row, number, rises[node.level])
    return spend(&graph.player.work, 20 + 20 * node.links)


cdef inline int draw_tile(
    Graph* graph, Prizes* prizes, const Values* values, Outcomes* outcomes, size_t number, int turn
) except -1 nogil:
    cdef Node* node = graph.waiting.at + number
    cdef const double* row = row_at(graph, &outcomes.here, number)
    cdef double points = 0, won, share
    cdef int index, start
    cdef Plan plan
    make_plan(graph, values, number, turn, &plan)
    cdef int room = plan.wall - plan.outs
    if plan.outs and prizes.pay:
        points = points_of_a_win(graph, prizes, node, turn)
    for start in range(graph.start_count if plan.outs else 0):
        won = row[start] * plan.outs / plan.wall
        outcomes.wins[turn][start] += won
        outcomes.points[start] += won * points
    for index in range(plan.count):
        share = plan.copies[index] / <double>plan.wall
        move(graph, outcomes, row, values.choices[turn & 1][plan.nodes[index]], share)
        room -= plan.copies[index]
    move(graph, outcomes, row, number, room / <double>plan.wall)
    return spend(&graph.player.work, 40 + 8 * node.edge_count + 20 * plan.count)
