# What the waits of a ready hand pay.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy, memset

from common.word_map cimport WordMap, map_add, map_at, map_key
from common.words cimport pop_bit
from readings.fan cimport Worth
from solver.bonus cimport MOST_GRADES, Grade
from solver.goal cimport Hand, score_win
from solver.graph cimport Graph, Node, OpenHand, copies_left, unpack_hand


cdef struct Prizes:
    void* pay  # Python's pay(fan, limit_hands), or NULL in a game without points.
    bint are_the_aim
    # Scoring with Fly costs more than sharing nodes saves, so it is left until play gets there.
    bint can_wait
    WordMap payments
    # A prize is, for each grade, the points of all the outs together. They are numbered from 1.
    WordMap known


cdef inline double points_for(Prizes* prizes, int64_t fan, int limit_hands) except? -1 nogil:
    cdef uint64_t key = fan << 8 | limit_hands
    cdef size_t count = prizes.payments.count
    cdef uint64_t* known = map_at(&prizes.payments, &key, 1)
    cdef double points
    if prizes.payments.count > count:
        with gil:
            points = (<object>prizes.pay)(fan, limit_hands)
        memcpy(known, &points, sizeof(double))
    memcpy(&points, known, sizeof(double))
    return points


cdef inline Py_ssize_t prize_for(
    Graph* graph, Prizes* prizes, Hand* hand, int level, uint64_t waits
) except -1 nogil:
    cdef int64_t limit = graph.player.goal.scorer.limit, fan
    cdef int grades = graph.bonus.grade_count, tile, copies, index
    cdef double points[MOST_GRADES]
    cdef uint64_t key[MOST_GRADES]
    cdef const Grade* grade
    cdef const Grade* scored
    cdef Worth worth
    memset(points, 0, grades * sizeof(double))
    while waits:
        tile = pop_bit(&waits)
        copies, scored = copies_left(graph, hand, tile), NULL
        hand.counts[tile] += 1
        for index in range(grades if copies else 0):
            grade = &graph.bonus.grades[index]
            if grade.level != level:
                continue
            if not scored or scored.context != grade.context:
                scored = grade
                score_win(graph.player, hand.counts, tile, grade.situation, &worth)
            fan = worth.uncapped_fan + (0 if worth.limit_hands else grade.fan - scored.fan)
            points[index] += copies * points_for(prizes, min(fan, limit), worth.limit_hands)
        hand.counts[tile] -= 1
    memcpy(key, points, grades * sizeof(double))
    return map_add(&prizes.known, key, grades) + 1


cdef inline double points_of_a_win(
    Graph* graph, Prizes* prizes, Node* node, int turn
) except? -1 nogil:
    """The mean over the winning copies at that turn. An open hand is scored on first need."""
    cdef int grades = graph.bonus.grade_count, index
    cdef const OpenHand* entry
    cdef double total = 0, points
    cdef Hand hand
    if not node.prize:
        entry = graph.open_hands + node.open_hand
        node = graph.waiting.at + entry.node  # In a guided search, maybe that of a like hand.
        if not node.prize:
            unpack_hand(graph, entry, &hand)
            node.prize = prize_for(graph, prizes, &hand, node.level, entry.useful)
    for index in range(grades):
        memcpy(&points, map_key(&prizes.known, node.prize - 1) + index, sizeof(double))
        total += graph.bonus.shares[turn * grades + index] * points
    return total / node.outs
