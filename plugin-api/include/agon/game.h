// An agent for a game that comes in a file of its own, such as a course's. It names the game, and
// answers with the place of its move among the legal ones, from 0.
//
// A state lasts until the agent's call returns, or until agon_free_since of <agon/look_ahead.h>.
#ifndef AGON_GAME_H
#define AGON_GAME_H

#include <math.h>
#include <time.h>

#include "json.h"
#include "look_ahead.h"

// The settings that the game declares.
typedef struct game_settings {
    agon_text_text_list given_;
} game_settings;

// A setting as text, such as "7" or "true". It is empty if the game has no such setting.
static inline const char *game_setting(const game_settings *settings, const char *key) {
    return agon_lookup(settings->given_, key, "");
}

// A seat that must move, and the list of its legal moves.
typedef struct game_mover {
    uint32_t seat;
    uint32_t move_count;
    agon_json moves;
} game_mover;

// The game as this agent's seat sees it: now, or after moves that the agent is only trying out.
typedef struct game_state {
    // This agent's seat, from 0, and how many there are.
    uint32_t seat, seats;
    // The turn to play, from 1.
    uint32_t turn;
    // What the game shows this agent. The game's author says what is in it.
    agon_json view;
    // Those of the seat to move. Where several move at once, they are this agent's.
    uint32_t move_count;
    agon_json moves;
    // There are none once the game is over.
    uint32_t mover_count;
    const game_mover *movers;
    // Each seat's so far. It is null in a game with secrets.
    const double *scores;
    // Whether the rules can be played forward, which they can where nothing is hidden.
    bool can_look_ahead;
    // For the whole match, when this turn began.
    double match_seconds_left;
    uint32_t id_[2];
} game_state;

// Export it with AGON_EXPORT(game_player_entry(&agent)).
typedef struct game_player {
    agon_about about;
    // Optional. Returns the agent's own state, which `act` receives as `self`.
    void *(*create)(const game_settings *settings, agon_context *context);
    uint32_t (*act)(void *self, const game_state *state, agon_context *context);
    // These games send no notices.
    void (*notice)(void *self, const game_state *state, agon_context *context);
    // The game's name, such as "connect-four".
    const char *game;
} game_player;

// A state for a unit test, from JSON, in which seat 0 of 2 is to move. It cannot be played forward.
static inline game_state game_example(agon_context *context, const char *view, const char *moves);

// The state after the one seat that must move has made this move. Any chance in it is drawn afresh.
// A question that the rules cannot answer is a `panic` fault, and gives a state that is over.
static inline game_state game_after(agon_context *context, const game_state *state, uint32_t move);
// The same with a move for each of `state->movers`.
static inline game_state game_after_all(agon_context *context, const game_state *state,
                                        const uint32_t *moves);
// Each seat's score after random moves from here to the end, or for 1,000 turns.
static inline const double *game_play_out(agon_context *context, const game_state *state);
// Holds a provisional move. If time runs out, the last one held counts, and the agent is created
// anew for its next turn.
static inline void game_hold(agon_context *context, uint32_t move);
// The seconds left for this move. What the rules do for the agent counts as its time.
static inline double game_seconds_left(const agon_context *context);

// An agent calls nothing below this line.

static inline game_settings game_settings_from(agon_text_text_list given) {
    game_settings settings = {given};
    return settings;
}

AGON_SETTINGS_GLUE(game)

static inline double game_now_(void) {
#ifdef _WIN32
    // There it is the time that has passed, and needs no further library.
    return (double)clock() / CLOCKS_PER_SEC;
#else
    struct timespec now = AGON_ZERO;
#ifdef CLOCK_MONOTONIC
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    timespec_get(&now, TIME_UTC);
#endif
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
#endif
}

static inline double game_seconds_left(const agon_context *context) {
    return context->host ? context->deadline - game_now_() : INFINITY;
}

static inline agon_json game_json_read_(agon_reader *wire) {
    const char *text;
    agon_text_read(wire, &text);
    return agon_json_at(text);
}

static inline const double *game_scores_read_(agon_reader *wire) {
    size_t len = (size_t)agon_take_varint(wire);
    if (len == 0) return NULL;
    double *scores = (double *)agon_scratch(wire->context, len, sizeof *scores);
    agon_take(wire, scores, len * sizeof *scores);
    return scores;
}

