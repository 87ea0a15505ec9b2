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
// The most bytes in one message.
#define TANKS_LONGEST_MESSAGE 32768
// The most messages that a tank sends in one turn.
#define TANKS_MOST_MESSAGES 256
// The most bytes in all the messages that a tank sends in one turn.
#define TANKS_MOST_BYTES_IN_A_TURN 49152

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

// Each is written 0xRRGGBB. A part that has none takes its seat's colour.
typedef struct tanks_colors {
    agon_u32_option body;
    agon_u32_option gun;
    agon_u32_option radar;
    agon_u32_option bullet;
    agon_u32_option scan;
} tanks_colors;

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

AGON_LIST(tanks_u8_list, uint8_t)

// Bytes for a teammate. What they mean is the team's own business.
typedef struct tanks_message {
    // A seat in the team, or none for every other member.
    tanks_u8_option to;
    tanks_u8_list data;
} tanks_message;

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

// A message from a teammate.
typedef struct tanks_received {
    uint8_t sender;
    tanks_u8_list data;
} tanks_received;

// One tank's own share of a finished match. A team's places count for its leader.
typedef struct tanks_results {
    // Among all the tanks, from 1.
    uint32_t rank;
    double score;
    double survival;
    double last_survivor;
    double bullet_damage;
    double bullet_kill_bonus;
    double ram_damage;
    double ram_kill_bonus;
    uint32_t firsts;
    uint32_t seconds;
    uint32_t thirds;
} tanks_results;

AGON_LIST(tanks_message_list, tanks_message)

AGON_OPTION(tanks_colors_option, tanks_colors)

// One turn's commands and messages. The default carries on as before, and sends nothing.
typedef struct tanks_team_commands {
    // What the tank itself does.
    tanks_commands tank;
    // For a basic tank that drives along a curve: `ahead`, `turn_right`, the two limits and a
    // shot count as one call.
    bool curve;
    // Gives up all its energy for the rest of the round.
    bool disable;
    // They arrive before the next turn, unless this tank dies in this one.
    tanks_message_list messages;
    // Paints the tank for the rest of the match. It changes no result.
    tanks_colors_option colors;
} tanks_team_commands;

AGON_LIST(tanks_text_list, const char *)

AGON_LIST(tanks_received_list, tanks_received)

AGON_LIST(tanks_bullet_list, tanks_bullet)

AGON_OPTION(tanks_results_option, tanks_results)

// Shown before each turn. It also comes as a notice when the tank dies, and when a round ends.
typedef struct tanks_team_observation {
    // What the tank itself senses. Its radar sees teammates too, and `others` counts them.
    tanks_observation tank;
    // This tank's seat.
    uint8_t seat;
    // The seats of its team, with the leader first. It is empty for a tank that fights alone.
    tanks_u8_list team;
    // Every tank's name, by seat, as a round starts. It is empty in other turns.
    tanks_text_list names;
    // What teammates sent to it in the last turn.
    tanks_received_list messages;
    // Its own bullets that are in flight, oldest first.
    tanks_bullet_list bullets;
    // How it did, in the last notice of the match.
    tanks_results_option results;
} tanks_team_observation;

// An agent in the role `driver`. Export it with AGON_EXPORT(tanks_driver_entry(&agent)).
typedef struct tanks_driver {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const tanks_settings *settings, agon_context *context);
    tanks_commands (*act)(void *self, const tanks_observation *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const tanks_observation *seen, agon_context *context);
} tanks_driver;

// An agent in the role `driver`. Export it with AGON_EXPORT(tanks_team_driver_entry(&agent)).
typedef struct tanks_team_driver {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const tanks_settings *settings, agon_context *context);
    tanks_team_commands (*act)(void *self, const tanks_team_observation *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const tanks_team_observation *seen, agon_context *context);
} tanks_team_driver;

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

static inline void tanks_colors_read(agon_reader *wire, tanks_colors *it) {
    agon_u32_option_read(wire, &it->body);
    agon_u32_option_read(wire, &it->gun);
    agon_u32_option_read(wire, &it->radar);
    agon_u32_option_read(wire, &it->bullet);
    agon_u32_option_read(wire, &it->scan);
}

