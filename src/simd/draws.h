/* The useful tiles and the discards of a block, written once for every vector path. The file that
   includes this, after scan.h, also defines WEIGH_BLOCK.

   A discard changes only its own suit. So the other three are joined once, with their useful tiles
   toward every target, and each discard then picks among those. */
#include "simd/planes.h"
#include "simd/places.h"
#include "simd/rivals.h"
#include "simd/targets.h"

/* PLANE_ROWS rows of a block. `last` is always the number of a whole hand's target. */
typedef struct {
    Vector counts[TILE_COLUMNS], in_sets; /* three tiles for each declared set */
    Vector totals[SUITS][RANKS];          /* see places.h */
    Vector bytes[SUITS][sizeof(SuitTargets)];
    Suits suits[SUITS], halves[2]; /* the first half is suits 0 and 1; each has the declared sets too */
    Census census;
} Hands;

PART int has_suit(const Rules *rules, int suit) { return (rules->kinds >> RANKS * suit & 511) != 0; }

/* Returns whether every row is a hand of 3k+2 tiles, or without discards of 3k+1. */
PART int load_counts(const Rules *rules, Weighing *job, int row, int with_discards, Hands *hands) {
    load_planes(job->counts + row * job->width, job->width, hands->counts);
    Vector faults = excess_bytes(hands->counts[FLY], load_bytes(job->supply[FLY]));
    Vector largest = NO_BYTES, size = NO_BYTES;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        Vector total = NO_BYTES;
        FOR_RANKS(rank, suit) {
            const int kind = RANKS * suit + rank;
            faults = either(faults, excess_bytes(hands->counts[kind], load_bytes(job->supply[kind])));
            total = add_bytes(total, hands->counts[kind]);
            hands->totals[suit][rank] = least_bytes(total, each_byte(MOST_STORED_TILES));
        }
        largest = most_bytes(largest, total), size = add_bytes(size, total);
    }
    /* A Fly is discarded only from a hand of nothing else. */
    const Vector is_rare = either(excess_bytes(largest, each_byte(MOST_STORED_TILES)), equal_bytes(size, NO_BYTES));
    store_lanes(job->redo + row, least_bytes(is_rare, each_byte(1)));
    store_lanes(job->flies + row, hands->counts[FLY]);
    size = add_bytes(size, hands->counts[FLY]);
    const Vector whole = each_byte(rules->hand_size - !with_discards);
    hands->in_sets = excess_bytes(whole, size);
    faults = either(faults, either(excess_bytes(size, whole), by_remainder(size, 1, with_discards, !with_discards)));
    return is_zero(faults);
}

PART void join_halves(const Rules *rules, const Weighing *job, int last, int with_discards, Hands *hands) {
    Places places[SUITS];
    for (int suit = 0; suit < SUITS; suit++)
        if (has_suit(rules, suit)) find_places(job->tables[suit], hands->totals[suit], suit, NULL, &places[suit]);
    take_census(rules, hands->counts, hands->in_sets, with_discards, &hands->census);
    for (int suit = 0; suit < SUITS; suit++) {
        if (has_suit(rules, suit)) {
            load_targets(job->tables[suit], &places[suit], hands->bytes[suit]);
            unpack_suit(hands->bytes[suit], suit, last, with_discards, &hands->suits[suit]);
        } else { /* It could offer only wholly new sets, for which a roomy wall always has a place. */
            hold_sets(NO_BYTES, last, &hands->suits[suit]);
        }
    }
    for (int half = 0; half < 2; half++) {
        const Suits *two = hands->suits + 2 * half;
        join(two, with_discards, two + 1, with_discards, last, &hands->halves[half]);
    }
    if (is_zero(hands->in_sets)) return;

    Suits declared;
    hold_sets(hands->in_sets, last, &declared);
    for (int half = 0; half < 2; half++) {
        const Suits concealed = hands->halves[half];
        join(&declared, 0, &concealed, 2 * with_discards, last, &hands->halves[half]);
    }
}

PART void find_useful(const Rules *rules, Weighing *job, int row, int last, const Hands *hands) {
    Needed needed = {NO_BYTES, NO_KINDS};
    for (int suit = 0; suit < SUITS; suit++) {
        Suits others;
        if (!has_suit(rules, suit)) continue;
        join(&hands->suits[suit ^ 1], 0, &hands->halves[suit < 2], 0, last, &others);
        add_nearest_wins(hands->bytes[suit], hands->suits[suit].to, suit, &others, 0, last, &needed);
    }
    add_rivals(rules->shapes, &hands->census, NULL, &needed);
    store_lanes(job->lack + row, needed.lack);
    for (int plane = 0; plane <= NINTHS; plane++) store_lanes(job->useful[plane] + row, needed.useful.of[plane]);
}

#include "simd/discards.h"

PART int weigh_rows(const Rules *rules, Weighing *job, int last, int with_discards) {
    for (int row = 0; row < BLOCK_ROWS; row += PLANE_ROWS) {
        Hands hands;
        if (!load_counts(rules, job, row, with_discards, &hands)) return 0;
        join_halves(rules, job, last, with_discards, &hands);
        if (with_discards) find_discards(rules, job, row, last, &hands);
        else find_useful(rules, job, row, last, &hands);
    }
    return 1;
}

/* Constant arguments give each case its own code. */
TARGET int WEIGH_BLOCK(const Rules *rules, Weighing *job) {
    const int is_long = rules->hand_size == MOST_TILES;
    if (job->outs) return is_long ? weigh_rows(rules, job, TARGETS - 1, 1) : weigh_rows(rules, job, TARGETS - 3, 1);
    return is_long ? weigh_rows(rules, job, TARGETS - 1, 0) : weigh_rows(rules, job, TARGETS - 3, 0);
}
