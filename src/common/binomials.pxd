# The ways to pick some of a tile's copies.

from libc.stdint cimport uint8_t


cdef extern from * nogil:
    """
    static const uint8_t CHOOSE[9][9] = {
        {1}, {1, 1}, {1, 2, 1}, {1, 3, 3, 1}, {1, 4, 6, 4, 1}, {1, 5, 10, 10, 5, 1},
        {1, 6, 15, 20, 15, 6, 1}, {1, 7, 21, 35, 35, 21, 7, 1}, {1, 8, 28, 56, 70, 56, 28, 8, 1}};
    """
    # CHOOSE[n][k] ways to take k of n copies, up to the most Fly.
    const uint8_t CHOOSE[9][9]
