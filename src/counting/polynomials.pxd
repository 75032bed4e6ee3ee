# Polynomials whose coefficients count hands. An exponent is a cell of the table sought: the values
# of the measures, as the digits of one number. So multiplying adds up each measure over suits.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from common.word_map cimport WordMap, free_map, map_at, map_entry, new_map
from counting.arrays cimport Array, extend, refuse_as_too_large
from counting.wide cimport Wide, plus, times, times_word


cdef enum:
    MOST_TERMS = 1 << 20
    MOST_DENSE_CELLS = 1 << 22
    SPARSE_WORK = 8  # of adding to the map, where adding to the array is one

cdef struct Term:
    # Also an entry of a WordMap.
    uint64_t cell
    Wide ways

cdef struct Polynomial:
    const Term* terms
    size_t count

cdef struct Tally:
    # A polynomial that is being summed: its low cells in an array, and any others in a map.
    uint64_t dense_cells
    Wide* dense
    uint32_t* touched
    size_t count
    WordMap sparse


cdef inline int start_tally(Tally* tally, uint64_t cells) except -1 nogil:
    tally.sparse = new_map(1, 2)
    tally.dense_cells = min(cells, <uint64_t>MOST_DENSE_CELLS)
    tally.dense = <Wide*>calloc(tally.dense_cells, sizeof(Wide))
    tally.touched = <uint32_t*>calloc(tally.dense_cells + 1, sizeof(uint32_t))
    if not tally.dense or not tally.touched:
        with gil:
            raise MemoryError
    return 0


cdef inline void free_tally(Tally* tally) noexcept nogil:
    free(tally.dense)
    free(tally.touched)
    free_map(&tally.sparse)


cdef inline int add_sparse(Tally* tally, uint64_t cell, Wide ways) except -1 nogil:
    cdef Wide* total = <Wide*>map_at(&tally.sparse, &cell, 1)
    total[0] = plus(total[0], ways)
    return 0


cdef inline size_t add_dense(
    Wide* dense, uint32_t* touched, size_t count, uint64_t cell, Wide ways
) noexcept nogil:
    """Returns the new count. Whether a cell is new is too random for a branch."""
    cdef Wide before = dense[cell]
    dense[cell] = plus(before, ways)
    touched[count] = <uint32_t>cell
    return count + (before.low | before.high == 0)


cdef inline int add_term(Tally* tally, uint64_t cell, Wide ways) except -1 nogil:
    """The ways must not be zero."""
    if cell >= tally.dense_cells:
        return add_sparse(tally, cell, ways)
    tally.count = add_dense(tally.dense, tally.touched, tally.count, cell, ways)
    return 0


cdef inline Py_ssize_t add_multiple(
    Tally* tally, Polynomial a, Term factor, bint narrow
) except -1 nogil:
    """Returns the work done. ``narrow`` says that all the coefficients fit one word, as those of
    one suit do."""
    cdef Wide* dense = tally.dense
    cdef uint32_t* touched = tally.touched
    cdef size_t i, count = tally.count, work = a.count
    cdef uint64_t cell, dense_cells = tally.dense_cells
    cdef Wide ways
    for i in range(a.count):
        cell = a.terms[i].cell + factor.cell
        ways = (
            times_word(a.terms[i].ways.low, factor.ways.low) if narrow
            else times(a.terms[i].ways, factor.ways)
        )
        if cell < dense_cells:
            count = add_dense(dense, touched, count, cell, ways)
        else:
            add_sparse(tally, cell, ways)
            work += SPARSE_WORK - 1
    tally.count = count
    return refuse_as_too_large() if count + tally.sparse.count > MOST_TERMS else work


cdef inline int drain(Tally* tally, Array* terms) except -1 nogil:
    """Empties the tally onto the end of the array."""
    cdef size_t i, count = tally.count + tally.sparse.count
    cdef Term* added = <Term*>extend(terms, count, sizeof(Term))
    for i in range(tally.count):
        added[i] = Term(tally.touched[i], tally.dense[tally.touched[i]])
        tally.dense[tally.touched[i]] = Wide(0, 0)
    for i in range(tally.sparse.count):
        added[tally.count + i] = (<Term*>map_entry(&tally.sparse, i))[0]
    tally.count = 0
    if tally.sparse.count:
        free_map(&tally.sparse)
    return 0


cdef inline Polynomial polynomial_in(const Array* terms) noexcept nogil:
    return Polynomial(<const Term*>terms.items, terms.count)
