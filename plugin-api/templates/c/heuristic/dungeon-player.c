// A dungeon player that only judges states. The SDK's search tries every action and every roll of
// the dice, and plays the action whose states are best on average.
#include <agon/dungeon_look_ahead.h>

typedef struct weights {
    double growth;
    double aggression;
    int depth;
} weights;

// How good this state is for `state->me`. Higher is better.
static double benefit(void *self, const dungeon_state *state) {
    const weights *bot = self;
    dungeon_stats me = state->players.items[state->me];
    if (me.health <= 0) return -1000;
    int grown = me.strength + me.intelligence + me.base;
    int rivals_health = 0;
    for (size_t id = 0; id < state->players.len; id++) {
        if (id != state->me) rivals_health += state->players.items[id].health;
    }
    return me.health + bot->growth * grown - bot->aggression * rivals_health;
}

static void *create(const dungeon_settings *settings, agon_context *context) {
    (void)settings;
    static weights bot;
    bot.growth = agon_param_number(context, "growth");
    bot.aggression = agon_param_number(context, "aggression");
    bot.depth = (int)agon_param_integer(context, "depth");
    return &bot;
}

static dungeon_action act(void *self, const dungeon_observation *seen, agon_context *context) {
    const weights *bot = self;
    return dungeon_search(context, &seen->state, bot->depth, benefit, self);
}

static const agon_param params[] = {
    AGON_NUMBER("growth", 1, 0, 10, "A point of growth, in health"),
    AGON_NUMBER("aggression", 1, 0, 3, "A rival's wound, in health"),
    AGON_INTEGER("depth", 1, 1, 4, "How many of its own turns the search looks ahead"),
};

static const dungeon_player agent = {
    .about = {.name = "my-agent",
              .params = params,
              .param_count = AGON_COUNT(params),
              .description = "Weighs its health against its growth and its rivals' wounds"},
    .create = create,
    .act = act,
};

AGON_EXPORT(dungeon_player_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);
    dungeon_settings settings = dungeon_default_settings();
    void *bot = create(&settings, &context);

    // It risks no battle when nearly out.
    dungeon_stats players[] = {{1, 2, 0, 0}, {DUNGEON_MAX_HEALTH, 2, 0, 0}};
    dungeon_observation seen = {0};
    seen.state.players.items = players;
    seen.state.players.len = 2;
    assert(act(bot, &seen, &context).kind != DUNGEON_ACTION_ATTACK);
    puts("ok");
}
#endif
