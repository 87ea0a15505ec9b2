// A member of a tank team, in C that is also C++. With -DSPOTTER it sends the place of each enemy
// that it scans, as two doubles. With -DGUNNER it is a droid that shoots there. With
// -DCRASHES it fails in turn 5.
#include <agon/tanks.h>

#ifdef SPOTTER
#define NAME "spotter"
#define KIND "normal"
#else
#define NAME "gunner"
#define KIND "droid"
#endif

static tanks_point target;
static bool has_target;

static tanks_team_commands act(void *self, const tanks_team_observation *seen,
                               agon_context *context) {
    (void)self;
#ifdef CRASHES
    if (seen->tank.turn == 5) __builtin_trap();
#endif
    const tanks_status *me = &seen->tank.me;
    tanks_team_commands commands = AGON_ZERO;
    if (seen->tank.turn == 0) {
        tanks_colors colors = AGON_ZERO;
        AGON_SET(colors.body, 0xffd700);
        AGON_SET(commands.colors, colors);
        agon_log(context, "energy %.0f, last tank %s", me->energy,
                 seen->names.items[seen->names.len - 1]);
    }
    AGON_SET(commands.tank.turn_radar_right, 45);
    for (size_t at = 0; at < seen->tank.events.len; at++) {
        const tanks_event *event = &seen->tank.events.items[at];
        if (event->kind != TANKS_EVENT_SCANNED) continue;
        const tanks_scan *scan = &event->scanned;
        if (tanks_is_teammate(seen, scan->other)) continue;
        tanks_point place = tanks_step(me->at, me->heading + scan->bearing, scan->distance);
        tanks_send(context, &commands, TANKS_WHOLE_TEAM, &place, sizeof place);
    }
    for (size_t at = 0; at < seen->messages.len; at++) {
        const tanks_received *message = &seen->messages.items[at];
        has_target = message->data.len == sizeof target;
        if (has_target) memcpy(&target, message->data.items, sizeof target);
    }
    if (has_target) {
        double turn = tanks_relative(tanks_heading_to(me->at, target) - me->gun_heading);
        AGON_SET(commands.tank.turn_gun_right, turn);
        if (fabs(turn) < 1) AGON_SET(commands.tank.fire, 3);
    }
    return commands;
}

static const agon_param params[] = {AGON_CHOICE("tank", KIND, "What kind of tank it is")};
static const tanks_team_driver teammate = {{NAME, "", "", params, 1}, NULL, act, NULL};

AGON_EXPORT(tanks_team_driver_entry(&teammate))
