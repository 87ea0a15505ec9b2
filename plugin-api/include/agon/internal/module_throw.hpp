// What `throw` does in a WebAssembly module, whose C++ library has no exceptions: it ends the seat's
// play with a `panic` fault and the exception's message. An agent uses none of this.
#ifndef AGON_INTERNAL_MODULE_THROW_HPP
#define AGON_INTERNAL_MODULE_THROW_HPP

#include <exception>
#include <new>
#include <typeinfo>

#include "module.h"

namespace agon_module {

// Whether `type` is `wanted`, or descends from it through single, public bases.
inline bool descends(const std::type_info *type, const std::type_info &wanted) {
    // How the Itanium C++ ABI describes a class that has one such base.
    struct Derived {
        const void *virtual_table, *name;
        const std::type_info *base;
    };
    const std::type_info *has_one_base = &typeid(std::bad_alloc);
    while (*type != wanted) {
        if (typeid(*type) != typeid(*has_one_base)) return false;
        type = reinterpret_cast<const Derived *>(type)->base;
    }
    return true;
}

[[noreturn]] inline void run_out_of_memory() {
    fputs("agon: memory allocation failed\n", stderr);
    abort();
}

// The compiler turns `throw` into calls of these two.
void *allocate_exception(size_t size) noexcept __asm__("__cxa_allocate_exception");
[[noreturn]] void throw_exception(void *thrown, const std::type_info *type,
                                  void *destructor) __asm__("__cxa_throw");

__attribute__((weak)) void *allocate_exception(size_t size) noexcept {
    void *room = malloc(size);
    if (!room) run_out_of_memory();
    return room;
}

__attribute__((weak)) void throw_exception(void *thrown, const std::type_info *type, void *) {
    if (descends(type, typeid(std::bad_alloc))) run_out_of_memory();
    const char *message = "it threw something that is no std::exception";
    if (descends(type, typeid(std::exception))) {
        message = static_cast<const std::exception *>(thrown)->what();
    }
    fputs("agon: WebAssembly cannot catch an exception, so any `throw` is a fault\n", stderr);
    agon_module_emit(AGON_RECORD_PANIC, reinterpret_cast<const uint8_t *>(message),
                     strlen(message));
    abort();
}

} // namespace agon_module

// An older library's `new` gives a null pointer when memory runs out, and address 0 can be written.
#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 180000
__attribute__((weak)) void *operator new(size_t size, const std::nothrow_t &) noexcept {
    return malloc(size > 0 ? size : 1);
}

__attribute__((weak)) void *operator new(size_t size) {
    void *room = operator new(size, std::nothrow);
    if (!room) agon_module::run_out_of_memory();
    return room;
}
#endif

#endif
