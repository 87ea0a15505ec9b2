// Write an Agon agent as a C++17 class, and name it in AGON_EXPORT(agon::entry<Bot>()):
//
//     struct Bot {
//         using Role = dilemma_player;
//         static agon::About about();
//         Bot(const dilemma_settings &settings, agon_context *context);     // Optional.
//         dilemma_play act(const dilemma_observation &seen, agon_context *context);
//         void notice(const dilemma_observation &seen, agon_context *context);  // Optional.
//     };
//
// The types and the context's calls are those of C. An exception that escapes is a `panic` fault.
// WebAssembly catches nothing, so there every `throw` is one.
#ifndef AGON_HPP
#define AGON_HPP

#include <exception>
#include <new>
#include <type_traits>
#include <vector>

#include "agon.h"

namespace agon {

// An agent's name and parameters. It keeps the pointers that it is given, so pass literals.
class About {
  public:
    explicit About(const char *name) { about_.name = name; }

    About &author(const char *author) { return about_.author = author, *this; }
    About &description(const char *text) { return about_.description = text, *this; }
    // Only for <agon/game.h>: the name of the game.
    About &game(const char *name) { return game_ = name, *this; }
    // Takes AGON_INTEGER(...) and its like.
    About &param(agon_param param) { return params_.push_back(param), *this; }

    agon_about view() const {
        return {about_.name, about_.author, about_.description, params_.data(), params_.size()};
    }
    const char *game_name() const { return game_; }

  private:
    agon_about about_{};
    const char *game_ = nullptr;
    std::vector<agon_param> params_;
};

namespace detail {

// An exception must not cross into the host.
template <class Work> auto guarded(agon_context *context, Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc &) {
        agon_require(false, "memory allocation failed");
    } catch (const std::exception &thrown) {
        agon_panic(context, "%s", thrown.what());
    } catch (...) {
        agon_panic(context, "it threw something that is no std::exception");
    }
    return decltype(work())();
}

template <class Agent, class = void> constexpr bool has_notice = false;
template <class Agent>
constexpr bool has_notice<Agent, std::void_t<decltype(&Agent::notice)>> = true;

template <class Agent, class Settings>
void *create(const Settings *settings, agon_context *context) {
    return guarded(context, [&] {
        if constexpr (std::is_constructible_v<Agent, const Settings &, agon_context *>) {
            return new Agent(*settings, context);
        } else {
            return new Agent();
        }
    });
}

template <class Agent, class Action, class Seen>
Action act(void *self, const Seen *seen, agon_context *context) {
    return guarded(context,
                   [&]() -> Action { return static_cast<Agent *>(self)->act(*seen, context); });
}

template <class Agent, class Seen>
void notice(void *self, const Seen *seen, agon_context *context) {
    if constexpr (has_notice<Agent>) {
        guarded(context, [&] { static_cast<Agent *>(self)->notice(*seen, context); });
    }
}

template <class Role, class = void> constexpr bool names_its_game = false;
template <class Role>
constexpr bool names_its_game<Role, std::void_t<decltype(&Role::game)>> = true;

template <class Agent> typename Agent::Role role_of(const About &about) {
    typename Agent::Role role{};
    role.about = about.view();
    role.create = create<Agent>;
    role.act = act<Agent>;
    role.notice = notice<Agent>;
    if constexpr (names_its_game<typename Agent::Role>) role.game = about.game_name();
    return role;
}

} // namespace detail

template <class Agent> agon_entry entry() {
    static const About about = Agent::about();
    static const typename Agent::Role role = detail::role_of<Agent>(about);
    return agon_entry_of(&role);
}

// A context for a unit test: default parameters, and the log on standard output.
template <class Agent> agon_context test_context(uint64_t seed = 0) {
    return agon_test_context(entry<Agent>().about, seed);
}

} // namespace agon

#endif
