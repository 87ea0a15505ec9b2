// A dungeon player that only judges states. The SDK's search tries every action and every roll of
// the dice, and plays the action whose states are best on average.
#include <agon.hpp>
#include <agon/dungeon_look_ahead.h>

struct Bot {
    using Role = dungeon_player;

    double growth;
    double aggression;
    int depth;

    static agon::About about() {
        return agon::About("my-agent")
            .description("Weighs its health against its growth and its rivals' wounds")
            .param(AGON_NUMBER("growth", 1, 0, 10, "A point of growth, in health"))
            .param(AGON_NUMBER("aggression", 1, 0, 3, "A rival's wound, in health"))
            .param(AGON_INTEGER("depth", 1, 1, 4, "How many of its own turns the search looks ahead"));
    }

    Bot(const dungeon_settings &, agon_context *context)
        : growth(agon_param_number(context, "growth")),
          aggression(agon_param_number(context, "aggression")),
          depth(int(agon_param_integer(context, "depth"))) {}

    // How good this state is for `state.me`. Higher is better.
    double benefit(const dungeon_state &state) const {
        const dungeon_stats &me = state.players[state.me];
        if (me.health <= 0) return -1000;
        int grown = me.strength + me.intelligence + me.base;
        int rivals_health = 0;
        for (size_t id = 0; id < state.players.len; id++) {
            if (id != state.me) rivals_health += state.players[id].health;
        }
        return me.health + growth * grown - aggression * rivals_health;
    }

    dungeon_action act(const dungeon_observation &seen, agon_context *context) {
        auto judge = [](void *self, const dungeon_state *state) {
            return static_cast<Bot *>(self)->benefit(*state);
        };
        return dungeon_search(context, &seen.state, depth, judge, this);
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot(dungeon_default_settings(), &context);

    // It risks no battle when nearly out.
    dungeon_stats players[] = {{1, 2, 0, 0}, {DUNGEON_MAX_HEALTH, 2, 0, 0}};
    dungeon_observation seen{};
    seen.state.players.items = players;
    seen.state.players.len = 2;
    assert(bot.act(seen, &context).kind != DUNGEON_ACTION_ATTACK);
    puts("ok");
}
#endif
