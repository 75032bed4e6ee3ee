# Which wins count: a Goal, and the Player who seeks it with some declared sets.

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from common.locks cimport publish_over, published
from common.rules cimport (
    FLY, KINDS, MOST_FLIES, RANKS, ROW_BYTES, SHAPE_COUNT, STANDARD, SUITS, Rules, in_suit,
)
from common.word_map cimport WordMap, free_map, new_map
from common.words cimport ONE
from readings.fan cimport (
    AT_FLIES_HELD, AT_SELF_DRAW, MOST_ITEMS, Scorer, Worth, add_up, best_worth, times_of, worth_of,
)
from readings.features cimport (
    AT_FINISH, AT_KONGS, AT_SHAPE, AT_SUITS, AT_WAITS, FINISH_COUNT, IN_PUNG, SEVERAL, TWO_SIDED,
    between, of_groups, put, whole,
)
from readings.groups cimport Tiles, face, group_size
from readings.search cimport GroupSearch
from readings.wins cimport read_win
from shanten.caps cimport Caps, set_caps
from shanten.packing cimport add_tile, remove_tile
from simd.simd cimport PackedHand
from solver.patterns cimport Patterns, free_patterns, list_patterns
from solver.work cimport Work, spend


cdef enum:
    UNREACHABLE = 63  # The distance to a goal that no hand meets.
    NO_ITEM = -1

cdef enum:  # Whether the wins with some features count.
    NEVER, ON_A_LONE_WAIT, SOMETIMES, ALWAYS


cdef struct Goal:
    const Rules* rules
    const Scorer* scorer  # NULL where every shape counts and nothing is scored.
    int64_t fan
    int item
    int fly_steps  # A bit for each number of Fly that may score otherwise than one fewer.
    void** patterns  # By suit, listed on first need.

cdef struct Hand:  # The concealed tiles.
    uint8_t counts[ROW_BYTES]
    PackedHand packed

cdef struct FlyCase:
    # The wins with one holding of bonus tiles, and so many concealed Fly.
    uint64_t situation
    int number, fewest_flies, most_flies
    bint any_shape  # All of them count.

cdef struct Level:
    # Holdings of bonus tiles with which the same wins count.
    int count
    FlyCase cases[MOST_FLIES + 1]
    int hopeless_from  # A hand with so many Fly is known to have no such win.

cdef struct Player:
    const Goal* goal
    Tiles tiles
    Caps caps
    uint64_t declared_features
    int size  # The concealed tiles of a win.
    int shapes
    uint8_t supply[ROW_BYTES]  # The copies that are in no declared set.
    uint8_t usable[ROW_BYTES]  # The most that a win can use without a Fly as a further copy.
    int lowered_suits  # A bit for each suit in which that is under four.
    int order[SUITS]  # Suits that the wall lacks come first.
    int absent_suits
    int case_count
    int doubts_beyond  # Greater distances are left as the relaxation gives them.
    Work work
    WordMap reaches  # What distance.pxd remembers.
    # What relaxation.pxd remembers.
    WordMap completions, blocks
    uint64_t* gaps
    size_t gaps_used, gaps_room
    uint8_t* scratch
    size_t scratch_room


cdef inline void add_to(Hand* hand, int tile) noexcept nogil:
    hand.counts[tile] += 1
    add_tile(&hand.packed, tile)


cdef inline void remove_from(Hand* hand, int tile) noexcept nogil:
    hand.counts[tile] -= 1
    remove_tile(&hand.packed, tile)


cdef inline uint64_t tiles_in(const Hand* hand) noexcept nogil:
    return hand.packed.above[0] | <uint64_t>(hand.packed.flies > 0) << FLY


cdef inline uint64_t discards_from(const Hand* hand) noexcept nogil:
    """A Fly goes only when the concealed tiles are all Fly."""
    return hand.packed.above[0] or ONE << FLY


