#include "tests/support/scripted_engine.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/san.hpp"

namespace blindspot {
namespace {

/// The men and the turn.
std::string script_key_of(const Position& position) {
  const std::string fen = to_fen(position);
  return fen.substr(0, fen.find(' ') + 2);
}

}  // namespace

analysis::Line line_of(const Position& start, std::string_view score, std::string_view moves) {
  analysis::Line line{score.starts_with('#') ? analysis::Score::mate_in(parse_number<int>(score.substr(1)).value())
                                             : analysis::Score::centipawns(parse_number<int>(score).value())};
  Position position = start;
  for (const std::string_view san : words(moves)) {
    const auto move = parse_san(position, san);
    if (!move) throw std::invalid_argument(move.cause());
    line.pv.push_back(*move);
    position.play(line.pv.back());
  }
  return line;
}

void ScriptedEngine::add(const Position& position, std::string_view score, std::string_view moves) {
  lines_[script_key_of(position)].push_back(line_of(position, score, moves));
}

std::vector<analysis::Search> ScriptedEngine::search_all(std::span<const analysis::SearchRequest> requests) {
  std::vector<analysis::Search> answers;
  for (const analysis::SearchRequest& request : requests) {
    const Position& position = request.history.current();
    const std::vector<Move> allowed = request.among.empty() ? legal_moves(position) : request.among;
    const std::vector<analysis::Line>& known = lines_[script_key_of(position)];
    const auto line = std::find_if(known.begin(), known.end(), [&](const analysis::Line& one) {
      return std::count(allowed.begin(), allowed.end(), one.move()) > 0;
    });
    answers.push_back({{{request.limits.depth, 0, {line != known.end() ? *line : analysis::Line{{}, {allowed[0]}}}}}});
  }
  return answers;
}

}  // namespace blindspot
