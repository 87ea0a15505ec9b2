// A tank that is a state machine. It searches, closes in on what it finds, and circles that.
#include <agon/fsm.hpp>
#include <agon/tanks.h>

// A target that has not been scanned for this many turns is forgotten.
constexpr uint32_t memory_turns = 8;
// It turns back to approach only this far beyond its range, so that it does not dither at the edge.
constexpr double slack = 80;

enum class Mode { Search, Approach, Circle };

struct Target {
    double heading;
    double distance;
    uint32_t scanned_in;
};

// What the states sense and act on.
struct Tank {
    double power = 0;
    double range = 0;
    tanks_status me{};
    std::optional<Target> target;
    bool has_bumped = false;
    bool is_reversing = false;
    tanks_commands commands{};

    void sense(const tanks_observation &seen) {
        me = seen.me;
        has_bumped = false;
        for (const tanks_event &event : seen.events) has_bumped |= event.kind == TANKS_EVENT_HIT_WALL;
        // The turn goes back to 0 when a round begins.
        if (target && (seen.turn == 0 || seen.turn > target->scanned_in + memory_turns)) target.reset();
        if (const tanks_scan *scan = tanks_nearest_scan(&seen)) {
            target = Target{me.heading + scan->bearing, scan->distance, seen.turn};
        }
    }

    bool is_within(double distance) const { return target && target->distance <= distance; }

    void drive(double heading, double distance) {
        commands.turn_right = tanks_relative(heading - me.heading);
        commands.ahead = distance;
    }

    void attack() {
        double gun_turn = tanks_relative(target->heading - me.gun_heading);
        commands.turn_gun_right = gun_turn;
        // Twice the angle sweeps past the target, so the radar crosses it again.
        commands.turn_radar_right = 2 * tanks_relative(target->heading - me.radar_heading);
        if (fabs(gun_turn) < 5) commands.fire = power;
    }
};

static void search(Tank &tank, agon_context *) { tank.commands.turn_radar_right = 45; }

static void approach(Tank &tank, agon_context *) {
    // At a slant, so that shots straight at it miss.
    tank.drive(tank.target->heading + 30, 100);
    tank.attack();
}

static void circle(Tank &tank, agon_context *) {
    tank.is_reversing ^= tank.has_bumped;
    tank.drive(tank.target->heading + 90, tank.is_reversing ? -100 : 100);
    tank.attack();
}

static agon::Machine<Mode, Tank> make_machine() {
    return agon::Machine<Mode, Tank>("mode")
        .state(Mode::Search, "Search", AGON_WHITE, search)
        .state(Mode::Approach, "Approach", AGON_YELLOW, approach)
        .state(Mode::Circle, "Circle", AGON_RED, circle)
        .global(Mode::Search, "no target", [](const Tank &tank) { return !tank.target; })
        .transition(Mode::Search, Mode::Approach, "scans a tank",
                    [](const Tank &tank) { return tank.target.has_value(); })
        .transition(Mode::Approach, Mode::Circle, "in range",
                    [](const Tank &tank) { return tank.is_within(tank.range); })
        .transition(Mode::Circle, Mode::Approach, "too far",
                    [](const Tank &tank) { return !tank.is_within(tank.range + slack); });
}

struct Bot {
    using Role = tanks_driver;

    Tank tank;
    agon::Machine<Mode, Tank> mode = make_machine();

    static agon::About about() {
        return agon::About("my-agent")
            .description("Searches, closes in, and circles its target")
            .param(AGON_NUMBER("power", 2, 0.1, 3, "The power of its shots"))
            .param(AGON_NUMBER("range", 300, 50, 600, "It circles within this distance"));
    }

    Bot(const tanks_settings &, agon_context *context) {
        tank.power = agon_param_number(context, "power");
        tank.range = agon_param_number(context, "range");
    }

    tanks_commands act(const tanks_observation &seen, agon_context *context) {
        tank.sense(seen);
        tank.commands = tanks_commands{};
        tank.commands.adjust_gun_for_body = true;
        tank.commands.adjust_radar_for_gun = true;
        mode.update(tank, context);
        return tank.commands;
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot(tanks_default_settings(), &context);

    // It circles a target once that is in range.
    tanks_event event = tanks_event_scanned(tanks_scan{});
    tanks_observation seen{};
    seen.events.items = &event;
    seen.events.len = 1;
    event.scanned.distance = 900;
    bot.act(seen, &context);
    assert(bot.mode.current() == Mode::Approach);
    event.scanned.distance = 40;
    bot.act(seen, &context);
    assert(bot.mode.current() == Mode::Circle);
    puts("ok");
}
#endif
