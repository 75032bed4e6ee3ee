# The best play, by backward induction from the last draw.
#
# Detours lead in circles, so the nodes have no order. The turns have: each takes one pass over the
# graph, and reads only the turn after it.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport FLY, MOST_TILES
from common.word_map cimport resized
from common.words cimport all_if, pop_bit, prefetch
from solver.bonus cimport rises_from
from solver.graph cimport (
    COPY_BITS, DEAD_END, MOST_COPIES, MOST_EDGES, Graph, Node, Nodes, link_of,
)
from solver.prizes cimport Prizes, points_of_a_win


cdef extern from *:
    # Ending ready is worth so little that it decides only between plays that cannot win.
    const double READY_AT_THE_END "1e-30"
    # Values nearer than this are equal, whatever order their sums were taken in.
    const double CLEARLY_MORE "(1 + 1e-13)"


cdef enum:  # The stages of a turn, from its end.
    DISCARD, DRAW, BONUS
    FOLLOW  # When the play is followed: see outcomes.pxd.

cdef enum:
    NODES_AHEAD = 4  # Their values are fetched early.

cdef struct Runs:
    # Each node's number and then its edges, in runs of one length, so that loops over the edges end
    # where the processor expects. Those with n edges begin at starts[n].
    uint32_t* words
    size_t starts[MOST_EDGES + 2]

cdef struct Values:
    double* table  # [turn][waiting node], before that turn's bonus tiles; then room to work in.
    # By drawn node, at an even and an odd turn: its value, and where its best discard leads.
    double* drawn[2]
    uint32_t* choices[2]
    Runs draws, discards
    size_t count
    bint must_keep  # Without detours, a draw that brings the goal nearer is never let go.

cdef struct Plan:
    # What a waiting node does with each of the tiles in the wall. It lets go of those left over.
    int wall, outs, count
    uint8_t copies[FLY + 1]
    uint32_t nodes[FLY + 1]  # Drawn nodes.


cdef inline double* values_at(const Values* values, int turn) noexcept nogil:
    return values.table + turn * values.count


cdef inline const uint32_t* part_of_run(
    const Runs* runs, size_t edge_count, size_t part, size_t parts
) noexcept nogil:
    """Where it starts."""
    cdef size_t size = runs.starts[edge_count + 1] - runs.starts[edge_count]
    if size:
        size = size // (edge_count + 1) * part // parts * (edge_count + 1)
    return runs.words + runs.starts[edge_count] + size


cdef inline void value_discards(
    const Values* values, int turn, bint with_choice, size_t part, size_t parts
) noexcept nogil:
    """Of every drawn node. The choice is the first discard that no other clearly beats."""
    cdef const double* later = values_at(values, turn + 1)
    cdef double* drawn = values.drawn[turn & 1]
    cdef const uint32_t* entry
    cdef const uint32_t* end
    cdef size_t edge_count, index
    cdef uint32_t choice
    cdef double best
    for edge_count in range(<size_t>MOST_TILES + 1):
        entry = part_of_run(&values.discards, edge_count, part, parts)
        end = part_of_run(&values.discards, edge_count, part + 1, parts)
        while entry < end:
            best, choice = 0, DEAD_END
            for index in range(1, edge_count + 1):
                best = max(best, later[entry[index]])
            drawn[entry[0]] = best
            if with_choice:
                for index in range(edge_count, 0, -1):
                    choice ^= (choice ^ entry[index]) & <uint32_t>all_if(
                        later[entry[index]] * CLEARLY_MORE >= best
                    )
                values.choices[turn & 1][entry[0]] = choice
            entry += edge_count + 1


cdef inline int optional_draws(const Values* values, const Node* node) noexcept nogil:
    """How many of the edges, from the first, are for tiles that may be let go."""
    return 0 if values.must_keep else node.edge_count - node.keeps_fly


cdef inline void expect_draws(
    const Graph* graph, const Values* values, size_t number, int turn
) noexcept nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const uint32_t* edges = graph.edges + node.first_edge
    cdef const double* drawn = values.drawn[turn & 1]
    cdef int index
    for index in range(node.edge_count):
        prefetch(drawn + (edges[index] >> COPY_BITS))


