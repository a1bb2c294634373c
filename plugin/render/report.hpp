#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/chess/game.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/review/review.hpp"
#include "core/study/profile/player_record.hpp"

namespace blindspot::render {

/// Gathers reviewed games into one page that needs nothing else.
class Report {
 public:
  /// `player` is empty if both sides of the games are judged. The page then has no blind spots, which are one person's.
  explicit Report(std::string player) : player_(std::move(player)) {}

  /// The game must hold none of our notes.
  void add(std::size_t index, const Game& game, const review::Review& review);
  study::PlayerProfile profile() const { return record_.profile(); }
  std::string html(const study::PlayerProfile& profile, const puzzles::PuzzleModels& models) const;

 private:
  std::string player_;
  std::string games_;  // JSON objects, with commas between
  study::PlayerRecord record_;
};

struct Student {
  std::string name;
  std::string file;  ///< of their report, beside the overview
  study::PlayerProfile profile;
};

bool is_our_page(std::string_view html);
std::string overview_html(std::span<const Student> students);

}  // namespace blindspot::render
