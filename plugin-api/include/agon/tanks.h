// Tanks: what an agent is told, and what it answers.
// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
#ifndef AGON_TANKS_H
#define AGON_TANKS_H

#include "../agon.h"

// Half the side of a tank's box, which never rotates.
#define TANKS_HALF_SIZE 18.0
#define TANKS_MAX_VELOCITY 8.0
// Degrees in a turn.
#define TANKS_MAX_BODY_RATE 10.0
#define TANKS_GUN_RATE 20.0
#define TANKS_RADAR_RATE 45.0
#define TANKS_RADAR_RANGE 1200.0
#define TANKS_MIN_POWER 0.1
#define TANKS_MAX_POWER 3.0

typedef struct tanks_settings {
    // Rounds in a match.
    int64_t rounds;
    // Border guards that join.
    int64_t sentries;
    // Width of the field.
    int64_t width;
    // Height of the field.
    int64_t height;
    // Heat that a gun loses in a turn.
    double cooling;
    // Quiet turns before every tank loses energy.
    int64_t inactivity;
    // Depth of the sentries' border.
    int64_t border;
    // A round this long ends with no winner.
    int64_t turn_limit;
} tanks_settings;

// The defaults, for a test.
static inline tanks_settings tanks_default_settings(void);

typedef struct tanks_point {
    double x;
    double y;
} tanks_point;

// A bullet as it ended.
typedef struct tanks_bullet {
    uint8_t owner;
    // Counts its owner's shots in this round, from 1.
    uint32_t number;
    double power;
    double heading;
    tanks_point at;
} tanks_bullet;

AGON_OPTION(tanks_f64_option, double)

AGON_OPTION(tanks_bool_option, bool)

AGON_OPTION(tanks_u8_option, uint8_t)

// One turn's commands. `None` leaves a thing as it is, so the default carries on as before.
typedef struct tanks_commands {
    // Replaces the distance still to drive. Negative is backwards.
    tanks_f64_option ahead;
    // These replace the angle still to turn. Negative is left.
    tanks_f64_option turn_right;
    tanks_f64_option turn_gun_right;
    tanks_f64_option turn_radar_right;
    // One attempt to fire, with a power from 0.1 to 3, before anything turns or moves.
    tanks_f64_option fire;
    // Scans even if nothing moves.
    bool scan;
    // These two limits and the three flags last for the round.
    tanks_f64_option max_velocity;
    tanks_f64_option max_turn_rate;
    // Whether the gun turns back against the body, so that it keeps its heading.
    tanks_bool_option adjust_gun_for_body;
    tanks_bool_option adjust_radar_for_body;
    // This also sets the flag above, until that one has been set in this round.
    tanks_bool_option adjust_radar_for_gun;
    // Claims the rules of a basic tank, which takes no wall damage and has aim assist. A tank
    // keeps them while each of its turns claims them, holds one call at most and sets no limit.
    bool basic;
    // For a basic tank: the tank, scanned in the last turn, at which this shot is to fly.
    tanks_u8_option assist;
} tanks_commands;

typedef struct tanks_event_robot_death_fields {
    uint8_t other;
} tanks_event_robot_death_fields;

typedef struct tanks_event_bullet_missed_fields {
    tanks_bullet bullet;
} tanks_event_bullet_missed_fields;

typedef struct tanks_event_bullet_hit_bullet_fields {
    tanks_bullet bullet;
    tanks_bullet other;
} tanks_event_bullet_hit_bullet_fields;

typedef struct tanks_event_bullet_hit_fields {
    uint8_t victim;
    double energy;
    tanks_bullet bullet;
} tanks_event_bullet_hit_fields;

typedef struct tanks_event_hit_robot_fields {
    uint8_t other;
    double bearing;
    double energy;
    bool my_fault;
} tanks_event_hit_robot_fields;

typedef struct tanks_event_hit_wall_fields {
    double bearing;
} tanks_event_hit_wall_fields;

typedef struct tanks_event_hit_by_bullet_fields {
    double bearing;
    tanks_bullet bullet;
} tanks_event_hit_by_bullet_fields;

// A tank that the radar passed over.
typedef struct tanks_scan {
    uint8_t other;
    double bearing;
    double distance;
    double heading;
    double velocity;
    double energy;
    bool sentry;
} tanks_scan;

