#pragma once

// The build reads the project's version from these three lines.
#define CONJUGATE_VERSION_MAJOR 0
#define CONJUGATE_VERSION_MINOR 1
#define CONJUGATE_VERSION_PATCH 0

/// One number to compare in `#if`: version 1.2.3 is 10203.
#define CONJUGATE_VERSION (CONJUGATE_VERSION_MAJOR * 10000 + CONJUGATE_VERSION_MINOR * 100 + CONJUGATE_VERSION_PATCH)
