// An agent for the prisoner's dilemma. It gives until its patience runs out.
#include <agon/dilemma.h>

typedef struct memory {
    int patience;
    // How often the opponent has taken in this game.
    int takes;
} memory;

static void *create(const dilemma_settings *settings, agon_context *context) {
    (void)settings;
    static memory bot;
    bot = (memory){.patience = (int)agon_param_integer(context, "patience")};
    return &bot;
}

static dilemma_play act(void *self, const dilemma_observation *seen, agon_context *context) {
    memory *bot = self;
    if (!seen->last.present) {
        bot->takes = 0;
    } else if (seen->last.value.theirs == DILEMMA_PLAY_TAKE) {
        bot->takes++;
    }
    agon_watch_value(context, "takes", "%d", bot->takes);
    return bot->takes < bot->patience ? DILEMMA_PLAY_GIVE : DILEMMA_PLAY_TAKE;
}

static const agon_param params[] = {
    AGON_INTEGER("patience", 3, 1, 100, "The takes that end its giving"),
};

static const dilemma_player agent = {
    .about = {.name = "my-agent",
              .params = params,
              .param_count = AGON_COUNT(params),
              .description = "Gives until its patience runs out"},
    .create = create,
    .act = act,
};

AGON_EXPORT(dilemma_player_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);
    dilemma_settings settings = dilemma_default_settings();
    void *bot = create(&settings, &context);

    // It takes once its patience runs out.
    dilemma_observation seen = {0};
    assert(act(bot, &seen, &context) == DILEMMA_PLAY_GIVE);
    dilemma_round betrayed = {DILEMMA_PLAY_GIVE, DILEMMA_PLAY_TAKE};
    AGON_SET(seen.last, betrayed);
    assert(act(bot, &seen, &context) == DILEMMA_PLAY_GIVE);
    assert(act(bot, &seen, &context) == DILEMMA_PLAY_GIVE);
    assert(act(bot, &seen, &context) == DILEMMA_PLAY_TAKE);
    puts("ok");
}
#endif
