// A tank. It drives in arcs, keeps its radar on the nearest tank, and fires straight at it.
#include <agon/tanks.h>

typedef struct memory {
    double power;
    double reverse_chance;
    // 1 is forwards, and -1 backwards.
    double direction;
} memory;

static void *create(const tanks_settings *settings, agon_context *context) {
    (void)settings;
    static memory bot;
    bot = (memory){.power = agon_param_number(context, "power"),
                   .reverse_chance = agon_param_number(context, "reverse-chance"),
                   .direction = 1};
    return &bot;
}

static tanks_commands act(void *self, const tanks_observation *seen, agon_context *context) {
    memory *bot = self;
    bool hit_wall = false;
    for (size_t at = 0; at < seen->events.len; at++) {
        hit_wall |= seen->events.items[at].kind == TANKS_EVENT_HIT_WALL;
    }
    if (hit_wall || agon_random_chance(context, bot->reverse_chance)) {
        bot->direction = -bot->direction;
    }

    tanks_commands commands = {0};
    AGON_SET(commands.ahead, 100 * bot->direction);
    AGON_SET(commands.turn_right, 2);
    AGON_SET(commands.turn_radar_right, 45);
    AGON_SET(commands.adjust_gun_for_body, true);
    AGON_SET(commands.adjust_radar_for_gun, true);

    const tanks_scan *scan = tanks_nearest_scan(seen);
    if (scan) {
        double heading = seen->me.heading + scan->bearing;
        double gun_turn = tanks_relative(heading - seen->me.gun_heading);
        AGON_SET(commands.turn_gun_right, gun_turn);
        // Twice the angle sweeps past the target, so the radar crosses it again.
        AGON_SET(commands.turn_radar_right, 2 * tanks_relative(heading - seen->me.radar_heading));
        if (fabs(gun_turn) < 5) AGON_SET(commands.fire, bot->power);
        tanks_point target = tanks_step(seen->me.at, heading, scan->distance);
        agon_draw_circle(context, AGON_RED, target.x, target.y, 30);
    }
    return commands;
}

static const agon_param params[] = {
    AGON_NUMBER("power", 2, 0.1, 3, "The power of its shots"),
    AGON_NUMBER("reverse-chance", 0.02, 0, 0.2, "Its chance to reverse in a turn"),
};

static const tanks_driver agent = {
    .about = {.name = "my-agent",
              .params = params,
              .param_count = AGON_COUNT(params),
              .description = "Drives in arcs and fires straight at what it scans"},
    .create = create,
    .act = act,
};

AGON_EXPORT(tanks_driver_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);
    tanks_settings settings = tanks_default_settings();
    void *bot = create(&settings, &context);

    // It fires only at a tank in line with its gun.
    tanks_scan scan = {0};
    tanks_event event = tanks_event_scanned(scan);
    tanks_observation seen = {0};
    seen.events.items = &event;
    seen.events.len = 1;
    assert(act(bot, &seen, &context).fire.value == 2);
    event.scanned.bearing = 90;
    assert(!act(bot, &seen, &context).fire.present);
    puts("ok");
}
#endif
