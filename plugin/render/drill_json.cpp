#include "plugin/render/drill_json.hpp"

#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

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

Json causes_json(std::span<const study::Cause> causes) {
  Json ids = Json::array();
  for (const study::Cause cause : causes) ids.push_back(text_of(cause).id);
  return ids;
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
            {"causes", causes_json(card.causes)},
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
            {"legal", legal_json(card.puzzle)},
            {"moment", card.why ? position_id(card.why->position()) : position_id(history.current())},
            {"idea", card.why && card.why->reason() != nullptr ? Json(name(card.why->reason()->id)) : Json()},
            {"themes", card.themes},
            {"rating", card.kind == study::Card::Kind::Practice ? Json(card.source_rating) : Json()}};
  if (card.kind == study::Card::Kind::Line) json["reach"] = rounded(card.reach);
  Position position = history.current();
  for (const Move move : card.puzzle.solution) {
    json["line"].push_back(to_san(position, move));
    position.play(move);
  }
  for (const auto& moves : card.alternatives) json["alternatives"].push_back(moves_json(moves, spelling));
  return json;
}

Json exercise_json(const study::Exercise& exercise) {
  const History& history = exercise.history;
  const Variant spelling = history.variant();
  const bool is_play_out = exercise.kind == study::Exercise::Kind::PlayOut;
  std::vector<Move> line{exercise.played};
  if (exercise.why && !exercise.why->turns_on_better_move()) {
    for (const Move move : study::moves_to_find(exercise.why->refutation)) line.push_back(move);
  }
  return {{"id", exercise.id()},
          {"kind", name(exercise.kind)},
          {"moment", position_id(history.current())},
          {"fen", to_fen(history.current(), spelling)},
          {"start", to_fen(history.start(), spelling)},
          {"before", steps_json(history.start(), history.moves(), spelling)},
          {"played", steps_json(history.current(), line, spelling)},
          {"right", is_play_out                ? (exercise.must_be_won() ? "win" : "draw")
                    : exercise.answer_is_yes() ? "yes"
                                               : "no"},
          {"causes", causes_json(exercise.causes)},
          {"question", study::question_on(exercise)},
          {"answer", study::answer_to(exercise)},
          {"index", exercise.game},
          {"ply", exercise.ply + 1}};
}

}  // namespace

Json cards_json(std::span<const study::Card> cards) {
  Json all = Json::array();
  for (const study::Card& card : cards) all.push_back(card_json(card));
  return all;
}

Json exercises_json(const study::PlayerProfile& profile) {
  Json all = Json::array();
  for (const study::Exercise& exercise : study::exercises_for(profile.errors, profile.sound_moves))
    all.push_back(exercise_json(exercise));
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
