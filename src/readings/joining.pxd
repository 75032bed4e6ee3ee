# From the summaries of single suits to the ways of whole wins, one suit at a time.
#
# 64 bits are enough, since only the real tiles are counted here: 17 tiles with every shape and four
# Fly have 2.2e18 ways, and those with more Fly have fewer than 12 C(136, 12).

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport MOST_TILES
from common.word_map cimport WordMap, map_add, map_entry, resized
from readings.fan cimport Scorer, Worth, beats, rank_of, worth_of
from readings.features cimport (
    AT_FLIES_USED, AT_HEADS, AT_HONOURS, AT_NOT_GREEN, AT_SHAPE, AT_SUITS, AT_WAITS, SEVERAL,
    between, field, joined, put, whole,
)
from readings.fits cimport fewest_flies, fits_with, join_fits
from readings.summaries cimport (
    FITS, FITS_BEFORE, FITS_SEVERAL, HEADER_WORDS, HOLDS_WIN, LONE_WAITS, SIZE, Summary,
    SummaryBuilder, add_features, add_lone_wait, count_summary, start_summary,
    summary_at, waits_on_several,
)


cdef struct FlyCase:
    # The wins being counted: how many real tiles and Fly they hold, and whether a Fly came last.
    int size, flies
    bint fly_wins
    bint with_waits


cdef struct Valued:
    # An entry of the map that the last join fills: the wins that these features score.
    uint64_t features, rank, ways


cdef struct BestWith:
    # Of one summary's features, the best beside `partner`: see best_with.
    const uint64_t* summary
    uint64_t partner, features, rank
    size_t entry  # Among the Valued.


cdef struct Join:
    FlyCase case
    WordMap* results  # Summaries; or, given a scorer, Valued entries for whole wins.
    const Scorer* scorer
    uint64_t situation
    SummaryBuilder builder
    BestWith recent[256]


cdef inline int narrow(const WordMap* summaries, Join* join, bint not_green) except -1 nogil:
    """Keep what a suit's summaries say of one case. With `not_green`, no tile of it is."""
    cdef SummaryBuilder* builder = &join.builder
    cdef FlyCase case = join.case
    cdef uint64_t fits, features, before = fits_with(0, case.flies - case.fly_wins)
    cdef size_t index, i
    cdef Summary a
    for index in range(summaries.count):
        a = summary_at(summaries, index)
        fits = a.words[FITS] & fits_with(0, case.flies)
        if not fits or <int>a.words[SIZE] > case.size or a.words[HOLDS_WIN] and case.fly_wins:
            continue
        start_summary(builder, a.words[SIZE], a.words[HOLDS_WIN], fits, a.count)
        builder.header[FITS_BEFORE] = a.words[FITS_BEFORE] & before
        builder.header[FITS_SEVERAL] = a.words[FITS_SEVERAL] & before
        for i in range(a.words[LONE_WAITS]):
            if case.fly_wins:
                add_lone_wait(builder, a.words[HEADER_WORDS + i] & before)
            else:  # The winning tile is one wait already.
                builder.header[FITS_SEVERAL] |= a.words[HEADER_WORDS + i] & before
        for i in range(a.count):
            features = a.features[i]
            features |= put(not_green and field(features, AT_SUITS, 3) != 0, AT_NOT_GREEN)
            if field(features, AT_FLIES_USED, 4) <= case.flies:
                add_features(builder, features)
        count_summary(builder, join.results, a.ways)
    return 0


cdef inline int keep_needing(
    const WordMap* summaries, Join* join, int fewest, int most
) except -1 nogil:
    """Keep the summaries that need just `fewest` Fly, as they are when they may use `most`."""
    cdef SummaryBuilder* builder = &join.builder
    cdef uint64_t allowed = fits_with(0, most)
    cdef size_t index, i
    cdef Summary a
    for index in range(summaries.count):
        a = summary_at(summaries, index)
        if fewest_flies(a.words[FITS]) != fewest:
            continue
        start_summary(builder, a.words[SIZE], a.words[HOLDS_WIN], a.words[FITS] & allowed, a.count)
        # Another wait may share out the Fly in another way, so these stay whole.
        builder.header[FITS_BEFORE] = a.words[FITS_BEFORE]
        builder.header[FITS_SEVERAL] = a.words[FITS_SEVERAL]
        for i in range(a.words[LONE_WAITS]):
            add_lone_wait(builder, a.words[HEADER_WORDS + i])
        for i in range(a.count):
            if field(a.features[i], AT_FLIES_USED, 4) <= most:
                add_features(builder, a.features[i])
        count_summary(builder, join.results, a.ways)
    return 0


cdef inline int join_all(
    const WordMap* left, size_t start, size_t stop, const WordMap* right, Join* join
) except -1 nogil:
    """Join some summaries on the left with each on the right that could share a hand with it."""
    # Chains of those on the right by size and winning tile. No index is all ones.
    cdef size_t first[MOST_TILES + 1][2]
    cdef size_t* following = <size_t*>resized(NULL, (right.count + 1) * sizeof(size_t))
    cdef size_t* chain
    cdef size_t i, j
    cdef int room, size, holds_win, wins_left
    cdef Summary a
    memset(first, 0xFF, sizeof(first))
    for j in range(right.count):
        a = summary_at(right, j)
        chain = &first[a.words[SIZE]][a.words[HOLDS_WIN]]
        following[j], chain[0] = chain[0], j
    try:
        for i in range(start, stop):
            a = summary_at(left, i)
            room = join.case.size - <int>a.words[SIZE]
            wins_left = not (join.case.fly_wins or a.words[HOLDS_WIN])
            for size in range(room if join.scorer else 0, room + 1):
                for holds_win in range(wins_left if join.scorer else 0, wins_left + 1):
                    j = first[size][holds_win]
                    while j < right.count:
                        join_two(a, summary_at(right, j), join)
                        j = following[j]
    finally:
        free(following)
    return 0


