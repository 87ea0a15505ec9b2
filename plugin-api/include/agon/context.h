// What an agent can do besides answering: draw random numbers, give up, and show its thinking.
// The debug calls take printf formats, and format nothing when nobody records them.
#ifndef AGON_CONTEXT_H
#define AGON_CONTEXT_H

#include "internal/state.h"

// Text that lasts until the agent's current call returns.
AGON_PRINTF(2)
static inline const char *agon_format(agon_context *context, const char *format, ...) {
    AGON_FORMAT_TEXT;
    return text;
}

// Giving up. Both of these return, and so should the agent: its answer is ignored.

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
    return (size_t)agon_random_scaled(&context->random, len);
}

// A whole number from `low` to `high`, both included.
static inline int32_t agon_random_range(agon_context *context, int32_t low, int32_t high) {
    // The count need not fit in the `size_t` of WebAssembly.
    uint64_t count = high < low ? 0 : (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)agon_random_scaled(&context->random, count));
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
AGON_SHOW(agon_show_diagram, agon_diagram, AGON_RECORD_DIAGRAM)
AGON_SHOW(agon_show_state, agon_current_state, AGON_RECORD_STATE)
AGON_SHOW(agon_show_rule_book, agon_rule_book, AGON_RECORD_RULE_BOOK)
AGON_SHOW(agon_show_rule_pass, agon_rule_pass, AGON_RECORD_RULE_PASS)

#endif
