# How the bonus tiles that are still in the wall come to a player, draw by draw.
#
# Tiles that play the same part form a type, and a holding is how many of each type have come.
# Holdings that score alike have one grade, and grades with the same wins have one level.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from common.rules cimport COPIES, KINDS, MOST_FLIES


cdef enum:
    MOST_GRADES = 64
    MOST_TYPES = 16
    MOST_DRAWS = KINDS * COPIES + MOST_FLIES

cdef struct Grade:
    uint64_t situation
    int level
    # Grades of one context differ only in the fan that their bonus tiles add to any win.
    int context
    int64_t fan

cdef struct Bonus:
    int grade_count, level_count
    Grade grades[MOST_GRADES]
    uint64_t later[MOST_GRADES]  # For each level, a bit for each other that can follow it.
    double* rises  # [turn][level][level]: the chance of each level before this turn's playing tile.
    double* shares  # [turn][grade]: its share of its level, when that tile comes.

cdef struct Holdings:
    int type_count
    int tiles[MOST_TYPES]
    size_t count
    const uint8_t* grade  # By holding, whose digits are the types, the first of them lowest.


cdef inline const double* rises_from(const Bonus* bonus, int turn, int level) noexcept nogil:
    return bonus.rises + (turn * bonus.level_count + level) * bonus.level_count


cdef inline void free_bonus(Bonus* bonus) noexcept nogil:
    free(bonus.rises)
    free(bonus.shares)


cdef inline int follow_bonus(
    Bonus* bonus, const Holdings* holdings, int playing_tiles, int draws
) except -1 nogil:
    cdef int levels = bonus.level_count, turn
    cdef double* chances = <double*>calloc(holdings.count * (1 + levels), sizeof(double))
    bonus.rises = <double*>calloc((draws + 1) * levels * levels, sizeof(double))
    bonus.shares = <double*>calloc((draws + 1) * bonus.grade_count, sizeof(double))
    if not (chances and bonus.rises and bonus.shares):
        free(chances)
        with gil:
            raise MemoryError
    chances[0] = 1
    for turn in range(draws):
        follow_turn(bonus, holdings, turn, playing_tiles - turn, chances, chances + holdings.count)
        make_conditional(bonus, turn)
    free(chances)
    return 0


cdef inline void follow_turn(
    Bonus* bonus, const Holdings* holdings, int turn, int playing_tiles, double* chances,
    double* arrivals,
) noexcept nogil:
    """Draws until a playing tile comes. `arrivals` keeps apart the turn's first levels."""
    cdef int levels = bonus.level_count, bonus_left = 0, kind, start, level
    cdef int left[MOST_TYPES]
    cdef size_t holding, step
    cdef double each, stops
    cdef double* here
    memset(arrivals, 0, holdings.count * levels * sizeof(double))
    for kind in range(holdings.type_count):
        left[kind] = holdings.tiles[kind]
        bonus_left += left[kind]
    for holding in range(holdings.count):
        level, here = bonus.grades[holdings.grade[holding]].level, arrivals + holding * levels
        here[level] += chances[holding]
        chances[holding] = 0
        for start in range(levels):
            if not here[start]:
                continue
            each = here[start] / (bonus_left + playing_tiles)
            stops, step = each * playing_tiles, 1
            chances[holding] += stops
            bonus.rises[(turn * levels + start) * levels + level] += stops
            for kind in range(holdings.type_count):
                if left[kind]:
                    here[step * levels + start] += each * left[kind]
                step *= holdings.tiles[kind] + 1
        bonus.shares[turn * bonus.grade_count + holdings.grade[holding]] += chances[holding]
        for kind in range(holdings.type_count):
            if left[kind]:
                left[kind] -= 1
                bonus_left -= 1
                break
            left[kind] = holdings.tiles[kind]
            bonus_left += left[kind]


cdef inline void make_conditional(Bonus* bonus, int turn) noexcept nogil:
    cdef double* shares = bonus.shares + turn * bonus.grade_count
    cdef double* rises
    cdef double after[MOST_GRADES]
    cdef double before
    cdef int start, level, grade
    memset(after, 0, sizeof(after))
    for start in range(bonus.level_count):
        rises, before = <double*>rises_from(bonus, turn, start), 0
        for level in range(bonus.level_count):
            before += rises[level]
            after[level] += rises[level]
        for level in range(bonus.level_count):
            if rises[level]:
                rises[level] /= before
                bonus.later[start] |= <uint64_t>(level != start) << level
    for grade in range(bonus.grade_count):
        if shares[grade]:
            shares[grade] /= after[bonus.grades[grade].level]