static inline void tanks_colors_write(agon_writer *wire, const tanks_colors *it) {
    agon_u32_option_write(wire, &it->body);
    agon_u32_option_write(wire, &it->gun);
    agon_u32_option_write(wire, &it->radar);
    agon_u32_option_write(wire, &it->bullet);
    agon_u32_option_write(wire, &it->scan);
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

AGON_LIST_CODEC(tanks_u8_list, uint8_t, agon_u8)

static inline void tanks_message_read(agon_reader *wire, tanks_message *it) {
    tanks_u8_option_read(wire, &it->to);
    tanks_u8_list_read(wire, &it->data);
}

static inline void tanks_message_write(agon_writer *wire, const tanks_message *it) {
    tanks_u8_option_write(wire, &it->to);
    tanks_u8_list_write(wire, &it->data);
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

static inline void tanks_received_read(agon_reader *wire, tanks_received *it) {
    agon_u8_read(wire, &it->sender);
    tanks_u8_list_read(wire, &it->data);
}

static inline void tanks_received_write(agon_writer *wire, const tanks_received *it) {
    agon_u8_write(wire, &it->sender);
    tanks_u8_list_write(wire, &it->data);
}

static inline void tanks_results_read(agon_reader *wire, tanks_results *it) {
    agon_u32_read(wire, &it->rank);
    agon_f64_read(wire, &it->score);
    agon_f64_read(wire, &it->survival);
    agon_f64_read(wire, &it->last_survivor);
    agon_f64_read(wire, &it->bullet_damage);
    agon_f64_read(wire, &it->bullet_kill_bonus);
    agon_f64_read(wire, &it->ram_damage);
    agon_f64_read(wire, &it->ram_kill_bonus);
    agon_u32_read(wire, &it->firsts);
    agon_u32_read(wire, &it->seconds);
    agon_u32_read(wire, &it->thirds);
}

static inline void tanks_results_write(agon_writer *wire, const tanks_results *it) {
    agon_u32_write(wire, &it->rank);
    agon_f64_write(wire, &it->score);
    agon_f64_write(wire, &it->survival);
    agon_f64_write(wire, &it->last_survivor);
    agon_f64_write(wire, &it->bullet_damage);
    agon_f64_write(wire, &it->bullet_kill_bonus);
    agon_f64_write(wire, &it->ram_damage);
    agon_f64_write(wire, &it->ram_kill_bonus);
    agon_u32_write(wire, &it->firsts);
    agon_u32_write(wire, &it->seconds);
    agon_u32_write(wire, &it->thirds);
}

AGON_LIST_CODEC(tanks_message_list, tanks_message, tanks_message)

AGON_OPTION_CODEC(tanks_colors_option, tanks_colors, tanks_colors)

static inline void tanks_team_commands_read(agon_reader *wire, tanks_team_commands *it) {
    tanks_commands_read(wire, &it->tank);
    agon_bool_read(wire, &it->curve);
    agon_bool_read(wire, &it->disable);
    tanks_message_list_read(wire, &it->messages);
    tanks_colors_option_read(wire, &it->colors);
}

static inline void tanks_team_commands_write(agon_writer *wire, const tanks_team_commands *it) {
    tanks_commands_write(wire, &it->tank);
    agon_bool_write(wire, &it->curve);
    agon_bool_write(wire, &it->disable);
    tanks_message_list_write(wire, &it->messages);
    tanks_colors_option_write(wire, &it->colors);
}

AGON_LIST_CODEC(tanks_text_list, const char *, agon_text)

AGON_LIST_CODEC(tanks_received_list, tanks_received, tanks_received)

AGON_LIST_CODEC(tanks_bullet_list, tanks_bullet, tanks_bullet)

AGON_OPTION_CODEC(tanks_results_option, tanks_results, tanks_results)

static inline void tanks_team_observation_read(agon_reader *wire, tanks_team_observation *it) {
    tanks_observation_read(wire, &it->tank);
    agon_u8_read(wire, &it->seat);
    tanks_u8_list_read(wire, &it->team);
    tanks_text_list_read(wire, &it->names);
    tanks_received_list_read(wire, &it->messages);
    tanks_bullet_list_read(wire, &it->bullets);
    tanks_results_option_read(wire, &it->results);
}

static inline void tanks_team_observation_write(agon_writer *wire, const tanks_team_observation *it) {
    tanks_observation_write(wire, &it->tank);
    agon_u8_write(wire, &it->seat);
    tanks_u8_list_write(wire, &it->team);
    tanks_text_list_write(wire, &it->names);
    tanks_received_list_write(wire, &it->messages);
    tanks_bullet_list_write(wire, &it->bullets);
    tanks_results_option_write(wire, &it->results);
}

AGON_ROLE_GLUE(tanks_driver, tanks, "driver", 1, tanks_observation, tanks_commands)

AGON_ROLE_GLUE(tanks_team_driver, tanks, "driver", 2, tanks_team_observation, tanks_team_commands)

#include "tanks_planning.h"

#endif
