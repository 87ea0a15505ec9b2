// Pyramid's guardians. They wait at the exit, and all give chase once one senses the hero.
#include <agon.hpp>
#include <agon/pyramid.h>

struct Bot {
    using Role = pyramid_guardians;

    static agon::About about() {
        return agon::About("my-agent").description("Guards the exit, and chases as a pack");
    }

    pyramid_order_list act(const pyramid_guardians_view &seen, agon_context *context) {
        pyramid_cell goal = seen.exit;
        pyramid_order order{{}, "Guard", AGON_WHITE};
        for (const pyramid_senses &mummy : seen.mummies) {
            if (!mummy.hero) continue;
            goal = pyramid_cell_of(mummy.hero.value);
            order = {{}, "Chase", AGON_RED};
        }
        pyramid_routes routes = pyramid_routes_to(context, &seen.map, goal);
        pyramid_order_list orders{};
        for (const pyramid_senses &mummy : seen.mummies) {
            order.steer = pyramid_steer(&routes, mummy.position);
            pyramid_order_list_push(context, &orders, order);
        }
        return orders;
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot;

    // A mummy leaves the exit to chase.
    pyramid_senses mummy{};
    mummy.position = pyramid_xy(3.5, 0.5);
    pyramid_guardians_view seen{};
    seen.map.width = 8;
    seen.map.height = 1;
    seen.mummies.items = &mummy;
    seen.mummies.len = 1;
    assert(bot.act(seen, &context).items[0].steer.x < 0);
    AGON_SET(mummy.hero, pyramid_xy(7.5, 0.5));
    assert(bot.act(seen, &context).items[0].steer.x > 0);
    puts("ok");
}
#endif
