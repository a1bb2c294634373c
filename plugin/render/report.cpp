#include "plugin/render/report.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/game.hpp"
#include "core/formats/names.hpp"
#include "core/review/game_row.hpp"
#include "core/review/review.hpp"
#include "plugin/api/practice_stock.hpp"
#include "plugin/api/resources.hpp"
#include "plugin/render/drill_json.hpp"
#include "plugin/render/json.hpp"
#include "plugin/render/markup.hpp"
#include "plugin/render/profile_json.hpp"
#include "plugin/render/review_json.hpp"

namespace blindspot::render {
namespace {

std::string asset(std::string_view name) { return std::string(api::resource(fmt::format("web/{}", name)).value()); }

/// A report may hold 50,000 moves, so they keep only the keys that the page reads, and only where those have a value.
/// `ShownKey` in plugin/web/api/types.d.ts lists the same.
Json without_ballast(Json review) {
  for (Json& move : review["moves"]) {
    Json kept;
    for (const char* key : {"san",       "uci",     "eval",       "best",       "best_san",  "judgement",
                            "only_move", "missed",  "p_overlook", "curve",      "likeliest", "note",
                            "sign",      "key",     "book",       "clock",      "seconds",   "usual_seconds",
                            "shown",     "comment", "drawings",   "hides_note", "signs",     "alternatives"}) {
      Json& value = move[key];
      // NOLINTNEXTLINE(readability-container-size-empty): to JSON, no string is empty
      if (!value.empty() && value != "" && value != false) kept[key] = std::move(value);
    }
    move = std::move(kept);
  }
  return review;
}

/// Without data it is the app, which asks its server.
std::string page(const std::string& title, const Json& json) {
  // In JSON a "<" can only be within a string, where this spells it without ending the script.
  std::string data = to_text(json);
  replace_all(data, "<", "\\u003c");
  const std::string frame = asset("page.html");
  const std::vector<std::pair<std::string_view, std::string>> slots{
      {"{{connect}}", json.is_null() ? "'self'" : "'none'"},
      {"{{title}}", escaped_markup(title)},
      {"/* {{style}} */", asset("bundle.css")},
      {"<!-- {{pieces}} -->", asset("pieces.svg")},
      {"\"{{data}}\"", std::move(data)},
      {"/* {{script}} */", asset("bundle.js")}};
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

}  // namespace

Report::Report(std::string player)
    : player_(std::move(player)),
      games_(std::make_unique<Json>(Json::array())),
      rows_(std::make_unique<Json>(Json::array())) {}

Report::~Report() = default;

void Report::add(std::size_t index, const Game& game, const review::GameReview& review) {
  games_->push_back(without_ballast(review_json(index, game, review)));
  review::GameRow row = review::row_of(game, {});
  row.add_review(review);
  rows_->push_back(row_json(index, row));
  record_.add(index, game, review);
}

std::string Report::html(const study::PlayerProfile& profile, std::span<const study::Card> drill) const {
  return page(
      player_.empty() ? "Blindspot report" : player_ + " · Blindspot report",
      {{"player", player_},
       {"key", formats::fold_case(player_)},
       {"rating", profile.rating.on_lichess()},
       {"games", *games_},
       {"rows", *rows_},
       {"profile", player_.empty() ? Json() : profile_json(profile)},
       {"drill", cards_json(drill)},
       {"exercises", exercises_json(profile)},
       {"puzzles", cards_json(study::practice_to_take_away(profile.rating.on_lichess(), drill, api::practice_stock()))},
       {"schedule", schedule_json()}});
}

std::string app_html() { return page("Blindspot", nullptr); }

bool is_our_page(std::string_view html) {
  return html.find(R"(<meta name="generator" content="Blindspot">)") != std::string_view::npos;
}

std::string overview_html(std::span<const Student> students) {
  Json rows = Json::array();
  for (const auto& [name, file, profile] : students)
    rows.push_back({{"name", name}, {"file", file}, {"profile", profile_json(profile, false)}});
  return page("Students · Blindspot", {{"students", std::move(rows)}});
}

std::string homework_html(const std::string& student, const Json& homework) {
  return page("Homework · Blindspot", {{"student", student}, {"homework", homework}});
}

}  // namespace blindspot::render
