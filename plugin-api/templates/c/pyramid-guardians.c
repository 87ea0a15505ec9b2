// Pyramid's guardians. They wait at the exit, and all give chase once one senses the hero.
#include <agon/pyramid.h>

static pyramid_order_list act(void *self, const pyramid_guardians_view *seen,
                              agon_context *context) {
    (void)self;
    pyramid_cell goal = seen->exit;
    pyramid_order order = {.state = "Guard", .color = AGON_WHITE};
    for (size_t at = 0; at < seen->mummies.len; at++) {
        if (!seen->mummies.items[at].hero.present) continue;
        goal = pyramid_cell_of(seen->mummies.items[at].hero.value);
        order = (pyramid_order){.state = "Chase", .color = AGON_RED};
    }
    pyramid_routes routes = pyramid_routes_to(context, &seen->map, goal);
    pyramid_order_list orders = {0};
    for (size_t at = 0; at < seen->mummies.len; at++) {
        order.steer = pyramid_steer(&routes, seen->mummies.items[at].position);
        pyramid_order_list_push(context, &orders, order);
    }
    return orders;
}

static const pyramid_guardians agent = {
    .about = {.name = "my-agent", .description = "Guards the exit, and chases as a pack"},
    .act = act,
};

AGON_EXPORT(pyramid_guardians_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);

    // A mummy leaves the exit to chase.
    pyramid_senses mummy = {0};
    mummy.position = pyramid_xy(3.5, 0.5);
    pyramid_guardians_view seen = {0};
    seen.map.width = 8;
    seen.map.height = 1;
    seen.mummies.items = &mummy;
    seen.mummies.len = 1;
    assert(act(NULL, &seen, &context).items[0].steer.x < 0);
    AGON_SET(mummy.hero, pyramid_xy(7.5, 0.5));
    assert(act(NULL, &seen, &context).items[0].steer.x > 0);
    puts("ok");
}
#endif
