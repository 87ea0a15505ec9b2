/* A dilemma agent in C. It gives until the opponent has taken twice in a game.
 *
 *     cc -shared -fPIC -O2 -I plugin-api/include plugins/examples/c/grudge.c -o grudge.so */
#include <stdio.h>
#include <stdlib.h>

#include "agon.h"

enum { GIVE, TAKE };

static void *create(const agon_host *host, const uint8_t *start, size_t len) {
    (void)host, (void)start, (void)len;
    return calloc(1, sizeof(int));
}

static void decide(const agon_host *host, void *state, bool asked, const uint8_t *seen, size_t len) {
    (void)len;
    int *takes = (int *)state;
    agon_read_number(&seen); /* The game. */
    agon_read_number(&seen); /* The round. */
    if (!agon_read_number(&seen)) {
        *takes = 0; /* No last round, so a game is starting. */
    } else {
        agon_read_number(&seen); /* Our own play. */
        if (agon_read_number(&seen) == TAKE && ++*takes == 2) printf("that was the second time\n");
    }
    uint8_t play = *takes < 2 ? GIVE : TAKE;
    if (asked) agon_act(host, &play, 1);
}

static const agon_agent grudge = {
    "c-grudge", "dilemma", "player", 1, "Agon", "Forgives one take in a game", create, decide,
};

AGON_EXPORT(&grudge)
