// A pyramid hero. It takes the shortest way to its goal, and wanders while it sees none.
#include <agon.hpp>
#include <agon/pyramid.h>

struct Bot {
    using Role = pyramid_hero;

    pyramid_point wander{};

    static agon::About about() {
        return agon::About("my-agent").description("Takes the shortest way out");
    }

    pyramid_point act(const pyramid_hero_view &seen, agon_context *context) {
        if (auto goal = seen.needs_treasure ? seen.treasure : seen.exit) {
            pyramid_point from = seen.position, to = pyramid_center(goal.value);
            agon_draw_line(context, AGON_GREEN, from.x, from.y, to.x, to.y);
            pyramid_routes routes = pyramid_routes_to(context, &seen.map, goal.value);
            return pyramid_steer(&routes, from);
        }
        if (agon_random_chance(context, 0.05)) {
            wander.x = agon_random_between(context, -1, 1);
            wander.y = agon_random_between(context, -1, 1);
        }
        return wander;
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot;

    // It heads for the exit.
    pyramid_hero_view seen{};
    seen.map.width = 8;
    seen.map.height = 1;
    seen.position = pyramid_xy(0.5, 0.5);
    AGON_SET(seen.exit, pyramid_cell_of(pyramid_xy(7.5, 0.5)));
    assert(bot.act(seen, &context).x > 0.9);
    puts("ok");
}
#endif
