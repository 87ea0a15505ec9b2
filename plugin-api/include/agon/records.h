// The messages between a plugin and the host, other than a game's own.
// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
#ifndef AGON_RECORDS_H
#define AGON_RECORDS_H

#include "wire.h"

typedef struct agon_param_kind_integer_fields {
    int64_t min;
    int64_t max;
} agon_param_kind_integer_fields;

typedef struct agon_param_kind_number_fields {
    double min;
    double max;
} agon_param_kind_number_fields;

AGON_LIST(agon_text_list, const char *)

typedef enum agon_param_kind_kind {
    AGON_PARAM_KIND_TEXT = 0,
    AGON_PARAM_KIND_FLAG = 1,
    AGON_PARAM_KIND_INTEGER = 2,
    AGON_PARAM_KIND_NUMBER = 3,
    AGON_PARAM_KIND_CHOICE = 4,
} agon_param_kind_kind;

typedef struct agon_param_kind {
    agon_param_kind_kind kind;
    union {
        agon_param_kind_integer_fields integer;
        agon_param_kind_number_fields number;
        agon_text_list choice;
    };
} agon_param_kind;

static inline agon_param_kind agon_param_kind_text(void) {
    agon_param_kind made = AGON_ZERO;
    made.kind = AGON_PARAM_KIND_TEXT;
    return made;
}

static inline agon_param_kind agon_param_kind_flag(void) {
    agon_param_kind made = AGON_ZERO;
    made.kind = AGON_PARAM_KIND_FLAG;
    return made;
}

static inline agon_param_kind agon_param_kind_integer(int64_t min, int64_t max) {
    agon_param_kind made = AGON_ZERO;
    made.kind = AGON_PARAM_KIND_INTEGER;
    made.integer.min = min;
    made.integer.max = max;
    return made;
}

static inline agon_param_kind agon_param_kind_number(double min, double max) {
    agon_param_kind made = AGON_ZERO;
    made.kind = AGON_PARAM_KIND_NUMBER;
    made.number.min = min;
    made.number.max = max;
    return made;
}

static inline agon_param_kind agon_param_kind_choice(agon_text_list value) {
    agon_param_kind made = AGON_ZERO;
    made.kind = AGON_PARAM_KIND_CHOICE;
    made.choice = value;
    return made;
}

typedef struct agon_param_info {
    const char *name;
    const char *help;
    const char *default_;
    agon_param_kind kind;
} agon_param_info;

AGON_LIST(agon_param_info_list, agon_param_info)

typedef struct agon_agent_info {
    const char *name;
    const char *game;
    const char *role;
    // The version of the game's messages that the agent was built for.
    uint32_t protocol;
    const char *author;
    const char *description;
    agon_param_info_list params;
} agon_agent_info;

typedef struct agon_u32_bool {
    uint32_t first;
    bool second;
} agon_u32_bool;

AGON_LIST(agon_u32_bool_list, agon_u32_bool)

typedef struct agon_book_rule {
    const char *name;
    // Each is a fact, and whether it must hold or must not.
    agon_u32_bool_list conditions;
    const char *action;
} agon_book_rule;

AGON_ARRAY(agon_u8_x4, uint8_t, 4)

AGON_OPTION(agon_u32_option, uint32_t)

// Where a state machine is in this turn. A scene can show it without the `Diagram`.
typedef struct agon_current_state {
    const char *machine;
    // The innermost active state, as an index into the diagram's.
    uint32_t state;
    const char *name;
    agon_u8_x4 color;
    agon_u32_option previous;
    // The declared transition that led here.
    agon_u32_option via;
    // How many updates it has spent here.
    uint32_t age;
} agon_current_state;

typedef struct agon_diagram_state {
    const char *name;
    agon_u8_x4 color;
    agon_u32_option parent;
} agon_diagram_state;

AGON_LIST(agon_diagram_state_list, agon_diagram_state)

typedef struct agon_diagram_transition {
    // `None` is any state.
    agon_u32_option from;
    // `None` is the previous state.
    agon_u32_option to;
    const char *label;
} agon_diagram_transition;

AGON_LIST(agon_diagram_transition_list, agon_diagram_transition)

// The structure of a state machine. It is sent once, and holds until another has its name.
typedef struct agon_diagram {
    const char *machine;
    // The first is the initial state. A parent comes before its sub-states.
    agon_diagram_state_list states;
    agon_diagram_transition_list transitions;
} agon_diagram;

