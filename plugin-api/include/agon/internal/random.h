// A seat's random source: ChaCha8, which gives the same values as the Rust SDK's.
#ifndef AGON_INTERNAL_RANDOM_H
#define AGON_INTERNAL_RANDOM_H

#include "../wire.h"

typedef struct agon_random {
    uint32_t key[8];
    uint32_t block[16];
    // How many words have been drawn.
    uint64_t position;
} agon_random;

static inline void agon_random_mix(uint32_t *words, int a, int b, int c, int d) {
    static const int rotations[4] = {16, 12, 8, 7};
    for (int step = 0; step < 4; step++) {
        uint32_t *sum = &words[step % 2 ? c : a], *mixed = &words[step % 2 ? b : d];
        *sum += words[step % 2 ? d : b];
        *mixed ^= *sum;
        *mixed = *mixed << rotations[step] | *mixed >> (32 - rotations[step]);
    }
}

static inline void agon_random_refill(agon_random *random) {
    uint32_t start[16] = {0};
    memcpy(start, "expand 32-byte k", 16);
    memcpy(start + 4, random->key, sizeof random->key);
    start[12] = (uint32_t)(random->position >> 4);
    start[13] = (uint32_t)(random->position >> 36);
    memcpy(random->block, start, sizeof start);
    for (int round = 0; round < 8; round++) {
        // Even rounds mix the columns, and odd ones the diagonals.
        for (int at = 0, slant = round % 2; at < 4; at++) {
            agon_random_mix(random->block, at, 4 + (at + slant) % 4, 8 + (at + 2 * slant) % 4,
                            12 + (at + 3 * slant) % 4);
        }
    }
    for (int at = 0; at < 16; at++) random->block[at] += start[at];
}

static inline uint64_t agon_random_next(agon_random *random) {
    size_t at = (size_t)(random->position % 16);
    if (at == 0) agon_random_refill(random);
    random->position += 2;
    return random->block[at] | (uint64_t)random->block[at + 1] << 32;
}

// A number below `count`, or 0 if that is 0.
static inline uint64_t agon_random_scaled(agon_random *random, uint64_t count) {
    return (uint64_t)(__extension__((unsigned __int128)agon_random_next(random) * count) >> 64);
}

#endif
