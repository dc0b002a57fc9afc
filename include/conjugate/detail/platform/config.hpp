// What the library asks of the compiler. Every header includes this one first.
#pragma once

// GCC and Clang go on after an #error, with thousands of lines of further errors. A missing file does stop them.
#if __cplusplus <= 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG > 201703L)
#error "conjugate needs C++20: add -std=c++20, or /std:c++20"
#include "stopping, since conjugate needs C++20"
#endif

#include <version>

#if !defined(__cpp_lib_bit_cast) // older compilers take -std=c++20, but lack this part of it
#error "conjugate needs a newer compiler and standard library: GCC 11, Clang 14 or later"
#include "stopping, since conjugate needs a newer compiler"
#endif

#include <conjugate/detail/platform/ieee.hpp>

// Hints for speed. No result depends on them.
#if defined(__GNUC__) || defined(__clang__)
#define CONJUGATE_INLINE [[gnu::always_inline]] inline
#define CONJUGATE_NOINLINE [[gnu::noinline]]
#define CONJUGATE_RARELY_CALLED [[gnu::cold, gnu::noinline]]
#define CONJUGATE_SKIPPED_IF_UNUSED [[gnu::const, gnu::noinline]]
#else
#define CONJUGATE_INLINE inline
#define CONJUGATE_NOINLINE
#define CONJUGATE_RARELY_CALLED
#define CONJUGATE_SKIPPED_IF_UNUSED
#endif

// Makes a function a template, which changes no call. The templates that it calls are then compiled only in a program
// that calls it, and not in every program that includes it.
#define CONJUGATE_ON_DEMAND template <class = void>
