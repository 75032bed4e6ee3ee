# A hand's promise is a rough chance of winning, from its distance and outs alone. A guided search
# steers by it, and reports none of it.
#
# To a hand with some Fly, a win that counts only with all four may be the nearest and yet unlikely,
# and no choice of tiles brings a Fly. It would hide the wins to play for, so promise leaves it out.

from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from common.rules cimport FLY, MOST_FLIES, MOST_TILES
from common.words cimport ONE, pop_bit
from solver.bonus cimport MOST_DRAWS, MOST_GRADES, rises_from
from solver.distance cimport Choices, Reach, distance_of, find_choices, find_reach
from solver.goal cimport Hand, Level, as_held, discards_from
from solver.graph cimport Graph, outs_of


cdef enum:
    AIMS = 2
    USUAL_WAIT = 7  # Outs.
    MOST_TURNS = 18  # With more, every hand would seem sure to win.

cdef struct Aim:
    # A level of bonus tiles at which a hand may well win. It stands for the levels near it.
    int level
    double weight

cdef struct Promises:
    Graph* graph
    Level levels[MOST_GRADES][MOST_FLIES + 1]  # The wins to steer for, by the Fly in hand.
    int first_distance[MOST_GRADES]  # To those.
    Aim aims[MOST_GRADES][AIMS]  # By the level that a hand is at.
    double by_reach[MOST_TILES + 1][MOST_DRAWS + 1]  # At one level, by distance and outs.


cdef inline int distance_as_held(Graph* graph, int level) except -1 nogil:
    """Of the first hand, to the wins that need no more Fly."""
    cdef Level fewer = as_held(graph.levels + level, graph.first.packed.flies)
    cdef int distance = graph.first_distance[level]
    if fewer.count < graph.levels[level].count:
        distance = distance_of(graph.player, &fewer, &graph.first)
    return distance


cdef inline Level* steering_level(Promises* promises, const Hand* hand, int level) noexcept nogil:
    return &promises.levels[level][hand.packed.flies]


cdef inline int start_promises(Promises* promises, Graph* graph) except -1 nogil:
    cdef int distance, outs, level, flies
    cdef bint in_time
    promises.graph = graph
    for level in range(graph.bonus.level_count):
        distance = distance_as_held(graph, level)
        in_time = distance <= graph.draws
        promises.first_distance[level] = distance if in_time else graph.first_distance[level]
        for flies in range(MOST_FLIES + 1):
            promises.levels[level][flies] = as_held(
                graph.levels + level, flies if in_time else MOST_FLIES
            )
    memset(promises.by_reach, 0, sizeof(promises.by_reach))
    for distance in range(1, min(graph.draws + 1, <int>MOST_TILES) + 1):
        for outs in range(1, graph.unseen_count + 1):
            promises.by_reach[distance][outs] = mean_chance(graph, distance, outs)
    for level in range(graph.bonus.level_count):
        choose_aims(promises, level)
    return 0


cdef inline double mean_chance(const Graph* graph, int distance, int outs) noexcept nogil:
    """Over the turns. Later steps have outs between the usual ones and a share of these."""
    cdef int turns = max(min(graph.draws + 1, <int>MOST_TURNS), distance), step, _
    cdef double usual = sqrt(USUAL_WAIT * outs / <double>distance), total = 0, moved
    cdef double at_step[MOST_TILES + 1]
    memset(at_step, 0, sizeof(at_step))
    at_step[distance] = 1
    for _ in range(turns):
        for step in range(1, distance + 1):
            moved = outs if step == distance else step * usual
            moved = at_step[step] * min(moved / graph.unseen_count, 1.0)
            at_step[step] -= moved
            at_step[step - 1] += moved
        total += at_step[0]
    return total / turns


cdef inline const double* usual_rises(const Graph* graph, int level) noexcept nogil:
    """The last turn's, as every level can have come by then."""
    return rises_from(graph.bonus, max(graph.draws - 1, 0), level)


