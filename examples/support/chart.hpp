#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace example {

/// The ends of an axis.
struct range {
    double low;
    double high;
};

/// Draws heights that are evenly spaced along `x`, as a filled shape.
void draw_area(std::ostream& out, const std::vector<double>& heights, range x);

struct curve {
    char mark;
    std::vector<double> values;
};

/// Draws curves that are evenly spaced along `x`, on one scale.
void draw_curves(std::ostream& out, const std::vector<curve>& curves, range x);

/// One line such as "   ───●────  ": an interval and a point within it, placed along `axis`.
std::string interval_bar(range interval, double point, range axis);

} // namespace example
