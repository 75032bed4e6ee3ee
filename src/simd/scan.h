/* The scan of a block, written once for every vector path. A lane is four bytes of one row.

   The file that includes this defines Vector, LANES, SCAN_BLOCK, TARGET and these primitives:
     load_row                      16 bytes of a row; with eight lanes, then those four rows on
     each_lane, store_lanes        the same 32 bits in every lane; a store of all lanes
     both, either                  and, or
     add_lanes, shift_up, _down    on lanes
     equal_lanes                   a bit for each lane
     zip_low_lanes, _high_, _pairs interleave lanes or pairs of lanes, within each 16 bytes
     add_, least_, most_bytes      on bytes; excess_bytes subtracts, and stops at zero
     table_of, look_up             16 bytes from two words; each byte's entry, if it is below 16
     sum_of_four                   the sum of each lane's bytes
     weigh(a, weights, low, high)  each byte times its weight; the low two times `low`, plus the
                                   high two times `high` */

#define PART TARGET static ALWAYS_INLINE
#define FOUR_BYTES(a, b, c, d) each_lane((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)
#define BY_COUNT(c0, c1, c2, c3, c4) \
    table_of((c0) | (c1) << 8 | (c2) << 16 | (long long)(c3) << 24 | (long long)(c4) << 32, 0)

/* Rows, transposed: each vector has the same four columns of every row. The names say which,
   with e for the ninth of a suit and the first three of the next. */
typedef struct {
    Vector m1, m5, me, p4; /* columns 0 to 15 */
    Vector p8;             /* columns 16 and 17, then zeros */
    Vector s1, s5, se, z4; /* columns 18 to 33 */
    Vector flies;
} Columns;

PART void transpose(const uint8_t *first, int width, Vector fours[4]) {
    const Vector a = load_row(first, width), b = load_row(first + width, width);
    const Vector c = load_row(first + 2 * width, width), d = load_row(first + 3 * width, width);
    const Vector ab_low = zip_low_lanes(a, b), ab_high = zip_high_lanes(a, b);
    const Vector cd_low = zip_low_lanes(c, d), cd_high = zip_high_lanes(c, d);
    fours[0] = zip_low_pairs(ab_low, cd_low);
    fours[1] = zip_high_pairs(ab_low, cd_low);
    fours[2] = zip_low_pairs(ab_high, cd_high);
    fours[3] = zip_high_pairs(ab_high, cd_high);
}

PART Columns load_columns(const uint8_t *counts, int width) {
    Vector front[4], middle[4], back[4], tail[4], flies = each_lane(0);
    transpose(counts, width, front);
    transpose(counts + 14, width, middle);
    transpose(counts + 18, width, back);
    if (width > KINDS) {
        transpose(counts + 19, width, tail);
        flies = shift_down(tail[3], 24);
    }
    const Columns columns = {front[0], front[1], front[2], front[3], shift_down(middle[0], 16),
                             back[0],  back[1],  back[2],  back[3],  flies};
    return columns;
}

PART Vector add_three(Vector a, Vector b, Vector c) { return add_bytes(add_bytes(a, b), c); }
PART Vector most_of_three(Vector a, Vector b, Vector c) { return most_bytes(most_bytes(a, b), c); }

PART Vector beyond(Vector counts, const uint8_t *supply) {
    uint32_t four;
    memcpy(&four, supply, sizeof four);
    return excess_bytes(counts, each_lane(four));
}

/* Not zero where a row has more of a tile than the supply. */
PART Vector surplus_of(const Rules *rules, int whole_wall, const Columns *c) {
    const uint8_t *supply = rules->supply;
    const Vector flies = beyond(c->flies, supply + FLY);
    if (whole_wall) {
        const Vector most = most_of_three(most_of_three(c->m1, c->m5, c->me), most_of_three(c->p4, c->p8, c->s1),
                                          most_of_three(c->s5, c->se, c->z4));
        return either(flies, beyond(most, supply));
    }
    return either(flies, most_of_three(
        most_of_three(beyond(c->m1, supply), beyond(c->m5, supply + 4), beyond(c->me, supply + 8)),
        most_of_three(beyond(c->p4, supply + 12), beyond(c->p8, supply + 16), beyond(c->s1, supply + 18)),
        most_of_three(beyond(c->s5, supply + 22), beyond(c->se, supply + 26), beyond(c->z4, supply + 30))));
}

