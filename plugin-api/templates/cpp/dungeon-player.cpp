// A dungeon player. It rests when hurt, and otherwise trains or attacks the weakest rival.
#include <agon.hpp>
#include <agon/dungeon.h>

#include <optional>

struct Bot {
    using Role = dungeon_player;

    int64_t rest_below;

    static agon::About about() {
        return agon::About("my-agent")
            .description("Rests when hurt, and otherwise trains or attacks")
            .param(AGON_INTEGER("rest-below", 8, 0, 20, "It rests with less health than this"));
    }

    Bot(const dungeon_settings &, agon_context *context)
        : rest_below(agon_param_integer(context, "rest-below")) {}

    dungeon_action act(const dungeon_observation &seen, agon_context *context) {
        const dungeon_stats_list &players = seen.state.players;
        if (players[seen.state.me].health < rest_below) {
            agon_log(context, "resting");
            return dungeon_action_rest();
        }
        std::optional<uint8_t> weakest;
        for (uint8_t id = 0; id < players.len; id++) {
            if (id == seen.state.me || players[id].health <= 0) continue;
            if (!weakest || players[id].health < players[*weakest].health) weakest = id;
        }
        if (weakest && agon_random_chance(context, 0.5)) return dungeon_action_attack(*weakest);
        return dungeon_action_train();
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot(dungeon_default_settings(), &context);

    // It rests only when hurt.
    dungeon_stats players[] = {{DUNGEON_MAX_HEALTH, 2, 0, 0}, {DUNGEON_MAX_HEALTH, 2, 0, 0}};
    dungeon_observation seen{};
    seen.state.players.items = players;
    seen.state.players.len = 2;
    assert(bot.act(seen, &context).kind != DUNGEON_ACTION_REST);
    players[0].health = 3;
    assert(bot.act(seen, &context).kind == DUNGEON_ACTION_REST);
    puts("ok");
}
#endif
