#include "plugin/render/drill_json.hpp"

#include <cmath>
#include <cstddef>
#include <utility>

#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/study/drill/card_wording.hpp"
#include "core/study/drill/schedule.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

/// For each of the solver's moves, SAN by UCI. A report has no other knowledge of the rules.
Json legal_json(const Puzzle& puzzle) {
  Json steps;
  for (std::size_t ply = 0; ply < puzzle.solution.size(); ply += 2) {
    const Position position = puzzle.after(ply).current();
    Json& legal = steps.emplace_back();
    for (const Move move : legal_moves(position))
      legal[to_uci(move, puzzle.history.variant())] = to_san(position, move);
  }
  return steps;
}

Json card_json(const study::Card& card) {
  const History& history = card.puzzle.history;
  const Variant spelling = history.variant();
  Json json{{"id", card.id()},
            {"kind", name(card.kind)},
            {"fen", to_fen(history.current(), history.variant())},
            {"last", to_uci(history.last(1).moves(), spelling)},
            {"solution", moves_json(card.puzzle.solution, spelling)},
            {"line", Json::array()},
            {"alternatives", Json::array()},
            {"causes", Json::array()},
            {"question", study::question_on(card)},
            {"answer", study::answer_to(card)},
            {"index", or_null(card.game)},
            {"ply", card.game ? Json(card.ply + 1) : Json()},
            {"cost", std::lround(card.loss)},
            {"p_miss", card.game ? rounded(card.miss_chance, 1000) : Json()},
            {"rank", rounded(card.rank, 1000)},
            {"start", to_fen(history.start(), spelling)},
            {"before", steps_json(history.start(), history.moves(), spelling)},
            {"chess960", spelling == Variant::Chess960},
            {"legal", legal_json(card.puzzle)}};
  Position position = history.current();
  for (const Move move : card.puzzle.solution) {
    json["line"].push_back(to_san(position, move));
    position.play(move);
  }
  for (const auto& moves : card.alternatives) json["alternatives"].push_back(moves_json(moves, spelling));
  for (const study::Cause cause : card.causes) json["causes"].push_back(text_of(cause).id);
  return json;
}

}  // namespace

Json cards_json(std::span<const study::Card> cards) {
  Json all = Json::array();
  for (const study::Card& card : cards) all.push_back(card_json(card));
  return all;
}

Json schedule_json() {
  Json table;
  for (int fails = 0; fails <= study::kMostFails; ++fails) {
    for (int streak = 0; streak <= study::kLongestStreak; ++streak)
      table[fails].push_back(study::interval_in_days(streak, fails));
  }
  return table;
}

}  // namespace blindspot::render
