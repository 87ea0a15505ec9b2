// Reads the JSON in which a game from a file shows its views and moves. Nothing is copied or built: a
// value is a place in the text. Asking for what is not there gives a value that is null.
#ifndef AGON_JSON_H
#define AGON_JSON_H

#include "context.h"

typedef struct agon_json {
    const char *at_;
} agon_json;

// A field of an object, and an item of a list.
static inline agon_json agon_json_field(agon_json object, const char *name);
static inline agon_json agon_json_item(agon_json list, size_t index);
// How many items a list has.
static inline size_t agon_json_len(agon_json list);
static inline bool agon_json_is_null(agon_json value);
// True is 1. Anything else that is no number is 0.
static inline double agon_json_number(agon_json value);
static inline int agon_json_int(agon_json value);
// A text's letters, or any other value as it is written. It lasts until the agent's call returns.
static inline const char *agon_json_text(agon_context *context, agon_json value);

// An agent calls nothing below this line.

static inline agon_json agon_json_at(const char *text) {
    agon_json value = {text + strspn(text, " \t\r\n")};
    return value;
}

// The comma, colon or bracket that ends the value which starts here.
static inline const char *agon_json_end(const char *at) {
    bool is_quoted = false;
    for (int depth = 0; *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            continue;
        } else if (*at == '[' || *at == '{') {
            depth++;
        } else if (depth == 0 && strchr(",:]}", *at)) {
            break;
        } else if (*at == ']' || *at == '}') {
            depth--;
        }
    }
    return at;
}

static inline bool agon_json_is_null(agon_json value) {
    return !value.at_ || !*value.at_ || strchr("n]}", *value.at_);
}

static inline agon_json agon_json_field(agon_json object, const char *name) {
    size_t len = strlen(name);
    const char *at = object.at_ && *object.at_ == '{' ? object.at_ : "";
    while (*at == '{' || *at == ',') {
        const char *key = agon_json_at(at + 1).at_;
        const char *colon = agon_json_end(key);
        if (*colon != ':') break;
        if (strncmp(key + 1, name, len) == 0 && key[len + 1] == '"') return agon_json_at(colon + 1);
        at = agon_json_end(colon + 1);
    }
    return agon_json_at("");
}

static inline agon_json agon_json_item(agon_json list, size_t index) {
    const char *at = list.at_ && *list.at_ == '[' ? list.at_ : "";
    for (; *at == '[' || *at == ','; at = agon_json_end(at + 1)) {
        if (index-- == 0) return agon_json_at(at + 1);
    }
    return agon_json_at("");
}

static inline size_t agon_json_len(agon_json list) {
    if (!list.at_ || *list.at_ != '[' || *agon_json_at(list.at_ + 1).at_ == ']') return 0;
    size_t len = 0;
    for (const char *at = list.at_; *at == '[' || *at == ','; at = agon_json_end(at + 1)) len++;
    return len;
}

static inline double agon_json_number(agon_json value) {
    if (agon_json_is_null(value)) return 0;
    return *value.at_ == 't' ? 1 : strtod(value.at_, NULL);
}

static inline int agon_json_int(agon_json value) { return (int)agon_json_number(value); }

// Reads the four digits after `\u`, and those of a second half if there is one.
static inline uint32_t agon_json_code_point(const char **at) {
    char digits[5] = {0};
    strncpy(digits, *at, 4);
    *at += strlen(digits);
    uint32_t code = (uint32_t)strtoul(digits, NULL, 16);
    if (code >> 10 != 0x36 || strncmp(*at, "\\u", 2) != 0) return code;
    *at += 2;
    return 0x10000 + ((code & 0x3ff) << 10) + (agon_json_code_point(at) & 0x3ff);
}

static inline char *agon_json_put_utf8(char *out, uint32_t code) {
    int more = (code > 0x7f) + (code > 0x7ff) + (code > 0xffff);
    *out++ = (char)((more ? 0xff80u >> more : 0) | code >> 6 * more);
    while (more--) *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

static inline const char *agon_json_text(agon_context *context, agon_json value) {
    const char *at = value.at_ ? value.at_ : "", *end = agon_json_end(at);
    char *text = (char *)agon_scratch(context, (size_t)(end - at) + 1, 1), *out = text;
    if (*at != '"') return (const char *)memcpy(text, at, (size_t)(end - at));
    for (at++; at < end && *at != '"';) {
        static const char letters[] = "bfnrt";
        char letter = *at++;
        if (letter != '\\') {
            *out++ = letter;
        } else if ((letter = *at++) == 'u') {
            out = agon_json_put_utf8(out, agon_json_code_point(&at));
        } else {
            const char *known = strchr(letters, letter);
            *out++ = known ? "\b\f\n\r\t"[known - letters] : letter;
        }
    }
    return text;
}

#endif
