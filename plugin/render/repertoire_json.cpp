#include "plugin/render/repertoire_json.hpp"

#include <array>
#include <cstddef>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/wording.hpp"
#include "core/openings/book.hpp"
#include "plugin/render/opening_words.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

constexpr Variant kStandard = Variant::Standard;

Json path_json(Color side, const History& history) {
  return {{"colour", to_lower(name(side))},
          {"moves", moves_json(history.moves(), kStandard)},
          {"san", to_numbered_san(history.start(), history.moves())}};
}

Json mistake_json(const explain::Explanation& why) {
  return {{"mistake", to_uci(why.played, kStandard)},
          {"refutation", moves_json(why.refutation.line.moves, kStandard)},
          {"better", moves_json(why.better.line.moves, kStandard)},
          {"text", explain::in_words(why, explain::Advice::BetterIs)}};
}

Json trap_json(Color side, const study::PreparedLine& trap) {
  Json json = path_json(side, trap.history);
  json.update({{"name", opening_name_json(trap.history)},
               {"games", trap.games},
               {"reach", rounded(trap.reach, 1000)},
               {"p_mistake", rounded(trap.mistake_chance, 1000)}});
  json.update(mistake_json(trap.why));
  for (const study::LikelyMove& mistake : trap.mistakes) {
    json["mistakes"].push_back({{"uci", to_uci(mistake.move, kStandard)},
                                {"p", trap.mistake_chance ? rounded(mistake.chance, 1000) : Json()},
                                {"games", mistake.games}});
  }
  json["fault"] = fault_in_words(trap.why);
  json["chances"] = chances_in_words(trap);
  json["leaves_repertoire"] = trap.departure ? Json(trap.departure->ply + 1) : Json();
  json["if_right"] = {{"moves", moves_json(trap.if_right.pv, kStandard)},
                      {"eval", score_json({trap.if_right.score, side})},
                      {"text", if_right_in_words(trap)}};
  return json;
}

Json likely_json(Color side, const study::LikelyLine& line) {
  constexpr std::array kEnds{"no-answer", "new-to-them", "games-end", "branches"};
  Json json = path_json(side, line.history);
  json.update({{"name", opening_name_json(line.history)},
               {"games", line.games},
               {"reach", rounded(line.reach, 1000)},
               {"then", moves_json(line.whole.moves().subspan(line.history.plies()), kStandard)},
               {"end", kEnds[static_cast<std::size_t>(line.end)]},
               {"advice", line.advice ? moves_json(line.advice->pv, kStandard) : Json::array()},
               {"text", outlook_in_words(line)}});
  return json;
}

Json coverage_json(Color side, const study::Coverage& coverage) {
  Json json{{"colour", to_lower(name(side))}, {"shares", Json::array()}, {"gaps", Json::array()}};
  for (const double share : coverage.shares) json["shares"].push_back(rounded(share));
  for (const study::Gap& gap : coverage.gaps) {
    Json& entry = json["gaps"].emplace_back(path_json(side, gap.history));
    entry.update({{"name", opening_name_json(gap.history)}, {"games", gap.games}, {"chance", rounded(gap.chance)}});
  }
  return json;
}

}  // namespace

Json results_json(const study::Results& results) {
  return {{"games", results.games},
          {"score", rounded(results.score(), 1000)},
          {"expected", rounded(results.expected_score(), 1000)}};
}

Json opening_name_json(const History& history) {
  const auto opening = openings::opening_of(history);
  return opening ? Json(opening->name) : Json();
}

Json deviation_json(const study::Deviation& deviation) {
  constexpr std::array kBy{"player", "opponent", "nobody"};
  Json json{{"index", deviation.game}, {"opponent", deviation.opponent}, {"date", deviation.date}};
  json.update(path_json(deviation.side, deviation.history));
  json.update({{"by", kBy[static_cast<std::size_t>(deviation.by)]},
               {"ply", deviation.history.plies() + 1},
               {"played", deviation.played.is_null() ? Json() : Json(to_uci(deviation.played, kStandard))},
               {"meant", moves_json(deviation.meant, kStandard)},
               {"text", deviation_in_words(deviation)}});
  return json;
}

Json repertoire_json(const api::RepertoireCheck& check) {
  Json json{{"deviations", Json::array()}, {"coverage", Json::array()}};
  for (const study::Deviation& deviation : check.deviations) json["deviations"].push_back(deviation_json(deviation));
  for (const Color side : kColors) {
    if (const auto& coverage = check.coverage[side]) json["coverage"].push_back(coverage_json(side, *coverage));
  }
  return json;
}

Json candidates_json(const History& history, std::span<const study::Candidate> candidates) {
  const Position& position = history.current();
  Json all = Json::array();
  for (const study::Candidate& candidate : candidates) {
    Json& json = all.emplace_back(step_json(position, candidate.move, history.variant()));
    json.update({{"eval", score_json({candidate.score, position.turn()})},
                 {"opponent_errs", rounded(candidate.opponent_errs, 100)},
                 {"needs_hard_move", rounded(candidate.needs_hard_move, 100)},
                 {"fault", candidate.why ? fault_in_words(*candidate.why) : ""},
                 {"to_error", steps_json(position, candidate.to_error, history.variant())},
                 {"to_hard_move", steps_json(position, candidate.to_hard_move, history.variant())}});
  }
  return all;
}

Json openings_json(const ByColor<study::OpeningSurvey>& surveys) {
  Json json{{"lines", Json::array()}, {"errors", Json::array()}};
  for (const Color side : kColors) {
    const study::OpeningSurvey& survey = surveys[side];
    for (std::size_t at = 0; at < survey.lines.size(); ++at) {
      const study::SurveyLine& line = survey.lines[at];
      Json entry = path_json(side, line.history);
      entry["name"] = line.name.empty() ? Json() : Json(line.name);
      entry.update(results_json(line.results));
      entry["leaves_book"] = line.leaves_book ? Json(*line.leaves_book + 1) : Json();
      entry["transposes"] = line.transposes;
      entry["weak"] = line.is_weak;
      entry["worst"] = survey.worst == at;
      json["lines"].push_back(std::move(entry));
    }
    for (const study::RepeatedError& error : survey.errors) {
      Json entry = path_json(side, error.history);
      entry.update(results_json(error.results));
      entry["loss"] = rounded(error.loss, 10);
      entry.update(mistake_json(error.why));
      json["errors"].push_back(std::move(entry));
    }
  }
  return json;
}

Json preparation_json(const api::Preparation& preparation) {
  Json json = openings_json(preparation.surveys);
  json["likely"] = json["traps"] = Json::array();
  for (const Color side : kColors) {
    json["games"][to_lower(name(side))] = preparation.surveys[side].results.games;
    for (const study::LikelyLine& line : preparation.likely[side]) json["likely"].push_back(likely_json(side, line));
    for (const study::PreparedLine& trap : preparation.traps[side]) json["traps"].push_back(trap_json(side, trap));
  }
  return json;
}

}  // namespace blindspot::render
