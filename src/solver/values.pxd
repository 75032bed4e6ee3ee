# The best play, by backward induction from the last draw.
#
# Detours lead in circles, so the nodes have no order. The turns have: each takes one pass over the
# graph, and reads only the turn after it.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport FLY, MOST_TILES
from common.word_map cimport resized
from common.words cimport all_if, pop_bit
from solver.bonus cimport rises_from
from solver.graph cimport COPY_BITS, DEAD_END, MOST_COPIES, Graph, Node, link_of
from solver.prizes cimport Prizes, points_of_a_win


cdef extern from *:
    # Ending ready is worth so little that it decides only between plays that cannot win.
    const double READY_AT_THE_END "1e-30"
    # Values nearer than this are equal, whatever order their sums were taken in.
    const double CLEARLY_MORE "(1 + 1e-13)"


cdef enum:  # The stages of a turn, from its end.
    DISCARD, DRAW, BONUS

cdef struct Values:
    double* table  # [turn][waiting node], before that turn's bonus tiles; then room to work in.
    uint32_t* choices  # By drawn node: where its best discard leads, at the turn being followed.
    # Each drawn node's number and then its edges, in runs of one length, so that loops over the
    # edges end where the processor expects. Those with n edges begin at runs[n].
    uint32_t* discards
    size_t runs[MOST_TILES + 2]
    size_t count
    bint must_keep  # Without detours, a draw that brings the goal nearer is never let go.

cdef struct Plan:
    # What a waiting node does with each of the tiles in the wall. It lets go of those left over.
    int wall, outs, count
    uint8_t copies[FLY + 1]
    uint32_t nodes[FLY + 1]  # Drawn nodes.


cdef inline double* values_at(const Values* values, int turn) noexcept nogil:
    return values.table + turn * values.count


cdef inline double* drawn_values(const Graph* graph, const Values* values) noexcept nogil:
    return values_at(values, graph.draws + 2)


