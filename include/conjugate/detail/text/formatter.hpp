// The work of std::formatter, for a standard library that has it.
#pragma once

#include <conjugate/detail/text/writer.hpp>

#include <format>
#include <string_view>

namespace conjugate::detail {

/// Splits a specification such as `>20.3f` in two. The fill, alignment and width, `>20`, are for the whole text. The
/// rest, `.3f`, is for each real number in it.
template <class T> class value_formatter {
public:
    constexpr auto parse(std::format_parse_context& context) {
        std::string_view spec(context.begin(), context.end());
        spec = spec.substr(0, spec.find('}'));
        const std::size_t alignment = spec.find_last_of("<^>");
        std::size_t split = alignment == std::string_view::npos ? 0 : alignment + 1;
        if (!spec.substr(split).starts_with('0')) // a leading 0 asks to pad a number with zeros
            split = smaller(spec.find_first_not_of("0123456789", split), spec.size());
        for_reals_ = spec.substr(split);

        std::format_parse_context whole_context(spec.substr(0, split));
        std::format_parse_context real_context(for_reals_);
        whole_.parse(whole_context);
        std::formatter<double>().parse(real_context); // only to refuse a bad specification, at compile time
        return context.begin() + std::ssize(spec);
    }

    template <class Context> auto format(const T& value, Context& context) const {
        const std::string real_format = "{:" + std::string(for_reals_) + "}";
        const auto write_real = [&]<class Real>(std::ostream& out, const Real& x) {
            if constexpr (std::floating_point<Real>) {
                out << std::vformat(real_format, std::make_format_args(x));
            } else { // std::format does not know Boost's number types
                out.precision(std::numeric_limits<Real>::max_digits10);
                out << x;
            }
        };
        std::ostringstream text;
        text.imbue(std::locale::classic());
        return whole_.format(text_of(value, text, write_real), context);
    }

private:
    std::formatter<std::string_view> whole_;
    std::string_view for_reals_;
};

} // namespace conjugate::detail