typedef enum tanks_event_kind {
    TANKS_EVENT_ROUND_ENDED = 0,
    TANKS_EVENT_WIN = 1,
    // The last commands came too late, and were dropped.
    TANKS_EVENT_SKIPPED_TURN = 2,
    TANKS_EVENT_ROBOT_DEATH = 3,
    TANKS_EVENT_BULLET_MISSED = 4,
    TANKS_EVENT_BULLET_HIT_BULLET = 5,
    TANKS_EVENT_BULLET_HIT = 6,
    TANKS_EVENT_HIT_ROBOT = 7,
    TANKS_EVENT_HIT_WALL = 8,
    TANKS_EVENT_HIT_BY_BULLET = 9,
    TANKS_EVENT_SCANNED = 10,
    TANKS_EVENT_DEATH = 11,
} tanks_event_kind;

typedef struct tanks_event {
    tanks_event_kind kind;
    union {
        tanks_event_robot_death_fields robot_death;
        tanks_event_bullet_missed_fields bullet_missed;
        tanks_event_bullet_hit_bullet_fields bullet_hit_bullet;
        tanks_event_bullet_hit_fields bullet_hit;
        tanks_event_hit_robot_fields hit_robot;
        tanks_event_hit_wall_fields hit_wall;
        tanks_event_hit_by_bullet_fields hit_by_bullet;
        tanks_scan scanned;
    };
} tanks_event;

static inline tanks_event tanks_event_round_ended(void) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_ROUND_ENDED;
    return made;
}

static inline tanks_event tanks_event_win(void) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_WIN;
    return made;
}

static inline tanks_event tanks_event_skipped_turn(void) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_SKIPPED_TURN;
    return made;
}

static inline tanks_event tanks_event_robot_death(uint8_t other) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_ROBOT_DEATH;
    made.robot_death.other = other;
    return made;
}

static inline tanks_event tanks_event_bullet_missed(tanks_bullet bullet) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_BULLET_MISSED;
    made.bullet_missed.bullet = bullet;
    return made;
}

static inline tanks_event tanks_event_bullet_hit_bullet(tanks_bullet bullet, tanks_bullet other) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_BULLET_HIT_BULLET;
    made.bullet_hit_bullet.bullet = bullet;
    made.bullet_hit_bullet.other = other;
    return made;
}

static inline tanks_event tanks_event_bullet_hit(uint8_t victim, double energy, tanks_bullet bullet) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_BULLET_HIT;
    made.bullet_hit.victim = victim;
    made.bullet_hit.energy = energy;
    made.bullet_hit.bullet = bullet;
    return made;
}

static inline tanks_event tanks_event_hit_robot(uint8_t other, double bearing, double energy, bool my_fault) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_HIT_ROBOT;
    made.hit_robot.other = other;
    made.hit_robot.bearing = bearing;
    made.hit_robot.energy = energy;
    made.hit_robot.my_fault = my_fault;
    return made;
}

static inline tanks_event tanks_event_hit_wall(double bearing) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_HIT_WALL;
    made.hit_wall.bearing = bearing;
    return made;
}

static inline tanks_event tanks_event_hit_by_bullet(double bearing, tanks_bullet bullet) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_HIT_BY_BULLET;
    made.hit_by_bullet.bearing = bearing;
    made.hit_by_bullet.bullet = bullet;
    return made;
}

static inline tanks_event tanks_event_scanned(tanks_scan value) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_SCANNED;
    made.scanned = value;
    return made;
}

static inline tanks_event tanks_event_death(void) {
    tanks_event made = AGON_ZERO;
    made.kind = TANKS_EVENT_DEATH;
    return made;
}

// A tank's own state.
typedef struct tanks_status {
    tanks_point at;
    double heading;
    double gun_heading;
    double radar_heading;
    double velocity;
    double energy;
    // The gun fires only at exactly 0.
    double gun_heat;
    double distance_remaining;
    double turn_remaining;
    double gun_turn_remaining;
    double radar_turn_remaining;
} tanks_status;

AGON_LIST(tanks_event_list, tanks_event)

// Shown before each turn. It comes once more, as a notice, when the tank dies or the round ends.
typedef struct tanks_observation {
    // From 1.
    uint32_t round;
    // How many turns of this round have been played: 0 means that a round is starting.
    uint32_t turn;
    tanks_status me;
    // Living tanks other than this one, not counting sentries.
    uint8_t others;
    // Living sentries.
    uint8_t sentries;
    // What happened in the last turn, highest priority first.
    tanks_event_list events;
} tanks_observation;

