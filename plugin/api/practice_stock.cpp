#include "plugin/api/practice_stock.hpp"

#include <string>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/formats/position_reader.hpp"
#include "plugin/api/resources.hpp"

namespace blindspot::api {

namespace {

std::vector<study::PracticePuzzle> read_stock() {
  formats::PositionReader reader(formats::memory_source(std::string(resource("practice.csv").value())));
  std::vector<study::PracticePuzzle> stock;
  while (const auto next = reader.next()) {
    if (!*next) throw Error("this program was built with a damaged configs/puzzles/practice.csv");
    const formats::PositionRecord& record = **next;
    stock.push_back({std::string(record.cell("PuzzleId")), record.puzzle,
                     parse_number<int>(record.cell("Rating")).value(), tactics::parse_themes(record.cell("Themes"))});
  }
  return stock;
}

}  // namespace

const std::vector<study::PracticePuzzle>& practice_stock() {
  static const std::vector<study::PracticePuzzle> stock = read_stock();
  return stock;
}

}  // namespace blindspot::api
