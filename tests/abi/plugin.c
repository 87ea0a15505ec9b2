// A dilemma agent that always takes, written on the ABI header alone.
#include "agon_abi.h"

static void describe(const agon_host *host) {
    static const uint8_t info[] = "\5taker\7dilemma\6player\1\0\0";
    host->emit(host->context, AGON_RECORD_AGENT, info, sizeof info);
}

static void *create(const agon_host *host, uint32_t index, const uint8_t *start, size_t len) {
    (void)host, (void)index, (void)start, (void)len;
    static char agent;
    return &agent;
}

static void decide(const agon_host *host, void *agent, bool asked, const uint8_t *seen,
                   size_t len) {
    (void)agent, (void)seen, (void)len;
    if (asked) host->emit(host->context, AGON_RECORD_ACTION, (const uint8_t *)"\1", 1);
}

const agon_table *agon_plugin(void) {
    static const agon_table table = {.abi_version = AGON_ABI_VERSION,
                                     .size = sizeof table,
                                     .describe = describe,
                                     .create = create,
                                     .decide = decide};
    return &table;
}