AGON_ARRAY(agon_f32_x2, float, 2)

typedef struct agon_shape_line_fields {
    agon_f32_x2 from;
    agon_f32_x2 to;
} agon_shape_line_fields;

typedef struct agon_shape_circle_fields {
    agon_f32_x2 center;
    float radius;
} agon_shape_circle_fields;

typedef struct agon_shape_rect_fields {
    agon_f32_x2 min;
    agon_f32_x2 max;
} agon_shape_rect_fields;

typedef struct agon_shape_text_fields {
    agon_f32_x2 at;
    const char *text;
} agon_shape_text_fields;

typedef enum agon_shape_kind {
    AGON_SHAPE_LINE = 0,
    AGON_SHAPE_CIRCLE = 1,
    AGON_SHAPE_RECT = 2,
    AGON_SHAPE_TEXT = 3,
} agon_shape_kind;

// A shape in the game's own coordinates.
typedef struct agon_shape {
    agon_shape_kind kind;
    union {
        agon_shape_line_fields line;
        agon_shape_circle_fields circle;
        agon_shape_rect_fields rect;
        agon_shape_text_fields text;
    };
} agon_shape;

static inline agon_shape agon_shape_line(agon_f32_x2 from, agon_f32_x2 to) {
    agon_shape made = AGON_ZERO;
    made.kind = AGON_SHAPE_LINE;
    made.line.from = from;
    made.line.to = to;
    return made;
}

static inline agon_shape agon_shape_circle(agon_f32_x2 center, float radius) {
    agon_shape made = AGON_ZERO;
    made.kind = AGON_SHAPE_CIRCLE;
    made.circle.center = center;
    made.circle.radius = radius;
    return made;
}

static inline agon_shape agon_shape_rect(agon_f32_x2 min, agon_f32_x2 max) {
    agon_shape made = AGON_ZERO;
    made.kind = AGON_SHAPE_RECT;
    made.rect.min = min;
    made.rect.max = max;
    return made;
}

static inline agon_shape agon_shape_text(agon_f32_x2 at, const char *text) {
    agon_shape made = AGON_ZERO;
    made.kind = AGON_SHAPE_TEXT;
    made.text.at = at;
    made.text.text = text;
    return made;
}

// A debug drawing, shown for one turn.
typedef struct agon_drawing {
    // Red, green, blue and opacity.
    agon_u8_x4 color;
    agon_shape shape;
} agon_drawing;

AGON_LIST(agon_book_rule_list, agon_book_rule)

// The rules of a rule system, in the order of a pass. It is sent again when it changes.
typedef struct agon_rule_book {
    // Every fact's name. Conditions and passes refer to facts by their index here.
    agon_text_list facts;
    agon_book_rule_list rules;
} agon_rule_book;

AGON_LIST(agon_u32_list, uint32_t)

AGON_LIST(agon_u32_option_list, agon_u32_option)

// One pass over the rules of the latest `RuleBook`.
typedef struct agon_rule_pass {
    // The facts that held when the pass began, and when it ended.
    agon_u32_list before;
    agon_u32_list after;
    // For each rule, the index of its first unmet condition, or `None` if it fired.
    agon_u32_option_list unmet;
} agon_rule_pass;

AGON_ARRAY(agon_u8_x32, uint8_t, 32)

typedef struct agon_text_text {
    const char *first;
    const char *second;
} agon_text_text;

AGON_LIST(agon_text_text_list, agon_text_text)

// What an agent is told once, before the match.
typedef struct agon_start {
    agon_u8_x32 seed;
    // Whether anybody keeps the log, watch values and drawings.
    bool recording;
    agon_text_text_list params;
    agon_text_text_list settings;
} agon_start;

typedef struct agon_watch {
    const char *name;
    const char *value;
} agon_watch;

#define AGON_WHITE agon_rgba(255, 255, 255, 255)
#define AGON_GRAY agon_rgba(140, 145, 160, 255)
#define AGON_RED agon_rgba(240, 80, 80, 255)
#define AGON_YELLOW agon_rgba(245, 210, 70, 255)
#define AGON_GREEN agon_rgba(80, 210, 120, 255)
#define AGON_CYAN agon_rgba(70, 215, 230, 255)
#define AGON_BLUE agon_rgba(90, 150, 250, 255)

// The rest moves these types to and from bytes. An agent calls none of it.

