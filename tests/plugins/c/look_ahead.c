// Two agents that log what the rules tell them, one line a turn, and play at random among the answers.
#include <agon/comprpg_look_ahead.h>
#include <agon/dungeon_look_ahead.h>

// Messages are logged as a hash of their bytes, since a turn has hundreds.
static agon_writer heard;

static void log_heard(agon_context *context) {
    uint32_t hash = 0;
    for (size_t at = 0; at < heard.len; at++) hash = hash * 31 + heard.bytes[at];
    agon_log(context, "%zu %u", heard.len, hash);
    heard.len = 0;
}

static double benefit(void *self, const dungeon_state *state) {
    (void)self;
    dungeon_stats me = state->players.items[state->me];
    return me.health * me.strength + 3 * me.intelligence + me.base + (double)state->round -
           state->players.items[0].health;
}

static dungeon_action delve(void *self, const dungeon_observation *seen, agon_context *context) {
    dungeon_state state = seen->state;
    if (agon_param_flag(context, "lost")) state.me = 9;
    dungeon_action_list actions = dungeon_actions(context, &state);
    for (size_t at = 0; at < actions.len; at++) {
        dungeon_branch_list branches = dungeon_outcomes(context, &state, actions.items[at]);
        for (size_t way = 0; way < branches.len; way++) {
            dungeon_outcome_write(&heard, &branches.items[way].outcome);
            agon_f64_write(&heard, &branches.items[way].chance);
            dungeon_state_write(&heard, &branches.items[way].state);
        }
    }
    dungeon_value_list values = dungeon_expectimax(context, &state, 2, benefit, self);
    for (size_t at = 0; at < values.len; at++) {
        dungeon_action_write(&heard, &values.items[at].action);
        agon_f64_write(&heard, &values.items[at].value);
    }
    log_heard(context);
    return dungeon_search(context, &state, 1, benefit, self);
}

static void hear_problems(agon_text_list problems) { agon_text_list_write(&heard, &problems); }

static comprpg_action fight(void *self, const comprpg_observation *seen, agon_context *context) {
    (void)self;
    if (seen->phase == COMPRPG_PHASE_SETUP) {
        comprpg_loadout loadout = {0};
        comprpg_item_list_push(context, &loadout.items, COMPRPG_ITEM_RAM_BOOST);
        for (size_t at = 0; at < COMPRPG_ACTIVE_PLACES; at++) {
            hear_problems(comprpg_loadout_problems(context, &seen->me, &loadout));
            comprpg_character_list_push(context, &loadout.active, seen->me.team.items[at].character);
        }
        log_heard(context);
        return comprpg_action_setup(loadout);
    }
    comprpg_state state = comprpg_state_of(context, seen);
    for (size_t at = 0; at < seen->opponents.len; at++) {
        agon_u32_write(&heard, &comprpg_fighter_of(&state.opponent, seen->opponents.items[at])->health);
    }
    comprpg_order_list_list lists = comprpg_legal_lists(context, &state);
    comprpg_order_list none = {0};
    for (size_t at = 0; at < lists.len; at++) {
        agon_mark mark = agon_scratch_mark(context);
        comprpg_order_list_write(&heard, &lists.items[at]);
        comprpg_branch_list branches = comprpg_outcomes(context, &state, lists.items[at]);
        // The first way has no backfire, and the last has every one.
        const comprpg_branch *ends[] = {&branches.items[0], &branches.items[branches.len - 1]};
        for (size_t end = 0; end < 2; end++) {
            agon_f64_write(&heard, &ends[end]->chance);
            comprpg_side_write(&heard, &ends[end]->state.me);
            comprpg_character_list_write(&heard, &ends[end]->state.opponent.active);
        }
        agon_free_since(context, mark);
    }
    comprpg_order_list orders = comprpg_legal_orders(context, &state, seen->me.active.items[0], none);
    comprpg_order_list_write(&heard, &orders);
    // As one list, those are too many for one character.
    hear_problems(comprpg_problems(context, &state, orders));
    log_heard(context);
    return comprpg_action_turn(lists.items[agon_random_below(context, lists.len)]);
}

static const agon_param params[] = {AGON_FLAG("lost", false, "Asks about a player who is not there")};
static const dungeon_player delver = {
    .about = {.name = "delver", .params = params, .param_count = AGON_COUNT(params)},
    .act = delve,
};
static const comprpg_player fighter = {.about = {.name = "fighter"}, .act = fight};

AGON_EXPORT(dungeon_player_entry(&delver), comprpg_player_entry(&fighter))
