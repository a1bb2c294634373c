#pragma once

#include <cstddef>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "core/chess/game.hpp"
#include "core/review/review.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::render {

/// Gathers reviewed games into one page that needs nothing else.
class Report {
 public:
  /// `player` is empty if both sides of the games are judged. The page then has no plan, which is one person's.
  explicit Report(std::string player);
  ~Report();

  /// The game must hold none of our notes.
  void add(std::size_t index, const Game& game, const review::GameReview& review);
  const study::PlayerRecord& record() const { return record_; }
  std::string html(const study::PlayerProfile& profile, std::span<const study::Card> drill) const;

 private:
  std::string player_;
  std::unique_ptr<nlohmann::ordered_json> games_;  // apart, so that this header needs no more of the library
  std::unique_ptr<nlohmann::ordered_json> rows_;
  study::PlayerRecord record_;
};

struct Student {
  std::string name;
  std::string file;  ///< of their report, beside the overview
  study::PlayerProfile profile;
};

/// The same page, with the data left to the server.
std::string app_html();

/// A page on which it is solved, and which needs nothing else.
std::string homework_html(const std::string& student, const nlohmann::ordered_json& homework);

bool is_our_page(std::string_view html);
std::string overview_html(std::span<const Student> students);

}  // namespace blindspot::render
