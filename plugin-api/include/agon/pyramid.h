// Pyramid: what an agent is told, and what it answers.
// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
#ifndef AGON_PYRAMID_H
#define AGON_PYRAMID_H

#include "../agon.h"

#define PYRAMID_TICKS_PER_SECOND 30
// In cells, for the hero and the mummies alike. Two bodies touch within twice this.
#define PYRAMID_BODY_RADIUS 0.4
// The hero takes a pickup or the exit within this distance of its cell's centre.
#define PYRAMID_REACH 0.75
// Full speed, in cells a tick.
#define PYRAMID_HERO_SPEED 0.11666666666666667
#define PYRAMID_MUMMY_SPEED 0.11
// A state's name is cut to this many characters.
#define PYRAMID_LONGEST_STATE_NAME 16

typedef struct pyramid_settings {
    // Mummies in a generated map.
    int64_t mummies;
    // Ankhs in a generated map.
    int64_t ankhs;
    // The hero's health.
    int64_t health;
    // For each tick that each mummy touches.
    int64_t damage;
    // How long the mummies cower.
    int64_t ankh_seconds;
    // A mummy's range, in cells.
    double sense;
    // The exit appears only once the treasure is taken.
    bool treasure;
    // The hero sees only this far; 0 is off.
    int64_t darkness;
    // Time to escape.
    int64_t seconds;
    // Maps in a match.
    int64_t games;
} pyramid_settings;

// The defaults, for a test.
static inline pyramid_settings pyramid_default_settings(void);

// A square of the grid, counted from the top left.
typedef struct pyramid_cell {
    int32_t x;
    int32_t y;
} pyramid_cell;

typedef enum pyramid_ending {
    PYRAMID_ENDING_ESCAPED = 0,
    PYRAMID_ENDING_DIED = 1,
    PYRAMID_ENDING_OUT_OF_TIME = 2,
} pyramid_ending;

AGON_OPTION(pyramid_ending_option, pyramid_ending)

// Where a game stands. Both seats are told it.
typedef struct pyramid_progress {
    // The game of the match, from 1. Each has its own map.
    uint32_t game;
    // How many ticks of this game have been played.
    uint32_t tick;
    // The mummies cower for this many more ticks.
    uint32_t ankh_ticks;
    // Set only in the notice that follows a game's last tick.
    pyramid_ending_option ending;
} pyramid_progress;

AGON_LIST(pyramid_u8_list, uint8_t)

// The grid, or the part of it that somebody knows.
typedef struct pyramid_map {
    int32_t width;
    int32_t height;
    // Bit `i % 8` of byte `i / 8` is set if the cell `i = y * width + x` is a known wall.
    pyramid_u8_list walls;
    // The same for the cells that are not known. It is empty if all are.
    pyramid_u8_list hidden;
} pyramid_map;

// A position, or a direction with a length.
typedef struct pyramid_point {
    double x;
    double y;
} pyramid_point;

AGON_OPTION(pyramid_point_option, pyramid_point)

// What one mummy knows.
typedef struct pyramid_senses {
    pyramid_point position;
    // Where the hero is, while this mummy senses it.
    pyramid_point_option hero;
    // It senses the hero, and no wall lies between them.
    bool sees;
} pyramid_senses;

AGON_LIST(pyramid_senses_list, pyramid_senses)

typedef struct pyramid_guardians_view {
    pyramid_progress progress;
    pyramid_map map;
    pyramid_cell exit;
    pyramid_senses_list mummies;
} pyramid_guardians_view;

AGON_LIST(pyramid_point_list, pyramid_point)

AGON_LIST(pyramid_cell_list, pyramid_cell)

AGON_OPTION(pyramid_cell_option, pyramid_cell)

// In darkness this holds only what is within range and in a line of sight now.
typedef struct pyramid_hero_view {
    pyramid_progress progress;
    pyramid_point position;
    uint32_t health;
    pyramid_map map;
    pyramid_point_list mummies;
    pyramid_cell_list ankhs;
    // Whether the treasure must still be taken before the exit appears.
    bool needs_treasure;
    pyramid_cell_option treasure;
    pyramid_cell_option exit;
} pyramid_hero_view;

