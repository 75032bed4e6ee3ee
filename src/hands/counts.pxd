# One hand's counts, straight from the containers that callers use most. This only declines:
# whatever it does not take goes to Python, which reads it or says why not.

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_Clear
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, strcmp, strncmp

from common.rules cimport KINDS, MOST_FLIES
from shanten.rows cimport Source, describe_source, narrow_row


cdef extern from "Python.h":
    PyObject** PySequence_Fast_ITEMS(object sequence)
    Py_ssize_t Py_SIZE(object sequence)
    long PyLong_AsLong(PyObject* number)

cdef enum:
    INT_SPACING = 32
    SMALL_INTS = 8


cdef inline size_t find_zero() except? 0:
    """The address of the int 0 if the next few lie evenly after it, as in CPython; or else 0.

    The address of such an int gives its value without touching it.
    """
    cdef size_t zero = id(0)
    for number in tuple(range(SMALL_INTS)):
        if id(number) != zero + INT_SPACING * number:
            return 0
    return zero


cdef inline size_t read_small_int(PyObject* item, size_t zero, uint8_t* count) noexcept nogil:
    """Returns the item's distance from 0, which tells whether it was a small int."""
    cdef size_t offset = <size_t>item - zero
    count[0] = <uint8_t>(offset // INT_SPACING)
    return offset


cdef inline bint read_small_ints(
    PyObject** items, int width, size_t zero, uint8_t* counts
) noexcept:
    cdef size_t offsets = 0
    cdef int column
    # Constant lengths, so that the loops vectorise.
    for column in range(32):
        offsets |= read_small_int(items[column], zero, counts + column)
    for column in range(32, KINDS + 1):
        if column < width:
            offsets |= read_small_int(items[column], zero, counts + column)
    return zero and not offsets & ~<size_t>(INT_SPACING * (SMALL_INTS - 1))


cdef inline bint is_plain_integer(PyObject* item) noexcept:
    """An int or a NumPy integer, whose value is read without running any Python."""
    # By name, so as not to import NumPy.
    cdef const char* name = item.ob_type.tp_name
    return (
        type(<object>item) is int
        or not strncmp(name, b"numpy.int", 9) or not strncmp(name, b"numpy.uint", 10)
    )


cdef inline bint read_integers(PyObject** items, int width, uint8_t* counts) noexcept:
    cdef long value
    cdef int column
    for column in range(width):
        value = PyLong_AsLong(items[column]) if is_plain_integer(items[column]) else -1
        if not 0 <= value <= MOST_FLIES:
            PyErr_Clear()
            return False
        counts[column] = <uint8_t>value
    return True


cdef inline bint read_items(sequence, size_t zero, uint8_t* counts) noexcept:
    cdef PyObject** items = PySequence_Fast_ITEMS(sequence)
    cdef Py_ssize_t width = Py_SIZE(sequence)
    return width in (KINDS, KINDS + 1) and (
        read_small_ints(items, <int>width, zero, counts) or read_integers(items, <int>width, counts)
    )


cdef inline bint read_buffer(array, uint8_t* counts) noexcept:
    cdef Py_buffer view
    cdef Source source
    try:
        PyObject_GetBuffer(array, &view, PyBUF_RECORDS_RO)
    except Exception:
        return False
    cdef bint readable = view.ndim == 1 and describe_source(&view, &source)
    if readable:
        narrow_row(&source, source.first, counts)
    PyBuffer_Release(&view)
    return readable


cdef inline bint read_plain_counts(given, size_t zero, uint8_t* counts) noexcept:
    """Fills 35 zeroed counts, not yet validated, from a list, tuple, bytes or array of 34 or 35."""
    cdef const char* name = (<PyObject*>given).ob_type.tp_name
    if type(given) is list:
        with cython.critical_section(given):
            return read_items(given, zero, counts)
    if type(given) is tuple:
        return read_items(given, zero, counts)
    if type(given) is bytes and len(<bytes>given) in (KINDS, KINDS + 1):
        # The terminating zero stands for the Fly of a narrow row.
        memcpy(counts, <const char*><bytes>given, KINDS + 1)
        return True
    # Not a subclass of ndarray, which may hide values behind a mask.
    if type(given) is bytearray or name[0] == c"n" and not strcmp(name, b"numpy.ndarray"):
        return read_buffer(given, counts)
    return False