cdef inline void value_discards(
    const Graph* graph, const Values* values, int turn, bint with_choice, size_t part, size_t parts
) noexcept nogil:
    """Of every drawn node. The choice is the first discard that no other clearly beats."""
    cdef const double* later = values_at(values, turn + 1)
    cdef double* drawn = drawn_values(graph, values)
    cdef const uint32_t* entry
    cdef size_t edge_count, count, index, _
    cdef uint32_t choice
    cdef double best
    for edge_count in range(<size_t>MOST_TILES + 1):
        count = (values.runs[edge_count + 1] - values.runs[edge_count]) // (edge_count + 1)
        entry = values.discards + values.runs[edge_count] + count * part // parts * (edge_count + 1)
        for _ in range(count * part // parts, count * (part + 1) // parts):
            best, choice = 0, DEAD_END
            for index in range(1, edge_count + 1):
                best = max(best, later[entry[index]])
            drawn[entry[0]] = best
            if with_choice:
                for index in range(edge_count, 0, -1):
                    choice ^= (choice ^ entry[index]) & <uint32_t>all_if(
                        later[entry[index]] * CLEARLY_MORE >= best
                    )
                values.choices[entry[0]] = choice
            entry += edge_count + 1


cdef inline int optional_draws(const Values* values, const Node* node) noexcept nogil:
    """How many of the edges, from the first, are for tiles that may be let go."""
    return 0 if values.must_keep else node.edge_count - node.keeps_fly


cdef inline void make_plan(
    const Graph* graph, const Values* values, size_t number, int turn, Plan* plan
) noexcept nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const uint32_t* edges = graph.edges + node.first_edge
    cdef const double* drawn = drawn_values(graph, values)
    cdef double enough = values_at(values, turn + 1)[number] * CLEARLY_MORE
    cdef int index, worst, room, count = 0, optional = optional_draws(values, node)
    plan.wall = graph.unseen_count - turn
    plan.outs = min(<int>node.outs, plan.wall)
    room = plan.wall - plan.outs
    for index in range(node.edge_count):
        plan.nodes[count] = edges[index] >> COPY_BITS
        plan.copies[count] = edges[index] & MOST_COPIES
        count += (drawn[plan.nodes[count]] > enough) | (index >= optional)
    for index in range(count):
        room -= plan.copies[index]
    plan.count = count
    # The model can want more tiles than a short wall has. Then the least wanted were thrown away.
    while room < 0:
        worst = 0
        for index in range(1, plan.count):
            if drawn[plan.nodes[index]] < drawn[plan.nodes[worst]]:
                worst = index
        room += plan.copies[worst]
        if room > 0:
            plan.copies[worst] = room
        else:
            plan.count -= 1
            plan.nodes[worst], plan.copies[worst] = plan.nodes[plan.count], plan.copies[plan.count]


cdef inline double value_of_drawing(
    Graph* graph, Prizes* prizes, const Values* values, size_t number, int turn,
    const double* drawn,
) except? -1 nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const uint32_t* edges = graph.edges + node.first_edge
    cdef const double* later = values_at(values, turn + 1)
    cdef double stay = later[number], total = 0, value
    cdef double enough = stay * CLEARLY_MORE
    cdef int wall = graph.unseen_count - turn, outs = min(<int>node.outs, wall)
    cdef int index, copies, room = wall - outs, optional = optional_draws(values, node)
    cdef Plan plan
    for index in range(node.edge_count):
        value = drawn[edges[index] >> COPY_BITS]
        copies = (edges[index] & MOST_COPIES) * ((value > enough) | (index >= optional))
        total += copies * value
        room -= copies
    if room < 0:
        make_plan(graph, values, number, turn, &plan)
        total = room = 0
        for index in range(plan.count):
            total += plan.copies[index] * drawn[plan.nodes[index]]
    if outs and prizes.are_the_aim:
        total += outs * points_of_a_win(graph, prizes, graph.waiting.at + number, turn)
    else:
        total += outs
    return (total + room * stay) / wall


cdef inline void free_values(Values* values) noexcept nogil:
    free(values.table)
    free(values.choices)
    free(values.discards)
    values.table, values.choices, values.discards = NULL, NULL, NULL


cdef inline int sort_discards(const Graph* graph, Values* values) except -1 nogil:
    cdef size_t ends[MOST_TILES + 1]
    cdef size_t number, index
    cdef const Node* node
    cdef uint32_t* entry
    memset(values.runs, 0, sizeof(values.runs))
    for number in range(graph.drawn.count):
        node = graph.drawn.at + number
        values.runs[node.edge_count + 1] += node.edge_count + 1
    for index in range(<size_t>MOST_TILES + 1):
        ends[index] = values.runs[index]
        values.runs[index + 1] += values.runs[index]
    values.discards = <uint32_t*>resized(NULL, values.runs[MOST_TILES + 1] * sizeof(uint32_t))
    for number in range(graph.drawn.count):
        node = graph.drawn.at + number
        entry = values.discards + ends[node.edge_count]
        entry[0] = <uint32_t>number
        for index in range(node.edge_count):
            entry[index + 1] = graph.edges[node.first_edge + index]
        ends[node.edge_count] += node.edge_count + 1
    return 0


cdef inline int start_values(const Graph* graph, Values* values) except -1 nogil:
    """With those after the last draw."""
    cdef size_t number, count = graph.waiting.count
    free_values(values)
    sort_discards(graph, values)
    values.count = count
    values.choices = <uint32_t*>resized(NULL, graph.drawn.count * sizeof(uint32_t))
    values.table = <double*>resized(
        NULL, ((graph.draws + 2) * count + graph.drawn.count) * sizeof(double)
    )
    for number in range(count):
        values_at(values, graph.draws)[number] = (
            READY_AT_THE_END * graph.waiting.at[number].is_ready
        )
    return 0


cdef inline int evaluate_part(
    Graph* graph, Prizes* prizes, const Values* values, int turn, int stage, size_t part,
    size_t parts,
) except -1 nogil:
    """Threads may share the parts of one stage, unless they play for points, which are lazy."""
    cdef size_t number, first = values.count * part // parts
    cdef size_t stop = values.count * (part + 1) // parts
    cdef double* now = values_at(values, turn)
    cdef const double* drawn = drawn_values(graph, values)
    cdef double* after_bonus = now
    if graph.bonus.level_count > 1:
        after_bonus = values_at(values, graph.draws + 1)
    if stage == DISCARD:
        value_discards(graph, values, turn, False, part, parts)
    elif stage == DRAW:
        for number in range(first, stop):
            after_bonus[number] = value_of_drawing(graph, prizes, values, number, turn, drawn)
    else:
        for number in range(first, stop):
            now[number] = value_before_bonus(graph, number, turn, after_bonus)
    return 0


cdef inline double value_before_bonus(
    const Graph* graph, size_t number, int turn, const double* after_bonus
) noexcept nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const double* rises = rises_from(graph.bonus, turn, node.level)
    cdef uint64_t levels = graph.bonus.later[node.level]
    cdef double total = rises[node.level] * after_bonus[number]
    cdef int index
    for index in range(node.links):
        total += rises[pop_bit(&levels)] * after_bonus[link_of(graph, node, index)]
    return total
