#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace blindspot::inline chess {

/// The days that a written date may mean. Both ends sort as text, as in "2024.05.17".
struct Date {
  std::string earliest;  ///< with 0 for unknown digits
  std::string latest;
  /// The day and the month could be either way round, as in 05/06/2024. It is then one of the two ends.
  bool is_ambiguous = false;

  /// Reads the year first or last, months by number or by name, and "2024.05.??", "2024-05" and "2024". A time of day
  /// may follow. A year needs four digits.
  static std::optional<Date> parse(std::string_view text);
};

/// The earliest day that the text may mean; absent if it is ambiguous.
std::optional<std::string> sortable_date(std::string_view text);

/// "09:05:00" for "9:05 PDT". Absent if the text does not begin with a time of day.
std::optional<std::string> sortable_time(std::string_view text);

}  // namespace blindspot::inline chess
