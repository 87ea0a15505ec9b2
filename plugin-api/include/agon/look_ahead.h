// What <agon/dungeon_look_ahead.h>, <agon/comprpg_look_ahead.h> and <agon/game.h> share.
//
// Their answers come from the referee's own rules, and last until the agent's call returns. A
// question that the rules cannot answer is a `panic` fault that says why, and gives an empty answer.
#ifndef AGON_LOOK_AHEAD_H
#define AGON_LOOK_AHEAD_H

#include "../agon.h"

// A deep search asks too often to keep every answer. It takes a mark, looks at one branch, and frees
// all the scratch memory since the mark: answers, and also lists and text that were made meanwhile.
typedef struct agon_mark {
    const void *newest_;
} agon_mark;

static inline agon_mark agon_scratch_mark(const agon_context *context) {
    agon_mark mark = {context->scratch};
    return mark;
}

static inline void agon_free_since(agon_context *context, agon_mark mark) {
    while (context->scratch && context->scratch != mark.newest_) {
        agon_block *block = context->scratch;
        context->scratch = block->next;
        free(block);
    }
}

// An agent calls nothing below this line.

#ifdef AGON_TEST
#ifdef _WIN32
#include <libloaderapi.h>
#else
#include <dlfcn.h>
#endif

// A unit test has no host. It runs in the project's folder, which has the rules as a library.
static inline void agon_ask_without_host(const agon_question *question) {
    static size_t (*call)(const uint8_t *, size_t, uint8_t *, size_t);
    if (!call) {
#ifdef _WIN32
        HMODULE library = LoadLibraryA(".\\agon\\rules.bin");
        FARPROC symbol = library ? GetProcAddress(library, "agon_rules_call") : NULL;
#else
        void *library = dlopen("./agon/rules.bin", RTLD_NOW);
        void *symbol = library ? dlsym(library, "agon_rules_call") : NULL;
#endif
        agon_require(symbol != NULL, "agon/rules.bin did not load; copy it from a project that "
                                     "`agon new` makes for this game on this computer");
        memcpy(&call, &symbol, sizeof call);
    }
    *question->reply_len = call(question->request, question->len, question->reply, question->room);
}
#else
static inline void agon_ask_without_host(const agon_question *question) { (void)question; }
#endif

// Begins a request. Its arguments are then written to what this returns.
static inline agon_writer *agon_begin_question(agon_context *context, const char *name) {
    agon_text_write(&context->out, &name);
    return &context->out;
}

// Sends the request, and leaves `reply` at the start of the answer if there is one. That is valid
// until the next request.
static inline bool agon_ask(agon_context *context, agon_reader *reply) {
    static uint8_t *bytes;
    static size_t room;
    const agon_host *host = context->host;
    size_t request_len = context->out.len, len = 1;
    context->out.len = 0;
    if (context->failed) return false;
    do {
        if (len > room) {
            room = 2 * len + 8192;
            bytes = (uint8_t *)realloc(bytes, room);
            agon_require(bytes != NULL, "memory allocation failed");
        }
        len = 0;
        agon_question question = {context->out.bytes, request_len, bytes, room, &len};
        if (host) {
            host->emit(host->context, AGON_RECORD_QUESTION, (const uint8_t *)&question,
                       sizeof question);
        } else {
            agon_ask_without_host(&question);
        }
    } while (len > room);
    agon_reader whole = {bytes, bytes + len, context};
    *reply = whole;
    const char *problem = host ? "this Agon does not let this kind of plugin look ahead"
                               : "looking ahead needs a match, or a test built with -DAGON_TEST";
    if (len > 0) {
        if (agon_take_varint(reply) == 0) return true;
        agon_text_read(reply, &problem);
    }
    agon_panic(context, "%s", problem);
    return false;
}

#endif
