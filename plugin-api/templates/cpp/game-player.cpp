// An agent for a game from a file. It makes a move that wins at once if it sees one.
#include <agon.hpp>
#include <agon/game.h>
#include <algorithm>

struct Bot {
    using Role = game_player;

    static agon::About about() {
        return agon::About("my-agent")
            .game("my-game")
            .description("Makes a move that wins at once if it sees one, and otherwise any move");
    }

    static bool has_won(const game_state &state) {
        const double *scores = state.scores;
        return state.mover_count == 0 && scores &&
               scores[state.seat] == *std::max_element(scores, scores + state.seats);
    }

    // `state.view` is what the game shows you, and <agon/json.h> reads it. Answer with a place in
    // `state.moves`, from 0.
    uint32_t act(const game_state &state, agon_context *context) {
        agon_watch_value(context, "legal moves", "%s", agon_json_text(context, state.moves));
        if (state.can_look_ahead && state.mover_count == 1) {
            for (uint32_t move = 0; move < state.move_count; move++) {
                if (has_won(game_after(context, &state, move))) return move;
            }
        }
        return static_cast<uint32_t>(agon_random_below(context, state.move_count));
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();

    // It makes a legal move.
    game_state state = game_example(&context, "{}", R"(["left", "right"])");
    assert(Bot().act(state, &context) < 2);
    puts("ok");
}
#endif
