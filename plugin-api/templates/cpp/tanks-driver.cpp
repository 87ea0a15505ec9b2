// A tank. It drives in arcs, keeps its radar on the nearest tank, and fires straight at it.
#include <agon.hpp>
#include <agon/tanks.h>

struct Bot {
    using Role = tanks_driver;

    double power;
    double reverse_chance;
    // 1 is forwards, and -1 backwards.
    double direction = 1;

    static agon::About about() {
        return agon::About("my-agent")
            .description("Drives in arcs and fires straight at what it scans")
            .param(AGON_NUMBER("power", 2, 0.1, 3, "The power of its shots"))
            .param(AGON_NUMBER("reverse-chance", 0.02, 0, 0.2, "Its chance to reverse in a turn"));
    }

    Bot(const tanks_settings &, agon_context *context)
        : power(agon_param_number(context, "power")),
          reverse_chance(agon_param_number(context, "reverse-chance")) {}

    tanks_commands act(const tanks_observation &seen, agon_context *context) {
        bool hit_wall = false;
        for (const tanks_event &event : seen.events) hit_wall |= event.kind == TANKS_EVENT_HIT_WALL;
        if (hit_wall || agon_random_chance(context, reverse_chance)) direction = -direction;

        tanks_commands commands{};
        commands.ahead = 100 * direction;
        commands.turn_right = 2;
        commands.turn_radar_right = 45;
        commands.adjust_gun_for_body = true;
        commands.adjust_radar_for_gun = true;

        if (const tanks_scan *scan = tanks_nearest_scan(&seen)) {
            double heading = seen.me.heading + scan->bearing;
            double gun_turn = tanks_relative(heading - seen.me.gun_heading);
            commands.turn_gun_right = gun_turn;
            // Twice the angle sweeps past the target, so the radar crosses it again.
            commands.turn_radar_right = 2 * tanks_relative(heading - seen.me.radar_heading);
            if (fabs(gun_turn) < 5) commands.fire = power;
            tanks_point target = tanks_step(seen.me.at, heading, scan->distance);
            agon_draw_circle(context, AGON_RED, target.x, target.y, 30);
        }
        return commands;
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot(tanks_default_settings(), &context);

    // It fires only at a tank in line with its gun.
    tanks_scan scan{};
    tanks_event event = tanks_event_scanned(scan);
    tanks_observation seen{};
    seen.events.items = &event;
    seen.events.len = 1;
    assert(bot.act(seen, &context).fire.value == 2);
    event.scanned.bearing = 90;
    assert(!bot.act(seen, &context).fire.present);
    puts("ok");
}
#endif
