#pragma once

#include "plugin/cli/game_input.hpp"

namespace blindspot {

/// What `annotate` and `label` share: which games, whose moves, at what rating, searched how.
struct GameJob {
  std::vector<std::string> files;
  std::string output;
  GameSelection selection;
  SettingSources sources;
  std::optional<int> rating;

  std::vector<Flag> flags();
  Settings settings() const;
  GameTask task(const Game& game, const Settings& settings, Console& console) const;
};

/// Says once that a rating had to be assumed.
class AssumedRatingNote {
 public:
  void check(const Rating& rating, Console& console);

 private:
  bool told_ = false;
};

}  // namespace blindspot
