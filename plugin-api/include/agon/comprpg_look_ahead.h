// Looking ahead in CompRPG: which orders are valid, and what they do.
// <agon/look_ahead.h> says how long the answers last.
#ifndef AGON_COMPRPG_LOOK_AHEAD_H
#define AGON_COMPRPG_LOOK_AHEAD_H

#include "comprpg.h"
#include "look_ahead.h"

// Both sides of a battle. It is `me` who moves next.
typedef struct comprpg_state {
    comprpg_side me;
    comprpg_side opponent;
} comprpg_state;

// One way that a list of orders can turn out.
typedef struct comprpg_branch {
    double chance;
    // The battle afterwards, still from the mover's side.
    comprpg_state state;
} comprpg_branch;

AGON_LIST(comprpg_branch_list, comprpg_branch)
AGON_LIST(comprpg_order_list_list, comprpg_order_list)

// The battle as far as the history reveals it. The opponent's side has only the characters that
// have appeared, and their health is exact. Its electricity is a guess, and it has no items.
static inline comprpg_state comprpg_state_of(agon_context *context,
                                             const comprpg_observation *seen);

// The same battle from the opponent's side, for working out the reply.
static inline comprpg_state comprpg_flipped(const comprpg_state *state) {
    comprpg_state flipped = {state->opponent, state->me};
    return flipped;
}

// Every valid list of orders for this turn, the shortest first.
static inline comprpg_order_list_list comprpg_legal_lists(agon_context *context,
                                                          const comprpg_state *state);

// The orders that `actor` may be given, after those that are already on the list.
static inline comprpg_order_list comprpg_legal_orders(agon_context *context,
                                                      const comprpg_state *state,
                                                      comprpg_character actor,
                                                      comprpg_order_list after);

// Everything wrong with a list of orders, in words. None means that it is valid.
static inline agon_text_list comprpg_problems(agon_context *context, const comprpg_state *state,
                                              comprpg_order_list orders);

// The same for who starts and what is bought.
static inline agon_text_list comprpg_loadout_problems(agon_context *context,
                                                      const comprpg_side *side,
                                                      const comprpg_loadout *loadout);

// Every way that my valid orders can turn out. Only backfires are left to chance.
static inline comprpg_branch_list comprpg_outcomes(agon_context *context,
                                                   const comprpg_state *state,
                                                   comprpg_order_list orders);

// An agent calls nothing below this line.

static inline comprpg_state comprpg_state_of(agon_context *context,
                                             const comprpg_observation *seen) {
    comprpg_state state = AGON_ZERO;
    agon_reader reply;
    state.me = seen->me;
    comprpg_observation_write(agon_begin_question(context, "comprpg.opponent"), seen);
    if (agon_ask(context, &reply)) comprpg_side_read(&reply, &state.opponent);
    return state;
}

static inline agon_writer *comprpg_begin_question_(agon_context *context, const char *name,
                                                   const comprpg_state *state,
                                                   comprpg_order_list orders) {
    agon_writer *request = agon_begin_question(context, name);
    comprpg_side_write(request, &state->me);
    comprpg_character_list_write(request, &state->opponent.active);
    comprpg_order_list_write(request, &orders);
    return request;
}

static inline comprpg_order_list_list comprpg_legal_lists(agon_context *context,
                                                          const comprpg_state *state) {
    comprpg_order_list_list all = AGON_ZERO;
    comprpg_order_list distinct = AGON_ZERO;
    agon_reader reply;
    comprpg_begin_question_(context, "comprpg.legal_lists", state, distinct);
    if (!agon_ask(context, &reply)) return all;

    // The reply has each order once, and each list as places among them.
    comprpg_order_list_read(&reply, &distinct);
    all.len = (size_t)agon_take_varint(&reply);
    comprpg_order_list *lists = (comprpg_order_list *)agon_scratch(context, all.len, sizeof *lists);
    for (size_t at = 0; at < all.len; at++) {
        for (uint64_t left = agon_take_varint(&reply); left > 0; left--) {
            comprpg_order_list_push(context, &lists[at], distinct.items[agon_take_varint(&reply)]);
        }
    }
    all.items = lists;
    return all;
}

static inline comprpg_order_list comprpg_legal_orders(agon_context *context,
                                                      const comprpg_state *state,
                                                      comprpg_character actor,
                                                      comprpg_order_list after) {
    comprpg_order_list orders = AGON_ZERO;
    agon_reader reply;
    agon_writer *request = comprpg_begin_question_(context, "comprpg.legal_orders", state, after);
    comprpg_character_write(request, &actor);
    if (agon_ask(context, &reply)) comprpg_order_list_read(&reply, &orders);
    return orders;
}

static inline agon_text_list comprpg_problems(agon_context *context, const comprpg_state *state,
                                              comprpg_order_list orders) {
    agon_text_list problems = AGON_ZERO;
    agon_reader reply;
    comprpg_begin_question_(context, "comprpg.problems", state, orders);
    if (agon_ask(context, &reply)) agon_text_list_read(&reply, &problems);
    return problems;
}

static inline agon_text_list comprpg_loadout_problems(agon_context *context,
                                                      const comprpg_side *side,
                                                      const comprpg_loadout *loadout) {
    agon_text_list problems = AGON_ZERO;
    agon_reader reply;
    agon_writer *request = agon_begin_question(context, "comprpg.loadout_problems");
    comprpg_side_write(request, side);
    comprpg_loadout_write(request, loadout);
    if (agon_ask(context, &reply)) agon_text_list_read(&reply, &problems);
    return problems;
}

static inline comprpg_branch_list comprpg_outcomes(agon_context *context,
                                                   const comprpg_state *state,
                                                   comprpg_order_list orders) {
    comprpg_branch_list list = AGON_ZERO;
    agon_reader reply;
    agon_writer *request = agon_begin_question(context, "comprpg.outcomes");
    comprpg_side_write(request, &state->me);
    comprpg_side_write(request, &state->opponent);
    comprpg_order_list_write(request, &orders);
    if (!agon_ask(context, &reply)) return list;

    list.len = (size_t)agon_take_varint(&reply);
    comprpg_branch *branches = (comprpg_branch *)agon_scratch(context, list.len, sizeof *branches);
    for (size_t at = 0; at < list.len; at++) {
        agon_f64_read(&reply, &branches[at].chance);
        comprpg_side_read(&reply, &branches[at].state.me);
        comprpg_side_read(&reply, &branches[at].state.opponent);
    }
    list.items = branches;
    return list;
}

#endif
