/* A library whose one agent is described by whatever a test writes into the compiled file. */
#include <string.h>

#include "agon_abi.h"

/* A length in 4 bytes, then the record. It is not constant, or the compiler would read it early. */
uint8_t manifest[4 + 8192] = "write a manifest here";

static void describe(const agon_host *host) {
    uint32_t len;
    memcpy(&len, manifest, sizeof len);
    host->emit(host->context, AGON_RECORD_AGENT, manifest + sizeof len, len);
}

static void *create(const agon_host *host, uint32_t index, const uint8_t *start, size_t len) {
    (void)host, (void)index, (void)start, (void)len;
    return NULL;
}

static void decide(const agon_host *host, void *agent, bool asked, const uint8_t *seen, size_t len) {
    (void)host, (void)agent, (void)asked, (void)seen, (void)len;
}

const agon_table *agon_plugin(void) {
    static const agon_table table = {AGON_ABI_VERSION, sizeof table, describe, create, decide};
    return &table;
}