// An agent in the role `driver`. Export it with AGON_EXPORT(tanks_driver_entry(&agent)).
typedef struct tanks_driver {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const tanks_settings *settings, agon_context *context);
    tanks_commands (*act)(void *self, const tanks_observation *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const tanks_observation *seen, agon_context *context);
} tanks_driver;

// The rest moves these types to and from bytes. An agent calls none of it.

static inline tanks_settings tanks_settings_from(agon_text_text_list given) {
    tanks_settings it = AGON_ZERO;
    it.rounds = atoll(agon_lookup(given, "rounds", "10"));
    it.sentries = atoll(agon_lookup(given, "sentries", "0"));
    it.width = atoll(agon_lookup(given, "width", "800"));
    it.height = atoll(agon_lookup(given, "height", "600"));
    it.cooling = atof(agon_lookup(given, "cooling", "0.1"));
    it.inactivity = atoll(agon_lookup(given, "inactivity", "450"));
    it.border = atoll(agon_lookup(given, "border", "100"));
    it.turn_limit = atoll(agon_lookup(given, "turn-limit", "20000"));
    return it;
}

AGON_SETTINGS_GLUE(tanks)

static inline void tanks_point_read(agon_reader *wire, tanks_point *it) {
    agon_f64_read(wire, &it->x);
    agon_f64_read(wire, &it->y);
}

static inline void tanks_point_write(agon_writer *wire, const tanks_point *it) {
    agon_f64_write(wire, &it->x);
    agon_f64_write(wire, &it->y);
}

static inline void tanks_bullet_read(agon_reader *wire, tanks_bullet *it) {
    agon_u8_read(wire, &it->owner);
    agon_u32_read(wire, &it->number);
    agon_f64_read(wire, &it->power);
    agon_f64_read(wire, &it->heading);
    tanks_point_read(wire, &it->at);
}

static inline void tanks_bullet_write(agon_writer *wire, const tanks_bullet *it) {
    agon_u8_write(wire, &it->owner);
    agon_u32_write(wire, &it->number);
    agon_f64_write(wire, &it->power);
    agon_f64_write(wire, &it->heading);
    tanks_point_write(wire, &it->at);
}

AGON_OPTION_CODEC(tanks_f64_option, double, agon_f64)

AGON_OPTION_CODEC(tanks_bool_option, bool, agon_bool)

AGON_OPTION_CODEC(tanks_u8_option, uint8_t, agon_u8)

static inline void tanks_commands_read(agon_reader *wire, tanks_commands *it) {
    tanks_f64_option_read(wire, &it->ahead);
    tanks_f64_option_read(wire, &it->turn_right);
    tanks_f64_option_read(wire, &it->turn_gun_right);
    tanks_f64_option_read(wire, &it->turn_radar_right);
    tanks_f64_option_read(wire, &it->fire);
    agon_bool_read(wire, &it->scan);
    tanks_f64_option_read(wire, &it->max_velocity);
    tanks_f64_option_read(wire, &it->max_turn_rate);
    tanks_bool_option_read(wire, &it->adjust_gun_for_body);
    tanks_bool_option_read(wire, &it->adjust_radar_for_body);
    tanks_bool_option_read(wire, &it->adjust_radar_for_gun);
    agon_bool_read(wire, &it->basic);
    tanks_u8_option_read(wire, &it->assist);
}

static inline void tanks_commands_write(agon_writer *wire, const tanks_commands *it) {
    tanks_f64_option_write(wire, &it->ahead);
    tanks_f64_option_write(wire, &it->turn_right);
    tanks_f64_option_write(wire, &it->turn_gun_right);
    tanks_f64_option_write(wire, &it->turn_radar_right);
    tanks_f64_option_write(wire, &it->fire);
    agon_bool_write(wire, &it->scan);
    tanks_f64_option_write(wire, &it->max_velocity);
    tanks_f64_option_write(wire, &it->max_turn_rate);
    tanks_bool_option_write(wire, &it->adjust_gun_for_body);
    tanks_bool_option_write(wire, &it->adjust_radar_for_body);
    tanks_bool_option_write(wire, &it->adjust_radar_for_gun);
    agon_bool_write(wire, &it->basic);
    tanks_u8_option_write(wire, &it->assist);
}

static inline void tanks_event_robot_death_fields_read(agon_reader *wire, tanks_event_robot_death_fields *it) {
    agon_u8_read(wire, &it->other);
}

static inline void tanks_event_robot_death_fields_write(agon_writer *wire, const tanks_event_robot_death_fields *it) {
    agon_u8_write(wire, &it->other);
}

