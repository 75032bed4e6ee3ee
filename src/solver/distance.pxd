# The exact distance from a hand to a goal: the fewest draws, the winning one included.
#
# A win that is missing m tiles and holds f Fly is max(m, f) draws away, less the Fly in hand.
# Where any shape counts the shanten tables give m. Elsewhere the relaxation does, and
# witnesses settle its doubts.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from common.rules cimport FLY, MOST_TILES, SEVEN_PAIRS, STANDARD, SUITS, Rules, suit_of
from common.word_map cimport map_at
from common.words cimport ONE, pop_bit
from readings.fan cimport Worth
from shanten.caps cimport lowered_in
from shanten.discards cimport Discards, find_discards, without
from shanten.distance cimport is_win, shanten_of
from shanten.packing cimport PLACE_VALUE, Useful, sets_of, state_of
from shanten.special cimport Pairs, nearer_of, pairs_in, special_lack, toward_seven_pairs
from shanten.tables cimport UNSTORED_SHIFT, Draws, Tables, tables_of, useful_tables_of
from shanten.useful cimport drawable, draws_at, locate, useful_by_draws, useful_tiles
from solver.goal cimport (
    UNREACHABLE, FlyCase, Hand, Level, Player, add_to, discards_from, remove_from, score_win,
    tiles_in,
)
from solver.relaxation cimport Gap, keep_nearer, no_gap, relaxed_gap
from solver.witnesses cimport ANY_TILE, useful_by_witness
from solver.work cimport spend


cdef struct Reach:
    uint64_t useful  # It may have tiles of which declared sets hold the last copies.
    int distance

cdef struct Choices:
    int count, nearest
    uint8_t discards[MOST_TILES]
    Reach reaches[MOST_TILES]


cdef inline bint is_plain(const Level* level) noexcept nogil:
    return level.count == 1 and level.cases[0].any_shape


cdef inline int shape_distance(const Player* player, const Hand* hand) noexcept nogil:
    return shanten_of(player.goal.rules, &hand.packed, &player.caps, player.shapes) + 1


cdef inline int has_won(Player* player, const Level* level, const Hand* hand) except -1 nogil:
    """Whether 3k+2 tiles count with one of them as the winning tile."""
    cdef uint64_t tiles = tiles_in(hand)
    cdef Worth worth
    if not is_win(player.goal.rules, &hand.packed, &player.caps):
        return False
    if is_plain(level):
        return True
    while tiles:
        if score_win(player, hand.counts, pop_bit(&tiles), level.cases[0].situation, &worth):
            return True
    return False


cdef inline int draws_in_case(
    Player* player, const Hand* hand, const FlyCase* case, int limit, Gap* gap
) except -1 nogil:
    """The relaxed gap, with `missing` turned into draws; beyond the limit, only a bound."""
    cdef int flies = hand.packed.flies
    cdef Useful useful
    if flies > case.most_flies or case.fewest_flies - flies > limit:
        gap[0] = no_gap(limit + 1)
        return 0
    if not case.any_shape:
        relaxed_gap(player, hand, case, limit + flies, gap)
        # Every pung needs a real tile, which matters only when Fly would fill most that is missing.
        gap.doubtful |= case.fewest_flies > 0
        gap.doubtful |= gap.bare_pung and 3 * (gap.missing - flies) <= gap.missing
    elif hand.packed.size % 3 == 1:
        useful = useful_tiles(player.goal.rules, &hand.packed, &player.caps)
        gap[0] = no_gap(useful.lack)
        gap.wanted = useful.tiles & ~(ONE << FLY)
    else:
        gap[0] = no_gap(shape_distance(player, hand) + flies)
        gap.spare = tiles_in(hand)
    if gap.missing <= case.fewest_flies:
        gap.wanted, gap.spare, gap.missing = 0, tiles_in(hand), case.fewest_flies
    gap.wanted |= <uint64_t>(flies < case.most_flies) << FLY
    gap.missing -= flies
    return 0


