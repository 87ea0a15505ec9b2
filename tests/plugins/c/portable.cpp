// Prints what would differ between a library and a module, if the headers let it.
#include <agon.hpp>
#include <agon/dilemma.h>

#include <string>

static volatile int constructions;
static const struct Counter {
    Counter() { constructions = constructions + 1; }
} counter;

// 40 of these frames pass a module's stack, but not the limit on the depth of its calls.
static int descend(int depth) {
    volatile char frame[32 << 10];
    frame[depth] = 1;
    return depth == 0 ? 0 : descend(depth - 1) + frame[depth];
}

struct Portable {
    using Role = dilemma_player;

    static agon::About about() {
        return agon::About("portable").param(AGON_CHOICE("misdeed", "none|throw|recurse", ""));
    }

    dilemma_play act(const dilemma_observation &, agon_context *context) {
        const std::string misdeed = agon_param_text(context, "misdeed");
        if (misdeed == "throw") throw 7;
        if (misdeed == "recurse") printf("%d\n", descend(40));
        // With no newline, so that it must be flushed.
        printf("%d %d", constructions, agon_random_range(context, INT32_MIN, INT32_MAX));
        return DILEMMA_PLAY_GIVE;
    }
};

AGON_EXPORT(agon::entry<Portable>())
