#pragma once

#include <type_traits>

// Compiles a hot loop once for each width of vector instructions and picks one when the program runs, so that a
// single binary is fast on new processors and still runs on old ones.
namespace blindspot::inline base {

/// Floats in one vector register: 4 for SSE2 and NEON, 8 for AVX2, 16 for AVX-512.
template <int Count>
using Lanes = std::integral_constant<int, Count>;

namespace dispatch_detail {

// `flatten` pulls everything that the work calls into the function, and so under its instruction set.
template <class Work>
[[gnu::flatten]] void run_baseline(const Work& work) {
  work(Lanes<4>());
}

#if defined(__x86_64__)
template <class Work>
[[gnu::flatten, gnu::target("avx2,fma,popcnt,bmi")]] void run_avx2(const Work& work) {
  work(Lanes<8>());
}

template <class Work>
[[gnu::flatten, gnu::target("avx512f,avx2,fma,popcnt,bmi")]] void run_avx512(const Work& work) {
  work(Lanes<16>());
}
#endif

}  // namespace dispatch_detail

inline int widest_lanes() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi")) return 4;
  return __builtin_cpu_supports("avx512f") ? 16 : 8;
#else
  return 4;
#endif
}

/// Calls `work(Lanes<N>())`. `lanes` must not exceed `widest_lanes()`.
template <class Work>
void dispatch(const Work& work, [[maybe_unused]] int lanes = widest_lanes()) {
#if defined(__x86_64__)
  if (lanes == 16) return dispatch_detail::run_avx512(work);
  if (lanes == 8) return dispatch_detail::run_avx2(work);
#endif
  dispatch_detail::run_baseline(work);
}

}  // namespace blindspot::inline base
