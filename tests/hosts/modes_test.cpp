// The library under the floating-point modes that a host program may have set.
// The tests run a slice of the calls; pass "[whole]" to the program for twenty times as many.
#include "hosts/calls.hpp"
#include "support/flush_to_zero.hpp"
#include "support/instruction_sets.hpp"

#include <cfenv>
#include <numbers>

#if CONJUGATE_WIDE_SIMD
#include <cpuid.h>
#endif

namespace {

void check_flush_to_zero(int sets) {
    for_each_call(sets, [](const std::string& name, scale kind, const std::function<answers()>& call) {
        const answers usual = call();
        const answers flushed = [&] {
            const flush_to_zero mode;
            return call();
        }();
        for (std::size_t i = 0; i < usual.size(); ++i) {
            // The last digits of a result near the least normal number are subnormal themselves.
            const double size = std::abs(usual[i]);
            const double allowed = kind == scale::log ? 2e-13 * (1 + size) : 1e-11 * size + 1e-307;
            if (flushed.at(i) == usual[i] || std::abs(flushed.at(i) - usual[i]) <= allowed) continue;
            FAIL_CHECK(name << "[" << i << "] is " << flushed[i] << ", off by " << flushed[i] - usual[i]);
        }
    });
}

/// An exception that is raised is one that would trap. Not every CPU can trap, but each keeps the record.
void check_exceptions(int sets) {
    for_each_call(sets, [](const std::string& name, scale /*kind*/, const std::function<answers()>& call) {
        std::feclearexcept(FE_ALL_EXCEPT);
        const answers results = call();
        if (std::fetestexcept(FE_INVALID) != 0) FAIL_CHECK(name << " made an invalid operation");
        if (std::fetestexcept(FE_DIVBYZERO) != 0) FAIL_CHECK(name << " divided by zero");
        for (const double result : results)
            if (std::isnan(result)) FAIL_CHECK(name << " gave NaN");
    });
}

/// No accuracy is promised here, and a call may even be refused, but each must end.
void check_other_roundings(int sets) {
    int ended = 0;
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        for_each_call(sets, [&](const std::string& /*name*/, scale /*kind*/, const std::function<answers()>& call) {
            std::fesetround(rounding);
            message_of(call);
            std::fesetround(FE_TONEAREST);
            ++ended;
        });
    }
    CHECK(ended > sets);
}

} // namespace

TEST_CASE("Flush-to-zero changes only subnormal results") { check_flush_to_zero(400); }

TEST_CASE("Valid arguments raise no exception that a program would trap") { check_exceptions(400); }

TEST_CASE("Every call ends under the other rounding modes") { check_other_roundings(100); }

TEST_CASE("All three, on many more calls", "[.][whole]") {
    check_flush_to_zero(8000);
    check_exceptions(8000);
    check_other_roundings(2000);
}

TEST_CASE("A new arm has its chance against an old one under flush-to-zero") {
    const flush_to_zero mode;
    // P(Beta(1, 6) > X) = E[(1 - X)^6]
    double chance = 1;
    for (int i = 0; i < 6; ++i) chance *= (90001.0 + i) / (100002.0 + i);
    const std::vector<cj::beta_distribution<>> arms{{1, 6}, {10001, 90001}};
    CHECK_CLOSE(probability_best(arms)[0], chance, 1e-11);
}

TEST_CASE("A point near the least normal number keeps its digits under flush-to-zero") {
    const flush_to_zero mode;
    // So far below 1, a Beta is a scaled gamma: b x is 3 here, and the gamma's shape is 2.
    const double b = 3 / 1.234567890123e-300;
    CHECK_CLOSE(pdf(cj::beta_distribution(2, b), 1.234567890123e-300), b * 3 * std::exp(-3), 1e-12);
}

