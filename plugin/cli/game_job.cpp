#include "plugin/cli/game_job.hpp"

#include <fmt/core.h>

namespace blindspot {

std::vector<Flag> GameJob::flags() {
  Command all;
  all.add(files_argument("games", "PGN files", files))
      .add(output_flag(output))
      .add(number_flag("--rating", "The players' rating (default: from the tags, else 1500 on Lichess)", 100, 4000,
                       rating))
      .add(setting_flags("rating.", sources))
      .add(selection.flags())
      .add(engine_flags(sources));
  return all.flags;
}

Settings GameJob::settings() const {
  Settings loaded = load_settings(sources);
  loaded.rating.given = rating;
  return loaded;
}

GameTask GameJob::task(const Game& game, const Settings& settings, Console& console) const {
  GameTask wanted{game.history(), selection.sides(game)};
  wanted.ended_in_draw = game.is_finished() && !game.winner();
  wanted.on_progress = [&console](double positions) { console.advance(positions); };
  if (settings.trust_evals) {
    wanted.hints.emplace_back();
    for (const GameMove& node : game.main_line.moves) wanted.hints.push_back(commented_score(node));
  }
  return wanted;
}

void AssumedRatingNote::check(const Rating& rating, Console& console) {
  if (!rating.assumed || told_) return;
  told_ = true;
  console.note(
      fmt::format("players with no rating in the tags are taken as {} on Lichess; --rating gives another", rating.own));
}

}  // namespace blindspot
