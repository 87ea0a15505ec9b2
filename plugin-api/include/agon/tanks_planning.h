// The formulas and the geometry of tanks. <agon/tanks.h> includes this.
//
// The origin is the bottom left corner. Angles are degrees: 0 is up, and they grow clockwise. A
// bearing is relative to the body's heading.
#ifndef AGON_TANKS_PLANNING_H
#define AGON_TANKS_PLANNING_H

#include <math.h>

#include "tanks.h"

#define TANKS_RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

static inline double tanks_bullet_speed(double power) {
    return 20 - 3 * fmin(fmax(power, TANKS_MIN_POWER), TANKS_MAX_POWER);
}

static inline double tanks_bullet_damage(double power) {
    return 4 * power + 2 * fmax(power - 1, 0);
}

// A gun's heat just after a shot.
static inline double tanks_gun_heat(double power) { return 1 + power / 5; }

// The most degrees that the body turns at this velocity.
static inline double tanks_body_rate(double velocity) {
    return TANKS_MAX_BODY_RATE - 0.75 * fabs(velocity);
}

// Wraps degrees into 0 up to 360.
static inline double tanks_absolute(double degrees) {
    double angle = fmod(degrees, 360);
    return angle < 0 ? angle + 360 : angle;
}

// Wraps degrees into -180 up to 180: the shorter way round.
static inline double tanks_relative(double degrees) {
    double angle = fmod(degrees, 360);
    return angle >= 180 ? angle - 360 : angle < -180 ? angle + 360 : angle;
}

// The point `length` away along a heading.
static inline tanks_point tanks_step(tanks_point from, double heading, double length) {
    double radians = heading * TANKS_RADIANS_PER_DEGREE;
    tanks_point to = {from.x + length * sin(radians), from.y + length * cos(radians)};
    return to;
}

static inline double tanks_distance(tanks_point from, tanks_point to) {
    return hypot(to.x - from.x, to.y - from.y);
}

// The heading that leads to another point, from -180 to 180.
static inline double tanks_heading_to(tanks_point from, tanks_point to) {
    return atan2(to.x - from.x, to.y - from.y) / TANKS_RADIANS_PER_DEGREE;
}

// The nearest tank that the radar passed over in the last turn, or null.
static inline const tanks_scan *tanks_nearest_scan(const tanks_observation *seen) {
    for (size_t at = 0; at < seen->events.len; at++) {
        if (seen->events.items[at].kind == TANKS_EVENT_SCANNED)
            return &seen->events.items[at].scanned;
    }
    return NULL;
}

// Whether the tank in a seat is on this tank's side.
static inline bool tanks_is_teammate(const tanks_team_observation *seen, uint8_t seat) {
    return seen->team.len > 0 && memchr(seen->team.items, seat, seen->team.len) != NULL;
}

// For `tanks_send`: every other living member of the team.
#define TANKS_WHOLE_TEAM (-1)

// Adds a copy of `size` bytes to this turn's messages. `to` is a seat, or TANKS_WHOLE_TEAM.
static inline void tanks_send(agon_context *context, tanks_team_commands *commands, int to,
                              const void *data, size_t size) {
    uint8_t *copy = (uint8_t *)agon_scratch(context, size, 1);
    if (size > 0) memcpy(copy, data, size);
    tanks_message message = AGON_ZERO;
    if (to != TANKS_WHOLE_TEAM) AGON_SET(message.to, (uint8_t)to);
    message.data.items = copy;
    message.data.len = size;
    tanks_message_list_push(context, &commands->messages, message);
}

#endif