TEST_CASE("A quotient or a difference that is flushed to zero takes nothing from a normal result") {
    const flush_to_zero mode;
    const double huge = 1e308;
    const double log_huge = std::log(huge);
    // For such a b, B(a, b) is Gamma(a) / b^a.
    CHECK_CLOSE(cj::log_beta(2, huge), -2 * log_huge, 1e-14);
    CHECK_CLOSE(cj::log_beta(1e-9, 1e300), std::lgamma(1e-9) - 1e-9 * std::log(1e300), 1e-14);
    CHECK_CLOSE(cj::log_multivariate_beta({1.0, 1.0, huge}), -2 * log_huge, 1e-14);
    CHECK_CLOSE(cj::log_rising_factorial(huge, 2), 2 * log_huge, 1e-14);
    // Beta(b, b) is normal, with a variance of 1 / 8b.
    CHECK_CLOSE(entropy(cj::beta_distribution(huge / 2, huge / 2)), (std::log(std::numbers::pi / 2) + 1 - log_huge) / 2,
                1e-14);
    CHECK_CLOSE(highest_density_interval(cj::beta_distribution(6e36, 1.45e166), 0.5).lower, 6e36 / 1.45e166, 1e-13);
    CHECK(quantile(cj::binomial_distribution(499, 0.75), std::ldexp(1, -998)) == 0);

    const std::vector points(8, 3e-308);
    std::vector<double> logs(8);
    cj::batch::logpdf(cj::beta_distribution(2, 1), points, logs);
    CHECK_CLOSE(logs[0], std::log(6e-308), 1e-14);
}

TEST_CASE("Vast shapes leave no doubt of the rate, and so no evidence of heterogeneity") {
    const flush_to_zero mode;
    const std::vector<std::int64_t> cells{543'388, 38'137'122'575, 3'995'082, 15'798'852'151'645'272};
    const cj::dirichlet_distribution prior{5e299, 3e307};
    CHECK(std::abs(log_heterogeneity_bayes_factor(prior, cj::table_view(cells, 2))) < 1e-13);
}

TEST_CASE("A divergence that overflows is infinite, not NaN") {
    CHECK(kl_divergence(cj::beta_distribution(9, 2e-296), cj::beta_distribution(1, 4e305)) == inf);
}

#if defined(__GLIBC__) && defined(__x86_64__)
TEST_CASE("The kernels run, and leave the traps set, in a program that traps") {
    const std::vector groups(9, cj::trials(cj::successes(0), cj::out_of(5)));
    std::vector<double> out(groups.size());
    feenableexcept(FE_INVALID | FE_DIVBYZERO);
    cj::batch::binomial_logpdf(0.5, groups, out);
    const int traps = static_cast<int>(~_mm_getcsr() >> 7) & (FE_INVALID | FE_DIVBYZERO);
    fedisableexcept(FE_ALL_EXCEPT);
    CHECK(traps == (FE_INVALID | FE_DIVBYZERO));
    CHECK_CLOSE(out[8], -5 * std::log(2), 1e-15);
}
#endif

#if CONJUGATE_WIDE_SIMD
TEST_CASE("A batch that ends in a partial vector leaves the registers as clean as one that does not") {
    unsigned features = 0;
    unsigned unused = 0;
    const bool can_ask = __get_cpuid_count(0xd, 1, &features, &unused, &unused, &unused) != 0 && (features & 4U) != 0;
    const auto dirty_halves_after = [&](cj::detail::isa set, std::size_t size) {
        const std::vector shapes(size, 2.5);
        std::vector<double> out(size);
        cj::detail::batch_log_beta(set, std::span(shapes), std::span(shapes), std::span(out));
        unsigned in_use = 0;
        if (can_ask) asm volatile("xgetbv" : "=a"(in_use), "=d"(unused) : "c"(1) : "memory");
        return in_use & 0x44U; // the upper halves of the 256- and the 512-bit registers
    };
    for (const auto set : supported_instruction_sets()) {
        const unsigned after_whole = dirty_halves_after(set, 16);
        CHECK(dirty_halves_after(set, 19) == after_whole);
    }
}
#endif
