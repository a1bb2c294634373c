#include "plugin/render/rated_table.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/chess/game.hpp"
#include "core/chess/uci_move.hpp"
#include "core/formats/csv.hpp"
#include "core/puzzles/engine_check.hpp"

namespace blindspot::render {
namespace {

constexpr std::array kColumns{"PredictedRating", "RatingLow",        "RatingHigh",      "Difficulty",
                              "EngineDepth",     "EngineDifficulty", "PredictedThemes", "Status",
                              "Alternative",     "AlternativePly",   "Remark"};

std::string difficulty_text(bool difficult) { return difficult ? "difficult" : "easy"; }

std::array<std::string, kColumns.size()> cells_of(const puzzles::RatedPuzzle& rated) {
  const auto& check = rated.check;
  const bool has_alternative = check && check->status != puzzles::PuzzleStatus::Sound;
  return {std::to_string(rated.rating.rounded()),
          std::to_string(rated.rating.low()),
          std::to_string(rated.rating.high()),
          difficulty_text(rated.is_difficult),
          check && check->depth ? std::to_string(*check->depth) : "",
          check ? difficulty_text(check->is_difficult()) : "",
          join(rated.themes, " "),
          std::string(check ? name(check->status) : ""),
          has_alternative ? to_uci(check->alternative, rated.puzzle.history.variant()) : "",
          has_alternative ? std::to_string(2 * check->alternative_step + 1) : "",
          rated.stops_short ? "the line stops before its point" : ""};
}

}  // namespace

RatedTable::RatedTable(const formats::PositionReader& reader) : columns_(reader.columns()) {
  if (reader.format() != formats::PositionReader::Format::Puzzles) solution_ = index_of("Solution");
  for (const char* name : kColumns) {
    if (reader.has_column(name) && !reader.has_column("PredictedRating")) {
      renamed_.emplace_back(name);
      columns_[index_of(name)] = std::string("Input") + name;
    }
    ours_.push_back(index_of(name));
  }
}

std::string RatedTable::header() const { return formats::csv_line(columns_); }

std::string RatedTable::line(const formats::PositionRecord& record, const puzzles::RatedPuzzle& rated) const {
  std::vector<std::string> cells;
  cells.reserve(columns_.size());
  for (const Tag& cell : record.cells) cells.push_back(cell.value);
  cells.resize(columns_.size());
  if (solution_) cells[*solution_] = to_uci(rated.puzzle.solution, rated.puzzle.history.variant());
  const auto added = cells_of(rated);
  for (std::size_t at = 0; at < added.size(); ++at) cells[ours_[at]] = added[at];
  return formats::csv_line(cells);
}

std::size_t RatedTable::index_of(const char* name) {
  const auto is_named = [&](const std::string& column) { return formats::same_column(column, name); };
  const std::size_t at = std::find_if(columns_.begin(), columns_.end(), is_named) - columns_.begin();
  if (at == columns_.size()) columns_.emplace_back(name);
  return at;
}

}  // namespace blindspot::render
