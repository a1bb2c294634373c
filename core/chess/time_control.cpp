#include "core/chess/time_control.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.hpp"

namespace blindspot::inline chess {
namespace {

constexpr int kSecondsInADay = 86'400;

/// A unit of time is its number of seconds.
enum class Unit : std::int32_t {
  Unknown = -2,
  Moves = -1,
  None = 0,
  Second = 1,
  Minute = 60,
  Hour = 3600,
  Day = kSecondsInADay
};

/// A word that ends in * stands for all that begin so.
constexpr std::array<std::pair<Unit, std::string_view>, 6> kUnitWords{{
    {Unit::Second, "\" '' s sec* sek* seg* mp сек*"},
    {Unit::Minute, "' m mn min* perc мин*"},
    {Unit::Hour, "h hr* hour* std stund* heure* hora* ora ore uur час*"},
    {Unit::Day, "day* tag* dag* jour* dia* día* giorn*"},
    {Unit::Moves, "move* zug züg* zet* coup* moss* jugada*"},
    {Unit::None, "d delay inc* plus sd in each bullet blitz rapid classical"},
}};

Unit unit_named(std::string_view word) {
  if (word.empty()) return Unit::None;
  for (const auto& [unit, names] : kUnitWords) {
    for (const std::string_view known : words(names)) {
      if (known.ends_with('*') ? word.starts_with(known.substr(0, known.size() - 1)) : word == known) return unit;
    }
  }
  return Unit::Unknown;
}

/// A number in the text.
struct Quantity {
  std::string_view before;  ///< all since the last number, or since its unit
  double value = 0;
  Unit unit = Unit::None;

  double seconds() const { return value * std::max(1, static_cast<int>(unit)); }
};

/// Takes the word, or the prime marks, at the start.
std::string_view leading_word(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\'')) return text.substr(0, text.starts_with("''") ? 2 : 1);
  const auto in_word = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; };
  return text.substr(0, std::find_if_not(text.begin(), text.end(), in_word) - text.begin());
}

/// Up to the colon that ends the standard's first period. Empty if a number makes no sense.
std::vector<Quantity> quantities_in(std::string_view text) {
  std::vector<Quantity> found;
  for (auto start = text.find_first_of("0123456789"); start != std::string_view::npos;
       start = text.find_first_of("0123456789")) {
    Quantity quantity{trim(text.substr(0, start))};
    if (quantity.before == ":") break;
    text.remove_prefix(start);
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
    const auto value = parse_number<double>(digits);
    if (!value || quantity.before == "-" || quantity.before == "+-") return {};
    quantity.value = *value;
    text = trim(text.substr(digits.size()));
    const std::string_view word = leading_word(text);
    quantity.unit = unit_named(word);
    if (quantity.unit != Unit::None && quantity.unit != Unit::Unknown) text.remove_prefix(word.size());
    if (text.size() > 1 && text[0] == '/' && is_digit(text[1]) && found.empty() && quantity.unit == Unit::None)
      quantity.unit = Unit::Moves;  // 40/7200
    found.push_back(quantity);
  }
  return found;
}

/// Lower case, with ASCII for primes and curly quotes, and "1h30m00s" for "1:30:00".
std::string plain(std::string_view text) {
  std::string lower = to_lower(trim(text));
  for (const std::string_view mark : {"′", "’", "‘", "´", "`"}) replace_all(lower, mark, "'");
  for (const std::string_view mark : {"″", "”", "“"}) replace_all(lower, mark, "\"");
  replace_all(lower, "\u00A0", " ");
  replace_all(lower, "½", ".5");
  if (lower.starts_with('.')) lower.insert(0, 1, '0');
  const std::size_t colon = lower.find(':');
  if (colon <= 2 && lower.size() >= colon + 6 && lower[colon + 3] == ':') {
    lower[colon] = 'h';
    lower[colon + 3] = 'm';
    lower.insert(colon + 6, 1, 's');
  }
  for (std::size_t at = 1; at + 2 < lower.size(); ++at) {  // 1,5 h
    if (lower[at] == ',' && is_digit(lower[at - 1]) && lower[at + 1] == '5' && !is_digit(lower[at + 2]))
      lower[at] = '.';
  }
  return lower;
}

