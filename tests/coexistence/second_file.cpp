// Linked with tour.cpp and never called: it offers the linker a second copy of every inline function.

#include "tour.hpp"

bool second_tour() { return tour().passes(); }
