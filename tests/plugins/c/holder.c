// Plays Connect Four. It holds the last legal move and then thinks for ever, in its first two turns.
#include <agon/game.h>

static uint32_t act(void *self, const game_state *state, agon_context *context) {
    (void)self;
    agon_json board = agon_json_field(state->view, "board");
    game_state next = game_after(context, state, 0);
    agon_json grown = agon_json_item(agon_json_field(next.view, "board"), 0);
    size_t height = agon_json_len(agon_json_item(board, 0));
    if (agon_json_int(agon_json_item(state->moves, 0)) == 0 &&
        agon_json_int(agon_json_item(grown, height)) != (int)state->seat) {
        agon_panic(context, "its own disc is not on top of %s", agon_json_text(context, grown));
    }
    if (!(game_seconds_left(context) > 0)) agon_panic(context, "it has no time");
    game_hold(context, state->move_count - 1);
    for (volatile bool is_thinking = state->turn <= 3; is_thinking;) {
    }
    return state->move_count - 1;
}

static const game_player agent = {.about = {.name = "holder"}, .act = act, .game = "connect-four"};

AGON_EXPORT(game_player_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);
    const char *text = "{\"a,\\\"\": [1, [2, 3], {}], \"a\": true, \"b\": \"\\u00e9\\ud83c\\udfb2\\n]\"}";
    agon_json all = game_example(&context, text, "[]").view;
    agon_json list = agon_json_field(all, "a,\\\"");
    assert(agon_json_len(list) == 3 && agon_json_len(agon_json_item(list, 2)) == 0);
    assert(agon_json_number(agon_json_item(agon_json_item(list, 1), 1)) == 3);
    assert(agon_json_int(agon_json_field(all, "a")) == 1);
    assert(agon_json_is_null(agon_json_item(list, 3)) && agon_json_is_null(agon_json_field(all, "c")));
    assert(strcmp(agon_json_text(&context, agon_json_field(all, "b")), "é🎲\n]") == 0);
    puts("ok");
}
#endif
