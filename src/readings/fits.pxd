# Sets of fits, as bits of a word. A fit is one way in which part of a hand falls into groups: a
# shape, whether the head is here, and how many Fly that takes. 1123m has the fits "standard, head,
# one Fly" (11m 23m+Fly) and "standard, no head, two Fly" (1m+2 Fly, 123m), among others.
# A hand's wait can be worked out from the fits of its suits alone.

from libc.stdint cimport uint64_t

from common.rules cimport MOST_FLIES, STANDARD
from common.words cimport ONE, pop_bit
from readings.search cimport SCATTERED


cdef enum:
    HEAD_STEP = 9  # A bit for each number of Fly, without the head and then with it.
    SHAPE_STEP = 18  # Sets, pairs and singles: no game has two shapes of one sort.

cdef extern from * nogil:
    const uint64_t EACH_SHAPE "UINT64_C(0x1000040001)"  # The lowest bit of each.


cdef inline uint64_t fit(int shape, int has_head, int flies) noexcept nogil:
    cdef int sort = 0 if shape == STANDARD else 2 if shape & SCATTERED else 1
    return ONE << (sort * SHAPE_STEP + has_head * HEAD_STEP + flies)


cdef inline uint64_t fits_with(int fewest, int most) noexcept nogil:
    """Every fit that uses from `fewest` to `most` Fly."""
    cdef uint64_t headless = (ONE << most + 1) - (ONE << fewest)
    return EACH_SHAPE * (headless | headless << HEAD_STEP)


cdef inline int fewest_flies(uint64_t fits) noexcept nogil:
    cdef int flies = 0
    while not fits & fits_with(flies, flies):
        flies += 1
    return flies


cdef inline uint64_t join_fits(uint64_t a, uint64_t b) noexcept nogil:
    """The fits of two parts together: a convolution, of all the shapes at once."""
    cdef uint64_t found = 0, shapes, others, headless = EACH_SHAPE * 0x1FF
    cdef uint64_t shifts = (a | a >> SHAPE_STEP | a >> 2 * SHAPE_STEP) & 0x3FFFF
    cdef int shift
    while shifts:
        shift = pop_bit(&shifts)
        shapes = (a >> shift & EACH_SHAPE) * 0x3FFFF
        if shift < HEAD_STEP:
            others = b & fits_with(0, MOST_FLIES - shift)
        else:
            others = b & fits_with(0, MOST_FLIES - shift + HEAD_STEP) & headless
        found |= (others & shapes) << shift
    return found
