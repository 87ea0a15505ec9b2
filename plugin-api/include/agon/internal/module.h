// Makes a WebAssembly module's exports from the table that agon_plugin() gives. An agent uses none of
// this. Every source file of the agent gets these definitions, so they are weak and one copy is kept.
#ifndef AGON_INTERNAL_MODULE_H
#define AGON_INTERNAL_MODULE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../agon_abi.h"

#ifdef __cplusplus
extern "C" {
#endif

#define AGON_MODULE_EXPORT(name) __attribute__((weak, export_name(name)))

__attribute__((import_module("agon"), import_name("emit"))) void
agon_module_emit(uint32_t kind, const uint8_t *data, size_t len);

// Source with no AGON_EXPORT still links, so that Agon can say what it lacks.
__attribute__((weak)) const agon_table *agon_plugin(void);

// Where the host writes each message, and the seat's one agent.
__attribute__((weak)) uint8_t *agon_module_message;
__attribute__((weak)) void *agon_module_agent;

static void agon_module_forward(void *context, uint32_t kind, const uint8_t *data, size_t len) {
    (void)context;
    agon_module_emit(kind, data, len);
}

static const agon_host agon_module_host = {NULL, agon_module_forward};

// What an agent printed before a trap must not be lost. This runs before its own constructors.
__attribute__((constructor(101))) static void agon_module_unbuffer(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
}

AGON_MODULE_EXPORT("agon_abi_version") uint32_t agon_module_abi_version(void) {
    static const char lack[] = "it has no Agon entry point; add `AGON_EXPORT(..)`";
    if (!agon_plugin) {
        agon_module_emit(AGON_RECORD_REFUSAL, (const uint8_t *)lack, sizeof lack - 1);
        return 0;
    }
    return agon_plugin()->abi_version;
}

AGON_MODULE_EXPORT("agon_buffer") uint8_t *agon_module_buffer(size_t len) {
    free(agon_module_message);
    return agon_module_message = (uint8_t *)malloc(len > 0 ? len : 1);
}

AGON_MODULE_EXPORT("agon_describe") void agon_module_describe(void) {
    agon_plugin()->describe(&agon_module_host);
}

AGON_MODULE_EXPORT("agon_create") uint32_t agon_module_create(uint32_t index, size_t len) {
    agon_module_agent = agon_plugin()->create(&agon_module_host, index, agon_module_message, len);
    return agon_module_agent != NULL;
}

AGON_MODULE_EXPORT("agon_decide") void agon_module_decide(uint32_t asked, size_t len) {
    agon_plugin()->decide(&agon_module_host, agon_module_agent, asked != 0, agon_module_message,
                          len);
}

#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && defined(__cpp_exceptions) && defined(__cpp_rtti)
extern "C++" {
#include "module_throw.hpp"
}
#endif

#endif
