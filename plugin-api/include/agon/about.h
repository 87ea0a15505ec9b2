// How an agent presents itself, and its parameters, which users set with `NAME@key=value`.
#ifndef AGON_ABOUT_H
#define AGON_ABOUT_H

#include "context.h"

// Declare one with a macro below. Its fields are private.
typedef struct agon_param {
    const char *name;
    const char *help;
    agon_param_kind_kind kind;
    // The default text, or a choice's words.
    const char *text;
    int64_t integer, least_integer, most_integer;
    double number, least_number, most_number;
} agon_param;

#define AGON_TEXT(name, fallback, help) \
    {name, help, AGON_PARAM_KIND_TEXT, fallback, 0, 0, 0, 0, 0, 0}
#define AGON_FLAG(name, fallback, help) \
    {name, help, AGON_PARAM_KIND_FLAG, (fallback) ? "true" : "false", 0, 0, 0, 0, 0, 0}
#define AGON_INTEGER(name, fallback, least, most, help) \
    {name, help, AGON_PARAM_KIND_INTEGER, "", fallback, least, most, 0, 0, 0}
#define AGON_NUMBER(name, fallback, least, most, help) \
    {name, help, AGON_PARAM_KIND_NUMBER, "", 0, 0, 0, fallback, least, most}
// `words` is like "calm|wild". The first is the default.
#define AGON_CHOICE(name, words, help) {name, help, AGON_PARAM_KIND_CHOICE, words, 0, 0, 0, 0, 0, 0}

typedef struct agon_about {
    // Kebab-case, such as `my-bot-2`.
    const char *name;
    const char *author;
    const char *description;
    const agon_param *params;
    size_t param_count;
} agon_about;

#define AGON_COUNT(array) (sizeof(array) / sizeof *(array))

// A parameter's value. Asking for one that is not declared, or has another type, is a panic.
// Text lasts for the whole match.
static inline const char *agon_param_text(agon_context *context, const char *name);
static inline bool agon_param_flag(agon_context *context, const char *name);
static inline int64_t agon_param_integer(agon_context *context, const char *name);
static inline double agon_param_number(agon_context *context, const char *name);

// A context for a unit test: default parameters, and the log on standard output.
static inline agon_context agon_test_context(const agon_about *about, uint64_t seed) {
    agon_context context = AGON_ZERO;
    context.recording = true;
    context.about = about;
    memcpy(context.random.key, &seed, sizeof seed);
    return context;
}

// An agent calls nothing below this line.

static inline const char *agon_lookup(agon_text_text_list pairs, const char *key,
                                      const char *fallback) {
    for (size_t at = 0; at < pairs.len; at++) {
        if (strcmp(pairs.items[at].first, key) == 0) return pairs.items[at].second;
    }
    return fallback;
}

static inline bool agon_is_true(const char *text) { return strcmp(text, "true") == 0; }

static inline void agon_parse_numbers(const char *text, double *numbers, size_t count) {
    for (size_t at = 0; at < count; at++) {
        char *end;
        numbers[at] = strtod(text, &end);
        text = *end ? end + 1 : end;
    }
}

static inline agon_param_info agon_describe_param(agon_context *context, const agon_param *param) {
    agon_param_info info = {param->name, param->help, param->text, agon_param_kind_text()};
    if (param->kind == AGON_PARAM_KIND_FLAG) {
        info.kind = agon_param_kind_flag();
    } else if (param->kind == AGON_PARAM_KIND_INTEGER) {
        info.default_ = agon_format(context, "%lld", (long long)param->integer);
        info.kind = agon_param_kind_integer(param->least_integer, param->most_integer);
    } else if (param->kind == AGON_PARAM_KIND_NUMBER) {
        info.default_ = agon_format(context, "%.17g", param->number);
        info.kind = agon_param_kind_number(param->least_number, param->most_number);
    } else if (param->kind == AGON_PARAM_KIND_CHOICE) {
        agon_text_list words = AGON_ZERO;
        const char *rest = param->text;
        do {
            int len = (int)strcspn(rest, "|");
            agon_text_list_push(context, &words, agon_format(context, "%.*s", len, rest));
            rest += len;
        } while (*rest++);
        info.default_ = words.items[0];
        info.kind = agon_param_kind_choice(words);
    }
    return info;
}

// `kinds` has a bit for each kind of parameter that will do.
static inline const char *agon_param_value(agon_context *context, const char *name, unsigned kinds,
                                           const char *type) {
    for (size_t at = 0; at < context->about->param_count; at++) {
        const agon_param *param = &context->about->params[at];
        if (strcmp(param->name, name) != 0 || !(kinds >> param->kind & 1)) continue;
        const char *given = agon_lookup(context->params, name, NULL);
        return given ? given : agon_describe_param(context, param).default_;
    }
    agon_panic(context, "no %s parameter `%s` is declared", type, name);
    return "";
}

static inline const char *agon_param_text(agon_context *context, const char *name) {
    unsigned kinds = 1u << AGON_PARAM_KIND_TEXT | 1u << AGON_PARAM_KIND_CHOICE;
    return agon_param_value(context, name, kinds, "text or choice");
}

static inline bool agon_param_flag(agon_context *context, const char *name) {
    return agon_is_true(agon_param_value(context, name, 1u << AGON_PARAM_KIND_FLAG, "flag"));
}

static inline int64_t agon_param_integer(agon_context *context, const char *name) {
    return atoll(agon_param_value(context, name, 1u << AGON_PARAM_KIND_INTEGER, "integer"));
}

static inline double agon_param_number(agon_context *context, const char *name) {
    unsigned kinds = 1u << AGON_PARAM_KIND_NUMBER | 1u << AGON_PARAM_KIND_INTEGER;
    return atof(agon_param_value(context, name, kinds, "number"));
}

#endif