static inline void tanks_event_bullet_missed_fields_read(agon_reader *wire, tanks_event_bullet_missed_fields *it) {
    tanks_bullet_read(wire, &it->bullet);
}

static inline void tanks_event_bullet_missed_fields_write(agon_writer *wire, const tanks_event_bullet_missed_fields *it) {
    tanks_bullet_write(wire, &it->bullet);
}

static inline void tanks_event_bullet_hit_bullet_fields_read(agon_reader *wire, tanks_event_bullet_hit_bullet_fields *it) {
    tanks_bullet_read(wire, &it->bullet);
    tanks_bullet_read(wire, &it->other);
}

static inline void tanks_event_bullet_hit_bullet_fields_write(agon_writer *wire, const tanks_event_bullet_hit_bullet_fields *it) {
    tanks_bullet_write(wire, &it->bullet);
    tanks_bullet_write(wire, &it->other);
}

static inline void tanks_event_bullet_hit_fields_read(agon_reader *wire, tanks_event_bullet_hit_fields *it) {
    agon_u8_read(wire, &it->victim);
    agon_f64_read(wire, &it->energy);
    tanks_bullet_read(wire, &it->bullet);
}

static inline void tanks_event_bullet_hit_fields_write(agon_writer *wire, const tanks_event_bullet_hit_fields *it) {
    agon_u8_write(wire, &it->victim);
    agon_f64_write(wire, &it->energy);
    tanks_bullet_write(wire, &it->bullet);
}

static inline void tanks_event_hit_robot_fields_read(agon_reader *wire, tanks_event_hit_robot_fields *it) {
    agon_u8_read(wire, &it->other);
    agon_f64_read(wire, &it->bearing);
    agon_f64_read(wire, &it->energy);
    agon_bool_read(wire, &it->my_fault);
}

static inline void tanks_event_hit_robot_fields_write(agon_writer *wire, const tanks_event_hit_robot_fields *it) {
    agon_u8_write(wire, &it->other);
    agon_f64_write(wire, &it->bearing);
    agon_f64_write(wire, &it->energy);
    agon_bool_write(wire, &it->my_fault);
}

static inline void tanks_event_hit_wall_fields_read(agon_reader *wire, tanks_event_hit_wall_fields *it) {
    agon_f64_read(wire, &it->bearing);
}

static inline void tanks_event_hit_wall_fields_write(agon_writer *wire, const tanks_event_hit_wall_fields *it) {
    agon_f64_write(wire, &it->bearing);
}

static inline void tanks_event_hit_by_bullet_fields_read(agon_reader *wire, tanks_event_hit_by_bullet_fields *it) {
    agon_f64_read(wire, &it->bearing);
    tanks_bullet_read(wire, &it->bullet);
}

static inline void tanks_event_hit_by_bullet_fields_write(agon_writer *wire, const tanks_event_hit_by_bullet_fields *it) {
    agon_f64_write(wire, &it->bearing);
    tanks_bullet_write(wire, &it->bullet);
}

static inline void tanks_scan_read(agon_reader *wire, tanks_scan *it) {
    agon_u8_read(wire, &it->other);
    agon_f64_read(wire, &it->bearing);
    agon_f64_read(wire, &it->distance);
    agon_f64_read(wire, &it->heading);
    agon_f64_read(wire, &it->velocity);
    agon_f64_read(wire, &it->energy);
    agon_bool_read(wire, &it->sentry);
}

static inline void tanks_scan_write(agon_writer *wire, const tanks_scan *it) {
    agon_u8_write(wire, &it->other);
    agon_f64_write(wire, &it->bearing);
    agon_f64_write(wire, &it->distance);
    agon_f64_write(wire, &it->heading);
    agon_f64_write(wire, &it->velocity);
    agon_f64_write(wire, &it->energy);
    agon_bool_write(wire, &it->sentry);
}

AGON_ENUM_CODEC(tanks_event_kind)

