// Pyramid's guardians. Each mummy is a state machine: it guards, chases, searches and flees.
#include <agon/fsm.hpp>
#include <agon/pyramid.h>

enum class Mood { Guard, Chase, Search, Flee };

// What one mummy's states sense and act on.
struct Mummy {
    const pyramid_guardians_view *seen = nullptr;
    pyramid_point position{};
    // Where it last knew the hero to be.
    pyramid_point trail{};
    bool knows_where = false;
    bool is_out_of_patience = false;
    pyramid_point steer{};

    void walk_to(pyramid_cell goal, agon_context *context) {
        pyramid_routes routes = pyramid_routes_to(context, &seen->map, goal);
        steer = pyramid_steer(&routes, position);
    }
};

static void guard(Mummy &mummy, agon_context *context) { mummy.walk_to(mummy.seen->exit, context); }

static void follow_trail(Mummy &mummy, agon_context *context) {
    mummy.walk_to(pyramid_cell_of(mummy.trail), context);
}

static void flee(Mummy &mummy, agon_context *) {
    mummy.steer = pyramid_towards(mummy.trail, mummy.position);
}

using Mind = agon::Machine<Mood, Mummy>;

static Mind make_mind(size_t number) {
    auto knows_where = [](const Mummy &mummy) { return mummy.knows_where; };
    auto ankh_glows = [](const Mummy &mummy) { return mummy.seen->progress.ankh_ticks > 0; };
    return Mind("mummy " + std::to_string(number))
        .state(Mood::Guard, "Guard", AGON_WHITE, guard)
        .state(Mood::Chase, "Chase", AGON_RED, follow_trail)
        .state(Mood::Search, "Search", AGON_YELLOW, follow_trail)
        .state(Mood::Flee, "Flee", AGON_CYAN, flee)
        .transition(Mood::Guard, Mood::Chase, "finds the hero", knows_where)
        .transition(Mood::Chase, Mood::Search, "loses the hero", std::not_fn(knows_where))
        .transition(Mood::Search, Mood::Chase, "finds the hero", knows_where)
        .transition(Mood::Search, Mood::Guard, "gives up",
                    [](const Mummy &mummy) { return mummy.is_out_of_patience; })
        .global(Mood::Flee, "an ankh glows", ankh_glows)
        .resume(Mood::Flee, "it fades", std::not_fn(ankh_glows));
}

struct Bot {
    using Role = pyramid_guardians;

    double patience;
    double earshot;
    uint32_t game = 0;
    std::vector<std::pair<Mummy, Mind>> mummies;

    static agon::About about() {
        return agon::About("my-agent")
            .description("Each mummy guards, chases, searches and flees")
            .param(AGON_NUMBER("patience", 3, 0, 20, "Seconds for which a mummy searches"))
            .param(AGON_NUMBER("earshot", 4, 0, 40, "How far a mummy's alarm carries"));
    }

    Bot(const pyramid_settings &, agon_context *context)
        : patience(agon_param_number(context, "patience")),
          earshot(agon_param_number(context, "earshot")) {}

    pyramid_order_list act(const pyramid_guardians_view &seen, agon_context *context) {
        if (game != seen.progress.game) mummies.clear();
        game = seen.progress.game;
        pyramid_order_list orders{};
        for (size_t index = 0; index < seen.mummies.len; index++) {
            if (index == mummies.size()) {
                mummies.emplace_back(Mummy{}, make_mind(index + 1));
                mummies[index].first.trail = seen.mummies[index].position;
            }
            auto &[mummy, mind] = mummies[index];
            mummy.seen = &seen;
            mummy.position = seen.mummies[index].position;
            listen(mummy);
            mummy.is_out_of_patience = double(mind.age()) / PYRAMID_TICKS_PER_SECOND >= patience;
            mind.update(mummy, context);
            pyramid_order_list_push(context, &orders, {mummy.steer, mind.state_name(), mind.color()});
        }
        return orders;
    }

    // A mummy is within its own earshot, so this covers what it senses itself.
    void listen(Mummy &mummy) const {
        mummy.knows_where = false;
        for (const pyramid_senses &other : mummy.seen->mummies) {
            if (other.hero && pyramid_distance(other.position, mummy.position) <= earshot) {
                mummy.knows_where = true;
                mummy.trail = other.hero.value;
            }
        }
    }
};

AGON_EXPORT(agon::entry<Bot>())

#ifdef AGON_TEST
#include <cassert>

int main() {
    agon_context context = agon::test_context<Bot>();
    Bot bot(pyramid_default_settings(), &context);

    // A mummy that loses the hero searches.
    pyramid_senses senses{};
    senses.position = pyramid_xy(3.5, 0.5);
    pyramid_guardians_view seen{};
    seen.map.width = 8;
    seen.map.height = 1;
    seen.mummies.items = &senses;
    seen.mummies.len = 1;
    auto state = [&] { return std::string(bot.act(seen, &context)[0].state); };
    assert(state() == "Guard");
    senses.hero = pyramid_xy(7.5, 0.5);
    assert(state() == "Chase");
    senses.hero.present = false;
    assert(state() == "Search");
    puts("ok");
}
#endif
