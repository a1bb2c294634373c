#include "plugin/render/profile_json.hpp"

#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/study/profile/blind_spots.hpp"
#include "core/study/profile/wording.hpp"
#include "plugin/render/json.hpp"
#include "plugin/render/plan_json.hpp"

namespace blindspot::render {
namespace {

/// The figures of a profile are too rough for more digits.
Json figure(double number) { return rounded(number, 1000); }

Json tally_json(const study::MissTally& tally, bool with_positions) {
  Json json{{"met", tally.attempts.size()},   {"missed", tally.missed},   {"expected", figure(tally.expected)},
            {"ratio", figure(tally.ratio())}, {"low", figure(tally.low)}, {"high", figure(tally.high)}};
  if (with_positions) json["positions"] = tally.attempts;
  return json;
}

Json finding_json(const study::Finding& finding, bool with_positions) {
  constexpr std::array<const char*, 3> kVerdicts{"usual", "blind spot", "strength"};
  Json json{{"group", finding.kind.group},
            {"name", finding.kind.name},
            {"verdict", kVerdicts[static_cast<std::size_t>(finding.status)]},
            {"sentence", finding.status == study::Finding::Status::Usual ? "" : study::finding_sentence(finding)},
            {"z", figure(finding.z)}};
  json.update(tally_json(finding.tally, with_positions));
  return json;
}

Json position_json(const study::PlayerProfile& profile, std::size_t at) {
  const study::OnlyMovePosition& position = profile.positions[at];
  const History& history = position.puzzle.history;
  return {{"index", position.game},
          {"ply", position.ply + 1},
          {"fen", to_fen(history.current(), history.variant())},
          {"best", to_uci(position.puzzle.solution[0], history.variant())},
          {"san", to_san(history.current(), position.puzzle.solution[0])},
          {"missed", profile.attempts[at].missed},
          {"p_miss", figure(profile.spots.at_rating[at])},
          {"cost", std::lround(position.cost)}};
}

}  // namespace

Json profile_json(const study::PlayerProfile& profile, bool with_positions) {
  Json json{{"games", profile.games},
            {"duplicates", profile.duplicates},
            {"finished", profile.finished},
            {"points", profile.points},
            {"accuracy", figure(profile.accuracy)},
            {"rating", profile.rating.own},
            {"scale", name(profile.rating.scale)},
            {"rating_assumed", profile.rating.assumed},
            {"level", profile.plays_like ? Json(*profile.plays_like) : Json()},
            {"enough", profile.has_enough()},
            {"summary", study::overall_sentences(profile)},
            {"overall", tally_json(profile.overall, false)}};
  for (const char* list : {"categories", "trend", "positions"}) json[list] = Json::array();
  for (const study::Finding& finding : profile.spots.findings)
    json["categories"].push_back(finding_json(finding, with_positions));
  for (const study::Period& period : profile.trend) {
    Json entry{{"from", period.first_date},
               {"to", period.last_date},
               {"games", period.games},
               {"accuracy", figure(period.accuracy)}};
    entry.update(tally_json(period.tally, with_positions));
    json["trend"].push_back(std::move(entry));
  }
  for (std::size_t at = 0; with_positions && at < profile.positions.size(); ++at)
    json["positions"].push_back(position_json(profile, at));
  json.update(plan_json(profile));
  return json;
}

}  // namespace blindspot::render
