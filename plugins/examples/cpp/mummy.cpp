// Pyramid's guardians in C++: each mummy runs a state machine of its own.
//
//     c++ -std=c++17 -shared -fPIC -I plugin-api/include plugins/examples/cpp/mummy.cpp -o mummy.so
#include <agon/fsm.hpp>
#include <agon/pyramid.h>

namespace {

enum class Mood { Wander, Chase, Search, Cower };

// What one mummy's states sense and act on.
struct Body {
    const pyramid_guardians_view *seen = nullptr;
    pyramid_senses senses{};
    pyramid_point last_sensed{};
    pyramid_cell stroll{};
    int stroll_ticks = 0;
    pyramid_point steer{};

    void walk_to(pyramid_cell goal, agon_context *context) {
        pyramid_routes routes = pyramid_routes_to(context, &seen->map, goal);
        steer = pyramid_steer(&routes, senses.position);
    }

    bool is_at(pyramid_point place) const { return pyramid_distance(senses.position, place) < 1; }
};

void wander(Body &body, agon_context *context) {
    const pyramid_map &map = body.seen->map;
    if (--body.stroll_ticks < 0 || body.is_at(pyramid_center(body.stroll)) ||
        pyramid_is_wall(&map, body.stroll.x, body.stroll.y)) {
        body.stroll = {agon_random_range(context, 0, map.width - 1),
                       agon_random_range(context, 0, map.height - 1)};
        body.stroll_ticks = 10 * PYRAMID_TICKS_PER_SECOND;
    }
    body.walk_to(body.stroll, context);
}

void search(Body &body, agon_context *context) {
    agon_draw_circle(context, AGON_YELLOW, body.last_sensed.x, body.last_sensed.y, 0.5);
    body.walk_to(pyramid_cell_of(body.last_sensed), context);
}

void chase(Body &body, agon_context *context) {
    pyramid_point from = body.senses.position, hero = body.last_sensed;
    agon_draw_line(context, AGON_RED, from.x, from.y, hero.x, hero.y);
    if (pyramid_has_room(&body.seen->map, from, hero)) {
        body.steer = pyramid_towards(from, hero);
    } else {
        body.walk_to(pyramid_cell_of(hero), context);
    }
}

void cower(Body &body, agon_context *) {
    const pyramid_senses &senses = body.senses;
    body.steer =
        senses.hero ? pyramid_towards(senses.hero.value, senses.position) : pyramid_point{};
}

using Mind = agon::Machine<Mood, Body>;

Mind make_mind(size_t number) {
    auto senses_hero = [](const Body &body) { return body.senses.hero.present; };
    auto ankh_glows = [](const Body &body) { return body.seen->progress.ankh_ticks > 0; };
    return Mind("mummy " + std::to_string(number))
        .state(Mood::Wander, "Wander", AGON_WHITE, wander)
        .state(Mood::Chase, "Chase", AGON_RED, chase)
        .state(Mood::Search, "Search", AGON_YELLOW, search)
        .state(Mood::Cower, "Cower", AGON_CYAN, cower)
        .transition(Mood::Wander, Mood::Chase, "senses the hero", senses_hero)
        .transition(Mood::Chase, Mood::Search, "lost the hero", std::not_fn(senses_hero))
        .transition(Mood::Search, Mood::Chase, "senses the hero", senses_hero)
        .transition(Mood::Search, Mood::Wander, "nobody here",
                    [](const Body &body) { return body.is_at(body.last_sensed); })
        .global(Mood::Cower, "an ankh is taken", ankh_glows)
        .resume(Mood::Cower, "the ankh fades", std::not_fn(ankh_glows));
}

class Mummies {
  public:
    using Role = pyramid_guardians;

    static agon::About about() {
        return agon::About("cpp-mummy")
            .author("Agon")
            .description("Wanders, chases, searches where the hero was, and cowers");
    }

    pyramid_order_list act(const pyramid_guardians_view &seen, agon_context *context) {
        if (seen.progress.game != game_) mummies_.clear();
        game_ = seen.progress.game;
        pyramid_order_list orders{};
        for (size_t at = 0; at < seen.mummies.len; at++) {
            if (at == mummies_.size()) mummies_.emplace_back(Body{}, make_mind(at + 1));
            auto &[body, mind] = mummies_[at];
            body.seen = &seen;
            body.senses = seen.mummies[at];
            if (body.senses.hero) body.last_sensed = body.senses.hero.value;
            mind.update(body, context);
            pyramid_order_list_push(context, &orders,
                                    {body.steer, mind.state_name(), mind.color()});
        }
        return orders;
    }

  private:
    uint32_t game_ = 0;
    std::vector<std::pair<Body, Mind>> mummies_;
};

} // namespace

AGON_EXPORT(agon::entry<Mummies>())
