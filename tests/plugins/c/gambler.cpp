// Plays as std::random_device says.
#include <agon.hpp>
#include <agon/dilemma.h>

#include <random>

static const unsigned drawn_while_loading = std::random_device()();

struct Gambler {
    using Role = dilemma_player;

    std::random_device device;

    static agon::About about() { return agon::About("gambler"); }

    Gambler(const dilemma_settings &, agon_context *) {}

    dilemma_play act(const dilemma_observation &, agon_context *) {
        return (device() ^ drawn_while_loading) % 2 ? DILEMMA_PLAY_GIVE : DILEMMA_PLAY_TAKE;
    }
};

AGON_EXPORT(agon::entry<Gambler>())
