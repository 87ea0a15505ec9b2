// Looking ahead in the dungeon: the exact odds, and a search that needs only a way to judge states.
// <agon/look_ahead.h> says how long the answers last.
#ifndef AGON_DUNGEON_LOOK_AHEAD_H
#define AGON_DUNGEON_LOOK_AHEAD_H

#include <math.h>

#include "dungeon.h"
#include "look_ahead.h"

AGON_LIST(dungeon_action_list, dungeon_action)

// One way that an action can turn out.
typedef struct dungeon_branch {
    double chance;
    dungeon_outcome outcome;
    // The table afterwards.
    dungeon_state state;
} dungeon_branch;

AGON_LIST(dungeon_branch_list, dungeon_branch)

// An action, and the benefit that it brings on average.
typedef struct dungeon_value {
    dungeon_action action;
    double value;
} dungeon_value;

AGON_LIST(dungeon_value_list, dungeon_value)

// How good a state is for `state->me`, who may be out. Higher is better. `self` is whatever was
// given to the search.
typedef double (*dungeon_benefit)(void *self, const dungeon_state *state);

// Every valid action: rest, train, build, then an attack on each living player.
static inline dungeon_action_list dungeon_actions(agon_context *context,
                                                  const dungeon_state *state);

// Every way that my action can turn out, with its exact chance. An invalid action has none.
static inline dungeon_branch_list dungeon_outcomes(agon_context *context,
                                                   const dungeon_state *state,
                                                   dungeon_action action);

// The expected benefit of each valid action, looking `depth` of my own turns ahead.
//
// It averages over the dice and takes my best action at each later turn. The others stand still, so
// the threat that they pose is for `benefit` to judge. A crowded table cuts the depth.
static inline dungeon_value_list dungeon_expectimax(agon_context *context,
                                                    const dungeon_state *state, int depth,
                                                    dungeon_benefit benefit, void *self);

// The action of the highest expected benefit. Ties are drawn, and the inspector shows each value.
static inline dungeon_action dungeon_search(agon_context *context, const dungeon_state *state,
                                            int depth, dungeon_benefit benefit, void *self);

// An agent calls nothing below this line.

// The search stops short of a depth at which it would judge more states than about this.
#define DUNGEON_MOST_STATES_ 500000.0

AGON_LIST_CODEC(dungeon_action_list, dungeon_action, dungeon_action)

static inline dungeon_action_list dungeon_actions(agon_context *context,
                                                  const dungeon_state *state) {
    dungeon_action_list actions = AGON_ZERO;
    agon_reader reply;
    dungeon_state_write(agon_begin_question(context, "dungeon.actions"), state);
    if (agon_ask(context, &reply)) dungeon_action_list_read(&reply, &actions);
    return actions;
}

static inline dungeon_branch_list dungeon_outcomes(agon_context *context,
                                                   const dungeon_state *state,
                                                   dungeon_action action) {
    dungeon_branch_list list = AGON_ZERO;
    agon_reader reply;
    agon_writer *request = agon_begin_question(context, "dungeon.outcomes");
    dungeon_state_write(request, state);
    dungeon_action_write(request, &action);
    if (!agon_ask(context, &reply)) return list;

    size_t count = (size_t)agon_take_varint(&reply), seats = state->players.len;
    dungeon_branch *branches = (dungeon_branch *)agon_scratch(context, count, sizeof *branches);
    dungeon_stats *players = (dungeon_stats *)agon_scratch(context, count * seats, sizeof *players);
    for (size_t at = 0; at < count; at++, players += seats) {
        dungeon_outcome_read(&reply, &branches[at].outcome);
        agon_f64_read(&reply, &branches[at].chance);
        memcpy(players, state->players.items, seats * sizeof *players);
        // The reply has only the players that change.
        for (uint64_t changed = agon_take_varint(&reply); changed > 0; changed--) {
            uint8_t id = 0;
            agon_u8_read(&reply, &id);
            dungeon_stats_read(&reply, &players[id]);
        }
        branches[at].state = *state;
        branches[at].state.players.items = players;
    }
    list.items = branches;
    list.len = count;
    return list;
}

