// Dungeon: what an agent is told, and what it answers.
// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
#ifndef AGON_DUNGEON_H
#define AGON_DUNGEON_H

#include "../agon.h"

// A game ends after this many rounds.
#define DUNGEON_ROUNDS 50
#define DUNGEON_MAX_HEALTH 20
#define DUNGEON_MAX_INTELLIGENCE 10
#define DUNGEON_MAX_BASE 3

typedef struct dungeon_settings {
    // Games in a match.
    int64_t games;
} dungeon_settings;

// The defaults, for a test.
static inline dungeon_settings dungeon_default_settings(void);

typedef enum dungeon_action_kind {
    // On a check, gain 1 + base / 2 health.
    DUNGEON_ACTION_REST = 0,
    // On a check, gain 1 strength.
    DUNGEON_ACTION_TRAIN = 1,
    // On a check, gain 1 base level.
    DUNGEON_ACTION_BUILD = 2,
    // Battle a living player, who may be oneself.
    DUNGEON_ACTION_ATTACK = 3,
} dungeon_action_kind;

typedef struct dungeon_action {
    dungeon_action_kind kind;
    union {
        uint8_t attack;
    };
} dungeon_action;

static inline dungeon_action dungeon_action_rest(void) {
    dungeon_action made = AGON_ZERO;
    made.kind = DUNGEON_ACTION_REST;
    return made;
}

static inline dungeon_action dungeon_action_train(void) {
    dungeon_action made = AGON_ZERO;
    made.kind = DUNGEON_ACTION_TRAIN;
    return made;
}

static inline dungeon_action dungeon_action_build(void) {
    dungeon_action made = AGON_ZERO;
    made.kind = DUNGEON_ACTION_BUILD;
    return made;
}

static inline dungeon_action dungeon_action_attack(uint8_t value) {
    dungeon_action made = AGON_ZERO;
    made.kind = DUNGEON_ACTION_ATTACK;
    made.attack = value;
    return made;
}

typedef enum dungeon_outcome_kind {
    // The check passed.
    DUNGEON_OUTCOME_PASSED = 0,
    // The check failed.
    DUNGEON_OUTCOME_FAILED = 1,
    // The defender lost this much health.
    DUNGEON_OUTCOME_WON = 2,
    // The attacker lost this much health. A self-attack is always this or a draw.
    DUNGEON_OUTCOME_LOST = 3,
    DUNGEON_OUTCOME_DRAW = 4,
} dungeon_outcome_kind;

// How the dice fell, for the player who acted.
typedef struct dungeon_outcome {
    dungeon_outcome_kind kind;
    union {
        int32_t won;
        int32_t lost;
    };
} dungeon_outcome;

static inline dungeon_outcome dungeon_outcome_passed(void) {
    dungeon_outcome made = AGON_ZERO;
    made.kind = DUNGEON_OUTCOME_PASSED;
    return made;
}

static inline dungeon_outcome dungeon_outcome_failed(void) {
    dungeon_outcome made = AGON_ZERO;
    made.kind = DUNGEON_OUTCOME_FAILED;
    return made;
}

static inline dungeon_outcome dungeon_outcome_won(int32_t value) {
    dungeon_outcome made = AGON_ZERO;
    made.kind = DUNGEON_OUTCOME_WON;
    made.won = value;
    return made;
}

static inline dungeon_outcome dungeon_outcome_lost(int32_t value) {
    dungeon_outcome made = AGON_ZERO;
    made.kind = DUNGEON_OUTCOME_LOST;
    made.lost = value;
    return made;
}

static inline dungeon_outcome dungeon_outcome_draw(void) {
    dungeon_outcome made = AGON_ZERO;
    made.kind = DUNGEON_OUTCOME_DRAW;
    return made;
}

// A turn that has been played.
typedef struct dungeon_deed {
    uint8_t by;
    dungeon_action action;
    dungeon_outcome outcome;
} dungeon_deed;

typedef struct dungeon_stats {
    // 0 means that the player is out.
    int32_t health;
    int32_t strength;
    int32_t intelligence;
    // The level of the home base.
    int32_t base;
} dungeon_stats;

AGON_LIST(dungeon_stats_list, dungeon_stats)

// The table as one player sees it. Nothing is hidden but the order of play.
typedef struct dungeon_state {
    // From 1 to `ROUNDS`.
    uint32_t round;
    uint8_t me;
    // Everyone, those who are out included.
    dungeon_stats_list players;
} dungeon_state;

AGON_LIST(dungeon_deed_list, dungeon_deed)