static inline void agon_param_kind_integer_fields_read(agon_reader *wire, agon_param_kind_integer_fields *it) {
    agon_i64_read(wire, &it->min);
    agon_i64_read(wire, &it->max);
}

static inline void agon_param_kind_integer_fields_write(agon_writer *wire, const agon_param_kind_integer_fields *it) {
    agon_i64_write(wire, &it->min);
    agon_i64_write(wire, &it->max);
}

static inline void agon_param_kind_number_fields_read(agon_reader *wire, agon_param_kind_number_fields *it) {
    agon_f64_read(wire, &it->min);
    agon_f64_read(wire, &it->max);
}

static inline void agon_param_kind_number_fields_write(agon_writer *wire, const agon_param_kind_number_fields *it) {
    agon_f64_write(wire, &it->min);
    agon_f64_write(wire, &it->max);
}

AGON_LIST_CODEC(agon_text_list, const char *, agon_text)

AGON_ENUM_CODEC(agon_param_kind_kind)

static inline void agon_param_kind_read(agon_reader *wire, agon_param_kind *it) {
    agon_param_kind_kind_read(wire, &it->kind);
    if (it->kind == AGON_PARAM_KIND_INTEGER) agon_param_kind_integer_fields_read(wire, &it->integer);
    if (it->kind == AGON_PARAM_KIND_NUMBER) agon_param_kind_number_fields_read(wire, &it->number);
    if (it->kind == AGON_PARAM_KIND_CHOICE) agon_text_list_read(wire, &it->choice);
}

static inline void agon_param_kind_write(agon_writer *wire, const agon_param_kind *it) {
    agon_param_kind_kind_write(wire, &it->kind);
    if (it->kind == AGON_PARAM_KIND_INTEGER) agon_param_kind_integer_fields_write(wire, &it->integer);
    if (it->kind == AGON_PARAM_KIND_NUMBER) agon_param_kind_number_fields_write(wire, &it->number);
    if (it->kind == AGON_PARAM_KIND_CHOICE) agon_text_list_write(wire, &it->choice);
}

static inline void agon_param_info_read(agon_reader *wire, agon_param_info *it) {
    agon_text_read(wire, &it->name);
    agon_text_read(wire, &it->help);
    agon_text_read(wire, &it->default_);
    agon_param_kind_read(wire, &it->kind);
}

static inline void agon_param_info_write(agon_writer *wire, const agon_param_info *it) {
    agon_text_write(wire, &it->name);
    agon_text_write(wire, &it->help);
    agon_text_write(wire, &it->default_);
    agon_param_kind_write(wire, &it->kind);
}

AGON_LIST_CODEC(agon_param_info_list, agon_param_info, agon_param_info)

static inline void agon_agent_info_read(agon_reader *wire, agon_agent_info *it) {
    agon_text_read(wire, &it->name);
    agon_text_read(wire, &it->game);
    agon_text_read(wire, &it->role);
    agon_u32_read(wire, &it->protocol);
    agon_text_read(wire, &it->author);
    agon_text_read(wire, &it->description);
    agon_param_info_list_read(wire, &it->params);
}

static inline void agon_agent_info_write(agon_writer *wire, const agon_agent_info *it) {
    agon_text_write(wire, &it->name);
    agon_text_write(wire, &it->game);
    agon_text_write(wire, &it->role);
    agon_u32_write(wire, &it->protocol);
    agon_text_write(wire, &it->author);
    agon_text_write(wire, &it->description);
    agon_param_info_list_write(wire, &it->params);
}

static inline void agon_u32_bool_read(agon_reader *wire, agon_u32_bool *it) {
    agon_u32_read(wire, &it->first);
    agon_bool_read(wire, &it->second);
}

static inline void agon_u32_bool_write(agon_writer *wire, const agon_u32_bool *it) {
    agon_u32_write(wire, &it->first);
    agon_bool_write(wire, &it->second);
}

AGON_LIST_CODEC(agon_u32_bool_list, agon_u32_bool, agon_u32_bool)

static inline void agon_book_rule_read(agon_reader *wire, agon_book_rule *it) {
    agon_text_read(wire, &it->name);
    agon_u32_bool_list_read(wire, &it->conditions);
    agon_text_read(wire, &it->action);
}

static inline void agon_book_rule_write(agon_writer *wire, const agon_book_rule *it) {
    agon_text_write(wire, &it->name);
    agon_u32_bool_list_write(wire, &it->conditions);
    agon_text_write(wire, &it->action);
}

