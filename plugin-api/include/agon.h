// Write an Agon agent in C: include a game's header, such as <agon/dilemma.h>, fill in the struct
// of a role, and name it in AGON_EXPORT. C++ may do the same, or use classes with <agon.hpp>.
//
//   agon/GAME.h     the game's settings, observations, actions and roles
//   agon/about.h    an agent's name and parameters
//   agon/context.h  random numbers, the log, watch values and drawing
//   agon/wire.h     options and lists
//
// What an agent is handed, lists included, is valid until that call returns.
//
// Later releases keep every name but the private ones. Those end in `_`, or first appear in
// agon/internal or below a line such as the one in this file.
#ifndef AGON_H
#define AGON_H

#include "agon/about.h"

// Makes this library a plugin. Use it once: AGON_EXPORT(dilemma_player_entry(&one), ...).
#define AGON_EXPORT(...)                                                                       \
    static void agon_describe_(const agon_host *host) {                                        \
        const agon_entry entries[] = {__VA_ARGS__};                                            \
        for (size_t at = 0; at < AGON_COUNT(entries); at++) agon_describe(host, &entries[at]); \
    }                                                                                          \
    static void *agon_create_(const agon_host *host, uint32_t index, const uint8_t *start,     \
                              size_t len) {                                                    \
        const agon_entry entries[] = {__VA_ARGS__};                                            \
        if (index >= AGON_COUNT(entries)) return NULL;                                         \
        return agon_seat_create(host, &entries[index], start, len);                            \
    }                                                                                          \
    const agon_table *agon_plugin(void) {                                                      \
        static const agon_table table = {AGON_ABI_VERSION, sizeof(agon_table), agon_describe_, \
                                         agon_create_, agon_seat_decide};                      \
        return &table;                                                                         \
    }

// An agent calls nothing below this line.

typedef struct agon_seat agon_seat;

// An agent, with its role's types erased.
typedef struct agon_entry {
    // The first member of the role's struct.
    const agon_about *about;
    const char *game;
    const char *role;
    uint32_t protocol;
    void (*create)(agon_seat *seat, agon_text_text_list settings);
    void (*decide)(agon_seat *seat, bool asked, agon_reader *observation);
} agon_entry;

struct agon_seat {
    agon_entry entry;
    agon_context context;
    void *self;
    // The start message and the settings, which last for the match.
    agon_block *kept;
};

static inline void agon_describe(const agon_host *host, const agon_entry *entry) {
    const agon_about *about = entry->about;
    agon_context context = AGON_ZERO;
    context.host = host;
    agon_param_info_list params = AGON_ZERO;
    for (size_t at = 0; at < about->param_count; at++) {
        agon_param_info_list_push(&context, &params,
                                  agon_describe_param(&context, &about->params[at]));
    }
    agon_agent_info info = {about->name,   entry->game,        entry->role, entry->protocol,
                            about->author, about->description, params};
    AGON_EMIT(&context, AGON_RECORD_AGENT, agon_agent_info_write, &info);
    agon_free_scratch(&context);
    free(context.out.bytes);
}

static inline void *agon_seat_create(const agon_host *host, const agon_entry *entry,
                                     const uint8_t *bytes, size_t len) {
    agon_seat *seat = (agon_seat *)calloc(1, sizeof *seat);
    if (!seat) return NULL;
    agon_context *context = &seat->context;
    agon_reader wire = {bytes, bytes + len, context};
    agon_start start = AGON_ZERO;
    agon_start_read(&wire, &start);
    seat->entry = *entry;
    context->host = host;
    context->about = entry->about;
    context->recording = start.recording;
    context->params = start.params;
    memcpy(context->random.key, start.seed.at, sizeof context->random.key);
    entry->create(seat, start.settings);
    seat->kept = context->scratch;
    context->scratch = NULL;
    return context->failed ? NULL : seat;
}

static inline void agon_seat_decide(const agon_host *host, void *agent, bool asked,
                                    const uint8_t *observation, size_t len) {
    agon_seat *seat = (agon_seat *)agent;
    agon_reader wire = {observation, observation + len, &seat->context};
    seat->context.host = host;
    seat->entry.decide(seat, asked, &wire);
    agon_free_scratch(&seat->context);
}

#define AGON_SETTINGS_GLUE(game)                                  \
    static inline game##_settings game##_default_settings(void) { \
        agon_text_text_list none = AGON_ZERO;                     \
        return game##_settings_from(none);                        \
    }

#define AGON_ROLE_GLUE(name, game, role, protocol, seen_type, action_type) \
    AGON_ROLE_GLUE_FOR(#game, name, game, role, protocol, seen_type, action_type, action_type)

#define AGON_ROLE_GLUE_FOR(game_name, name, game, role, protocol, seen_type, action_type, codec)   \
    static inline void name##_create_(agon_seat *seat, agon_text_text_list given) {                \
        const name *agent = (const name *)seat->entry.about;                                       \
        game##_settings *settings =                                                                \
            (game##_settings *)agon_scratch(&seat->context, 1, sizeof *settings);                  \
        *settings = game##_settings_from(given);                                                   \
        if (!agent->act)                                                                           \
            agon_refuse(&seat->context, "it has no `act` function");                               \
        else if (agent->create)                                                                    \
            seat->self = agent->create(settings, &seat->context);                                  \
    }                                                                                              \
    static inline void name##_decide_(agon_seat *seat, bool asked, agon_reader *wire) {            \
        const name *agent = (const name *)seat->entry.about;                                       \
        agon_context *context = &seat->context;                                                    \
        seen_type seen = AGON_ZERO;                                                                \
        seen_type##_read(wire, &seen);                                                             \
        if (asked) {                                                                               \
            action_type action = agent->act(seat->self, &seen, context);                           \
            if (context->failed) return;                                                           \
            AGON_EMIT(context, AGON_RECORD_ACTION, codec##_write, &action);                        \
        } else if (agent->notice) {                                                                \
            agent->notice(seat->self, &seen, context);                                             \
        }                                                                                          \
    }                                                                                              \
    static inline agon_entry name##_entry(const name *agent) {                                     \
        agon_entry entry = {&agent->about, game_name,      role,                                   \
                            protocol,      name##_create_, name##_decide_};                        \
        return entry;                                                                              \
    }                                                                                              \
    AGON_CPP_ONLY(                                                                                 \
        static inline agon_entry agon_entry_of(const name *agent) { return name##_entry(agent); })

#endif
