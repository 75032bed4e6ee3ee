# A summary is all that the rest of a hand needs to know of the real tiles in some of its suits.
# Holdings with one summary score alike beside any other suits, so they are counted together, in a
# WordMap from the words of a summary to its ways.

from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memmove, memset

from common.rules cimport KINDS
from common.word_map cimport WordMap, map_at, map_key, map_key_length, map_values, resized


cdef enum:  # The words of a summary. Its lone waits follow, and then its features, sorted.
    SIZE  # Real tiles.
    HOLDS_WIN
    FITS
    FITS_BEFORE  # Fits of the tiles without the winning one.
    FITS_SEVERAL  # Fits, with one more tile, that would show the wait to be of several kinds.
    LONE_WAITS  # How many words follow: each has the fits that only one kind of tile gives.
    HEADER_WORDS


cdef struct Summary:
    const uint64_t* words
    const uint64_t* features
    size_t count
    uint64_t ways


cdef inline Summary summary_at(const WordMap* summaries, size_t index) noexcept nogil:
    cdef const uint64_t* words = map_key(summaries, index)
    cdef size_t start = HEADER_WORDS + <size_t>words[LONE_WAITS]
    return Summary(
        words, words + start, map_key_length(summaries, index) - start,
        map_values(summaries, index)[0],
    )


cdef inline bint waits_on_several(const uint64_t* words) noexcept nogil:
    """Whether a summary has the winning tile, and a second wait whatever completes it."""
    return words[HOLDS_WIN] and not words[FITS] & ~words[FITS_SEVERAL]


cdef enum:
    FEATURES_START = HEADER_WORDS + KINDS


cdef struct SummaryBuilder:
    # Zeroed before its first use, and freed after its last.
    uint64_t header[HEADER_WORDS]
    uint64_t lone[KINDS]
    uint64_t* words  # The features, after room for the longest beginning of a summary.
    size_t count, capacity


cdef inline int start_summary(
    SummaryBuilder* builder, uint64_t size, uint64_t holds_win, uint64_t fits, size_t most_features
) except -1 nogil:
    memset(builder.header, 0, sizeof(builder.header))
    builder.header[SIZE], builder.header[HOLDS_WIN], builder.header[FITS] = size, holds_win, fits
    builder.count = 0
    if builder.capacity < FEATURES_START + most_features:
        builder.words = <uint64_t*>resized(builder.words, 16 * (FEATURES_START + most_features))
        builder.capacity = 2 * (FEATURES_START + most_features)
    return 0


cdef inline void free_builder(SummaryBuilder* builder) noexcept nogil:
    free(builder.words)


cdef inline void add_features(SummaryBuilder* builder, uint64_t features) noexcept nogil:
    """Quickest in rising order."""
    cdef uint64_t* known = builder.words + FEATURES_START
    cdef size_t at = builder.count
    while at and known[at - 1] > features:
        at -= 1
    if at and known[at - 1] == features:
        return
    if at < builder.count:
        memmove(known + at + 1, known + at, 8 * (builder.count - at))
    known[at] = features
    builder.count += 1


cdef inline void add_lone_wait(SummaryBuilder* builder, uint64_t fits) noexcept nogil:
    """Note the fits that one more kind gives. A fit that two kinds give shows several."""
    cdef uint64_t index
    for index in range(builder.header[LONE_WAITS]):
        builder.header[FITS_SEVERAL] |= builder.lone[index] & fits
    if fits:
        builder.lone[builder.header[LONE_WAITS]] = fits
        builder.header[LONE_WAITS] += 1


cdef inline int count_summary(
    SummaryBuilder* builder, WordMap* summaries, uint64_t ways
) except -1 nogil:
    """Add `ways` to those of the summary, spelt so that equal summaries match."""
    cdef uint64_t* first = builder.words + FEATURES_START
    cdef size_t index, at, lone_waits = 0
    cdef uint64_t fits
    if waits_on_several(builder.header):  # No more need be known of the wait.
        builder.header[FITS_SEVERAL], builder.header[FITS_BEFORE] = builder.header[FITS], 0
    for index in range(<size_t>builder.header[LONE_WAITS]):
        fits = builder.lone[index] & ~builder.header[FITS_SEVERAL]
        if fits:
            first, at = first - 1, 0
            while at < lone_waits and first[at + 1] < fits:
                first[at] = first[at + 1]
                at += 1
            first[at] = fits
            lone_waits += 1
    first -= HEADER_WORDS
    memcpy(first, builder.header, sizeof(builder.header))
    first[LONE_WAITS] = lone_waits
    cdef uint64_t* total = map_at(summaries, first, HEADER_WORDS + lone_waits + builder.count)
    total[0] += ways
    return 0
