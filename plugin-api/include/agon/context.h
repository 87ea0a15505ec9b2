// What an agent can do besides answering: read parameters, draw random numbers, show its thinking.
// The debug calls take printf formats, and format nothing when nobody records them.
#ifndef AGON_CONTEXT_H
#define AGON_CONTEXT_H

#include <stdarg.h>

#include "../agon_abi.h"
#include "random.h"
#include "records.h"

#define AGON_PRINTF(format_at) __attribute__((format(printf, format_at, format_at + 1)))

// What stands before each piece of scratch memory.
typedef struct __attribute__((aligned(16))) agon_block {
    struct agon_block *next;
    // In bytes, if it holds a list that is being pushed to.
    size_t used, capacity;
} agon_block;

// Passed to every call of an agent. Its fields are private.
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

// Text that lasts until the agent's current call returns.
AGON_PRINTF(2)
static inline const char *agon_format(agon_context *context, const char *format, ...) {
    AGON_FORMAT_TEXT;
    return text;
}

// Giving up. Both of these return, and so should the agent: its answer is ignored.

static inline void agon_give_up(agon_context *context, uint32_t kind, const char *why) {
    agon_require(context->host != NULL, why);
    if (context->failed) return;
    context->failed = true;
    context->host->emit(context->host->context, kind, (const uint8_t *)why, strlen(why));
}

// In `create`: refuses a setup that the agent cannot play. The reason is shown to the user.
AGON_PRINTF(2) static inline void agon_refuse(agon_context *context, const char *format, ...) {
    AGON_FORMAT_TEXT;
    agon_give_up(context, AGON_RECORD_REFUSAL, text);
}

// Ends the seat's play with a `panic` fault and this message.
AGON_PRINTF(2) static inline void agon_panic(agon_context *context, const char *format, ...) {
    AGON_FORMAT_TEXT;
    agon_give_up(context, AGON_RECORD_PANIC, text);
}

// Random numbers. The same match seed gives the same values.

static inline uint64_t agon_random_bits(agon_context *context) {
    return agon_random_next(&context->random);
}

// A number from 0 up to, but not including, 1.
static inline double agon_random_unit(agon_context *context) {
    return (double)(agon_random_bits(context) >> 11) / (double)(UINT64_C(1) << 53);
}

static inline bool agon_random_chance(agon_context *context, double probability) {
    return agon_random_unit(context) < probability;
}

static inline double agon_random_between(agon_context *context, double low, double high) {
    return low + (high - low) * agon_random_unit(context);
}

// An index below `len`, or 0 if `len` is 0.
static inline size_t agon_random_below(agon_context *context, size_t len) {
    return (size_t)(__extension__((unsigned __int128)agon_random_bits(context) * len) >> 64);
}

// A whole number from `low` to `high`, both included.
static inline int32_t agon_random_range(agon_context *context, int32_t low, int32_t high) {
    size_t count = high < low ? 0 : (size_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)agon_random_below(context, count));
}

// Debug output.

// Whether debug output is kept. Use it to skip costly debug work, never to choose an action.
static inline bool agon_is_recording(const agon_context *context) { return context->recording; }

// Adds a line to the log. Whatever the agent prints goes there too.
AGON_PRINTF(2) static inline void agon_log(agon_context *context, const char *format, ...) {
    if (!context->recording) return;
    AGON_FORMAT_TEXT;
    puts(text);
}

// Shows a named value in the inspector for this turn.
AGON_PRINTF(3)
static inline void agon_watch_value(agon_context *context, const char *name, const char *format,
                                    ...) {
    if (!context->recording) return;
    AGON_FORMAT_TEXT;
    agon_watch watch = {name, text};
    AGON_EMIT(context, AGON_RECORD_WATCH, agon_watch_write, &watch);
}

typedef agon_u8_x4 agon_color;

static inline agon_color agon_rgba(uint8_t red, uint8_t green, uint8_t blue, uint8_t opacity) {
    agon_color color = {{red, green, blue, opacity}};
    return color;
}

static inline agon_f32_x2 agon_xy(double x, double y) {
    agon_f32_x2 point = {{(float)x, (float)y}};
    return point;
}

// Draws over the scene for this turn, in the game's coordinates.
static inline void agon_draw(agon_context *context, agon_color color, agon_shape shape) {
    agon_drawing drawing = {color, shape};
    if (context->recording) AGON_EMIT(context, AGON_RECORD_DRAW, agon_drawing_write, &drawing);
}

static inline void agon_draw_line(agon_context *context, agon_color color, double from_x,
                                  double from_y, double to_x, double to_y) {
    agon_draw(context, color, agon_shape_line(agon_xy(from_x, from_y), agon_xy(to_x, to_y)));
}

static inline void agon_draw_circle(agon_context *context, agon_color color, double x, double y,
                                    double radius) {
    agon_draw(context, color, agon_shape_circle(agon_xy(x, y), (float)radius));
}

static inline void agon_draw_rect(agon_context *context, agon_color color, double min_x,
                                  double min_y, double max_x, double max_y) {
    agon_draw(context, color, agon_shape_rect(agon_xy(min_x, min_y), agon_xy(max_x, max_y)));
}

AGON_PRINTF(5)
static inline void agon_draw_text(agon_context *context, agon_color color, double x, double y,
                                  const char *format, ...) {
    if (!context->recording) return;
    AGON_FORMAT_TEXT;
    agon_draw(context, color, agon_shape_text(agon_xy(x, y), text));
}

// The window draws state machines and rule systems from these. records.h describes each message.
#define AGON_SHOW(function, type, kind)                                          \
    static inline void function(agon_context *context, const type *message) {    \
        if (context->recording) AGON_EMIT(context, kind, type##_write, message); \
    }

AGON_SHOW(agon_show_diagram, agon_diagram, AGON_RECORD_DIAGRAM)
AGON_SHOW(agon_show_state, agon_current_state, AGON_RECORD_STATE)
AGON_SHOW(agon_show_rule_book, agon_rule_book, AGON_RECORD_RULE_BOOK)
AGON_SHOW(agon_show_rule_pass, agon_rule_pass, AGON_RECORD_RULE_PASS)

#endif
