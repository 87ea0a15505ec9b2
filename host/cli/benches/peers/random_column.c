// Agon's counterpart of kaggle-environments' `random` agent for Connect Four.
#include <agon/game.h>

static uint32_t act(void *self, const game_state *state, agon_context *context) {
    (void)self;
    return (uint32_t)agon_random_below(context, state->move_count);
}

static const game_player agent = {.about = {.name = "any"}, .act = act, .game = "connect-four"};

AGON_EXPORT(game_player_entry(&agent))
