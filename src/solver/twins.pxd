# Honours that play the same part in a search: the first hand and the wall have as many of one as of
# the other, and they score alike. Of twins that a hand holds equally, only one need be followed.

from libc.stdint cimport uint64_t

from common.rules cimport FIRST_HONOUR, KINDS, STANDARD
from common.words cimport ONE, pop_bit
from readings.fan cimport Scorer, times_of
from readings.features cimport AT_CHOWS, AT_NOT_GREEN, AT_SUITS, AT_WAITS, put, whole
from readings.groups cimport PAIR, PUNG
from solver.goal cimport Hand
from solver.graph cimport Graph


cdef enum:
    FIRST_DRAGON = FIRST_HONOUR + 4


cdef inline int find_twins(Graph* graph) except -1 nogil:
    cdef int kind, other
    for kind in range(FIRST_HONOUR, KINDS):
        for other in range(FIRST_HONOUR, kind):
            if (
                graph.first.counts[kind] == graph.first.counts[other]
                and graph.unseen[kind] == graph.unseen[other]
                and graph.player.supply[kind] == graph.player.supply[other]
                and graph.player.usable[kind] == graph.player.usable[other]
                and (not graph.player.goal.scorer or score_alike(graph, kind, other))
            ):
                graph.twins[kind] |= ONE << other
                graph.twins[other] |= ONE << kind
    return 0


cdef inline int score_alike(const Graph* graph, int kind, int other) except -1 nogil:
    """Items tell winds from dragons, and single one out by its pung, its pair or its colour."""
    cdef const Scorer* scorer = graph.player.goal.scorer
    cdef uint64_t among_chows = put(3, AT_CHOWS) + put(1, AT_SUITS)
    cdef uint64_t situation = graph.bonus.grades[0].situation
    cdef uint64_t features[2]
    cdef uint64_t read[2]
    cdef int form, which, item
    read[0] = read[1] = 0
    if (kind < FIRST_DRAGON) != (other < FIRST_DRAGON):
        return False
    for form in range(PAIR, PUNG + 1):
        features[0] = scorer.reading.group_features[form][kind]
        features[1] = scorer.reading.group_features[form][other]
        if (features[0] ^ features[1]) >> AT_NOT_GREEN & 1:
            return False
        for which in range(2):
            features[which] = whole(features[which] + among_chows, STANDARD) + put(3, AT_WAITS)
        for item in range(scorer.item_count):
            if times_of(scorer, item, features[0], situation, read) != times_of(
                scorer, item, features[1], situation, read
            ):
                return False
    return True


cdef inline uint64_t twins_alike(const Graph* graph, const Hand* hand, int tile) noexcept nogil:
    cdef uint64_t twins = graph.twins[tile], alike = 0
    cdef int twin
    while twins:
        twin = pop_bit(&twins)
        alike |= <uint64_t>(hand.counts[twin] == hand.counts[tile]) << twin
    return alike