/* For each byte below 30, one of three values by its remainder modulo 3. */
PART Vector by_remainder(Vector sizes, uint64_t zero, uint64_t one, uint64_t two) {
    const uint64_t three = zero | one << 8 | two << 16, cycle = three | three << 24 | three << 48;
    const Vector below_15 = least_bytes(sizes, add_bytes(sizes, FOUR_BYTES(241, 241, 241, 241)));
    return look_up(table_of(cycle, two | cycle << 8), below_15);
}

PART Vector key_from_first(Vector first, Vector fifth, Vector edge) {
    const Vector digits = FOUR_BYTES(1, 5, 1, 5);
    return add_lanes(add_lanes(weigh(first, digits, 1, 25), weigh(fifth, digits, 625, 15625)),
                     weigh(edge, FOUR_BYTES(125, 0, 0, 0), 3125, 0));
}

PART Vector key_from_edge(Vector edge, Vector fourth) {
    return add_lanes(weigh(edge, FOUR_BYTES(0, 1, 1, 5), 1, 5), weigh(fourth, FOUR_BYTES(1, 5, 1, 5), 125, 3125));
}

/* Of the suits among these kinds, honours aside. */
PART void store_keys(const Columns *c, uint64_t kinds, Block *block, int row) {
    if (kinds & 511) store_lanes(block->key[0] + row, key_from_first(c->m1, c->m5, c->me));
    if (kinds >> RANKS & 511) {
        const Vector last_two = weigh(c->p8, FOUR_BYTES(25, 125, 0, 0), 3125, 0);
        store_lanes(block->key[1] + row, add_lanes(key_from_edge(c->me, c->p4), last_two));
    }
    if (kinds >> 2 * RANKS & 511) store_lanes(block->key[2] + row, key_from_first(c->s1, c->s5, c->se));
}

PART Vector look_up_three(Vector table, Vector a, Vector b, Vector c) {
    return add_three(look_up(table, a), look_up(table, b), look_up(table, c));
}

PART Vector look_up_all(Vector table, const Columns *c) {
    return add_three(look_up_three(table, c->m1, c->m5, c->me), look_up_three(table, c->p4, c->p8, c->s1),
                     look_up_three(table, c->s5, c->se, c->z4));
}

#include "simd/scan_shapes.h"

/* The rows whose honours are complete, and whose suits have the sizes of sets with one pair
   among them all. Also gives each row's size, less Fly. */
PART uint64_t find_candidates(const Columns *c, Vector *size) {
    const Vector ninth = each_lane(0xFF), next_suit = each_lane(~0xFF), z1 = both(next_suit, c->se);
    const Vector m = sum_of_four(add_three(c->m1, c->m5, both(ninth, c->me)));
    const Vector p = sum_of_four(add_three(c->p4, c->p8, both(next_suit, c->me)));
    const Vector s = sum_of_four(add_three(c->s1, c->s5, both(ninth, c->se)));
    const Vector suits = either(m, either(shift_up(p, 8), shift_up(s, 16)));
    *size = sum_of_four(add_three(suits, z1, c->z4));

    /* Each suit and each honour scores 1 for a pair, 0 for sets alone, and more otherwise. */
    const Vector honour_score = BY_COUNT(0, 2, 1, 0, 2);
    const Vector scores =
        add_three(by_remainder(suits, 0, 2, 1), look_up(honour_score, z1), look_up(honour_score, c->z4));
    return equal_lanes(sum_of_four(scores), each_lane(1));
}

