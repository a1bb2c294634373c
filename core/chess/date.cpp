#include "core/chess/date.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <vector>

#include "core/base/text.hpp"

namespace blindspot::inline chess {
namespace {

/// How each month's name begins in English, German, Dutch, French, Spanish, Italian and Portuguese.
constexpr std::array<std::string_view, 12> kMonths{"jan jän ene gen",
                                                   "feb fév fev",
                                                   "mar mär maer mrz maa mrt",
                                                   "apr avr abr",
                                                   "may mai mei mag",
                                                   "jun juin giu",
                                                   "jul juil lug",
                                                   "aug aoû aou ago",
                                                   "sep set",
                                                   "oct okt ott out",
                                                   "nov",
                                                   "dec dez déc dic"};

std::optional<int> month_named(std::string_view word) {
  const std::string lower = to_lower(word);
  for (std::size_t month = 0; month < kMonths.size(); ++month) {
    for (const std::string_view start : words(kMonths[month])) {
      if (lower.starts_with(start)) return static_cast<int>(month) + 1;
    }
  }
  return std::nullopt;
}

std::string_view without_time(std::string_view text) {
  const std::size_t colon = text.find(':');
  return colon == std::string_view::npos ? text : text.substr(0, text.find_last_not_of("0123456789", colon - 1) + 1);
}

/// A date cut into its parts. A number holds digits, and question marks for unknown ones.
struct Parts {
  std::vector<std::string> numbers;
  std::vector<int> named_months;
};

Parts parts_of(std::string_view text) {
  const auto is_numeric = [](char c) { return is_digit(c) || c == '?'; };
  const auto is_alphabetic = [](char c) { return is_letter(c) || static_cast<unsigned char>(c) >= 0x80; };
  Parts parts;
  while (!text.empty()) {
    const auto digits = std::find_if_not(text.begin(), text.end(), is_numeric) - text.begin();
    const auto letters = std::find_if_not(text.begin(), text.end(), is_alphabetic) - text.begin();
    if (digits > 0) parts.numbers.emplace_back(text.substr(0, digits));
    if (const auto month = month_named(text.substr(0, letters))) parts.named_months.push_back(*month);
    text.remove_prefix(std::max<std::size_t>(1, digits + letters));
  }
  if (parts.numbers.size() == 1 && parts.numbers[0].size() == 8) {  // 20240517
    const std::string all = parts.numbers[0];
    parts.numbers = {all.substr(0, 4), all.substr(4, 2), all.substr(6)};
  }
  return parts;
}

/// With `digit` for each question mark.
int filled(std::string number, char digit) {
  std::replace(number.begin(), number.end(), '?', digit);
  return parse_number<int>(number).value_or(0);
}

/// A month or a day of 0 is unknown.
std::optional<Date> date_from(const std::string& year, const std::string& month, const std::string& day) {
  if (year.size() != 4 || month.size() > 2 || day.size() > 2 || filled(year, '0') == 0) return std::nullopt;
  const auto first =
      std::chrono::year(filled(year, '0')) / std::max(filled(month, '0'), 1) / std::max(filled(day, '0'), 1);
  if (!first.ok()) return std::nullopt;
  const auto at_most = [](const std::string& number, int largest) {
    return filled(number, '9') == 0 ? largest : std::min(filled(number, '9'), largest);
  };
  return Date{fmt::format("{:04}.{:02}.{:02}", filled(year, '0'), filled(month, '0'), filled(day, '0')),
              fmt::format("{:04}.{:02}.{:02}", filled(year, '9'), at_most(month, 12), at_most(day, 31))};
}

/// For a date whose year comes last.
std::optional<Date> either_way_round(const std::string& year, const std::string& a, const std::string& b) {
  auto day_first = date_from(year, b, a);
  const auto month_first = date_from(year, a, b);
  if (!day_first || !month_first) return day_first ? day_first : month_first;
  if (filled(a, '9') == 99 || a == b || day_first->earliest == month_first->earliest) return day_first;
  return Date{std::min(day_first->earliest, month_first->earliest), std::max(day_first->latest, month_first->latest),
              true};
}

}  // namespace

std::optional<Date> Date::parse(std::string_view text) {
  auto [numbers, named_months] = parts_of(without_time(text));
  if (numbers.empty() || numbers.size() + named_months.size() > 3 || named_months.size() > 1) return std::nullopt;
  const bool year_first = numbers.front().size() == 4;
  if (!year_first && numbers.size() == 3) return either_way_round(numbers[2], numbers[0], numbers[1]);
  if (!year_first) std::reverse(numbers.begin(), numbers.end());
  if (!named_months.empty()) numbers.insert(numbers.begin() + 1, std::to_string(named_months[0]));
  // In "5 maja 2024", the 5 is a day, and the month is a word that is not known here.
  if (named_months.empty() && numbers.size() == 2 &&
      std::any_of(text.begin(), text.end(), [](unsigned char c) { return c >= 'A'; }))
    return std::nullopt;
  numbers.resize(3, "??");
  return date_from(numbers[0], numbers[1], numbers[2]);
}

std::optional<std::string> sortable_date(std::string_view text) {
  const auto date = Date::parse(text);
  return date && !date->is_ambiguous ? std::optional(date->earliest) : std::nullopt;
}

std::optional<std::string> sortable_time(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789:"), text.size());
  const auto parts = split(text.substr(0, end), ':');
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  std::array<int, 3> time{};
  for (std::size_t at = 0; at < parts.size(); ++at) {
    const auto number = parse_number<int>(parts[at]);
    if (!number || *number > 60) return std::nullopt;
    time[at] = *number;
  }
  const std::string half = to_lower(trim(text.substr(end)).substr(0, 2));
  if (half == "am" || half == "pm") time[0] = time[0] % 12 + (half == "pm" ? 12 : 0);
  return fmt::format("{:02}:{:02}:{:02}", time[0], time[1], time[2]);
}

}  // namespace blindspot::inline chess
