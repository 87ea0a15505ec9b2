// Options, lists and arrays, and the postcard encoding under the generated types.
#ifndef AGON_WIRE_H
#define AGON_WIRE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// AGON_ZERO starts any struct with its numbers 0, its options absent and its lists empty.
#ifdef __cplusplus
#define AGON_ZERO {}
#define AGON_CPP_ONLY(...) __VA_ARGS__
#else
#define AGON_ZERO {0}
#define AGON_CPP_ONLY(...)
#endif

// A value that may be absent. C fills one with AGON_SET, and C++ also with `=`.
#define AGON_OPTION(name, type)                                                      \
    typedef struct name {                                                            \
        bool present;                                                                \
        type value;                                                                  \
        AGON_CPP_ONLY(explicit operator bool() const { return present; }             \
                      void operator=(type const &given) { AGON_SET(*this, given); }) \
    } name;

#define AGON_SET(option, given) ((option).value = (given), (void)((option).present = true))

// `len` items. NAME_push adds one, in memory that lasts until the agent's call returns.
#define AGON_LIST(name, type)                                                          \
    typedef struct name {                                                              \
        type const *items;                                                             \
        size_t len;                                                                    \
        AGON_CPP_ONLY(type const *begin() const { return items; }                      \
                      type const *end() const { return items + len; }                  \
                      type const &operator[](size_t at) const { return items[at]; })   \
    } name;                                                                            \
    static inline void name##_push(agon_context *context, name *list, type item) {     \
        type *items = (type *)agon_grow(context, list->items, list->len, sizeof item); \
        items[list->len++] = item;                                                     \
        list->items = items;                                                           \
    }

#define AGON_ARRAY(name, type, size) \
    typedef struct name {            \
        type at[size];               \
    } name;

// Passed to every call of an agent. Its fields are private.
typedef struct agon_context agon_context;

// Zeroed memory for `count` things. It is freed when the agent's current call returns.
static inline void *agon_scratch(agon_context *context, size_t count, size_t size);

// An agent calls nothing below this line.

static inline void *agon_grow(agon_context *context, const void *items, size_t len, size_t size);

static inline void agon_require(bool condition, const char *problem) {
    if (condition) return;
    fprintf(stderr, "agon: %s\n", problem);
    abort();
}

typedef struct agon_reader {
    const uint8_t *at, *end;
    agon_context *context;
} agon_reader;

typedef struct agon_writer {
    uint8_t *bytes;
    size_t len, capacity;
} agon_writer;

static inline void agon_take(agon_reader *wire, void *out, size_t len) {
    agon_require(len <= (size_t)(wire->end - wire->at), "a message from the host is cut short");
    memcpy(out, wire->at, len);
    wire->at += len;
}

static inline void agon_put(agon_writer *wire, const void *bytes, size_t len) {
    if (len > wire->capacity - wire->len) {
        wire->capacity = 2 * (wire->len + len);
        wire->bytes = (uint8_t *)realloc(wire->bytes, wire->capacity);
        agon_require(wire->bytes != NULL, "memory allocation failed");
    }
    if (len > 0) memcpy(wire->bytes + wire->len, bytes, len);
    wire->len += len;
}

static inline uint64_t agon_take_varint(agon_reader *wire) {
    uint64_t number = 0;
    uint8_t byte = 0x80;
    for (unsigned shift = 0; byte >= 0x80 && shift < 64; shift += 7) {
        agon_take(wire, &byte, 1);
        number |= (uint64_t)(byte & 0x7f) << shift;
    }
    return number;
}

static inline void agon_put_varint(agon_writer *wire, uint64_t number) {
    do {
        uint8_t byte = (uint8_t)(number >= 0x80 ? number | 0x80 : number);
        agon_put(wire, &byte, 1);
    } while (number >>= 7);
}

// Single bytes and floats travel as they lie in the memory of a little-endian machine.
#define AGON_RAW_CODEC(name, type)                                       \
    static inline void name##_read(agon_reader *wire, type *it) {        \
        agon_take(wire, it, sizeof *it);                                 \
    }                                                                    \
    static inline void name##_write(agon_writer *wire, const type *it) { \
        agon_put(wire, it, sizeof *it);                                  \
    }

#define AGON_UNSIGNED_CODEC(name, type)                                  \
    static inline void name##_read(agon_reader *wire, type *it) {        \
        *it = (type)agon_take_varint(wire);                              \
    }                                                                    \
    static inline void name##_write(agon_writer *wire, const type *it) { \
        agon_put_varint(wire, (uint64_t)*it);                            \
    }

