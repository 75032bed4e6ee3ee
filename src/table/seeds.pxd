# The random numbers of mjfast/table/seeds.py without Python: SHAKE-256 (FIPS 202) of a seed and a
# purpose. Changing anything here changes every seeded wall.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from table.dealing cimport deal
from table.rules cimport TableRules
from table.state cimport MOST_WALL, State


cdef extern from * nogil:
    """
    static const uint64_t KECCAK_ROUNDS[24] = {
        0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
        0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
        0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
        0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
        0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
        0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};
    static const int KECCAK_TURNS[25] = {
        0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39,
        41, 45, 15, 21, 8, 18, 2, 61, 56, 14};
    """
    const uint64_t KECCAK_ROUNDS[24]
    const int KECCAK_TURNS[25]

cdef enum:
    RATE = 136  # The bytes of the sponge that text enters and digests leave.
    BLOCK_WORDS = 32
    SEED_WORDS = 4


cdef struct Seed:
    # A sponge that has taken in "mjfast <the seed in hexadecimal> ", and perhaps a purpose.
    uint64_t lanes[25]
    int filled


cdef inline uint64_t turned(uint64_t lane, int bits) noexcept nogil:
    return lane << bits | lane >> (-bits & 63)


cdef inline void permute(uint64_t* sponge) noexcept nogil:
    cdef uint64_t lanes[25]
    cdef uint64_t moved[25]
    cdef uint64_t columns[5]
    cdef uint64_t mix
    cdef int round, x, y
    memcpy(lanes, sponge, sizeof(lanes))
    for round in range(24):
        for x in range(5):
            columns[x] = lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20]
        for x in range(5):
            mix = columns[(x + 4) % 5] ^ turned(columns[(x + 1) % 5], 1)
            for y in range(5):
                moved[y + 5 * ((2 * x + 3 * y) % 5)] = turned(
                    lanes[x + 5 * y] ^ mix, KECCAK_TURNS[x + 5 * y]
                )
        for y in range(0, 25, 5):
            for x in range(5):
                lanes[x + y] = moved[x + y] ^ ~moved[(x + 1) % 5 + y] & moved[(x + 2) % 5 + y]
        lanes[0] ^= KECCAK_ROUNDS[round]
    memcpy(sponge, lanes, sizeof(lanes))


cdef inline void add_byte(Seed* seed, uint64_t byte) noexcept nogil:
    seed.lanes[seed.filled >> 3] ^= byte << 8 * (seed.filled & 7)
    seed.filled += 1
    if seed.filled == RATE:
        permute(seed.lanes)
        seed.filled = 0


cdef inline void add_text(Seed* seed, const char* text) noexcept nogil:
    while text[0]:
        add_byte(seed, text[0])
        text += 1


cdef inline void add_number(Seed* seed, uint64_t number) noexcept nogil:
    if number >= 10:
        add_number(seed, number // 10)
    add_byte(seed, c"0" + number % 10)


cdef inline void start_seed(Seed* seed, const char* hexadecimal) noexcept nogil:
    memset(seed, 0, sizeof(Seed))
    add_text(seed, b"mjfast ")
    add_text(seed, hexadecimal)
    add_text(seed, b" ")


cdef inline Seed for_purpose(const Seed* seed, const char* purpose, uint64_t number) noexcept nogil:
    """With the purpose and then the number, in decimal."""
    cdef Seed asked = seed[0]
    add_text(&asked, purpose)
    add_number(&asked, number)
    return asked


cdef inline void digest(Seed asked, uint64_t* words, int count) noexcept nogil:
    cdef int index
    asked.lanes[asked.filled >> 3] ^= <uint64_t>0x1F << 8 * (asked.filled & 7)
    asked.lanes[RATE // 8 - 1] ^= <uint64_t>0x80 << 56
    for index in range(count):
        if not index % (RATE // 8):
            permute(asked.lanes)
        words[index] = asked.lanes[index % (RATE // 8)]


cdef inline Seed derive(Seed asked) noexcept nogil:
    """As seeds.derive, of a seed that has its purpose."""
    cdef const char* digits = b"0123456789abcdef"
    cdef uint64_t words[SEED_WORDS]
    cdef char text[16 * SEED_WORDS + 1]
    cdef int place, first = 0, last = 16 * SEED_WORDS - 1
    digest(asked, words, SEED_WORDS)
    for place in range(last + 1):
        text[last - place] = digits[words[place >> 4] >> 4 * (place & 15) & 15]
    text[last + 1] = 0
    while first < last and text[first] == c"0":
        first += 1
    start_seed(&asked, text + first)
    return asked


cdef inline int build_wall(const TableRules* rules, const Seed* seed, uint8_t* wall) noexcept nogil:
    """Writes a shuffled wall from its break, and returns the throw that broke it."""
    cdef uint64_t words[BLOCK_WORDS]
    cdef uint8_t built[MOST_WALL]
    cdef Seed asked
    cdef int index, last, other, thrown = 0, size = rules.wall.size
    memcpy(built, rules.wall.tiles, size)
    for index in range(size - 1):
        last = size - 1 - index
        if not index % BLOCK_WORDS:
            asked = for_purpose(seed, b"wall ", index // BLOCK_WORDS)
            digest(asked, words, min(last, <int>BLOCK_WORDS))
        other = words[index % BLOCK_WORDS] % <uint64_t>(last + 1)
        built[last], built[other] = built[other], built[last]
    digest(for_purpose(seed, b"dice ", 0), words, rules.play.dice)
    for index in range(rules.play.dice):
        thrown += words[index] % 6 + 1
    cdef int gap = rules.wall.break_at[thrown]
    memcpy(wall, built + gap, size - gap)
    memcpy(wall + size - gap, built, gap)
    return thrown


cdef inline int deal_seeded(
    const TableRules* rules, State* state, const Seed* seed
) except -1 nogil:
    """The hand of Table(rules, seed=..., ask_everyone=False)."""
    cdef uint8_t wall[MOST_WALL]
    cdef int thrown = build_wall(rules, seed, wall)
    return deal(rules, state, wall, 0, rules.wall.door_at[thrown], 0, False, NULL)