PART int scan(const Rules *shared, const uint8_t *counts, int width, int whole_wall, Purpose purpose,
              Block *block) {
    const Rules copy = *shared, *rules = &copy; /* which no store can alias */
    const Vector hand_size = each_lane(rules->hand_size);
    Vector faults = each_lane(0);
    uint64_t all_candidates = 0, special_wins = 0;

    for (int row = 0; row < BLOCK_ROWS; row += LANES, counts += LANES * width) {
        /* The lookups between blocks would otherwise leave the memory bus idle. */
        for (int line = 0; line <= LANES / 2; line++) prefetch((const void *)((uintptr_t)counts + 4096 + 64 * line));

        const Columns c = load_columns(counts, width);
        Vector size, pairs_lack = each_lane(UNREACHABLE), rare_lack = pairs_lack;
        if (purpose == FOR_WINS) {
            const uint64_t candidates = find_candidates(&c, &size);
            all_candidates |= candidates << row;
            if (candidates) store_keys(&c, ALL_KINDS, block, row);
        } else {
            size = sum_of_four(add_three(add_three(c.m1, c.m5, c.me), add_three(c.p4, c.p8, c.s1),
                                         add_three(c.s5, c.se, c.z4)));
            store_lanes(block->flies + row, c.flies);
        }
        size = add_lanes(size, c.flies);
        if (purpose != FOR_WINS) store_lanes(block->size + row, size);
        faults = either(either(faults, surplus_of(rules, whole_wall, &c)),
                        either(excess_bytes(size, hand_size), shift_up(by_remainder(size, 1, 0, 0), 24)));

        if (purpose == FOR_WAYS) {
            store_lanes(block->odd_and_twos + row, sum_of_four(look_up_all(BY_COUNT(0, 1, TWOS, 1, 0), &c)));
            continue;
        }
        if (rules->shapes != STANDARD) {
            const Vector too_short = shift_up(excess_bytes(each_lane(rules->hand_size - 1), size), 6);
            if (rules->shapes & SEVEN_PAIRS)
                pairs_lack = either(excess_bytes(hand_size, seven_pairs_use(rules, &c)), too_short);
            if (rules->shapes & ~(STANDARD | SEVEN_PAIRS))
                rare_lack = either(excess_bytes(hand_size, rare_use(rules, &c)), too_short);
            special_wins |= (equal_lanes(pairs_lack, each_lane(0)) | equal_lanes(rare_lack, each_lane(0))) << row;
        }
        if (purpose == FOR_SHANTEN) {
            store_keys(&c, whole_wall ? ALL_KINDS : rules->kinds, block, row);
            store_lanes(block->key[HONOURS] + row, key_from_edge(c.se, c.z4));
            store_lanes(block->pairs_lack + row, pairs_lack);
            store_lanes(block->rare_lack + row, rare_lack);
        }
    }
    block->candidates = all_candidates;
    block->special_wins = special_wins;
    return equal_lanes(faults, each_lane(0)) == (1 << LANES) - 1;
}

/* Constant arguments give each case a loop of its own. */
PART int scan_by_case(const Rules *rules, const uint8_t *counts, int width, Purpose purpose, Block *block) {
    const int whole_wall = (rules->kinds & ~rules->scarce & ALL_KINDS) == ALL_KINDS;
    if (width == KINDS && whole_wall) return scan(rules, counts, KINDS, 1, purpose, block);
    if (width == KINDS) return scan(rules, counts, KINDS, 0, purpose, block);
    if (whole_wall) return scan(rules, counts, KINDS + 1, 1, purpose, block);
    return scan(rules, counts, KINDS + 1, 0, purpose, block);
}

TARGET int SCAN_BLOCK(const Rules *rules, const uint8_t *counts, int width, Purpose purpose, Block *block) {
    if (purpose == FOR_WINS) return scan_by_case(rules, counts, width, FOR_WINS, block);
    if (purpose == FOR_WAYS) return scan_by_case(rules, counts, width, FOR_WAYS, block);
    return scan_by_case(rules, counts, width, FOR_SHANTEN, block);
}
