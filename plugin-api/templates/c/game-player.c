// An agent for a game from a file. It makes a move that wins at once if it sees one.
#include <agon/game.h>

static bool has_won(const game_state *state) {
    if (state->mover_count > 0 || !state->scores) return false;
    for (uint32_t seat = 0; seat < state->seats; seat++) {
        if (state->scores[seat] > state->scores[state->seat]) return false;
    }
    return true;
}

// `state->view` is what the game shows you, and <agon/json.h> reads it. Answer with a place in
// `state->moves`, from 0.
static uint32_t act(void *self, const game_state *state, agon_context *context) {
    (void)self;
    agon_watch_value(context, "legal moves", "%s", agon_json_text(context, state->moves));
    if (state->can_look_ahead && state->mover_count == 1) {
        for (uint32_t move = 0; move < state->move_count; move++) {
            game_state after = game_after(context, state, move);
            if (has_won(&after)) return move;
        }
    }
    return (uint32_t)agon_random_below(context, state->move_count);
}

static const game_player agent = {
    .about = {.name = "my-agent",
              .description = "Makes a move that wins at once if it sees one, and otherwise any move"},
    .act = act,
    .game = "my-game",
};

AGON_EXPORT(game_player_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);

    // It makes a legal move.
    game_state state = game_example(&context, "{}", "[\"left\", \"right\"]");
    assert(act(NULL, &state, &context) < 2);
    puts("ok");
}
#endif
