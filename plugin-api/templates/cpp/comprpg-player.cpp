// A CompRPG player. Each active character uses the hardest attack that is still affordable.
#include <agon.hpp>
#include <agon/comprpg.h>

#include <algorithm>

struct Bot {
    using Role = comprpg_player;

    static agon::About about() {
        return agon::About("my-agent").description("Uses the hardest attack it can afford");
    }

    comprpg_action act(const comprpg_observation &seen, agon_context *context) {
        if (seen.phase == COMPRPG_PHASE_SETUP) {
            comprpg_loadout loadout{};
            for (size_t at = 0; at < COMPRPG_ACTIVE_PLACES; at++) {
                comprpg_character_list_push(context, &loadout.active, seen.me.team[at].character);
            }
            return comprpg_action_setup(loadout);
        }
        comprpg_order_list orders{};
        uint32_t electricity = seen.me.electricity;
        for (comprpg_character actor : seen.me.active) {
            const comprpg_profile *profile = comprpg_profile_of(actor);
            const comprpg_attack *best = nullptr;
            for (size_t at = 0; at < profile->attack_count; at++) {
                const comprpg_attack &it = profile->attacks[at];
                if (it.cost <= electricity && (!best || it.damage >= best->damage)) best = &it;
            }
            if (!best) continue;
            comprpg_character_list targets = seen.opponents;
            targets.len = std::min<size_t>(targets.len, best->most_targets);
            auto place = static_cast<uint8_t>(best - profile->attacks);
            comprpg_order_list_push(context, &orders, comprpg_order_attack(actor, place, targets));
            electricity -= best->cost;
        }
        agon_watch_value(context, "electricity left", "%u", electricity);
        return comprpg_action_turn(orders);
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot;

    // With no electricity, it falls back on a free attack.
    comprpg_observation seen{};
    seen.phase = COMPRPG_PHASE_BATTLE;
    comprpg_character_list_push(&context, &seen.me.active, COMPRPG_CHARACTER_BINARY_BOT);
    comprpg_character_list_push(&context, &seen.opponents, COMPRPG_CHARACTER_PYTHON_PAL);
    comprpg_action action = bot.act(seen, &context);
    assert(action.kind == COMPRPG_ACTION_TURN && action.turn.len == 1);
    uint8_t attack = action.turn.items[0].attack.attack;
    assert(comprpg_profile_of(COMPRPG_CHARACTER_BINARY_BOT)->attacks[attack].cost == 0);
    puts("ok");
}
#endif
