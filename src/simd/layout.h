/* What the kernels and the code of each instruction set hand to each other. */
#ifndef MJFAST_LAYOUT_H
#define MJFAST_LAYOUT_H

#include "common/platform.h"
#include "common/rules.h"

enum { BLOCK_ROWS = 64, UNREACHABLE = 64, TWOS = 18 };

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

#endif
