#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/explain/explanation.hpp"

namespace blindspot::study {

/// Something by which a player loses points. Each error has one of the causes up to `Positional`. The rest are habits,
/// which count some of the same errors again.
enum class Cause : std::uint8_t {
  HangingPieces,
  LoosePawns,
  IgnoringThreats,
  Exchanges,
  AllowingMates,
  AllowingForks,
  AllowingPins,
  AllowingCombinations,
  MissingMates,
  MissingCaptures,
  MissingForks,
  MissingPins,
  MissingCombinations,
  KingSafety,
  PawnEndings,
  RookEndings,
  OtherEndings,
  Opening,
  Positional,
  Converting,
  Collapsing,
  Haste,
  TimeTrouble,
  LosingOnTime,
  BurningTime,
  RepeatedOpeningErrors,
};

inline constexpr auto kCauses = [] {
  std::array<Cause, static_cast<std::size_t>(Cause::RepeatedOpeningErrors) + 1> all{};
  for (std::size_t at = 0; at < all.size(); ++at) all[at] = static_cast<Cause>(at);
  return all;
}();

template <class Value>
struct ByCause {
  std::array<Value, kCauses.size()> values{};

  Value& operator[](Cause cause) { return values[static_cast<std::size_t>(cause)]; }
  const Value& operator[](Cause cause) const { return values[static_cast<std::size_t>(cause)]; }
};

constexpr bool is_habit(Cause cause) { return cause > Cause::Positional; }

/// These three count the same games, so a plan has only one of them.
constexpr bool is_of_the_clock(Cause cause) { return cause >= Cause::TimeTrouble && cause <= Cause::BurningTime; }

struct CauseText {
  std::string_view id;  ///< scripts and model files depend on it
  std::string_view name;
  std::string_view advice;
  std::string_view themes;  ///< of the Lichess puzzles that train it, separated by spaces
};

const CauseText& text_of(Cause cause);

Cause cause_of(const explain::Explanation& why);

}  // namespace blindspot::study