cdef inline void make_plan(
    const Graph* graph, const Values* values, size_t number, int turn, Plan* plan
) noexcept nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const uint32_t* edges = graph.edges + node.first_edge
    cdef const double* drawn = values.drawn[turn & 1]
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
    const uint32_t* edges, int edge_count,
) except? -1 nogil:
    cdef const Node* node = graph.waiting.at + number
    cdef const double* drawn = values.drawn[turn & 1]
    cdef const double* later = values_at(values, turn + 1)
    cdef double stay = later[number], total = 0, value
    cdef double enough = stay * CLEARLY_MORE
    cdef int wall = graph.unseen_count - turn, outs = min(<int>node.outs, wall)
    cdef int index, copies, room = wall - outs, optional = optional_draws(values, node)
    cdef Plan plan
    for index in range(edge_count):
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


cdef inline int value_draws(
    Graph* graph, Prizes* prizes, const Values* values, int turn, double* found, size_t part,
    size_t parts,
) except -1 nogil:
    cdef const double* drawn = values.drawn[turn & 1]
    cdef const uint32_t* entry
    cdef const uint32_t* end
    cdef const uint32_t* ahead
    cdef int edge_count, index
    for edge_count in range(MOST_EDGES + 1):
        entry = part_of_run(&values.draws, edge_count, part, parts)
        end = part_of_run(&values.draws, edge_count, part + 1, parts)
        while entry < end:
            ahead = entry + NODES_AHEAD * (edge_count + 1)
            if ahead < end:
                prefetch(graph.waiting.at + ahead[0])
                prefetch(values_at(values, turn + 1) + ahead[0])
                for index in range(1, edge_count + 1):
                    prefetch(drawn + (ahead[index] >> COPY_BITS))
            found[entry[0]] = value_of_drawing(
                graph, prizes, values, entry[0], turn, entry + 1, edge_count
            )
            entry += edge_count + 1
    return 0


cdef inline void free_values(Values* values) noexcept nogil:
    free(values.table)
    free(values.choices[0])
    free(values.draws.words)
    free(values.discards.words)
    values.table, values.choices[0] = NULL, NULL
    values.draws.words = values.discards.words = NULL


cdef inline int sort_edges(const Graph* graph, const Nodes* nodes, Runs* runs) except -1 nogil:
    cdef size_t ends[MOST_EDGES + 1]
    cdef size_t number, index
    cdef const Node* node
    cdef uint32_t* entry
    memset(runs.starts, 0, sizeof(runs.starts))
    for number in range(nodes.count):
        runs.starts[nodes.at[number].edge_count + 1] += nodes.at[number].edge_count + 1
    for index in range(<size_t>MOST_EDGES + 1):
        ends[index] = runs.starts[index]
        runs.starts[index + 1] += runs.starts[index]
    runs.words = <uint32_t*>resized(NULL, runs.starts[MOST_EDGES + 1] * sizeof(uint32_t))
    for number in range(nodes.count):
        node = nodes.at + number
        entry = runs.words + ends[node.edge_count]
        entry[0] = <uint32_t>number
        for index in range(node.edge_count):
            entry[index + 1] = graph.edges[node.first_edge + index]
        ends[node.edge_count] += node.edge_count + 1
    return 0


cdef inline int start_values(const Graph* graph, Values* values) except -1 nogil:
    """With those after the last draw."""
    cdef size_t number, count = graph.waiting.count, drawn = graph.drawn.count
    free_values(values)
    sort_edges(graph, &graph.waiting, &values.draws)
    sort_edges(graph, &graph.drawn, &values.discards)
    values.count = count
    values.choices[0] = <uint32_t*>resized(NULL, 2 * drawn * sizeof(uint32_t))
    values.choices[1] = values.choices[0] + drawn
    values.table = <double*>resized(NULL, ((graph.draws + 2) * count + 2 * drawn) * sizeof(double))
    values.drawn[0] = values_at(values, graph.draws + 2)
    values.drawn[1] = values.drawn[0] + drawn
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
    cdef double* now = values_at(values, turn)
    cdef double* after_bonus = now
    cdef size_t number
    if graph.bonus.level_count > 1:
        after_bonus = values_at(values, graph.draws + 1)
    if stage == DISCARD:
        value_discards(values, turn, False, part, parts)
    elif stage == DRAW:
        value_draws(graph, prizes, values, turn, after_bonus, part, parts)
    else:
        for number in range(values.count * part // parts, values.count * (part + 1) // parts):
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
