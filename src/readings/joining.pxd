# From the summaries of single suits to the ways of whole wins, one suit at a time.
#
# 64 bits are enough: 17 tiles with every shape and four Fly have 2.2e18 ways, and no rules more.

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from common.rules cimport MOST_FLIES, MOST_TILES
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
    summary_at,
)


cdef struct FlyCase:
    # The wins being counted: how many real tiles and Fly they hold, and whether a Fly came last.
    int size, flies
    bint fly_wins
    bint with_waits


cdef struct Valued:
    # An entry of the map that the last join fills: the wins that these features score.
    uint64_t features, rank, ways


cdef struct Join:
    FlyCase case
    WordMap* results  # Summaries; or, given a scorer, Valued entries for whole wins.
    const Scorer* scorer
    uint64_t situation
    SummaryBuilder builder


cdef inline int narrow(const WordMap* summaries, Join* join, int other_suit) except -1 nogil:
    """Keep what a suit's summaries say of one case, for `other_suit` instead if it is not -1."""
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
            if other_suit >= 0 and field(features, AT_SUITS, 3):
                features &= ~between(AT_SUITS, AT_HONOURS)
                features |= put(1, AT_SUITS + other_suit) | put(1, AT_NOT_GREEN)
            if field(features, AT_FLIES_USED, 4) <= case.flies:
                add_features(builder, features)
        count_summary(builder, join.results, a.ways)
    return 0


cdef inline int join_all(
    const WordMap* left, size_t start, size_t stop, const WordMap* right, Join* join
) except -1 nogil:
    """Join some summaries on the left with each on the right that could share a hand with it."""
    # Chains of those on the right by size, winning tile and fewest Fly. No index is all ones.
    cdef size_t first[MOST_TILES + 1][2][MOST_FLIES + 1]
    cdef size_t* following = <size_t*>resized(NULL, (right.count + 1) * sizeof(size_t))
    cdef size_t* chain
    cdef size_t i, j
    cdef int room, size, holds_win, wins_left, flies
    cdef Summary a
    memset(first, 0xFF, sizeof(first))
    for j in range(right.count):
        a = summary_at(right, j)
        chain = &first[a.words[SIZE]][a.words[HOLDS_WIN]][fewest_flies(a.words[FITS])]
        following[j], chain[0] = chain[0], j
    try:
        for i in range(start, stop):
            a = summary_at(left, i)
            room = join.case.size - <int>a.words[SIZE]
            wins_left = not (join.case.fly_wins or a.words[HOLDS_WIN])
            for size in range(room if join.scorer else 0, room + 1):
                for holds_win in range(wins_left if join.scorer else 0, wins_left + 1):
                    for flies in range(join.case.flies - fewest_flies(a.words[FITS]) + 1):
                        j = first[size][holds_win][flies]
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
    cdef uint64_t features, before = fits_with(flies_before if join.scorer else 0, flies_before)
    cdef size_t i, j
    cdef int suits
    fits &= fits_with(flies if join.scorer else 0, flies)
    if not fits:
        return 0
    start_summary(
        builder, a.words[SIZE] + b.words[SIZE], a.words[HOLDS_WIN] + b.words[HOLDS_WIN], fits,
        a.count * b.count,
    )
    if join.case.with_waits:
        builder.header[FITS_BEFORE] = join_fits(a.words[FITS_BEFORE], b.words[FITS_BEFORE]) & before
        add_waits(builder, a, b.words[FITS_BEFORE], before)
        add_waits(builder, b, a.words[FITS_BEFORE], before)
    if join.scorer:
        return count_win(a, b, join)
    for i in range(a.count):
        for j in range(b.count):
            features = joined(a.features[i], b.features[j])
            if go_together(a.features[i], b.features[j], 0, flies):
                suits = field(features, AT_SUITS, 3)
                if suits & (suits - 1):  # Which they are no longer matters.
                    features |= between(AT_SUITS, AT_HONOURS)
                add_features(builder, features)
    return count_summary(builder, join.results, a.ways * b.ways)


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
    cdef uint64_t features, waits = 0, rank = 0, best_features = 0
    cdef size_t i, j, known, index, best = 0
    cdef Valued* entry
    cdef Worth worth
    if header[FITS_SEVERAL]:
        waits = 1 + SEVERAL
    elif join.case.with_waits:
        waits = 1 + min(header[LONE_WAITS] + (not join.case.fly_wins), <uint64_t>SEVERAL)
    for i in range(a.count):
        for j in range(b.count):
            if not go_together(a.features[i], b.features[j], join.case.flies, join.case.flies):
                continue
            features = joined(a.features[i], b.features[j])
            features = whole(features, <int>(features >> AT_SHAPE)) + put(waits, AT_WAITS)
            known = join.results.count
            index = map_add(join.results, &features, 1)
            entry = <Valued*>map_entry(join.results, index)
            if index == known:
                worth_of(join.scorer, features, join.situation, &worth)
                entry.rank = rank_of(&worth)
            if not best_features or beats(entry.rank, features, rank, best_features):
                best, rank, best_features = index, entry.rank, features
    (<Valued*>map_entry(join.results, best)).ways += a.ways * b.ways
    return 0
