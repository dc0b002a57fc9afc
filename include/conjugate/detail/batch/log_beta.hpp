// batch::log_beta, on a given instruction set.
#pragma once

#include <conjugate/detail/gamma/log_beta.hpp>
#include <conjugate/detail/kernels/evaluate.hpp>
#include <conjugate/detail/support/checks.hpp>

namespace conjugate::detail {

template <class A, class B, class Out>
void batch_log_beta(isa set, std::span<A> as, std::span<B> bs, std::span<Out> out) {
    constexpr const char* function = "batch::log_beta";
    using W = working<common_real<common_real<std::remove_const_t<A>, std::remove_const_t<B>>, Out>>;
    check_size(function, "bs", bs.size(), as.size());
    check_size(function, "out", out.size(), as.size());
    const auto check = [&](const char* name, auto shapes) {
        if (quickly_within(set, shapes, least_normal<double>(), largest<double>())) return;
        for (std::size_t i = 0; i < shapes.size(); ++i) check_shape(function, {name, i}, to<W>(shapes[i]));
    };
    check("as", as);
    check("bs", bs);
    evaluate<all_double<A, B, Out>>(
        set, out, [&](std::size_t i) { return log_beta_of(to<W>(as[i]), to<W>(bs[i])); },
        [&](auto kernels, scalar_form scalar) { kernels.log_beta_kernel(as.data(), bs.data(), out, scalar); });
}

} // namespace conjugate::detail
