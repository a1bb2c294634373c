#include "plugin/render/repertoire_json.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/explain/wording.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

constexpr Variant kStandard = Variant::Standard;

Json path_json(Color side, const History& history) {
  return {{"colour", to_lower(name(side))},
          {"moves", moves_json(history.moves(), kStandard)},
          {"san", to_numbered_san(history.start(), history.moves())}};
}

Json results_json(const study::Results& results) {
  return {{"games", results.games},
          {"score", rounded(results.score(), 1000)},
          {"expected", rounded(results.expected_score(), 1000)}};
}

Json mistake_json(const explain::Explanation& why) {
  return {{"mistake", to_uci(why.played, kStandard)},
          {"refutation", moves_json(why.refutation.line.moves, kStandard)},
          {"better", moves_json(why.better.line.moves, kStandard)},
          {"text", explain::in_words(why, explain::Advice::BetterIs)}};
}

}  // namespace

Json openings_json(const ByColor<study::Repertoire>& repertoires) {
  Json json{{"lines", Json::array()}, {"errors", Json::array()}};
  for (const Color side : kColors) {
    const study::Repertoire& repertoire = repertoires[side];
    for (std::size_t at = 0; at < repertoire.lines.size(); ++at) {
      const study::RepertoireLine& line = repertoire.lines[at];
      Json entry = path_json(side, line.history);
      entry["name"] = line.name.empty() ? Json() : Json(line.name);
      entry.update(results_json(line.results));
      entry["leaves_book"] = line.leaves_book ? Json(*line.leaves_book + 1) : Json();
      entry["transposes"] = line.transposes;
      entry["weak"] = std::count(repertoire.weak_lines.begin(), repertoire.weak_lines.end(), at) > 0;
      json["lines"].push_back(std::move(entry));
    }
    for (const study::RepeatedError& error : repertoire.errors) {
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
  Json json = openings_json(preparation.repertoires);
  json["traps"] = Json::array();
  for (const Color side : kColors) {
    for (const study::PreparedLine& trap : preparation.traps[side]) {
      Json entry = path_json(side, trap.history);
      entry["games"] = trap.games;
      entry["reach"] = rounded(trap.reach, 1000);
      entry["p_mistake"] = rounded(trap.mistake_chance(), 1000);
      entry.update(mistake_json(trap.why));
      for (const study::LikelyMove& mistake : trap.mistakes)
        entry["mistakes"].push_back({{"uci", to_uci(mistake.move, kStandard)}, {"p", rounded(mistake.chance, 1000)}});
      json["traps"].push_back(std::move(entry));
    }
  }
  return json;
}

}  // namespace blindspot::render
