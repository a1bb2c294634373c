#pragma once

#include <string>

#include "core/profile/player_record.hpp"
#include "core/ranking/traits.hpp"

namespace blindspot {

/// Gathers reviewed games into one page that needs nothing else.
class Report {
 public:
  /// `player` is empty if both sides of the games are judged. The page then has no blind spots, which are one person's.
  explicit Report(std::string player) : player_(std::move(player)) {}

  /// The game must hold none of our notes.
  void add(std::size_t index, const Game& game, const Review& review);
  PlayerProfile profile() const { return record_.profile(); }
  std::string html(const PlayerProfile& profile, const PuzzleModels& models) const;

 private:
  std::string player_;
  std::string games_;  // JSON objects, with commas between
  PlayerRecord record_;
};

struct Student {
  std::string name;
  std::string file;  ///< of their report, beside the overview
  PlayerProfile profile;
};

bool is_our_page(std::string_view html);
std::string overview_html(std::span<const Student> students);

}  // namespace blindspot