// What one mummy does in a tick.
typedef struct pyramid_order {
    // A direction, whose length up to 1 is the share of full speed.
    pyramid_point steer;
    // The name that the scene shows over the mummy.
    const char *state;
    // Its colour there: red, green, blue, and an opacity that is ignored.
    agon_u8_x4 color;
} pyramid_order;

// An agent in the role `hero`. Export it with AGON_EXPORT(pyramid_hero_entry(&agent)).
typedef struct pyramid_hero {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const pyramid_settings *settings, agon_context *context);
    pyramid_point (*act)(void *self, const pyramid_hero_view *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const pyramid_hero_view *seen, agon_context *context);
} pyramid_hero;

AGON_LIST(pyramid_order_list, pyramid_order)

// An agent in the role `guardians`. Export it with AGON_EXPORT(pyramid_guardians_entry(&agent)).
typedef struct pyramid_guardians {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const pyramid_settings *settings, agon_context *context);
    pyramid_order_list (*act)(void *self, const pyramid_guardians_view *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const pyramid_guardians_view *seen, agon_context *context);
} pyramid_guardians;

// The rest moves these types to and from bytes. An agent calls none of it.

static inline pyramid_settings pyramid_settings_from(agon_text_text_list given) {
    pyramid_settings it = AGON_ZERO;
    it.mummies = atoll(agon_lookup(given, "mummies", "5"));
    it.ankhs = atoll(agon_lookup(given, "ankhs", "3"));
    it.health = atoll(agon_lookup(given, "health", "100"));
    it.damage = atoll(agon_lookup(given, "damage", "3"));
    it.ankh_seconds = atoll(agon_lookup(given, "ankh-seconds", "10"));
    it.sense = atof(agon_lookup(given, "sense", "12"));
    it.treasure = agon_is_true(agon_lookup(given, "treasure", "false"));
    it.darkness = atoll(agon_lookup(given, "darkness", "0"));
    it.seconds = atoll(agon_lookup(given, "seconds", "120"));
    it.games = atoll(agon_lookup(given, "games", "1"));
    return it;
}

AGON_SETTINGS_GLUE(pyramid)

static inline void pyramid_cell_read(agon_reader *wire, pyramid_cell *it) {
    agon_i32_read(wire, &it->x);
    agon_i32_read(wire, &it->y);
}

static inline void pyramid_cell_write(agon_writer *wire, const pyramid_cell *it) {
    agon_i32_write(wire, &it->x);
    agon_i32_write(wire, &it->y);
}

AGON_ENUM_CODEC(pyramid_ending)

AGON_OPTION_CODEC(pyramid_ending_option, pyramid_ending, pyramid_ending)

static inline void pyramid_progress_read(agon_reader *wire, pyramid_progress *it) {
    agon_u32_read(wire, &it->game);
    agon_u32_read(wire, &it->tick);
    agon_u32_read(wire, &it->ankh_ticks);
    pyramid_ending_option_read(wire, &it->ending);
}

static inline void pyramid_progress_write(agon_writer *wire, const pyramid_progress *it) {
    agon_u32_write(wire, &it->game);
    agon_u32_write(wire, &it->tick);
    agon_u32_write(wire, &it->ankh_ticks);
    pyramid_ending_option_write(wire, &it->ending);
}

AGON_LIST_CODEC(pyramid_u8_list, uint8_t, agon_u8)

static inline void pyramid_map_read(agon_reader *wire, pyramid_map *it) {
    agon_i32_read(wire, &it->width);
    agon_i32_read(wire, &it->height);
    pyramid_u8_list_read(wire, &it->walls);
    pyramid_u8_list_read(wire, &it->hidden);
}

static inline void pyramid_map_write(agon_writer *wire, const pyramid_map *it) {
    agon_i32_write(wire, &it->width);
    agon_i32_write(wire, &it->height);
    pyramid_u8_list_write(wire, &it->walls);
    pyramid_u8_list_write(wire, &it->hidden);
}

