/* Write an Agon agent in C or C++: fill in an `agon_agent`, and name it in AGON_EXPORT.
 * plugins/examples/c has a whole one. Whatever the agent prints goes to its log. */
#ifndef AGON_H
#define AGON_H

#include <string.h>

#include "agon_abi.h"

typedef struct agon_agent {
    const char *name; /* kebab-case */
    const char *game;
    const char *role;
    uint32_t protocol; /* The version of the game's messages. */
    const char *author;
    const char *description;
    /* Returns the agent's state for one match, or null if it cannot start. */
    void *(*create)(const agon_host *host, const uint8_t *start, size_t len);
    /* If `asked`, it calls agon_act once. */
    void (*decide)(const agon_host *host, void *state, bool asked, const uint8_t *observation,
                   size_t len);
} agon_agent;

/* Gives the encoded action. */
static inline void agon_act(const agon_host *host, const uint8_t *action, size_t len) {
    host->emit(host->context, AGON_RECORD_ACTION, action, len);
}

/* Reads an unsigned number, a length, an enum's variant or an option's flag, and moves past it. */
static inline uint64_t agon_read_number(const uint8_t **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return number;
    }
}

/* The rest is what AGON_EXPORT expands to. */

enum { AGON_LONGEST_TEXT = 1000 };

static inline uint8_t *agon_write_number(uint8_t *at, uint64_t number) {
    for (; number >= 0x80; number >>= 7) *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    return at;
}

static inline uint8_t *agon_write_text(uint8_t *at, const char *text) {
    size_t len = text ? strlen(text) : 0;
    if (len > AGON_LONGEST_TEXT) {
        /* Cut between characters, so that it stays UTF-8. */
        for (len = AGON_LONGEST_TEXT; len > 0 && (text[len] & 0xc0) == 0x80;) len--;
    }
    at = agon_write_number(at, len);
    if (len > 0) memcpy(at, text, len);
    return at + len;
}

static inline void agon_describe_agent(const agon_host *host, const agon_agent *agent) {
    uint8_t record[6 * AGON_LONGEST_TEXT], *at = record;
    at = agon_write_text(at, agent->name);
    at = agon_write_text(at, agent->game);
    at = agon_write_text(at, agent->role);
    at = agon_write_number(at, agent->protocol);
    at = agon_write_text(at, agent->author);
    at = agon_write_text(at, agent->description);
    at = agon_write_number(at, 0); /* No parameters. */
    host->emit(host->context, AGON_RECORD_AGENT, record, (size_t)(at - record));
}

/* Makes this library a plugin: AGON_EXPORT(&first, &second). Use it once. */
#define AGON_EXPORT(...)                                                                       \
    static const agon_agent *const agon_agents_[] = {__VA_ARGS__};                             \
    static const agon_agent *agon_chosen_;                                                     \
    static void agon_describe_(const agon_host *host) {                                        \
        for (size_t i = 0; i < sizeof agon_agents_ / sizeof *agon_agents_; i++)                \
            agon_describe_agent(host, agon_agents_[i]);                                        \
    }                                                                                          \
    static void *agon_create_(const agon_host *host, uint32_t index, const uint8_t *start,     \
                              size_t len) {                                                    \
        agon_chosen_ = agon_agents_[index];                                                    \
        return agon_chosen_->create(host, start, len);                                         \
    }                                                                                          \
    static void agon_decide_(const agon_host *host, void *state, bool asked,                   \
                             const uint8_t *observation, size_t len) {                         \
        agon_chosen_->decide(host, state, asked, observation, len);                            \
    }                                                                                          \
    const agon_table *agon_plugin(void) {                                                      \
        static const agon_table table = {AGON_ABI_VERSION, sizeof(agon_table), agon_describe_, \
                                         agon_create_, agon_decide_};                          \
        return &table;                                                                         \
    }

#endif
