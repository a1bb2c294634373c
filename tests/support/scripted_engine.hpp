#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/search.hpp"
#include "core/chess/position.hpp"

namespace blindspot {

/// Moves in SAN, separated by spaces; `--` passes. `score` is centipawns, or a mate such as "#2". Throws if a move is
/// not legal.
analysis::Line line_of(const Position& start, std::string_view score, std::string_view moves);

/// An engine that knows some lines. Of any other position it says that the first legal move keeps the balance.
class ScriptedEngine : public analysis::Evaluator {
 public:
  /// The lines of one position are added best first. A search gives the first that it may choose.
  void add(const Position& position, std::string_view score, std::string_view moves);

  std::vector<analysis::Search> search_all(std::span<const analysis::SearchRequest> requests) override;

 private:
  std::map<std::string, std::vector<analysis::Line>> lines_;
};

}  // namespace blindspot
