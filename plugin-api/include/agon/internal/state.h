// What a context holds, and how it keeps memory and emits records. An agent uses none of this.
#ifndef AGON_INTERNAL_STATE_H
#define AGON_INTERNAL_STATE_H

#include <stdarg.h>

#include "../../agon_abi.h"
#include "../records.h"
#include "random.h"

#define AGON_PRINTF(format_at) __attribute__((format(printf, format_at, format_at + 1)))

// What stands before each piece of scratch memory.
typedef struct __attribute__((aligned(16))) agon_block {
    struct agon_block *next;
    // In bytes, if it holds a list that is being pushed to.
    size_t used, capacity;
} agon_block;

struct agon_context {
    // Null in a test.
    const agon_host *host;
    bool recording;
    bool failed;
    agon_random random;
    const struct agon_about *about;
    agon_text_text_list params;
    agon_block *scratch;
    agon_writer out;
    // In a game from a file, when the time for this move ends.
    double deadline;
};

static inline void *agon_scratch(agon_context *context, size_t count, size_t size) {
    bool fits = size == 0 || count <= (SIZE_MAX - sizeof(agon_block)) / size;
    agon_block *block = fits ? (agon_block *)calloc(1, sizeof(agon_block) + count * size) : NULL;
    agon_require(block != NULL, "memory allocation failed");
    block->next = context->scratch;
    context->scratch = block;
    return block + 1;
}

// Room for one more item. A list grows in place only if it ends where its block's items do, so a
// push never changes a copy of the list. Only recent blocks are searched, to keep pushes quick.
static inline void *agon_grow(agon_context *context, const void *items, size_t len, size_t size) {
    agon_block *block = context->scratch;
    for (int age = 0; block && age < 32; block = block->next, age++) {
        if (block + 1 != items || block->used != len * size) continue;
        if (block->capacity - block->used < size) break;
        block->used += size;
        return block + 1;
    }
    void *larger = agon_scratch(context, 2 * (len + 1), size);
    if (len > 0) memcpy(larger, items, len * size);
    context->scratch->used = (len + 1) * size;
    context->scratch->capacity = 2 * (len + 1) * size;
    return larger;
}

static inline void agon_free_scratch(agon_context *context) {
    while (context->scratch) {
        agon_block *block = context->scratch;
        context->scratch = block->next;
        free(block);
    }
}

static inline const char *agon_vformat(agon_context *context, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    int len = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = len < 0 ? 1 : (size_t)len + 1;
    char *text = (char *)agon_scratch(context, size, 1);
    vsnprintf(text, size, format, values);
    return text;
}

// Declares `text`, inside a function whose last named argument is `format`.
#define AGON_FORMAT_TEXT                                      \
    va_list values;                                           \
    va_start(values, format);                                 \
    const char *text = agon_vformat(context, format, values); \
    va_end(values)

// Encodes a message with `write`, and hands it to the host.
#define AGON_EMIT(context, kind, write, message) \
    (write(&(context)->out, message), agon_flush(context, kind))

static inline void agon_flush(agon_context *context, uint32_t kind) {
    const agon_host *host = context->host;
    if (host) host->emit(host->context, kind, context->out.bytes, context->out.len);
    context->out.len = 0;
}

static inline void agon_give_up(agon_context *context, uint32_t kind, const char *why) {
    agon_require(context->host != NULL, why);
    if (context->failed) return;
    context->failed = true;
    context->host->emit(context->host->context, kind, (const uint8_t *)why, strlen(why));
}

#define AGON_SHOW(function, type, kind)                                          \
    static inline void function(agon_context *context, const type *message) {    \
        if (context->recording) AGON_EMIT(context, kind, type##_write, message); \
    }

#endif
