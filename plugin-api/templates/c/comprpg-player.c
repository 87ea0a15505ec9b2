// A CompRPG player. Each active character uses the hardest attack that is still affordable.
#include <agon/comprpg.h>

// The place of the character's hardest affordable attack, or -1.
static int best_attack(const comprpg_profile *profile, uint32_t electricity) {
    int best = -1;
    for (int at = 0; at < profile->attack_count; at++) {
        if (profile->attacks[at].cost > electricity) continue;
        if (best < 0 || profile->attacks[at].damage >= profile->attacks[best].damage) best = at;
    }
    return best;
}

static comprpg_action act(void *self, const comprpg_observation *seen, agon_context *context) {
    (void)self;
    if (seen->phase == COMPRPG_PHASE_SETUP) {
        comprpg_loadout loadout = {0};
        for (size_t at = 0; at < COMPRPG_ACTIVE_PLACES; at++) {
            comprpg_character_list_push(context, &loadout.active,
                                        seen->me.team.items[at].character);
        }
        return comprpg_action_setup(loadout);
    }
    comprpg_order_list orders = {0};
    uint32_t electricity = seen->me.electricity;
    for (size_t at = 0; at < seen->me.active.len; at++) {
        comprpg_character actor = seen->me.active.items[at];
        int best = best_attack(comprpg_profile_of(actor), electricity);
        if (best < 0) continue;
        const comprpg_attack *attack = &comprpg_profile_of(actor)->attacks[best];
        comprpg_character_list targets = seen->opponents;
        if (targets.len > attack->most_targets) targets.len = attack->most_targets;
        comprpg_order_list_push(context, &orders,
                                comprpg_order_attack(actor, (uint8_t)best, targets));
        electricity -= attack->cost;
    }
    agon_watch_value(context, "electricity left", "%u", electricity);
    return comprpg_action_turn(orders);
}

static const comprpg_player agent = {
    .about = {.name = "my-agent", .description = "Uses the hardest attack it can afford"},
    .act = act,
};

AGON_EXPORT(comprpg_player_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);

    // With no electricity, it falls back on a free attack.
    comprpg_observation seen = {0};
    seen.phase = COMPRPG_PHASE_BATTLE;
    comprpg_character_list_push(&context, &seen.me.active, COMPRPG_CHARACTER_BINARY_BOT);
    comprpg_character_list_push(&context, &seen.opponents, COMPRPG_CHARACTER_PYTHON_PAL);
    comprpg_action action = act(NULL, &seen, &context);
    assert(action.kind == COMPRPG_ACTION_TURN && action.turn.len == 1);
    uint8_t attack = action.turn.items[0].attack.attack;
    assert(comprpg_profile_of(COMPRPG_CHARACTER_BINARY_BOT)->attacks[attack].cost == 0);
    puts("ok");
}
#endif