static inline void tanks_event_read(agon_reader *wire, tanks_event *it) {
    tanks_event_kind_read(wire, &it->kind);
    if (it->kind == TANKS_EVENT_ROBOT_DEATH) tanks_event_robot_death_fields_read(wire, &it->robot_death);
    if (it->kind == TANKS_EVENT_BULLET_MISSED) tanks_event_bullet_missed_fields_read(wire, &it->bullet_missed);
    if (it->kind == TANKS_EVENT_BULLET_HIT_BULLET) tanks_event_bullet_hit_bullet_fields_read(wire, &it->bullet_hit_bullet);
    if (it->kind == TANKS_EVENT_BULLET_HIT) tanks_event_bullet_hit_fields_read(wire, &it->bullet_hit);
    if (it->kind == TANKS_EVENT_HIT_ROBOT) tanks_event_hit_robot_fields_read(wire, &it->hit_robot);
    if (it->kind == TANKS_EVENT_HIT_WALL) tanks_event_hit_wall_fields_read(wire, &it->hit_wall);
    if (it->kind == TANKS_EVENT_HIT_BY_BULLET) tanks_event_hit_by_bullet_fields_read(wire, &it->hit_by_bullet);
    if (it->kind == TANKS_EVENT_SCANNED) tanks_scan_read(wire, &it->scanned);
}

static inline void tanks_event_write(agon_writer *wire, const tanks_event *it) {
    tanks_event_kind_write(wire, &it->kind);
    if (it->kind == TANKS_EVENT_ROBOT_DEATH) tanks_event_robot_death_fields_write(wire, &it->robot_death);
    if (it->kind == TANKS_EVENT_BULLET_MISSED) tanks_event_bullet_missed_fields_write(wire, &it->bullet_missed);
    if (it->kind == TANKS_EVENT_BULLET_HIT_BULLET) tanks_event_bullet_hit_bullet_fields_write(wire, &it->bullet_hit_bullet);
    if (it->kind == TANKS_EVENT_BULLET_HIT) tanks_event_bullet_hit_fields_write(wire, &it->bullet_hit);
    if (it->kind == TANKS_EVENT_HIT_ROBOT) tanks_event_hit_robot_fields_write(wire, &it->hit_robot);
    if (it->kind == TANKS_EVENT_HIT_WALL) tanks_event_hit_wall_fields_write(wire, &it->hit_wall);
    if (it->kind == TANKS_EVENT_HIT_BY_BULLET) tanks_event_hit_by_bullet_fields_write(wire, &it->hit_by_bullet);
    if (it->kind == TANKS_EVENT_SCANNED) tanks_scan_write(wire, &it->scanned);
}

static inline void tanks_status_read(agon_reader *wire, tanks_status *it) {
    tanks_point_read(wire, &it->at);
    agon_f64_read(wire, &it->heading);
    agon_f64_read(wire, &it->gun_heading);
    agon_f64_read(wire, &it->radar_heading);
    agon_f64_read(wire, &it->velocity);
    agon_f64_read(wire, &it->energy);
    agon_f64_read(wire, &it->gun_heat);
    agon_f64_read(wire, &it->distance_remaining);
    agon_f64_read(wire, &it->turn_remaining);
    agon_f64_read(wire, &it->gun_turn_remaining);
    agon_f64_read(wire, &it->radar_turn_remaining);
}

static inline void tanks_status_write(agon_writer *wire, const tanks_status *it) {
    tanks_point_write(wire, &it->at);
    agon_f64_write(wire, &it->heading);
    agon_f64_write(wire, &it->gun_heading);
    agon_f64_write(wire, &it->radar_heading);
    agon_f64_write(wire, &it->velocity);
    agon_f64_write(wire, &it->energy);
    agon_f64_write(wire, &it->gun_heat);
    agon_f64_write(wire, &it->distance_remaining);
    agon_f64_write(wire, &it->turn_remaining);
    agon_f64_write(wire, &it->gun_turn_remaining);
    agon_f64_write(wire, &it->radar_turn_remaining);
}

AGON_LIST_CODEC(tanks_event_list, tanks_event, tanks_event)

static inline void tanks_observation_read(agon_reader *wire, tanks_observation *it) {
    agon_u32_read(wire, &it->round);
    agon_u32_read(wire, &it->turn);
    tanks_status_read(wire, &it->me);
    agon_u8_read(wire, &it->others);
    agon_u8_read(wire, &it->sentries);
    tanks_event_list_read(wire, &it->events);
}

static inline void tanks_observation_write(agon_writer *wire, const tanks_observation *it) {
    agon_u32_write(wire, &it->round);
    agon_u32_write(wire, &it->turn);
    tanks_status_write(wire, &it->me);
    agon_u8_write(wire, &it->others);
    agon_u8_write(wire, &it->sentries);
    tanks_event_list_write(wire, &it->events);
}

AGON_ROLE_GLUE(tanks_driver, tanks, "driver", 1, tanks_observation, tanks_commands)

#include "tanks_planning.h"

#endif