// Shown before each of a seat's turns. After a game's last turn it comes to all, as a notice.
typedef struct dungeon_observation {
    // The game of the match, from 1.
    uint32_t game;
    dungeon_state state;
    // This seat's previous turn in this game and every turn since, oldest first.
    dungeon_deed_list recent;
} dungeon_observation;

// An agent in the role `player`. Export it with AGON_EXPORT(dungeon_player_entry(&agent)).
typedef struct dungeon_player {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const dungeon_settings *settings, agon_context *context);
    dungeon_action (*act)(void *self, const dungeon_observation *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const dungeon_observation *seen, agon_context *context);
} dungeon_player;

// The rest moves these types to and from bytes. An agent calls none of it.

static inline dungeon_settings dungeon_settings_from(agon_text_text_list given) {
    dungeon_settings it = AGON_ZERO;
    it.games = atoll(agon_lookup(given, "games", "1"));
    return it;
}

AGON_SETTINGS_GLUE(dungeon)

AGON_ENUM_CODEC(dungeon_action_kind)

static inline void dungeon_action_read(agon_reader *wire, dungeon_action *it) {
    dungeon_action_kind_read(wire, &it->kind);
    if (it->kind == DUNGEON_ACTION_ATTACK) agon_u8_read(wire, &it->attack);
}

static inline void dungeon_action_write(agon_writer *wire, const dungeon_action *it) {
    dungeon_action_kind_write(wire, &it->kind);
    if (it->kind == DUNGEON_ACTION_ATTACK) agon_u8_write(wire, &it->attack);
}

AGON_ENUM_CODEC(dungeon_outcome_kind)

static inline void dungeon_outcome_read(agon_reader *wire, dungeon_outcome *it) {
    dungeon_outcome_kind_read(wire, &it->kind);
    if (it->kind == DUNGEON_OUTCOME_WON) agon_i32_read(wire, &it->won);
    if (it->kind == DUNGEON_OUTCOME_LOST) agon_i32_read(wire, &it->lost);
}

static inline void dungeon_outcome_write(agon_writer *wire, const dungeon_outcome *it) {
    dungeon_outcome_kind_write(wire, &it->kind);
    if (it->kind == DUNGEON_OUTCOME_WON) agon_i32_write(wire, &it->won);
    if (it->kind == DUNGEON_OUTCOME_LOST) agon_i32_write(wire, &it->lost);
}

static inline void dungeon_deed_read(agon_reader *wire, dungeon_deed *it) {
    agon_u8_read(wire, &it->by);
    dungeon_action_read(wire, &it->action);
    dungeon_outcome_read(wire, &it->outcome);
}

static inline void dungeon_deed_write(agon_writer *wire, const dungeon_deed *it) {
    agon_u8_write(wire, &it->by);
    dungeon_action_write(wire, &it->action);
    dungeon_outcome_write(wire, &it->outcome);
}

static inline void dungeon_stats_read(agon_reader *wire, dungeon_stats *it) {
    agon_i32_read(wire, &it->health);
    agon_i32_read(wire, &it->strength);
    agon_i32_read(wire, &it->intelligence);
    agon_i32_read(wire, &it->base);
}

static inline void dungeon_stats_write(agon_writer *wire, const dungeon_stats *it) {
    agon_i32_write(wire, &it->health);
    agon_i32_write(wire, &it->strength);
    agon_i32_write(wire, &it->intelligence);
    agon_i32_write(wire, &it->base);
}

AGON_LIST_CODEC(dungeon_stats_list, dungeon_stats, dungeon_stats)

static inline void dungeon_state_read(agon_reader *wire, dungeon_state *it) {
    agon_u32_read(wire, &it->round);
    agon_u8_read(wire, &it->me);
    dungeon_stats_list_read(wire, &it->players);
}

static inline void dungeon_state_write(agon_writer *wire, const dungeon_state *it) {
    agon_u32_write(wire, &it->round);
    agon_u8_write(wire, &it->me);
    dungeon_stats_list_write(wire, &it->players);
}

AGON_LIST_CODEC(dungeon_deed_list, dungeon_deed, dungeon_deed)

static inline void dungeon_observation_read(agon_reader *wire, dungeon_observation *it) {
    agon_u32_read(wire, &it->game);
    dungeon_state_read(wire, &it->state);
    dungeon_deed_list_read(wire, &it->recent);
}

static inline void dungeon_observation_write(agon_writer *wire, const dungeon_observation *it) {
    agon_u32_write(wire, &it->game);
    dungeon_state_write(wire, &it->state);
    dungeon_deed_list_write(wire, &it->recent);
}

AGON_ROLE_GLUE(dungeon_player, dungeon, "player", 1, dungeon_observation, dungeon_action)

#endif