bool introduces_increment(std::string_view before) {
  const auto ends_in = [&](std::string_view sign) { return before.ends_with(sign); };
  constexpr std::array<std::string_view, 7> kIncrementSigns{"+", "|", "plus", "inc", "increment", "delay", "d/"};
  return std::any_of(kIncrementSigns.begin(), kIncrementSigns.end(), ends_in) ||
         (ends_in("d") && !ends_in("sd") && !ends_in("nd"));
}

/// Among the numbers behind the base, some of which may belong to later periods.
double increment_among(std::span<const Quantity> later, bool base_has_unit) {
  for (const Quantity& quantity : later) {
    if (quantity.unit == Unit::Second) return quantity.value;
  }
  for (const Quantity& quantity : later) {
    // In "15+10 min", the unit is the base's.
    const bool is_bare = quantity.unit == Unit::None || quantity.unit == Unit::Unknown || !base_has_unit;
    if (is_bare && quantity.unit != Unit::Moves && introduces_increment(quantity.before)) return quantity.value;
  }
  return 0;
}

}  // namespace

std::string_view name(Speed speed) {
  constexpr std::array<std::string_view, 5> kNames{"bullet", "blitz", "rapid", "classical", "correspondence"};
  return kNames[static_cast<std::size_t>(speed)];
}

std::optional<WrittenTimeControl> WrittenTimeControl::parse(std::string_view text) {
  const std::string lower = plain(text);
  if (lower == "-") return WrittenTimeControl{kSecondsInADay, 0, true};
  std::vector<Quantity> all = quantities_in(lower);
  WrittenTimeControl control;
  const auto counts_moves = [](const Quantity& quantity) { return quantity.unit == Unit::Moves; };
  if (const auto moves = std::find_if(all.begin(), all.end(), counts_moves); moves != all.end())
    control.moves = static_cast<int>(std::min(moves->value, 1000.0));
  std::erase_if(all, counts_moves);
  if (all.empty() || all[0].unit == Unit::Unknown) return std::nullopt;

  Quantity base = all[0];
  if (base.unit == Unit::None && base.before == "*") base.unit = Unit::Second;                           // a sandglass
  if (base.unit == Unit::None && (base.before == "g" || base.before == "g/")) base.unit = Unit::Minute;  // "game in"
  control.has_unit = base.unit != Unit::None;
  control.base = base.seconds();
  std::span<const Quantity> later = std::span(all).subspan(1);
  // "1h 30min" and "1h30" are one time. In "90min 30sec", the seconds are the increment.
  while (base.unit == Unit::Hour && !later.empty() && later[0].before.empty() &&
         (later[0].unit != Unit::Second || later[0].value == 0)) {
    control.base += 60 * later[0].value;
    later = later.subspan(1);
  }
  control.increment = increment_among(later, control.has_unit);
  if (all.size() == 1 && !control.moves && control.has_unit && base.unit != Unit::Day && lower.ends_with("move"))
    control.increment = control.base;  // "10 sec/move"
  return control;
}

TimeControl WrittenTimeControl::in_seconds(int bare_unit) const {
  const auto whole = [](double seconds) { return static_cast<int>(std::min<double>(seconds, kSecondsInADay)); };
  return {whole(has_unit ? base : base * bare_unit), whole(increment)};
}

std::optional<TimeControl> TimeControl::parse(std::string_view text) {
  const auto written = WrittenTimeControl::parse(text);
  return written ? std::optional(written->in_seconds(1)) : std::nullopt;
}

Speed TimeControl::speed() const {
  const int duration = expected_duration();
  if (duration < 180) return Speed::Bullet;
  if (duration < 480) return Speed::Blitz;
  if (duration < 1500) return Speed::Rapid;
  return duration < kSecondsInADay ? Speed::Classical : Speed::Correspondence;
}

}  // namespace blindspot::inline chess