// The sign goes in the lowest bit.
#define AGON_SIGNED_CODEC(name, type)                                    \
    static inline void name##_read(agon_reader *wire, type *it) {        \
        uint64_t bits = agon_take_varint(wire);                          \
        *it = (type)(bits & 1 ? ~(bits >> 1) : bits >> 1);               \
    }                                                                    \
    static inline void name##_write(agon_writer *wire, const type *it) { \
        uint64_t doubled = (uint64_t)*it << 1;                           \
        agon_put_varint(wire, *it < 0 ? ~doubled : doubled);             \
    }

AGON_RAW_CODEC(agon_bool, bool)
AGON_RAW_CODEC(agon_u8, uint8_t)
AGON_RAW_CODEC(agon_i8, int8_t)
AGON_RAW_CODEC(agon_f32, float)
AGON_RAW_CODEC(agon_f64, double)
AGON_UNSIGNED_CODEC(agon_u16, uint16_t)
AGON_UNSIGNED_CODEC(agon_u32, uint32_t)
AGON_UNSIGNED_CODEC(agon_u64, uint64_t)
AGON_SIGNED_CODEC(agon_i16, int16_t)
AGON_SIGNED_CODEC(agon_i32, int32_t)
AGON_SIGNED_CODEC(agon_i64, int64_t)

static inline void agon_text_read(agon_reader *wire, const char **it) {
    size_t len = (size_t)agon_take_varint(wire);
    char *text = (char *)agon_scratch(wire->context, len + 1, 1);
    agon_take(wire, text, len);
    *it = text;
}

// The length of the UTF-8 character that starts here, or 0 if none does.
static inline size_t agon_character_len(const uint8_t *at) {
    if (*at < 0x80) return 1;
    if (*at < 0xc2 || *at > 0xf4) return 0;
    size_t len = *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
    if (at[1] < (*at == 0xe0 ? 0xa0 : *at == 0xf0 ? 0x90 : 0x80)) return 0;
    if (at[1] > (*at == 0xed ? 0x9f : *at == 0xf4 ? 0x8f : 0xbf)) return 0;
    for (size_t next = 2; next < len; next++) {
        if ((at[next] & 0xc0) != 0x80) return 0;
    }
    return len;
}

// Null is empty. A byte that is not UTF-8 becomes `?`, or the host would drop the whole message.
static inline void agon_text_write(agon_writer *wire, const char *const *it) {
    const uint8_t *at = (const uint8_t *)(*it ? *it : "");
    agon_put_varint(wire, strlen((const char *)at));
    while (*at) {
        size_t len = agon_character_len(at);
        agon_put(wire, len ? at : (const uint8_t *)"?", len ? len : 1);
        at += len ? len : 1;
    }
}

#define AGON_ENUM_CODEC(name) AGON_UNSIGNED_CODEC(name, name)

#define AGON_OPTION_CODEC(name, type, codec)                             \
    static inline void name##_read(agon_reader *wire, name *it) {        \
        agon_bool_read(wire, &it->present);                              \
        if (it->present) codec##_read(wire, &it->value);                 \
    }                                                                    \
    static inline void name##_write(agon_writer *wire, const name *it) { \
        agon_bool_write(wire, &it->present);                             \
        if (it->present) codec##_write(wire, &it->value);                \
    }

#define AGON_LIST_CODEC(name, type, codec)                                           \
    static inline void name##_read(agon_reader *wire, name *it) {                    \
        it->len = (size_t)agon_take_varint(wire);                                    \
        type *items = (type *)agon_scratch(wire->context, it->len, sizeof *items);   \
        for (size_t at = 0; at < it->len; at++) codec##_read(wire, &items[at]);      \
        it->items = items;                                                           \
    }                                                                                \
    static inline void name##_write(agon_writer *wire, const name *it) {             \
        agon_put_varint(wire, it->len);                                              \
        for (size_t at = 0; at < it->len; at++) codec##_write(wire, &it->items[at]); \
    }

#define AGON_ARRAY_CODEC(name, type, codec)                              \
    static inline void name##_read(agon_reader *wire, name *it) {        \
        for (size_t at = 0; at < sizeof it->at / sizeof *it->at; at++)   \
            codec##_read(wire, &it->at[at]);                             \
    }                                                                    \
    static inline void name##_write(agon_writer *wire, const name *it) { \
        for (size_t at = 0; at < sizeof it->at / sizeof *it->at; at++)   \
            codec##_write(wire, &it->at[at]);                            \
    }

#endif
