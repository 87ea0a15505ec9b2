// Throws from the call that its parameter names.
#include <agon.hpp>
#include <agon/dilemma.h>

#include <algorithm>
#include <stdexcept>
#include <string>

struct Thrower {
    using Role = dilemma_player;

    std::string when;
    std::vector<char> hoard;

    static agon::About about() {
        return agon::About("thrower").param(AGON_CHOICE("in", "act|create|notice|new", ""));
    }

    Thrower(const dilemma_settings &, agon_context *context)
        : when(agon_param_text(context, "in")) {
        pass("create");
    }

    dilemma_play act(const dilemma_observation &, agon_context *) {
        if (when == "new") hoard.resize(std::min<uint64_t>(uint64_t{1} << 32, hoard.max_size()));
        pass("act");
        return DILEMMA_PLAY_GIVE;
    }

    void notice(const dilemma_observation &, agon_context *) { pass("notice"); }

    void pass(const std::string &call) const {
        if (when == call) throw std::runtime_error("thrown in " + call);
    }
};

AGON_EXPORT(agon::entry<Thrower>())
