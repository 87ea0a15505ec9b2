/* The frozen boundary between Agon and a C or C++ plugin. Authors include agon.h instead.
 *
 * Every call comes from one thread, and calls never overlap. A pointer that is passed to a call is
 * valid until that call returns. Messages are encoded with postcard. */
#ifndef AGON_ABI_H
#define AGON_ABI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define AGON_ABI_VERSION 1

/* The kinds of record that a plugin emits. The host ignores kinds that it does not know. */
enum {
    AGON_RECORD_ACTION = 1,  /* The game's action. */
    AGON_RECORD_LOG = 2,     /* One line of UTF-8. */
    AGON_RECORD_WATCH = 3,   /* Two strings: a name and a value. */
    AGON_RECORD_DRAW = 4,    /* A colour and a shape. */
    AGON_RECORD_PANIC = 5,   /* UTF-8: why the agent cannot go on. It is not called again. */
    AGON_RECORD_REFUSAL = 6, /* UTF-8: why the agent cannot start. */
    AGON_RECORD_AGENT = 7,   /* Name, game, role, protocol, author, description, parameters. */
    AGON_RECORD_DIAGRAM = 8,    /* A state machine's name, states and transitions. */
    AGON_RECORD_STATE = 9,      /* A state machine's name and its current state. */
    AGON_RECORD_RULE_BOOK = 10, /* A rule system's facts and rules. */
    AGON_RECORD_RULE_PASS = 11, /* The facts held in one pass, and which rules fired. */
    AGON_RECORD_QUESTION = 12,  /* An agon_question, as it lies in memory. */
    AGON_RECORD_GAME = 13       /* A game's description, as JSON. */
};

typedef struct agon_host {
    void *context;
    /* Hands over one record, which the host copies. */
    void (*emit)(void *context, uint32_t kind, const uint8_t *data, size_t len);
} agon_host;

/* Asks the rules something. Before `emit` returns, the host sets `*reply_len`, and writes the reply if
 * there is room for it. A host that does not know this kind of record does neither. */
typedef struct agon_question {
    const uint8_t *request;
    size_t len;
    uint8_t *reply;
    size_t room;
    size_t *reply_len;
} agon_question;

/* Later versions of ABI 1 only append fields, and `size` tells which are there. */
typedef struct agon_table {
    uint32_t abi_version;
    uint32_t size;
    /* Emits one AGENT record for each agent. */
    void (*describe)(const agon_host *host);
    /* Builds the agent at `index` of that list. `start` holds 32 bytes of seed, whether debug output
     * is recorded, the parameters and the settings. Null means failure. Nothing is ever destroyed:
     * the process ends with the match. */
    void *(*create)(const agon_host *host, uint32_t index, const uint8_t *start, size_t len);
    /* Shows the agent an observation. If `asked`, it emits one ACTION record. */
    void (*decide)(const agon_host *host, void *agent, bool asked, const uint8_t *observation,
                   size_t len);
} agon_table;

/* The one symbol that a plugin exports. The table must last as long as the library. */
#ifdef _WIN32
__declspec(dllexport) const agon_table *agon_plugin(void);
#else
__attribute__((visibility("default"))) const agon_table *agon_plugin(void);
#endif

#ifdef __cplusplus
}
#endif

#ifdef __wasm__
#include "agon/internal/module.h"
#endif

#endif
