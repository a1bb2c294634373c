#include "plugin/api/sources/roster.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "core/base/expected.hpp"
#include "core/base/text.hpp"
#include "core/formats/csv.hpp"
#include "plugin/api/sources/row_input.hpp"

namespace blindspot::api {
namespace {

Expected<RosterRow> parse_roster_row(const formats::CsvReader::Row& row, const Origin& origin) {
  if (row["name"].empty()) return Problem{"the name is empty"};
  RosterRow student{origin, {std::string(row["name"])}, {}};
  // Not at commas: PGN names a player "Family, Given".
  std::string aliases(row["aliases"].empty() ? row["alias"] : row["aliases"]);
  std::replace(aliases.begin(), aliases.end(), '|', ';');
  for (const auto alias : split(aliases, ';')) {
    if (!trim(alias).empty()) student.names.emplace_back(trim(alias));
  }
  student.rating.scale = human::parse_rating_scale(row["scale"]);
  if (!row["scale"].empty() && !student.rating.scale)
    return Problem{"scale is " + in_quotes(row["scale"]) + ", not lichess, chess.com or fide"};
  const std::string_view cell = row["rating"].empty() ? row["elo"] : row["rating"];
  if (cell.empty()) return student;
  // No rating is below 10, so a mark after the first digit sets off the thousands.
  std::string number(cell);
  if (number.size() == 5 && std::string_view(",.' ").find(number[1]) != std::string_view::npos) number.erase(1, 1);
  const auto rating = formats::parse_decimal(number);
  if (!rating || *rating < 100 || *rating > 4000)
    return Problem{"rating is " + in_quotes(cell) + ", not a plain number from 100 to 4000"};
  student.rating.value = static_cast<int>(*rating);
  return student;
}

}  // namespace

std::vector<RosterRow> read_roster(const std::string& file, const Job& job) {
  RowInput input({file}, std::array<std::string_view, 1>{"name"}, job);
  std::vector<RosterRow> students;
  std::set<std::string> enrolled;
  while (auto row = input.next(parse_roster_row)) {
    if (enrolled.insert(row->names[0]).second) {
      students.push_back(std::move(*row));
    } else {
      job.tell(row->origin.refused(in_quotes(row->names[0]) + " is on the roster twice; give other names as aliases"));
    }
  }
  return students;
}

}  // namespace blindspot::api