cdef inline int join_two(Summary a, Summary b, Join* join) except -1 nogil:
    cdef SummaryBuilder* builder = &join.builder
    cdef int flies = join.case.flies, flies_before = flies - join.case.fly_wins
    cdef uint64_t fits = join_fits(a.words[FITS], b.words[FITS])
    cdef uint64_t before = fits_with(flies_before if join.scorer else 0, flies_before)
    cdef size_t i, j
    fits &= fits_with(flies if join.scorer else 0, flies)
    if not fits:
        return 0
    start_summary(
        builder, a.words[SIZE] + b.words[SIZE], a.words[HOLDS_WIN] + b.words[HOLDS_WIN], fits,
        a.count * b.count,
    )
    if waits_on_several(a.words) or waits_on_several(b.words):
        builder.header[FITS_SEVERAL] = fits
    elif join.case.with_waits:
        builder.header[FITS_BEFORE] = join_fits(a.words[FITS_BEFORE], b.words[FITS_BEFORE]) & before
        add_waits(builder, a, b.words[FITS_BEFORE], before)
        add_waits(builder, b, a.words[FITS_BEFORE], before)
    if join.scorer:
        return count_win(a, b, join)
    for i in range(a.count):
        for j in range(b.count):
            if go_together(a.features[i], b.features[j], 0, flies):
                add_features(builder, join_suits(a.features[i], b.features[j]))
    return count_summary(builder, join.results, a.ways * b.ways)


cdef inline uint64_t join_suits(uint64_t a, uint64_t b) noexcept nogil:
    """Which suits they are no longer matters, so one suit has the first flag, and several two."""
    cdef int left = field(a, AT_SUITS, 3), right = field(b, AT_SUITS, 3)
    cdef int suits = 0b11 if left & (left - 1) or left and right else (left | right) != 0
    return joined(a, b) & ~between(AT_SUITS, AT_HONOURS) | put(suits, AT_SUITS)


cdef inline bint go_together(uint64_t a, uint64_t b, int fewest, int most) noexcept nogil:
    """Whether two features have one shape, at most one head, and so many Fly."""
    return (
        not (a ^ b) >> AT_SHAPE
        and not field(a & b, AT_HEADS, 1)
        and fewest <= field(a, AT_FLIES_USED, 4) + field(b, AT_FLIES_USED, 4) <= most
    )


cdef inline void add_waits(
    SummaryBuilder* builder, Summary waiting, uint64_t rest, uint64_t wanted
) noexcept nogil:
    cdef uint64_t index
    builder.header[FITS_SEVERAL] |= join_fits(waiting.words[FITS_SEVERAL], rest) & wanted
    for index in range(waiting.words[LONE_WAITS]):
        add_lone_wait(builder, join_fits(waiting.words[HEADER_WORDS + index], rest) & wanted)


cdef inline int count_win(Summary a, Summary b, Join* join) except -1 nogil:
    """Count the wins of two summaries under the best of their features."""
    cdef const uint64_t* header = join.builder.header
    cdef uint64_t waits = 0
    cdef BestWith best = BestWith(NULL, 0, 0, 0, 0)
    cdef const BestWith* found
    cdef size_t j
    if header[FITS_SEVERAL]:
        waits = 1 + SEVERAL
    elif join.case.with_waits:
        waits = 1 + min(header[LONE_WAITS] + (not join.case.fly_wins), <uint64_t>SEVERAL)
    for j in range(b.count):
        found = best_with(a, b.features[j] + put(waits, AT_WAITS), join)
        if found.features and is_better(found.rank, found.features, &best):
            best = found[0]
    (<Valued*>map_entry(join.results, best.entry)).ways += a.ways * b.ways
    return 0


cdef inline const BestWith* best_with(Summary a, uint64_t partner, Join* join) except NULL nogil:
    """One summary meets many in a row, and those have few different features between them."""
    cdef BestWith* best = join.recent + (partner * 0x9E3779B97F4A7C15ULL >> 56)
    cdef uint64_t features
    cdef size_t i, known, index
    cdef Valued* entry
    cdef Worth worth
    if best.summary == a.words and best.partner == partner:
        return best
    best[0] = BestWith(a.words, partner, 0, 0, 0)
    for i in range(a.count):
        if not go_together(a.features[i], partner, join.case.flies, join.case.flies):
            continue
        features = joined(a.features[i], partner)
        features = whole(features, <int>(features >> AT_SHAPE))
        known = join.results.count
        index = map_add(join.results, &features, 1)
        entry = <Valued*>map_entry(join.results, index)
        if index == known:
            worth_of(join.scorer, features, join.situation, &worth)
            entry.rank = rank_of(&worth)
        if is_better(entry.rank, features, best):
            best.features, best.rank, best.entry = features, entry.rank, index
    return best


cdef inline bint is_better(uint64_t rank, uint64_t features, const BestWith* best) noexcept nogil:
    return not best.features or beats(rank, features, best.rank, best.features)
