/// @file
/// The library's version. The build reads it from here.
#pragma once

#define CONJUGATE_VERSION_MAJOR 0 ///< The first part of the version.
#define CONJUGATE_VERSION_MINOR 4 ///< The second part.
#define CONJUGATE_VERSION_PATCH 0 ///< The third part.

/// One number to compare in `#if`: version 1.2.3 is 10203.
#define CONJUGATE_VERSION (CONJUGATE_VERSION_MAJOR * 10000 + CONJUGATE_VERSION_MINOR * 100 + CONJUGATE_VERSION_PATCH)