AGON_ARRAY_CODEC(agon_u8_x4, uint8_t, agon_u8)

AGON_OPTION_CODEC(agon_u32_option, uint32_t, agon_u32)

static inline void agon_current_state_read(agon_reader *wire, agon_current_state *it) {
    agon_text_read(wire, &it->machine);
    agon_u32_read(wire, &it->state);
    agon_text_read(wire, &it->name);
    agon_u8_x4_read(wire, &it->color);
    agon_u32_option_read(wire, &it->previous);
    agon_u32_option_read(wire, &it->via);
    agon_u32_read(wire, &it->age);
}

static inline void agon_current_state_write(agon_writer *wire, const agon_current_state *it) {
    agon_text_write(wire, &it->machine);
    agon_u32_write(wire, &it->state);
    agon_text_write(wire, &it->name);
    agon_u8_x4_write(wire, &it->color);
    agon_u32_option_write(wire, &it->previous);
    agon_u32_option_write(wire, &it->via);
    agon_u32_write(wire, &it->age);
}

static inline void agon_diagram_state_read(agon_reader *wire, agon_diagram_state *it) {
    agon_text_read(wire, &it->name);
    agon_u8_x4_read(wire, &it->color);
    agon_u32_option_read(wire, &it->parent);
}

static inline void agon_diagram_state_write(agon_writer *wire, const agon_diagram_state *it) {
    agon_text_write(wire, &it->name);
    agon_u8_x4_write(wire, &it->color);
    agon_u32_option_write(wire, &it->parent);
}

AGON_LIST_CODEC(agon_diagram_state_list, agon_diagram_state, agon_diagram_state)

static inline void agon_diagram_transition_read(agon_reader *wire, agon_diagram_transition *it) {
    agon_u32_option_read(wire, &it->from);
    agon_u32_option_read(wire, &it->to);
    agon_text_read(wire, &it->label);
}

static inline void agon_diagram_transition_write(agon_writer *wire, const agon_diagram_transition *it) {
    agon_u32_option_write(wire, &it->from);
    agon_u32_option_write(wire, &it->to);
    agon_text_write(wire, &it->label);
}

AGON_LIST_CODEC(agon_diagram_transition_list, agon_diagram_transition, agon_diagram_transition)

static inline void agon_diagram_read(agon_reader *wire, agon_diagram *it) {
    agon_text_read(wire, &it->machine);
    agon_diagram_state_list_read(wire, &it->states);
    agon_diagram_transition_list_read(wire, &it->transitions);
}

static inline void agon_diagram_write(agon_writer *wire, const agon_diagram *it) {
    agon_text_write(wire, &it->machine);
    agon_diagram_state_list_write(wire, &it->states);
    agon_diagram_transition_list_write(wire, &it->transitions);
}

AGON_ARRAY_CODEC(agon_f32_x2, float, agon_f32)

static inline void agon_shape_line_fields_read(agon_reader *wire, agon_shape_line_fields *it) {
    agon_f32_x2_read(wire, &it->from);
    agon_f32_x2_read(wire, &it->to);
}

static inline void agon_shape_line_fields_write(agon_writer *wire, const agon_shape_line_fields *it) {
    agon_f32_x2_write(wire, &it->from);
    agon_f32_x2_write(wire, &it->to);
}

static inline void agon_shape_circle_fields_read(agon_reader *wire, agon_shape_circle_fields *it) {
    agon_f32_x2_read(wire, &it->center);
    agon_f32_read(wire, &it->radius);
}

static inline void agon_shape_circle_fields_write(agon_writer *wire, const agon_shape_circle_fields *it) {
    agon_f32_x2_write(wire, &it->center);
    agon_f32_write(wire, &it->radius);
}

static inline void agon_shape_rect_fields_read(agon_reader *wire, agon_shape_rect_fields *it) {
    agon_f32_x2_read(wire, &it->min);
    agon_f32_x2_read(wire, &it->max);
}

static inline void agon_shape_rect_fields_write(agon_writer *wire, const agon_shape_rect_fields *it) {
    agon_f32_x2_write(wire, &it->min);
    agon_f32_x2_write(wire, &it->max);
}

static inline void agon_shape_text_fields_read(agon_reader *wire, agon_shape_text_fields *it) {
    agon_f32_x2_read(wire, &it->at);
    agon_text_read(wire, &it->text);
}