cdef inline int find_reach(
    Player* player, Level* level, const Hand* hand, int guess, bint distance_only, Reach* reach
) except -1 nogil:
    """For 3k+1 tiles. Any guess at the distance will do; the right one is quickest."""
    cdef const uint32_t* suits = &hand.packed.key[0]
    cdef uint64_t key[2]
    if distance_only or is_plain(level):
        return work_out_reach(player, level, hand, guess, distance_only, reach)
    key[0] = suits[0] | <uint64_t>suits[1] << 21 | <uint64_t>suits[2] << 42
    key[1] = <uint64_t>level.cases[0].number << 40 | <uint64_t>player.doubts_beyond << 32
    key[1] |= level.count << 26 | hand.packed.flies << 21 | suits[3]
    cdef uint64_t* known = map_at(&player.reaches, key, 2)
    if not known[0]:
        work_out_reach(player, level, hand, guess, False, reach)
        known[0] = reach.useful << 8 | reach.distance
    reach.useful, reach.distance = known[0] >> 8, known[0] & 255
    return spend(&player.work, 60)


cdef inline int work_out_reach(
    Player* player, Level* level, const Hand* hand, int guess, bint distance_only, Reach* reach
) except -1 nogil:
    cdef int limit = max(min(guess, player.size), 1), ruled_out = 0, index, distance
    cdef const FlyCase* case
    cdef uint64_t candidates
    cdef Gap gap, best
    while hand.packed.flies < level.hopeless_from:
        best = no_gap(limit + 1)
        for index in range(level.count - 1, -1, -1):
            case = level.cases + index
            limit = min(limit, best.missing)
            draws_in_case(player, hand, case, limit, &gap)
            if gap.doubtful and gap.missing <= player.doubts_beyond:
                for distance in range(max(gap.missing, ruled_out + 1), limit + 1):
                    candidates = gap.wanted if distance == gap.missing else ANY_TILE
                    if distance > player.doubts_beyond:
                        gap.missing = distance
                        break
                    candidates = useful_by_witness(
                        player, hand, case, distance, candidates, distance_only
                    )
                    if candidates:
                        gap.wanted, gap.missing = candidates, distance
                        break
                else:
                    continue
            keep_nearer(&best, &gap)
        if best.missing <= limit:
            reach.useful, reach.distance = best.wanted, best.missing
            return spend(&player.work, 60)
        if limit >= player.size:
            level.hopeless_from = hand.packed.flies
        ruled_out, limit = limit, limit + 1
    reach.useful, reach.distance = 0, UNREACHABLE
    return 0


cdef inline int find_choices(
    Player* player, Level* level, Hand* hand, int guess, bint nearest_only, Choices* choices
) except -1 nogil:
    """The reach after each discard from 3k+2 tiles; `nearest_only` may leave out the others.

    Where any shape counts, the guess at the nearest must be right.
    """
    cdef uint64_t tiles = discards_from(hand)
    cdef Discards discards
    cdef Gap gap, best
    cdef int index
    choices.count, choices.nearest = 0, UNREACHABLE
    if is_plain(level) and nearest_only and hand.packed.above[0]:
        return find_nearest_discards(player, hand, guess, choices)
    if is_plain(level):
        find_discards(player.goal.rules, &hand.packed, &player.caps, &discards)
        for index in range(discards.count):
            add_choice(choices, discards.tiles[index], Reach(
                useful=discards.useful[index].tiles,
                distance=discards.useful[index].lack - hand.packed.flies
                + (discards.tiles[index] == FLY),
            ))
        return spend(&player.work, 200)
    guess = min(guess, player.size)
    best = no_gap(guess + 1)
    for index in range(level.count):
        draws_in_case(player, hand, level.cases + index, guess, &gap)
        keep_nearer(&best, &gap)
    if best.missing <= guess:
        try_discards(player, level, hand, tiles & best.spare, best.missing, choices)
        tiles &= ~best.spare
        if nearest_only and choices.nearest == best.missing:
            return 0
    return try_discards(player, level, hand, tiles, best.missing + 1, choices)


