// An agent for the prisoner's dilemma. It gives until its patience runs out.
#include <agon.hpp>
#include <agon/dilemma.h>

struct Bot {
    using Role = dilemma_player;

    int64_t patience;
    // How often the opponent has taken in this game.
    int takes = 0;

    static agon::About about() {
        return agon::About("my-agent")
            .description("Gives until its patience runs out")
            .param(AGON_INTEGER("patience", 3, 1, 100, "The takes that end its giving"));
    }

    Bot(const dilemma_settings &, agon_context *context)
        : patience(agon_param_integer(context, "patience")) {}

    dilemma_play act(const dilemma_observation &seen, agon_context *context) {
        if (!seen.last) {
            takes = 0;
        } else if (seen.last.value.theirs == DILEMMA_PLAY_TAKE) {
            takes++;
        }
        agon_watch_value(context, "takes", "%d", takes);
        return takes < patience ? DILEMMA_PLAY_GIVE : DILEMMA_PLAY_TAKE;
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot(dilemma_default_settings(), &context);

    // It takes once its patience runs out.
    dilemma_observation seen{};
    assert(bot.act(seen, &context) == DILEMMA_PLAY_GIVE);
    dilemma_round betrayed = {DILEMMA_PLAY_GIVE, DILEMMA_PLAY_TAKE};
    AGON_SET(seen.last, betrayed);
    assert(bot.act(seen, &context) == DILEMMA_PLAY_GIVE);
    assert(bot.act(seen, &context) == DILEMMA_PLAY_GIVE);
    assert(bot.act(seen, &context) == DILEMMA_PLAY_TAKE);
    puts("ok");
}
#endif
