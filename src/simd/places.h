/* Where each row's suit is in a TargetTable. Its place is a sum of a term for each rank, which depends
   only on the suit's total of tiles up to that rank, and so can be looked up within a vector. */

#define FOR_RANKS(rank, suit) UNROLLED for (int rank = 0; rank < RANKS; rank++) if ((suit) != HONOURS || rank < 7)

/* In bytes. Rows come by fours, and with eight lanes, each four before those that are sixteen on. */
typedef struct {
    uint32_t of[PLANE_ROWS];
} Places;

PART const char *entry_at(const TargetTable *table, uint32_t place) { return (const char *)table->of + place; }

PART void expect(const TargetTable *table, const uint32_t *places, int count) {
    UNROLLED for (int i = 0; i < count; i++) prefetch(entry_at(table, places[i]));
}

/* Of the suit as it is, or after a discard. */
PART void find_places(const TargetTable *table, const Vector *totals, int suit, const Discard *discard,
                      Places *places) {
    Vector sums[TERM_DIGITS] = {NO_BYTES, NO_BYTES, NO_BYTES, NO_BYTES}, gone = NO_BYTES;
    FOR_RANKS(rank, suit) {
        if (discard)
            gone = either(gone, equal_bytes(rank < 8 ? discard->rank : discard->ninth, bit_of(RANKS * suit + rank)));
        const Vector total = add_bytes(totals[rank], gone);
        UNROLLED for (int digit = 0; digit < TERM_DIGITS; digit++) {
            const uint8_t *digits = table->terms[rank][digit];
            if (rank >= (1 << digit) - 1) /* Otherwise, all are zeros. */
                sums[digit] = add_bytes(sums[digit], look_up(load_two(digits, digits), total));
        }
    }
    const Vector first = each_lane(suit == HONOURS ? NUMBER_PLACES * sizeof(SuitTargets) : 0);
    UNROLLED for (int four = 0; four < 4; four++) {
        const Vector even = four < 2 ? zip_low_bytes(sums[0], sums[2]) : zip_high_bytes(sums[0], sums[2]);
        const Vector odd = four < 2 ? zip_low_bytes(sums[1], sums[3]) : zip_high_bytes(sums[1], sums[3]);
        const Vector digits = four % 2 ? zip_high_bytes(even, odd) : zip_low_bytes(even, odd);
        const int size = sizeof(SuitTargets);
        const Vector place = weigh(digits, FOUR_BYTES(1, TERM_BASE, 1, TERM_BASE), size, size * TERM_BASE * TERM_BASE);
        store_lanes(places->of + LANES * four, add_lanes(first, place));
    }
}

/* A plane for each byte of the rows' SuitTargets. */
PART void load_targets(const TargetTable *table, const Places *places, Vector *bytes) {
    Vector rows[16];
    UNROLLED for (int row = 0; row < 16; row++) {
        const uint32_t *place = places->of + LANES * (row / 4) + row % 4;
        rows[row] = load_two(entry_at(table, place[0]), entry_at(table, place[LANES - 4]));
    }
    transpose_bytes(rows, bytes);
}
