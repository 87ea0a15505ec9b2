// A dilemma agent in C. It gives until the opponent has taken twice in a game.
//
//     cc -shared -fPIC -O2 -I plugin-api/include plugins/examples/c/grudge.c -o grudge.so
#include <agon/dilemma.h>

// Each seat of each match loads the library afresh, so globals can hold an agent's state.
static int takes;

static void notice(void *self, const dilemma_observation *seen, agon_context *context) {
    (void)self, (void)context;
    if (!seen->last.present) {
        takes = 0;
    } else if (seen->last.value.theirs == DILEMMA_PLAY_TAKE && ++takes == 2) {
        printf("that was the second time\n");
    }
}

static dilemma_play act(void *self, const dilemma_observation *seen, agon_context *context) {
    notice(self, seen, context);
    return takes < 2 ? DILEMMA_PLAY_GIVE : DILEMMA_PLAY_TAKE;
}

static const dilemma_player grudge = {
    .about = {.name = "c-grudge", .author = "Agon", .description = "Forgives one take in a game"},
    .act = act,
    .notice = notice,
};

AGON_EXPORT(dilemma_player_entry(&grudge))
