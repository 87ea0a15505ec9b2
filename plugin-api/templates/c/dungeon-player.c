// A dungeon player. It rests when hurt, and otherwise trains or attacks the weakest rival.
#include <agon/dungeon.h>

static dungeon_action act(void *self, const dungeon_observation *seen, agon_context *context) {
    (void)self;
    const dungeon_stats *players = seen->state.players.items;
    if (players[seen->state.me].health < agon_param_integer(context, "rest-below")) {
        agon_log(context, "resting");
        return dungeon_action_rest();
    }
    int weakest = -1;
    for (uint8_t id = 0; id < seen->state.players.len; id++) {
        if (id == seen->state.me || players[id].health <= 0) continue;
        if (weakest < 0 || players[id].health < players[weakest].health) weakest = id;
    }
    if (weakest >= 0 && agon_random_chance(context, 0.5))
        return dungeon_action_attack((uint8_t)weakest);
    return dungeon_action_train();
}

static const agon_param params[] = {
    AGON_INTEGER("rest-below", 8, 0, 20, "It rests with less health than this"),
};

static const dungeon_player agent = {
    .about = {.name = "my-agent",
              .params = params,
              .param_count = AGON_COUNT(params),
              .description = "Rests when hurt, and otherwise trains or attacks"},
    .act = act,
};

AGON_EXPORT(dungeon_player_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);

    // It rests only when hurt.
    dungeon_stats players[] = {{DUNGEON_MAX_HEALTH, 2, 0, 0}, {DUNGEON_MAX_HEALTH, 2, 0, 0}};
    dungeon_observation seen = {0};
    seen.state.players.items = players;
    seen.state.players.len = 2;
    assert(act(NULL, &seen, &context).kind != DUNGEON_ACTION_REST);
    players[0].health = 3;
    assert(act(NULL, &seen, &context).kind == DUNGEON_ACTION_REST);
    puts("ok");
}
#endif
