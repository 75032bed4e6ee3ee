/* What the kernels and the code of each instruction set hand to each other. */
#ifndef MJFAST_LAYOUT_H
#define MJFAST_LAYOUT_H

#include "common/platform.h"
#include "common/rules.h"

enum { BLOCK_ROWS = 64, UNREACHABLE = 64, TWOS = 18, NOT_A_DISCARD = 127 };

/* Those of one suit: up to five sets, with or without the pair. See targets.h. */
enum { TARGETS = 2 * (MOST_SETS + 1) };

enum {
    MOST_STORED_TILES = 11, /* Larger suits are rare, and their useful ranks are worked out when they come. */
    NUMBER_PLACES = 167960, /* C(11 + 9, 9) */
    HONOUR_PLACES = 31824,  /* C(11 + 7, 7) */
    TERM_BASE = 28,         /* Nine such digits add up within a byte. */
    TERM_DIGITS = 4
};

/* Valid concealed tiles: see packing.pxd. */
typedef struct {
    uint32_t key[SUITS];
    uint64_t above[COPIES]; /* above[n]: a bit for each kind of which there are more than n */
    int size;               /* Fly included */
    int flies;
} PackedHand;

typedef enum { FOR_WINS, FOR_SHANTEN, FOR_WAYS } Purpose;

/* Valid hands, column by column. Only what the purpose needs is filled. */
typedef struct {
    uint32_t key[SUITS][BLOCK_ROWS]; /* perhaps not of absent suits; for wins, only of candidates */
    int32_t size[BLOCK_ROWS];
    int32_t flies[BLOCK_ROWS];
    int32_t pairs_lack[BLOCK_ROWS];   /* to seven pairs, or UNREACHABLE and up */
    int32_t rare_lack[BLOCK_ROWS];    /* the same, to the nearest of the other special shapes */
    int32_t odd_and_twos[BLOCK_ROWS]; /* kinds held once or thrice + TWOS * kinds held twice */
    uint64_t candidates; /* rows that win without Fly if their three suits are each complete */
    uint64_t special_wins;
} Block;

/* One state of a suit, toward each target after the empty one. */
typedef struct {
    uint8_t ranks[TARGETS - 1]; /* the useful ones among the first eight */
    uint8_t steps[3];  /* two bits each: its lack, less that without its pair, or else without a set */
    uint8_t ninths[2]; /* a bit each: whether the ninth rank is useful */
} SuitTargets;

/* See target_building.pxd. */
typedef struct {
    SuitTargets of[NUMBER_PLACES + HONOUR_PLACES];
    uint32_t whole_terms[RANKS][16];
    uint8_t terms[RANKS][TERM_DIGITS][16];
} TargetTable;

/* A block's useful tiles, or if `outs` is not NULL, its discards. Taiwan's optional shapes are left out. */
typedef struct {
    const TargetTable *tables[SUITS];
    uint8_t supply[KINDS + 1][32]; /* each count, as a plane */
    const uint8_t *counts;
    const uint8_t *left; /* 35 counts a row of what may be drawn, or NULL for all that it does not hold */
    int8_t *shanten;
    int16_t *outs;
    int width, out_width;

    uint8_t redo[BLOCK_ROWS]; /* 1 for a row that it cannot answer */
    uint8_t flies[BLOCK_ROWS];
    uint8_t lack[BLOCK_ROWS];              /* of discards, the most that any leaves to the standard shape */
    uint8_t useful[SUITS + 1][BLOCK_ROWS]; /* as Kinds in planes.h */
} Weighing;

#endif
