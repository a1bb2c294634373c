#include "plugin/render/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "core/base/text.hpp"
#include "core/formats/names.hpp"
#include "core/study/profile/blind_spots.hpp"
#include "core/study/ranking/preference_model.hpp"
#include "core/study/ranking/traits.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/render/game_json.hpp"
#include "plugin/render/markup.hpp"
#include "plugin/render/profile_json.hpp"

namespace blindspot::render {
namespace {

std::string asset(std::string_view name) { return std::string(api::resource(fmt::format("web/{}", name)).value()); }

/// The modules become one, each behind those that it imports.
std::string script() {
  std::string all;
  for (const char* module : {"dom", "position", "board", "charts", "progress", "exports", "game-view", "lists",
                             "profile-view", "drill-view", "main"}) {
    const std::string source = asset(fmt::format("{}.js", module));
    for (const std::string_view line : split(source, '\n')) {
      if (!line.starts_with("import ")) all.append(line).append("\n");
    }
  }
  return all;
}

std::string page(const std::string& title, std::string data) {
  // In JSON a "<" can only be within a string, where this spells it without ending the script.
  replace_all(data, "<", "\\u003c");
  const std::string frame = asset("page.html");
  const std::vector<std::pair<std::string_view, std::string>> slots{{"{{title}}", escaped_markup(title)},
                                                                    {"/* {{style}} */", asset("style.css")},
                                                                    {"<!-- {{pieces}} -->", asset("pieces.svg")},
                                                                    {"\"{{data}}\"", std::move(data)},
                                                                    {"/* {{script}} */", script()}};
  // In one pass, so that a user's text is never taken for a slot.
  std::string html;
  std::size_t done = 0;
  for (const auto& [slot, content] : slots) {
    const std::size_t at = frame.find(slot, done);
    html.append(frame, done, at - done).append(content);
    done = at + slot.size();
  }
  return html.append(frame, done);
}

/// The learned ranker's score of each moment, with the missed as the liked; empty if there are too few to learn from.
std::vector<double> ranker_scores(const study::PlayerProfile& profile, const puzzles::PuzzleModels& models) {
  std::vector<study::Traits> missed;
  std::vector<study::Traits> found;
  for (std::size_t at = 0; at < profile.positions.size(); ++at)
    (profile.attempts[at].missed ? missed : found).emplace_back(models, profile.positions[at].puzzle);
  if (std::min(missed.size(), found.size()) < study::PreferenceModel::kFewest) return {};
  const study::PreferenceModel preferences(missed, found, 1);
  std::vector<double> scores;
  auto next = missed.begin();
  for (const study::OnlyMoveAttempt& attempt : profile.attempts)
    scores.push_back(attempt.missed ? preferences.score(*next++) : 0);
  return scores;
}

}  // namespace

void Report::add(std::size_t index, const Game& game, const review::Review& review) {
  games_.append(games_.empty() ? "" : ",\n").append(report_game_json(index, game, review));
  record_.add(index, game, review);
}

std::string Report::html(const study::PlayerProfile& profile, const puzzles::PuzzleModels& models) const {
  return page(player_.empty() ? "Blindspot report" : player_ + " · Blindspot report",
              fmt::format(R"({{"player":{},"key":{},"games":[{}],"profile":{},"drill":{},"students":null}})",
                          json_string(player_), json_string(formats::fold_case(player_)), games_,
                          player_.empty() ? "null" : profile_json(profile),
                          drill_json(profile, ranker_scores(profile, models))));
}

bool is_our_page(std::string_view html) {
  return html.find(R"(<meta name="generator" content="Blindspot">)") != std::string_view::npos;
}

std::string overview_html(std::span<const Student> students) {
  std::vector<std::string> rows;
  for (const auto& [name, file, profile] : students)
    rows.push_back(fmt::format(R"({{"name":{},"file":{},"profile":{}}})", json_string(name), json_string(file),
                               profile_json(profile, false)));
  return page(
      "Students · Blindspot",
      fmt::format(R"({{"player":"","key":"","games":[],"profile":null,"drill":[],"students":[{}]}})", join(rows, ",")));
}

}  // namespace blindspot::render
