// A tank that does nothing, and aborts when it sees turn 50 of round 2.
#include <agon/tanks.h>
#include <stdlib.h>

static void *create(const tanks_settings *settings, agon_context *context) {
    static int nothing;
    (void)settings, (void)context;
    return &nothing;
}

static tanks_commands act(void *self, const tanks_observation *seen, agon_context *context) {
    tanks_commands commands = {0};
    (void)self, (void)context;
    if (seen->round == 2 && seen->turn == 50) abort();
    return commands;
}

static const tanks_driver agent = {.about = {.name = "stumbler"}, .create = create, .act = act};

AGON_EXPORT(tanks_driver_entry(&agent))
