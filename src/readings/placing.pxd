# From an arrangement to its readings: which places of which groups the Fly fill.

from common.rules cimport KINDS
from readings.groups cimport CHOW, PUNG, Group, face, group_size
from readings.search cimport GroupSearch


cdef inline list place_flies(GroupSearch* search):
    """Each distinct way to put the Fly in the concealed groups, as (form, kind, flies) triples."""
    cdef int spare[KINDS]  # How many places of each kind a Fly must fill.
    cdef int kind, index, place
    cdef list found = []
    for kind in range(KINDS):
        spare[kind] = -search.real[kind]
    for index in range(search.declared, search.count):
        for place in range(group_size(search.groups[index])):
            spare[face(search.groups[index], place)] += 1
    place_from(search, search.declared, spare, search.flies_used, found)
    return found


cdef inline int place_from(
    GroupSearch* search, int index, int* spare, int flies, list found
) except -1:
    cdef Group* group = search.groups + index
    cdef int mask, used
    if index == search.count:
        if not flies:
            found.append(concealed_groups(search))
        return 0
    for mask in range(1 << group_size(group[0]) if flies else 1):
        if not is_first_spelling(search, index, mask):
            continue
        group.flies = mask
        used = move_flies(group[0], spare, -1)
        if within_spare(group[0], spare):
            place_from(search, index + 1, spare, flies - used, found)
        move_flies(group[0], spare, 1)
    group.flies = 0
    return 0


cdef inline bint is_first_spelling(const GroupSearch* search, int index, int mask) noexcept:
    """Whether the mask is legal, and no mere reordering of like tiles or of like groups."""
    cdef Group previous, group = search.groups[index]
    cdef bint may_be_fly = search.fly_pungs and group.form == PUNG
    if group.form != CHOW and (mask & (mask + 1) or mask == 0b111 and not may_be_fly):
        return False
    if index == search.declared:
        return True
    previous = search.groups[index - 1]
    return previous.form != group.form or previous.kind != group.kind or previous.flies <= mask


cdef inline int move_flies(Group group, int* spare, int step) noexcept:
    cdef int place, moved = 0
    for place in range(group_size(group)):
        if group.flies >> place & 1:
            spare[face(group, place)] += step
            moved += 1
    return moved


cdef inline bint within_spare(Group group, const int* spare) noexcept:
    cdef int place
    for place in range(group_size(group)):
        if spare[face(group, place)] < 0:
            return False
    return True


cdef inline tuple concealed_groups(const GroupSearch* search):
    cdef int index
    cdef list groups = []
    for index in range(search.declared, search.count):
        groups.append(
            (search.groups[index].form, search.groups[index].kind, search.groups[index].flies)
        )
    return tuple(groups)