cdef inline void start_player(
    Player* player, const Goal* goal, const Tiles* tiles, int size
) noexcept nogil:
    cdef uint8_t faces[ROW_BYTES]
    cdef int index, place, tile, suit, count = 0
    memset(player, 0, sizeof(Player))
    memset(faces, 0, ROW_BYTES)
    player.goal, player.tiles, player.size = goal, tiles[0], size
    player.shapes = goal.rules.shapes if size == goal.rules.hand_size else <int>STANDARD
    player.doubts_beyond = UNREACHABLE
    player.completions, player.blocks, player.reaches = new_map(3, 2), new_map(1, 1), new_map(2, 1)
    for index in range(tiles.set_count):
        for place in range(group_size(tiles.sets[index])):
            faces[face(tiles.sets[index], place)] += 1
    set_caps(goal.rules, faces, &player.caps)
    for tile in range(FLY + 1):
        player.supply[tile] = goal.rules.supply[tile] - tiles.in_sets[tile]
    for tile in range(KINDS):
        player.usable[tile] = player.supply[tile]
        if goal.rules.capped:
            player.usable[tile] = max(goal.rules.supply[tile] - faces[tile], 0)
        player.lowered_suits |= (faces[tile] > 0) << tile // RANKS
    for index in range(2):
        player.absent_suits = count
        for suit in range(SUITS):
            if (in_suit(goal.rules.kinds, suit) > 0) == index:
                player.order[count] = suit
                count += 1
    if goal.scorer:
        player.declared_features = of_groups(
            goal.scorer.reading, tiles.sets, tiles.set_count, False
        )


cdef inline void end_player(Player* player) noexcept nogil:
    free_map(&player.completions)
    free_map(&player.blocks)
    free_map(&player.reaches)
    free(player.gaps)
    free(player.scratch)


cdef inline const Patterns* patterns_of(const Goal* goal, int suit) except NULL nogil:
    cdef Patterns* patterns = <Patterns*>published(goal.patterns + suit)
    if not patterns:
        patterns = list_patterns(goal.scorer.reading, suit)
        if not publish_over(<void**>goal.patterns + suit, NULL, patterns):
            free_patterns(patterns)
    return <const Patterns*>published(goal.patterns + suit)


cdef inline int start_level(Player* player, uint64_t situation, Level* level) except -1 nogil:
    """Splits the wins by the Fly that they hold, as far as that changes what counts."""
    cdef int declared = player.tiles.in_sets[FLY], flies
    cdef FlyCase* case = NULL
    cdef uint64_t with_flies
    cdef bint any_shape
    level.count, level.hopeless_from = 0, MOST_FLIES + 1
    for flies in range(min(player.supply[FLY], player.size) + 1):
        if not case or player.goal.fly_steps >> declared + flies & 1:
            with_flies = situation | put(declared + flies, AT_FLIES_HELD)
            any_shape = every_shape_counts(player, with_flies)
            if not (case and case.any_shape and any_shape):
                case = level.cases + level.count
                case[0] = FlyCase(with_flies, player.case_count, flies, flies, any_shape)
                level.count += 1
                player.case_count += 1
        case.most_flies = flies
    return 0


cdef inline Level as_held(const Level* level, int flies) noexcept nogil:
    """Without the wins that score otherwise for having more Fly, if the hand has any."""
    cdef Level fewer = level[0]
    while flies and fewer.cases[fewer.count - 1].fewest_flies > flies:
        fewer.count -= 1
    return fewer


cdef inline bint meets_goal(const Goal* goal, const Worth* worth) noexcept nogil:
    return worth.fan >= goal.fan and (goal.item == NO_ITEM or worth.times[goal.item])


