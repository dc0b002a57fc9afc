// The kernels' source. dispatch.hpp includes it in the namespace of each instruction set.

// clang-format off
#include <conjugate/detail/gamma/lanewise.ipp>
#include <conjugate/detail/densities/beta_convergents.ipp>
#include <conjugate/detail/kernels/densities.ipp>
#include <conjugate/detail/kernels/quantiles.ipp>
#include <conjugate/detail/kernels/variates.ipp>
// clang-format on

/// Every kernel, as a static member. The parts are templates so that a kernel is compiled only if it is called.
template <class Unused>
struct kernels : array_scans<Unused>, density_kernels<Unused>, quantile_kernels<Unused>, variate_kernels<Unused> {};
