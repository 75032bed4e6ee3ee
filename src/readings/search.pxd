# A depth-first search for arrangements: the groups of a reading, by what their tiles stand for.
#
# It walks the kinds in order and chooses how many groups of each form start at each, so it meets
# every arrangement once. Whatever the groups need beyond the real tiles is paid for in Fly.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from common.rules cimport (
    EIGHT_PAIRS, FIRST_HONOUR, FLY, KINDS, MOST_SETS, MOST_TILES, RANKS, ROW_BYTES,
    SIXTEEN_UNRELATED, STANDARD, THIRTEEN_WONDERS,
)
from common.words cimport ONE, bytes_above, load_word, lowest_bit, pop_bit, sum_bytes
from readings.groups cimport (
    CHOW, PAIR, PUNG, SINGLE, TRIPLET, Group, ReadingRules, Tiles, face, group_size, is_simple,
    starts_chow,
)


cdef enum:
    SCATTERED = THIRTEEN_WONDERS | SIXTEEN_UNRELATED  # The shapes made of single tiles.


cdef struct GroupSearch:
    # What to search. Real tiles and Fly together are at most a whole hand.
    const ReadingRules* reading
    uint8_t real[ROW_BYTES]
    uint8_t room[ROW_BYTES]  # What the declared sets leave of the rules' room.
    uint64_t held  # A bit for each kind in `real`.
    int flies
    bint fly_pungs
    int shapes
    int (*visit)(GroupSearch*) except -1 nogil  # NULL only asks if there is an arrangement.
    void* context
    bint stopped  # A visit sets it to end the search.
    # The arrangement being visited. Its head is the one group of its sort: the pair of a standard
    # hand, the triplet among pairs, or the doubled tile among singles.
    int shape
    int flies_used
    bint has_head
    int declared  # The first groups, which the search leaves alone.
    int count
    Group groups[MOST_TILES]
    uint8_t loose[ROW_BYTES]  # Real tiles that no pung needs as its one real tile.
    # The walk's own.
    int stop
    bint whole  # A whole hand uses every Fly; one suit of a hand need not.
    bint memoised  # States seldom come up twice without two Fly.
    # A bit for each number of Fly left, with and without the head. Eight Fly fall off the end.
    uint16_t dead_ends[KINDS][MOST_SETS + 1][MOST_SETS + 1]