static inline void agon_shape_text_fields_write(agon_writer *wire, const agon_shape_text_fields *it) {
    agon_f32_x2_write(wire, &it->at);
    agon_text_write(wire, &it->text);
}

AGON_ENUM_CODEC(agon_shape_kind)

static inline void agon_shape_read(agon_reader *wire, agon_shape *it) {
    agon_shape_kind_read(wire, &it->kind);
    if (it->kind == AGON_SHAPE_LINE) agon_shape_line_fields_read(wire, &it->line);
    if (it->kind == AGON_SHAPE_CIRCLE) agon_shape_circle_fields_read(wire, &it->circle);
    if (it->kind == AGON_SHAPE_RECT) agon_shape_rect_fields_read(wire, &it->rect);
    if (it->kind == AGON_SHAPE_TEXT) agon_shape_text_fields_read(wire, &it->text);
}

static inline void agon_shape_write(agon_writer *wire, const agon_shape *it) {
    agon_shape_kind_write(wire, &it->kind);
    if (it->kind == AGON_SHAPE_LINE) agon_shape_line_fields_write(wire, &it->line);
    if (it->kind == AGON_SHAPE_CIRCLE) agon_shape_circle_fields_write(wire, &it->circle);
    if (it->kind == AGON_SHAPE_RECT) agon_shape_rect_fields_write(wire, &it->rect);
    if (it->kind == AGON_SHAPE_TEXT) agon_shape_text_fields_write(wire, &it->text);
}

static inline void agon_drawing_read(agon_reader *wire, agon_drawing *it) {
    agon_u8_x4_read(wire, &it->color);
    agon_shape_read(wire, &it->shape);
}

static inline void agon_drawing_write(agon_writer *wire, const agon_drawing *it) {
    agon_u8_x4_write(wire, &it->color);
    agon_shape_write(wire, &it->shape);
}

AGON_LIST_CODEC(agon_book_rule_list, agon_book_rule, agon_book_rule)

static inline void agon_rule_book_read(agon_reader *wire, agon_rule_book *it) {
    agon_text_list_read(wire, &it->facts);
    agon_book_rule_list_read(wire, &it->rules);
}

static inline void agon_rule_book_write(agon_writer *wire, const agon_rule_book *it) {
    agon_text_list_write(wire, &it->facts);
    agon_book_rule_list_write(wire, &it->rules);
}

AGON_LIST_CODEC(agon_u32_list, uint32_t, agon_u32)

AGON_LIST_CODEC(agon_u32_option_list, agon_u32_option, agon_u32_option)

static inline void agon_rule_pass_read(agon_reader *wire, agon_rule_pass *it) {
    agon_u32_list_read(wire, &it->before);
    agon_u32_list_read(wire, &it->after);
    agon_u32_option_list_read(wire, &it->unmet);
}

static inline void agon_rule_pass_write(agon_writer *wire, const agon_rule_pass *it) {
    agon_u32_list_write(wire, &it->before);
    agon_u32_list_write(wire, &it->after);
    agon_u32_option_list_write(wire, &it->unmet);
}

AGON_ARRAY_CODEC(agon_u8_x32, uint8_t, agon_u8)

static inline void agon_text_text_read(agon_reader *wire, agon_text_text *it) {
    agon_text_read(wire, &it->first);
    agon_text_read(wire, &it->second);
}

static inline void agon_text_text_write(agon_writer *wire, const agon_text_text *it) {
    agon_text_write(wire, &it->first);
    agon_text_write(wire, &it->second);
}

AGON_LIST_CODEC(agon_text_text_list, agon_text_text, agon_text_text)

static inline void agon_start_read(agon_reader *wire, agon_start *it) {
    agon_u8_x32_read(wire, &it->seed);
    agon_bool_read(wire, &it->recording);
    agon_text_text_list_read(wire, &it->params);
    agon_text_text_list_read(wire, &it->settings);
}

static inline void agon_start_write(agon_writer *wire, const agon_start *it) {
    agon_u8_x32_write(wire, &it->seed);
    agon_bool_write(wire, &it->recording);
    agon_text_text_list_write(wire, &it->params);
    agon_text_text_list_write(wire, &it->settings);
}

static inline void agon_watch_read(agon_reader *wire, agon_watch *it) {
    agon_text_read(wire, &it->name);
    agon_text_read(wire, &it->value);
}

static inline void agon_watch_write(agon_writer *wire, const agon_watch *it) {
    agon_text_write(wire, &it->name);
    agon_text_write(wire, &it->value);
}

#endif
