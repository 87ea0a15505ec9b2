// A pyramid hero. It takes the shortest way to its goal, and wanders while it sees none.
#include <agon/pyramid.h>

// Each seat of each match is a fresh process, so plain variables can hold an agent's state.
static pyramid_point wander;

static pyramid_point act(void *self, const pyramid_hero_view *seen, agon_context *context) {
    (void)self;
    pyramid_cell_option goal = seen->needs_treasure ? seen->treasure : seen->exit;
    if (goal.present) {
        pyramid_point from = seen->position, to = pyramid_center(goal.value);
        agon_draw_line(context, AGON_GREEN, from.x, from.y, to.x, to.y);
        pyramid_routes routes = pyramid_routes_to(context, &seen->map, goal.value);
        return pyramid_steer(&routes, from);
    }
    if (agon_random_chance(context, 0.05)) {
        wander.x = agon_random_between(context, -1, 1);
        wander.y = agon_random_between(context, -1, 1);
    }
    return wander;
}

static const pyramid_hero agent = {
    .about = {.name = "my-agent", .description = "Takes the shortest way out"},
    .act = act,
};

AGON_EXPORT(pyramid_hero_entry(&agent))

#ifdef AGON_TEST
#include <assert.h>

int main(void) {
    agon_context context = agon_test_context(&agent.about, 0);

    // It heads for the exit.
    pyramid_hero_view seen = {0};
    seen.map.width = 8;
    seen.map.height = 1;
    seen.position = pyramid_xy(0.5, 0.5);
    AGON_SET(seen.exit, pyramid_cell_of(pyramid_xy(7.5, 0.5)));
    assert(act(NULL, &seen, &context).x > 0.9);
    puts("ok");
}
#endif