cdef inline bint start_search(
    GroupSearch* search, const ReadingRules* reading, const Tiles* tiles
) noexcept nogil:
    """False if the declared sets have more of a kind than a win may."""
    cdef int index, place, kind, size = 0
    search.reading = reading
    memcpy(search.real, tiles.counts, ROW_BYTES)
    memcpy(search.room, reading.room, ROW_BYTES)
    search.held = 0
    for index in range(ROW_BYTES // 8):
        size += sum_bytes(load_word(tiles.counts + 8 * index))
        search.held |= bytes_above(load_word(tiles.counts + 8 * index), 0) << 8 * index
    search.flies, search.fly_pungs = tiles.counts[FLY], reading.fly_pungs
    search.shapes = reading.rules.shapes
    if size < reading.rules.hand_size:
        search.shapes &= STANDARD
    search.visit = NULL
    search.declared = tiles.set_count
    for index in range(tiles.set_count):
        search.groups[index] = tiles.sets[index]
        for place in range(group_size(tiles.sets[index])):
            kind = face(tiles.sets[index], place)
            if not search.room[kind]:
                return False
            search.room[kind] -= 1
    return True


cdef inline void add_real(GroupSearch* search, int kind, int copies) noexcept nogil:
    search.real[kind] += copies
    search.held = search.held & ~(ONE << kind) | <uint64_t>(search.real[kind] > 0) << kind


cdef inline int run_search(GroupSearch* search, int first, int stop) except -1 nogil:
    """Visit every arrangement of the kinds from `first` to before `stop`; 1 if there is any."""
    cdef uint64_t shapes = search.shapes
    cdef int found = 0
    search.stop = stop
    search.whole = stop - first == KINDS
    search.memoised = search.flies > 1
    search.stopped = False
    while shapes and not search.stopped:
        search.shape = 1 << pop_bit(&shapes)
        search.count = search.declared
        memcpy(search.loose, search.real, ROW_BYTES)
        if search.memoised:
            memset(&search.dead_ends[first], 0, (stop - first) * sizeof(search.dead_ends[0]))
        found |= walk(search, first, 0, 0, search.flies, False)
    # Without fifth copies, declared sets can use up a kind of every chow that the wall has.
    if not (found or search.fly_pungs) and search.flies > 2 and search.declared:
        if search.reading.rules.capped:
            search.fly_pungs = True
            found = run_search(search, first, stop)
            search.fly_pungs = False
    return found


cdef inline int walk(
    GroupSearch* search, int kind, int a, int b, int flies, bint has_head
) except -1 nogil:
    """Arrange the kinds from `kind` on; 1 if that can be done. `a` and `b` are the shape's."""
    cdef int found, state = 1 << (2 * flies + has_head)
    if not flies and search.shape == STANDARD:
        return walk_real(search, kind, a, b, has_head)
    if not (a or b or search.shape & SCATTERED):
        kind += lowest_bit((starts(search, flies) | ONE << search.stop) >> kind)
    if search.stopped:
        return 1
    if kind == search.stop:
        return arrive(search, flies, has_head)
    if search.memoised and search.dead_ends[kind][a][b] & state:
        return 0
    if search.shape == STANDARD:
        found = step_sets(search, kind, a, b, flies, has_head)
    elif search.shape & SCATTERED:
        found = step_singles(search, kind, a, b, flies, has_head)
    else:
        found = step_pairs(search, kind, flies, has_head)
    if search.memoised and not found:
        search.dead_ends[kind][a][b] |= state
    return found


cdef inline int walk_real(
    GroupSearch* search, int kind, int ending, int passing, bint has_head
) except -1 nogil:
    """As `walk`, for sets without Fly. Most kinds leave no choice, and need no recursion."""
    cdef int left, before = search.count, found = 0
    while True:
        if not (ending or passing):
            kind += lowest_bit((search.held | ONE << search.stop) >> kind)
        if kind == search.stop:
            found = arrive(search, 0, has_head)
            break
        left = search.real[kind] - ending - passing
        if left > 1:
            found = step_sets(search, kind, ending, passing, 0, has_head)
            break
        if left < 0 or search.real[kind] > search.room[kind] or left and not starts_chow(kind):
            break
        search.groups[search.count] = Group(CHOW, kind, 0, False)
        search.count += left
        search.loose[kind] = search.real[kind]
        kind, ending, passing = kind + 1, passing, left
    search.count = before
    return found


cdef inline int arrive(GroupSearch* search, int flies, bint has_head) except -1 nogil:
    if search.whole and flies:
        return 0
    search.flies_used = search.flies - flies
    search.has_head = has_head
    if search.visit and not search.stopped:
        search.visit(search)
    else:
        search.stopped = True
    return 1


cdef inline uint64_t starts(const GroupSearch* search, int flies) noexcept nogil:
    """The kinds at which a pair or a set could start."""
    if flies > 1:
        return search.reading.rules.kinds
    return search.held | (search.held >> 1 & search.held >> 2 if flies else 0)


cdef inline void push(GroupSearch* search, int form, int kind, int times) noexcept nogil:
    cdef int _
    for _ in range(times):
        search.groups[search.count] = Group(form=form, kind=kind, flies=0, claimed=False)
        search.count += 1


cdef inline int step_sets(
    GroupSearch* search, int kind, int ending, int passing, int flies, bint has_head
) except -1 nogil:
    """`ending` chows end on this kind, and `passing` chows have it in the middle."""
    cdef int real = search.real[kind], before = search.count, found = 0
    cdef int most = min(real + flies, <int>search.room[kind])
    cdef int pairs, pungs, chows, faces, left, owed
    for pairs in range(2 - has_head):
        # Three Fly alone are a chow where they can be, so each pung takes a real tile.
        for pungs in range(MOST_SETS + 1 if search.fly_pungs else real + 1):
            faces = ending + passing + 2 * pairs + 3 * pungs
            if faces > most:
                break
            for chows in range(max(real - faces, 0), most - faces + 1 if starts_chow(kind) else 1):
                left = flies + real - faces - chows
                owed = max(passing + chows - search.real[kind + 1], 0)
                if owed + max(chows - search.real[kind + 2], 0) > left:
                    break
                push(search, PAIR, kind, pairs)
                push(search, PUNG, kind, pungs)
                push(search, CHOW, kind, chows)
                search.loose[kind] = real if search.fly_pungs else real - pungs
                found |= walk(search, kind + 1, passing, chows, left, has_head | pairs)
                search.count = before
    return found


cdef inline int step_pairs(GroupSearch* search, int kind, int flies, bint has_head) except -1 nogil:
    cdef int real = search.real[kind], before = search.count, found = 0, faces
    for faces in range(real, min(real + flies, <int>search.room[kind]) + 1):
        if faces == 0 or faces == 2 or faces == 4 and search.reading.rules.quads:
            push(search, PAIR, kind, faces // 2)
        elif faces == 3 and real and search.shape == EIGHT_PAIRS and not has_head:
            push(search, TRIPLET, kind, 1)
        else:
            continue
        found |= walk(search, kind + 1, 0, 0, flies + real - faces, has_head or faces == 3)
        search.count = before
    return found


cdef inline int step_singles(
    GroupSearch* search, int kind, int taken, int blocked, int flies, bint has_head
) except -1 nogil:
    """For unrelated tiles, `taken` counts those of this suit, and `blocked` the ranks to skip."""
    cdef int real = search.real[kind], before = search.count, found = 0
    cdef int faces, next_taken = 0, next_blocked = 0
    cdef bint spaced = search.shape == SIXTEEN_UNRELATED and kind < FIRST_HONOUR
    for faces in range(real, min(real + flies, 2 - has_head) + 1):
        if spaced:
            next_taken = taken + (faces > 0)
            next_blocked = 2 if faces else max(blocked - 1, 0)
            if faces and blocked:
                continue
            if kind % RANKS == RANKS - 1:
                if next_taken != 3:
                    continue
                next_taken = next_blocked = 0
        elif (faces == 0) != is_simple(kind):
            continue
        # Only in thirteen wonders does a Fly stand for a kind that the wall lacks.
        if search.shape == SIXTEEN_UNRELATED and faces > search.room[kind]:
            continue
        push(search, PAIR if faces == 2 else SINGLE, kind, faces > 0)
        found |= walk(
            search, kind + 1, next_taken, next_blocked, flies + real - faces, has_head or faces == 2
        )
        search.count = before
    return found