static inline void pyramid_point_read(agon_reader *wire, pyramid_point *it) {
    agon_f64_read(wire, &it->x);
    agon_f64_read(wire, &it->y);
}

static inline void pyramid_point_write(agon_writer *wire, const pyramid_point *it) {
    agon_f64_write(wire, &it->x);
    agon_f64_write(wire, &it->y);
}

AGON_OPTION_CODEC(pyramid_point_option, pyramid_point, pyramid_point)

static inline void pyramid_senses_read(agon_reader *wire, pyramid_senses *it) {
    pyramid_point_read(wire, &it->position);
    pyramid_point_option_read(wire, &it->hero);
    agon_bool_read(wire, &it->sees);
}

static inline void pyramid_senses_write(agon_writer *wire, const pyramid_senses *it) {
    pyramid_point_write(wire, &it->position);
    pyramid_point_option_write(wire, &it->hero);
    agon_bool_write(wire, &it->sees);
}

AGON_LIST_CODEC(pyramid_senses_list, pyramid_senses, pyramid_senses)

static inline void pyramid_guardians_view_read(agon_reader *wire, pyramid_guardians_view *it) {
    pyramid_progress_read(wire, &it->progress);
    pyramid_map_read(wire, &it->map);
    pyramid_cell_read(wire, &it->exit);
    pyramid_senses_list_read(wire, &it->mummies);
}

static inline void pyramid_guardians_view_write(agon_writer *wire, const pyramid_guardians_view *it) {
    pyramid_progress_write(wire, &it->progress);
    pyramid_map_write(wire, &it->map);
    pyramid_cell_write(wire, &it->exit);
    pyramid_senses_list_write(wire, &it->mummies);
}

AGON_LIST_CODEC(pyramid_point_list, pyramid_point, pyramid_point)

AGON_LIST_CODEC(pyramid_cell_list, pyramid_cell, pyramid_cell)

AGON_OPTION_CODEC(pyramid_cell_option, pyramid_cell, pyramid_cell)

static inline void pyramid_hero_view_read(agon_reader *wire, pyramid_hero_view *it) {
    pyramid_progress_read(wire, &it->progress);
    pyramid_point_read(wire, &it->position);
    agon_u32_read(wire, &it->health);
    pyramid_map_read(wire, &it->map);
    pyramid_point_list_read(wire, &it->mummies);
    pyramid_cell_list_read(wire, &it->ankhs);
    agon_bool_read(wire, &it->needs_treasure);
    pyramid_cell_option_read(wire, &it->treasure);
    pyramid_cell_option_read(wire, &it->exit);
}

static inline void pyramid_hero_view_write(agon_writer *wire, const pyramid_hero_view *it) {
    pyramid_progress_write(wire, &it->progress);
    pyramid_point_write(wire, &it->position);
    agon_u32_write(wire, &it->health);
    pyramid_map_write(wire, &it->map);
    pyramid_point_list_write(wire, &it->mummies);
    pyramid_cell_list_write(wire, &it->ankhs);
    agon_bool_write(wire, &it->needs_treasure);
    pyramid_cell_option_write(wire, &it->treasure);
    pyramid_cell_option_write(wire, &it->exit);
}

static inline void pyramid_order_read(agon_reader *wire, pyramid_order *it) {
    pyramid_point_read(wire, &it->steer);
    agon_text_read(wire, &it->state);
    agon_u8_x4_read(wire, &it->color);
}

static inline void pyramid_order_write(agon_writer *wire, const pyramid_order *it) {
    pyramid_point_write(wire, &it->steer);
    agon_text_write(wire, &it->state);
    agon_u8_x4_write(wire, &it->color);
}

AGON_ROLE_GLUE(pyramid_hero, pyramid, "hero", 1, pyramid_hero_view, pyramid_point)

AGON_LIST_CODEC(pyramid_order_list, pyramid_order, pyramid_order)

AGON_ROLE_GLUE(pyramid_guardians, pyramid, "guardians", 1, pyramid_guardians_view, pyramid_order_list)

#include "pyramid_planning.h"

#endif
