// What <agon/dungeon_look_ahead.h> and <agon/comprpg_look_ahead.h> share.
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

static inline void agon_take_reply(void *asker, const uint8_t *bytes, size_t len) {
    agon_reader *reply = (agon_reader *)asker;
    uint8_t *copy = (uint8_t *)agon_scratch(reply->context, len, 1);
    memcpy(copy, bytes, len);
    reply->at = copy;
    reply->end = copy + len;
}

#ifdef AGON_TEST
#include <dlfcn.h>

// A unit test has no host. It runs in the project's folder, which has the rules as a library.
static inline void agon_ask_without_host(const agon_question *question) {
    static size_t (*call)(const uint8_t *, size_t, uint8_t *, size_t);
    if (!call) {
        void *library = dlopen("./agon/rules.bin", RTLD_NOW);
        void *symbol = library ? dlsym(library, "agon_rules_call") : NULL;
        agon_require(symbol != NULL, "agon/rules.bin did not load; copy it from a project that "
                                     "`agon new` makes for this game on this computer");
        memcpy(&call, &symbol, sizeof call);
    }
    agon_reader *reply = (agon_reader *)question->asker;
    for (size_t room = 0, len = 4096; len > room;) {
        room = len;
        uint8_t *bytes = (uint8_t *)agon_scratch(reply->context, room, 1);
        len = call(question->request, question->len, bytes, room);
        if (len <= room) reply->at = bytes, reply->end = bytes + len;
    }
}
#else
static inline void agon_ask_without_host(const agon_question *question) { (void)question; }
#endif

// Begins a request. Its arguments are then written to what this returns.
static inline agon_writer *agon_begin_question(agon_context *context, const char *name) {
    agon_text_write(&context->out, &name);
    return &context->out;
}

// Sends the request, and leaves `reply` at the start of the answer if there is one.
static inline bool agon_ask(agon_context *context, agon_reader *reply) {
    agon_reader empty = {NULL, NULL, context};
    *reply = empty;
    agon_question question = {context->out.bytes, context->out.len, reply, agon_take_reply};
    context->out.len = 0;
    if (context->failed) return false;
    const agon_host *host = context->host;
    if (host) {
        host->emit(host->context, AGON_RECORD_QUESTION, (const uint8_t *)&question, sizeof question);
    } else {
        agon_ask_without_host(&question);
    }
    const char *problem = host ? "this Agon is too old to look ahead for C or C++"
                               : "looking ahead needs a match, or a test built with -DAGON_TEST";
    if (reply->at) {
        if (agon_take_varint(reply) == 0) return true;
        agon_text_read(reply, &problem);
    }
    agon_panic(context, "%s", problem);
    return false;
}

#endif
