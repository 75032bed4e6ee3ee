# Searches count their work instead of reading a clock, so that every machine gives one answer.
# A unit is a nanosecond or two on the machine on which the costs were measured.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t


cdef enum:
    WORK_BETWEEN_SIGNALS = 20_000_000

cdef struct Work:
    int64_t done, last_check
    int64_t limit  # 0 for none.


cdef inline int refuse() except -1:
    from mjfast.errors import RulesError
    raise RulesError(
        "this goal needs more work than one call may take, as Fly make too many wins to look "
        "through; ask for less fan or another item, or play with fewer Fly"
    )


cdef inline int spend(Work* work, int64_t units) except -1 nogil:
    """Now and then, takes the GIL to look for Ctrl-C."""
    work.done += units
    if work.limit and work.done > work.limit:
        with gil:
            refuse()
    if work.done - work.last_check >= WORK_BETWEEN_SIGNALS:
        work.last_check = work.done
        with gil:
            PyErr_CheckSignals()
    return 0