cdef inline int every_shape_counts(const Player* player, uint64_t situation) except -1 nogil:
    """Whether the items that ask nothing of the concealed tiles are enough by themselves."""
    cdef const Goal* goal = player.goal
    cdef int index
    if not goal.fan and goal.item == NO_ITEM:
        return True
    if goal.item != NO_ITEM:
        return False
    for index in range(SHAPE_COUNT):
        if not player.shapes >> index & 1:
            continue
        if certain_fan(player, 1 << index, situation) < goal.fan:
            return False
        # A win on a Fly is a self-draw, whatever the goal says.
        if player.supply[FLY] and not situation >> AT_SELF_DRAW & 1:
            if certain_fan(player, 1 << index, situation | put(1, AT_SELF_DRAW)) < goal.fan:
                return False
    return True


cdef inline int64_t certain_fan(
    const Player* player, int shape, uint64_t situation
) except -1 nogil:
    cdef const Scorer* scorer = player.goal.scorer
    cdef uint64_t known = between(AT_KONGS, AT_SUITS) | between(AT_SHAPE, 63)
    cdef uint64_t features = whole(player.declared_features, shape) + put(2, AT_WAITS)
    cdef uint64_t read[2]
    cdef bint possible[MOST_ITEMS]
    cdef Worth worth
    cdef int index, times
    for index in range(scorer.item_count):
        read[0] = read[1] = 0
        times = times_of(scorer, index, features, situation, read)
        worth.times[index] = 0 if read[0] & ~known else times
        possible[index] = times or read[0] & ~known
    for index in range(scorer.replacement_count):
        if possible[scorer.replacements[index].item]:
            worth.times[scorer.replacements[index].other] = 0
    add_up(scorer, &worth)
    return worth.fan


cdef inline int judge(
    const Player* player, const FlyCase* case, uint64_t features, bint may_win_on_fly
) except -1 nogil:
    """Whether a whole reading counts, over every wait and every place of the winning tile."""
    cdef const Goal* goal = player.goal
    cdef bint with_waits = goal.scorer.with_waits, self_draw = case.situation >> AT_SELF_DRAW & 1
    cdef int finish, waits, tried = 0, met = 0, met_before = 0
    cdef uint64_t ending
    cdef Worth worth
    # Waits are stored plus one. A hand that only a Fly completes waits on no kind.
    for waits in range(2 - may_win_on_fly if with_waits else 0, (SEVERAL + 1) * with_waits + 1):
        met_before = met
        for finish in range(FINISH_COUNT):
            if finish == IN_PUNG and self_draw or finish == TWO_SIDED and not with_waits:
                continue
            ending = put(finish, AT_FINISH) + put(waits, AT_WAITS)
            worth_of(goal.scorer, features + ending, case.situation, &worth)
            tried, met = tried + 1, met + meets_goal(goal, &worth)
        if may_win_on_fly and not self_draw:
            ending = put(waits, AT_WAITS)
            worth_of(goal.scorer, features + ending, case.situation | put(1, AT_SELF_DRAW), &worth)
            tried, met = tried + 1, met + meets_goal(goal, &worth)
    if met == met_before:
        return ON_A_LONE_WAIT if met else NEVER
    # An item must be in the best reading, which may be another one.
    return ALWAYS if met == tried and goal.item == NO_ITEM else SOMETIMES


cdef inline int score_win(
    Player* player, const uint8_t* concealed, int win, uint64_t situation, Worth* worth
) except -1 nogil:
    """Whether the tiles are a win that counts."""
    memcpy(player.tiles.counts, concealed, ROW_BYTES)
    spend(&player.work, work_of_scoring(player, win))
    if not best_worth(player.goal.scorer, &player.tiles, win, situation, worth):
        return False
    return meets_goal(player.goal, worth)


cdef inline int64_t work_of_scoring(const Player* player, int win) except -1 nogil:
    """With many Fly a win has from one reading to many thousands, so they are counted."""
    cdef int flies = player.tiles.counts[FLY]
    cdef int64_t readings = 0
    if flies > 2:
        read_win(player.goal.scorer.reading, &player.tiles, win, False, count_reading, &readings)
    return (600 << min(flies, 4)) + 400 * readings


cdef inline int count_reading(GroupSearch* search, uint64_t features, void* count) except -1 nogil:
    (<int64_t*>count)[0] += 1
    return 0
