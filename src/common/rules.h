/* The tiles, the shapes and the rules, as every compiled module and the vector code see them. */
#ifndef MJFAST_RULES_H
#define MJFAST_RULES_H

#include <stddef.h>
#include <stdint.h>

/* Tiles are numbered 0 to 33 by kind, nine to a suit and then seven honours, and Fly is 34. */
enum {
    KINDS = 34,
    FLY = 34,
    RANKS = 9,
    SUITS = 4,   /* the honours count as one */
    HONOURS = 3, /* their number as a suit */
    FIRST_HONOUR = 27,
    COPIES = 4,
    MOST_FLIES = 8,
    MOST_SETS = 5,
    MOST_TILES = 17,
    ROW_BYTES = 40 /* 35 counts, padded to whole words */
};

#define ALL_KINDS (((uint64_t)1 << KINDS) - 1)
#define WONDERS UINT64_C(0x3FC060301) /* the ones, the nines and the honours */

/* Bits, so that several shapes make one number. Numba's caches hold these values. */
enum {
    STANDARD = 1,
    SEVEN_PAIRS = 2,
    THIRTEEN_WONDERS = 4,
    EIGHT_PAIRS = 8,
    SIXTEEN_UNRELATED = 16,
    SHAPE_COUNT = 5
};

typedef struct mjfast_rules {
    uint8_t supply[ROW_BYTES]; /* the wall's copies of each kind, then of Fly, then zeros */
    uint64_t kinds;            /* a bit for each tile in the supply */
    uint64_t scarce;           /* kinds whose shortage a whole suit's tables cannot ignore */
    uint64_t tabled;           /* those of them that their suit's own tables know: see walls.pxd */
    uint32_t sizes;            /* a bit for each size that a hand may have */
    int hand_size;
    int shapes;
    int quads;  /* four alike are two pairs */
    int capped; /* a Fly may not stand for a fifth copy */
    int roomy;  /* the wall has so many kinds that any hand has room for a wholly new set or pair */
    int path;   /* the instruction set in use: see simd.h */

    /* For sixteen unrelated, by a suit of numbers and the ranks held: see special.pxd. */
    const uint16_t (*apart)[512];

    /* Built on first use: see tables.pxd. They travel here because an inline function cannot
       cheaply reach the globals of another module. */
    void *tables, *useful_tables;
    const uint8_t *class_of[SUITS];
    const void *useful_of[SUITS];
    int (*build_tables)(struct mjfast_rules *rules, int useful_too);
} Rules;

#endif
