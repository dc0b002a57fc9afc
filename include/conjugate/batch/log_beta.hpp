/// @file
/// The log of the beta function, at many pairs of shapes.
#pragma once

#include <conjugate/core/ranges.hpp>
#include <conjugate/detail/batch/log_beta.hpp>
#include <conjugate/special/log_beta.hpp>

/// The array forms.
///
/// Each takes contiguous arrays, and meets the error bounds of its scalar form. All input is checked first, so an error
/// leaves `out` as it was. `out` may be the very array that is an input, but must not overlap one otherwise. Each cost
/// is linear in the input.
namespace conjugate::batch {

/// out[i] = log_beta(as[i], bs[i])
/// @throws std::domain_error unless the sizes agree, and every shape is positive and finite.
template <contiguous_numbers As = std::initializer_list<double>, contiguous_numbers Bs = std::initializer_list<double>,
          contiguous_output Out>
void log_beta(const As& as, const Bs& bs, Out&& out) {
    detail::batch_log_beta(detail::best_isa(), detail::span_of(as), detail::span_of(bs), detail::span_of(out));
}

} // namespace conjugate::batch