static inline bool dungeon_goes_on_(const dungeon_state *state) {
    size_t living = 0;
    for (size_t at = 0; at < state->players.len; at++) living += state->players.items[at].health > 0;
    return state->round < DUNGEON_ROUNDS && state->players.items[state->me].health > 0 && living > 1;
}

static inline double dungeon_expected_(agon_context *context, const dungeon_state *state,
                                       dungeon_action action, int depth, dungeon_benefit benefit,
                                       void *self) {
    agon_mark mark = agon_scratch_mark(context);
    dungeon_branch_list branches = dungeon_outcomes(context, state, action);
    double total = 0;
    for (size_t at = 0; at < branches.len; at++) {
        dungeon_state next = branches.items[at].state;
        double best = -INFINITY;
        if (depth <= 1 || !dungeon_goes_on_(&next)) {
            best = benefit(self, &next);
        } else {
            next.round++;
            dungeon_action_list later = dungeon_actions(context, &next);
            for (size_t choice = 0; choice < later.len; choice++) {
                double value =
                    dungeon_expected_(context, &next, later.items[choice], depth - 1, benefit, self);
                if (value > best) best = value;
            }
        }
        total += branches.items[at].chance * best;
    }
    agon_free_since(context, mark);
    return total;
}

static inline dungeon_value_list dungeon_expectimax(agon_context *context,
                                                    const dungeon_state *state, int depth,
                                                    dungeon_benefit benefit, void *self) {
    dungeon_action_list actions = dungeon_actions(context, state);
    double breadth = 0;
    for (size_t at = 0; at < actions.len; at++) {
        breadth += (double)dungeon_outcomes(context, state, actions.items[at]).len;
    }
    int affordable = 1;
    for (double states = breadth * breadth; affordable < depth && states <= DUNGEON_MOST_STATES_;) {
        affordable++;
        states *= breadth;
    }
    dungeon_value_list values = AGON_ZERO;
    for (size_t at = 0; at < actions.len; at++) {
        dungeon_value judged = {actions.items[at], 0};
        judged.value = dungeon_expected_(context, state, judged.action, affordable, benefit, self);
        dungeon_value_list_push(context, &values, judged);
    }
    return values;
}

static inline const char *dungeon_label_(agon_context *context, dungeon_action action, uint8_t me) {
    if (action.kind == DUNGEON_ACTION_REST) return "rest";
    if (action.kind == DUNGEON_ACTION_TRAIN) return "train";
    if (action.kind == DUNGEON_ACTION_BUILD) return "build";
    if (action.attack == me) return "attack self";
    return agon_format(context, "attack seat %d", action.attack + 1);
}

static inline dungeon_action dungeon_search(agon_context *context, const dungeon_state *state,
                                            int depth, dungeon_benefit benefit, void *self) {
    dungeon_value_list values = dungeon_expectimax(context, state, depth, benefit, self);
    double best = -INFINITY;
    for (size_t at = 0; at < values.len; at++) {
        if (values.items[at].value > best) best = values.items[at].value;
    }
    // Ties are drawn, so that the lowest id is not everyone's first target.
    size_t *tied = (size_t *)agon_scratch(context, values.len, sizeof *tied), ties = 0;
    for (size_t at = 0; at < values.len; at++) {
        if (values.items[at].value >= best - 1e-12) tied[ties++] = at;
    }
    if (ties == 0) return dungeon_action_rest();
    size_t chosen = tied[agon_random_below(context, ties)];
    for (size_t at = 0; at < values.len && agon_is_recording(context); at++) {
        agon_watch_value(context, dungeon_label_(context, values.items[at].action, state->me),
                         "%s%.3f", at == chosen ? "best " : "", values.items[at].value);
    }
    return values.items[chosen].action;
}

#endif