cdef inline int find_nearest_discards(
    Player* player, const Hand* hand, int distance, Choices* choices
) except -1 nogil:
    """By shape alone. One lookup rules out most discards, which need no useful tiles."""
    cdef const Rules* rules = player.goal.rules
    cdef const Tables* tables = tables_of(rules)
    cdef int flies = hand.packed.flies, lack = distance + flies
    cdef int rare = player.shapes & ~(STANDARD | SEVEN_PAIRS), suit, tile, others
    cdef uint64_t tiles = hand.packed.above[0], spare = 0
    cdef const uint8_t* lacks[SUITS]
    cdef const uint8_t* classes[SUITS]
    cdef const Draws* draws[SUITS]
    cdef const Draws* whole
    cdef size_t classes_of_others[SUITS]
    cdef size_t sets = sets_of(hand.packed.size)
    cdef uint32_t place, places = 0
    cdef bint pairs_are_near = False
    cdef Useful useful
    cdef Pairs pairs
    for suit in range(SUITS):
        classes[suit] = tables.class_of + state_of(suit, hand.packed.key[suit])
        place = locate(rules, suit, hand.packed.key[suit])
        draws[suit], places = draws_at(useful_tables_of(rules, suit), place), places | place
    for suit in range(SUITS):
        others = tables.joined[classes[suit ^ 1][0]][classes[suit ^ 2][0]]
        others = tables.joined[others][classes[suit ^ 3][0]]
        lacks[suit] = tables.joined_lack[sets][others]
    while tiles:
        tile = pop_bit(&tiles)
        suit = suit_of(tile)
        spare |= <uint64_t>(lacks[suit][(classes[suit] - PLACE_VALUE[tile])[0]] <= lack) << tile
    if player.shapes & SEVEN_PAIRS:
        pairs = pairs_in(rules, hand.packed.above)
        pairs_are_near = toward_seven_pairs(&pairs, 0).lack <= lack
        tiles = hand.packed.above[0] if pairs_are_near else 0
        while tiles:
            tile = pop_bit(&tiles)
            spare |= <uint64_t>(toward_seven_pairs(&pairs, ONE << tile).lack <= lack) << tile
    cdef bint is_usual = not (places >> UNSTORED_SHIFT or lowered_in(rules, &player.caps))
    if rare and special_lack(rules, hand.packed.above, rare) <= lack:
        spare, is_usual = hand.packed.above[0], False
    tiles = drawable(rules, &hand.packed)
    while spare:
        tile = pop_bit(&spare)
        if is_usual:  # The other suits, and the shapes that are too far, are as they were.
            suit = suit_of(tile)
            place = locate(rules, suit, hand.packed.key[suit] - PLACE_VALUE[tile])
            whole, draws[suit] = draws[suit], draws_at(useful_tables_of(rules, suit), place)
            useful = useful_by_draws(rules, sets, draws, classes_of_others)
            draws[suit] = whole
            if pairs_are_near:
                useful = nearer_of(useful, toward_seven_pairs(&pairs, ONE << tile))
            useful.tiles = (useful.tiles | ONE << FLY) & (tiles | ONE << tile)
        else:
            after = without(&hand.packed, tile)
            useful = useful_tiles(rules, &after, &player.caps)
        add_choice(choices, tile, Reach(useful=useful.tiles, distance=useful.lack - flies))
    return spend(&player.work, 50 + 25 * choices.count)


cdef inline int try_discards(
    Player* player, Level* level, Hand* hand, uint64_t tiles, int guess, Choices* choices
) except -1 nogil:
    cdef Reach reach
    cdef int tile
    while tiles:
        tile = pop_bit(&tiles)
        remove_from(hand, tile)
        find_reach(player, level, hand, guess, False, &reach)
        add_to(hand, tile)
        add_choice(choices, tile, reach)
    return 0


cdef inline void add_choice(Choices* choices, int discard, Reach reach) noexcept nogil:
    choices.discards[choices.count], choices.reaches[choices.count] = discard, reach
    choices.count += 1
    choices.nearest = min(choices.nearest, reach.distance)


cdef inline int distance_of(Player* player, Level* level, Hand* hand) except -1 nogil:
    """For a hand of either size that is to draw again: of 3k+2 tiles, after its best discard."""
    cdef int least = max(shape_distance(player, hand), 1), nearest = UNREACHABLE, index, tile
    cdef uint64_t tiles = discards_from(hand), first = 0
    cdef Reach reach
    cdef Gap gap, best
    if is_plain(level):
        return least
    if hand.packed.size % 3 == 1:
        find_reach(player, level, hand, least, True, &reach)
        return reach.distance
    best = no_gap(0)
    while hand.packed.above[0]:
        best = no_gap(least + 1)
        for index in range(level.count):
            draws_in_case(player, hand, level.cases + index, least, &gap)
            keep_nearer(&best, &gap)
        if best.missing <= least:
            break
        if least >= player.size:
            return UNREACHABLE
        least += 1
    if best.missing and not best.doubtful:
        return least
    while tiles and nearest > least:
        first = tiles & best.spare
        tile = pop_bit(&first) if first else pop_bit(&tiles)
        tiles &= ~(ONE << tile)
        remove_from(hand, tile)
        find_reach(player, level, hand, least, True, &reach)
        add_to(hand, tile)
        nearest = min(nearest, reach.distance)
    return nearest