cdef inline void choose_aims(Promises* promises, int start) noexcept nogil:
    """Evenly spaced quantiles of the levels at which the first hand would win from this one."""
    cdef const Graph* graph = promises.graph
    cdef int levels = graph.bonus.level_count, turns = 3 * graph.draws // 4 + 1
    cdef int turn, level, later, count = 0
    cdef double now[MOST_GRADES]
    cdef double then[MOST_GRADES]
    cdef double wins[MOST_GRADES]
    cdef double total = 0, passed = 0
    memset(now, 0, sizeof(now))
    memset(wins, 0, sizeof(wins))
    now[start] = 1
    for turn in range(1, turns + 1):
        memset(then, 0, sizeof(then))
        for level in range(levels):
            for later in range(levels):
                then[later] += now[level] * usual_rises(graph, level)[later]
        memcpy(now, then, sizeof(now))
        for level in range(levels):  # Later turns bring more wins.
            wins[level] += now[level] * first_promise(promises, level) * turn
    for level in range(levels):
        total += wins[level]
    for level in range(AIMS):
        promises.aims[start][level] = Aim(start, level == 0)
    for level in range(levels if total else 0):
        passed += wins[level]
        while count < AIMS and passed >= total * (count + 0.5) / AIMS:
            promises.aims[start][count] = Aim(
                level, total / (turns * (turns + 1) // 2) / AIMS / first_promise(promises, level)
            )
            count += 1


cdef inline double first_promise(const Promises* promises, int level) noexcept nogil:
    cdef int distance = promises.first_distance[level]
    if distance > MOST_TILES:
        return 0
    return promises.by_reach[distance][(promises.graph.unseen_count + 3) // 4]


cdef inline double promise_at_level(
    const Promises* promises, const Hand* hand, Reach reach
) noexcept nogil:
    if reach.distance > MOST_TILES:
        return 0
    return promises.by_reach[reach.distance][outs_of(promises.graph, hand, reach.useful)]


cdef inline double promise_of(
    Promises* promises, const Hand* hand, int level, const int* guesses
) except -1 nogil:
    """Of 3k+1 tiles, with a guess at their distance for each aim."""
    cdef Graph* graph = promises.graph
    cdef const Aim* aims = &promises.aims[level][0]
    cdef double promise = 0
    cdef Reach reach
    cdef int aim
    for aim in range(AIMS):
        if not aim or aims[aim].level != aims[aim - 1].level:
            wins = steering_level(promises, hand, aims[aim].level)
            find_reach(graph.player, wins, hand, guesses[aim], False, &reach)
        promise += aims[aim].weight * promise_at_level(promises, hand, reach)
    return promise


cdef inline int rate_discards(
    const Promises* promises, Hand* hand, Level* wins, int distance, double weight, double* ratings
) except -1 nogil:
    """Adds to each discard's rating its promise at one level, and returns the best there.

    A step back gains many outs that only lead to where the hand was. So it is rated well below
    the best, unless the nearest wins have no outs.
    """
    cdef Graph* graph = promises.graph
    cdef double each[FLY + 1]
    cdef int index, tile, best = 0, nearest_only
    cdef uint64_t tiles = 0
    cdef Choices choices
    for nearest_only in range(1, -1, -1):
        find_choices(graph.player, wins, hand, distance, nearest_only, &choices)
        tiles, best = discards_from(hand), choices.discards[0]
        for index in range(choices.count):
            tile = choices.discards[index]
            each[tile] = promise_at_level(promises, hand, choices.reaches[index])
            if choices.reaches[index].distance > choices.nearest:
                each[tile] /= 4
            ratings[tile] += weight * each[tile]
            tiles ^= ONE << tile
            if each[tile] > each[best]:
                best = tile
        if each[best]:
            break
    while tiles:
        ratings[pop_bit(&tiles)] += weight * each[best] / 4
    return best