static inline void game_position_read_(agon_reader *wire, game_state *state) {
    uint32_t *const numbers[] = {&state->id_[0], &state->id_[1], &state->seat,
                                 &state->seats,  &state->turn,   &state->mover_count};
    for (size_t at = 0; at < AGON_COUNT(numbers); at++) agon_u32_read(wire, numbers[at]);
    game_mover *movers =
        (game_mover *)agon_scratch(wire->context, state->mover_count, sizeof *movers);
    for (size_t at = 0; at < state->mover_count; at++) {
        agon_u32_read(wire, &movers[at].seat);
        agon_u32_read(wire, &movers[at].move_count);
        movers[at].moves = game_json_read_(wire);
        if (at == 0 || movers[at].seat == state->seat) {
            state->move_count = movers[at].move_count;
            state->moves = movers[at].moves;
        }
    }
    state->movers = movers;
    state->view = game_json_read_(wire);
    state->scores = game_scores_read_(wire);
    agon_bool_read(wire, &state->can_look_ahead);
}

static inline void game_clock_read_(agon_reader *wire) {
    double seconds_left;
    agon_f64_read(wire, &seconds_left);
    wire->context->deadline = game_now_() + seconds_left;
}

static inline void game_state_read(agon_reader *wire, game_state *state) {
    game_position_read_(wire, state);
    game_clock_read_(wire);
    agon_f64_read(wire, &state->match_seconds_left);
}

static inline game_state game_example(agon_context *context, const char *view, const char *moves) {
    game_mover *mover = (game_mover *)agon_scratch(context, 1, sizeof *mover);
    game_state state = AGON_ZERO;
    state.seats = 2;
    state.turn = state.mover_count = 1;
    state.view = agon_json_at(view);
    state.moves = mover->moves = agon_json_at(moves);
    state.move_count = mover->move_count = (uint32_t)agon_json_len(state.moves);
    state.movers = mover;
    state.scores = (const double *)agon_scratch(context, 2, sizeof(double));
    state.match_seconds_left = INFINITY;
    return state;
}

static inline agon_writer *game_begin_question_(agon_context *context, const char *name,
                                                const game_state *state) {
    agon_require(context->host != NULL, "the rules can be played forward only in a match");
    agon_writer *out = agon_begin_question(context, name);
    agon_put_varint(out, state->id_[0]);
    agon_put_varint(out, state->id_[1]);
    return out;
}

static inline game_state game_after_moves_(agon_context *context, const game_state *state,
                                           const uint32_t *moves, uint32_t count) {
    agon_writer *out = game_begin_question_(context, "package.after", state);
    agon_put_varint(out, count);
    for (size_t at = 0; at < count; at++) agon_put_varint(out, moves[at]);
    game_state next = AGON_ZERO;
    next.match_seconds_left = state->match_seconds_left;
    agon_reader reply;
    if (agon_ask(context, &reply)) {
        game_position_read_(&reply, &next);
        if (agon_take_varint(&reply)) game_clock_read_(&reply);
    } else {
        next.scores = (const double *)agon_scratch(context, state->seats, sizeof(double));
    }
    return next;
}

static inline game_state game_after(agon_context *context, const game_state *state, uint32_t move) {
    return game_after_moves_(context, state, &move, 1);
}

static inline game_state game_after_all(agon_context *context, const game_state *state,
                                        const uint32_t *moves) {
    return game_after_moves_(context, state, moves, state->mover_count);
}

static inline const double *game_play_out(agon_context *context, const game_state *state) {
    game_begin_question_(context, "package.play-out", state);
    agon_reader reply;
    if (!agon_ask(context, &reply)) {
        return (const double *)agon_scratch(context, state->seats, sizeof(double));
    }
    const double *scores = game_scores_read_(&reply);
    if (agon_take_varint(&reply)) game_clock_read_(&reply);
    return scores;
}

static inline void game_hold(agon_context *context, uint32_t move) {
    agon_put_varint(agon_begin_question(context, "package.hold"), move);
    size_t reply_len = 0;
    agon_question question = {context->out.bytes, context->out.len, NULL, 0, &reply_len};
    context->out.len = 0;
    if (context->host) {
        context->host->emit(context->host->context, AGON_RECORD_QUESTION,
                            (const uint8_t *)&question, sizeof question);
    }
}

AGON_ROLE_GLUE_FOR(agent->game ? agent->game : "*", game_player, game, "player", 101, game_state,
                   uint32_t, agon_u32)

#endif
