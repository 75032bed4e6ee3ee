# Which hands a guided search works out, and which of those stands in for each of the rest.
#
# Every hand has a share of the chance of winning. Of hands that are alike, one is worked out
# whenever their shares have added up to enough, and carries those shares on. How much is enough
# follows from the work that is left. This is systematic sampling, so it takes no random numbers.

from libc.math cimport frexp
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free

from common.word_map cimport WordMap, free_map, map_at, map_find, map_values, new_map
from solver.goal cimport Hand
from solver.graph cimport Graph, Node, with_room


cdef enum:  # A likeness is a hand's sort, and under that its promise on a scale of logarithms.
    STEPS_TO_DOUBLE = 16
    STEPS_IN_A_STRATUM = 4
    STEPS = 1024
    WHOLE_SORT = 0  # In place of a step.
    STRATA = STEPS

cdef enum:  # Working out more hardly changes the answer.
    ENOUGH_HANDS = 3000
    ENOUGH_AT_ONE_LEVEL = 1800

cdef struct Candidate:  # By waiting node.
    double promise, share
    uint32_t likeness
    uint32_t stand_in  # Itself if it is worked out; 0 until one is found.
    int moves  # About how many more it will make.

cdef struct Group:
    double share  # Not yet carried on.
    uint64_t node  # The last that was worked out.

cdef struct Sampling:
    Candidate* candidates
    size_t room, visited, worked_out
    int64_t most_hands
    double ahead  # The shares of the hands still to visit, times their moves.
    WordMap groups


cdef inline void clear_sampling(Sampling* sampling) noexcept nogil:
    free(sampling.candidates)
    free_map(&sampling.groups)
    sampling[0] = Sampling(NULL, 0, 0, 0, ENOUGH_HANDS, 0, new_map(1, 2))


cdef inline int add_candidate(
    Sampling* sampling, size_t number, const Node* node, const Hand* hand, int distance,
    double promise,
) except -1 nogil:
    cdef int exponent
    cdef double fraction = 2 * frexp(max(promise, 1e-12), &exponent) - 1
    cdef int step = (exponent + 48) * STEPS_TO_DOUBLE + <int>(fraction * STEPS_TO_DOUBLE)
    cdef uint32_t sort = node.level << 10 | distance << 4 | min(<int>hand.packed.flies, 2) << 2
    sort |= (node.outs > 0) << 1 | (promise > 0)
    sampling.candidates = <Candidate*>with_room(
        sampling.candidates, number, &sampling.room, sizeof(Candidate)
    )
    sampling.candidates[number] = Candidate(
        promise, 0, sort * 2 * STEPS + min(step, STEPS - 1), 0, min(distance, 8) + 2
    )
    return 0


cdef inline void add_share(Sampling* sampling, size_t number, double share) noexcept nogil:
    if number > sampling.visited:
        sampling.candidates[number].share += share
        sampling.ahead += share * sampling.candidates[number].moves


cdef inline Group* group_at(Sampling* sampling, uint64_t key) except NULL nogil:
    return <Group*>map_at(&sampling.groups, &key, 1)


cdef inline int is_chosen(
    Sampling* sampling, size_t number, bint is_needed, int64_t work_done, int64_t work_left
) except -1 nogil:
    """Visits the next node. The first of each sort is chosen even if no work is left."""
    cdef Candidate* candidate = sampling.candidates + number
    cdef uint32_t step = candidate.likeness % STEPS, sort = candidate.likeness - step
    cdef int64_t count = sampling.worked_out + 1
    cdef int64_t hands_left = min(work_left * count // (work_done + 1), sampling.most_hands - count)
    cdef double enough = sampling.ahead / max(hands_left, 1)
    sampling.ahead -= candidate.share * candidate.moves
    sampling.visited = number
    is_needed |= group_at(sampling, sort + WHOLE_SORT).node == 0
    cdef Group* stratum = group_at(sampling, sort + STRATA + step // STEPS_IN_A_STRATUM)
    stratum.share += candidate.share
    if not (is_needed or hands_left > 0 and 2 * stratum.share >= enough):
        candidate.stand_in = group_at(sampling, candidate.likeness).node
        return False
    candidate.share = max(candidate.share, min(enough, 2 * stratum.share))
    stratum.share -= candidate.share
    candidate.stand_in = number
    group_at(sampling, sort + WHOLE_SORT).node = number
    group_at(sampling, candidate.likeness).node = number
    sampling.worked_out += 1
    return True


cdef inline int use_stand_ins(Sampling* sampling, Graph* graph) except -1 nogil:
    """Leads every discard and link to a node that has edges."""
    cdef size_t number, edge
    cdef Node* node
    for number in range(1, graph.waiting.count):
        find_stand_in(sampling, graph.waiting.at, number)
    for number in range(graph.drawn.count):
        node = graph.drawn.at + number
        for edge in range(node.first_edge, node.first_edge + node.edge_count):
            graph.edges[edge] = sampling.candidates[graph.edges[edge]].stand_in
    for number in range(1, graph.waiting.count):
        node = graph.waiting.at + number
        for edge in range(node.first_edge - node.links, node.first_edge):
            graph.edges[edge] = sampling.candidates[graph.edges[edge]].stand_in
        if sampling.candidates[number].stand_in != number:
            node.outs = 0  # So that it is never scored.
    return 0


cdef inline int find_stand_in(Sampling* sampling, Node* nodes, size_t number) except -1 nogil:
    """The one of its sort that is nearest in promise. A ready hand keeps its own outs."""
    cdef Candidate* candidate = sampling.candidates + number
    cdef int step = candidate.likeness % STEPS, outs = nodes[number].outs, offset = 0
    cdef Py_ssize_t found
    cdef uint64_t key
    cdef Group* group
    while not candidate.stand_in:
        key = <int64_t>candidate.likeness + offset
        found = map_find(&sampling.groups, &key, 1) if WHOLE_SORT < step + offset < STEPS else -1
        if found >= 0:
            candidate.stand_in = (<Group*>map_values(&sampling.groups, found)).node
        offset = (offset <= 0) - offset
    if nodes[candidate.stand_in].outs != outs:
        group = group_at(sampling, <uint64_t>candidate.stand_in << 40 | <uint64_t>outs << 32)
        if not group.node:
            group.node, nodes[number] = number, nodes[candidate.stand_in]
            nodes[number].outs = outs
        candidate.stand_in = group.node
    return 0
