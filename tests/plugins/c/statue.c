/* Pyramid guardians for a map with one mummy, which stands still in the state -DSTATE='"name"'. */
#include <string.h>

#include "agon_abi.h"

#ifndef STATE
#define STATE "Still"
#endif

static void describe(const agon_host *host) {
    /* Strings with their lengths, the protocol version, then no author, description or parameters. */
    static const uint8_t record[] = "\006statue\007pyramid\011guardians\001\000\000";
    host->emit(host->context, AGON_RECORD_AGENT, record, sizeof record);
}

static void *create(const agon_host *host, uint32_t index, const uint8_t *start, size_t len) {
    static int agent;
    (void)host, (void)index, (void)start, (void)len;
    return &agent;
}

static void decide(const agon_host *host, void *agent, bool asked, const uint8_t *seen, size_t len) {
    /* A list of one order: two doubles to steer by, the state's name, and four bytes of colour. */
    enum { NAME_AT = 18, NAME_LENGTH = sizeof STATE - 1 };
    uint8_t orders[NAME_AT + NAME_LENGTH + 4] = {1, [NAME_AT - 1] = NAME_LENGTH};
    (void)agent, (void)seen, (void)len;
    memcpy(orders + NAME_AT, STATE, NAME_LENGTH);
    if (asked) host->emit(host->context, AGON_RECORD_ACTION, orders, sizeof orders);
}

const agon_table *agon_plugin(void) {
    static const agon_table table = {AGON_ABI_VERSION, sizeof table, describe, create, decide};
    return &table;
}
