#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/chess/game.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/formats/position_record.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/study/clustering/linkage.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "core/study/ranking/arp.hpp"
#include "core/study/ranking/preference_model.hpp"
#include "core/study/ranking/top_half.hpp"
#include "core/study/ranking/traits.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/sources/collections.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/position_input.hpp"

namespace blindspot::api {
namespace {

using Scorer = std::function<std::vector<double>(std::span<const formats::PositionRecord>)>;

Scorer arp_scorer(const Collections& known, const RankOptions& options, Ranking& ranking) {
  const std::array boards{boards_of(known.liked), boards_of(known.disliked)};
  ranking.sample_sizes = options.sample_sizes.empty() ? study::draw_sample_sizes(options.seed) : options.sample_sizes;
  study::Arp arp(boards[0], boards[1], ranking.sample_sizes);
  ranking.top_half_share = study::cross_validate_arp(boards, ranking.sample_sizes);
  return [arp = std::move(arp)](std::span<const formats::PositionRecord> records) {
    std::vector<double> scores;
    for (const formats::PositionRecord& record : records) scores.push_back(arp.score(record.board));
    return scores;
  };
}

Scorer learned_scorer(const Collections& known, std::uint64_t seed, bool with_solutions,
                      const puzzles::PuzzleModels& models, int threads, Ranking& ranking) {
  study::PreferenceModel preferences(traits_of(known.liked, models, threads),
                                     traits_of(known.disliked, models, threads), seed);
  ranking.preferences = preferences.summary(with_solutions);
  ranking.top_half_share = ranking.preferences->top_half_share;
  return [&models, preferences = std::move(preferences), threads](std::span<const formats::PositionRecord> records) {
    std::vector<double> scores;
    for (const study::Traits& traits : traits_of(records, models, threads)) scores.push_back(preferences.score(traits));
    return scores;
  };
}

}  // namespace

Ranking Analyst::rank(PositionInput& positions, const Collections& known, const RankOptions& options, const Job& job) {
  constexpr std::size_t kAtOnce = 1000;
  Ranking ranking;
  auto next = positions.next();
  const bool with_solutions = next && !next->record.puzzle.solution.empty();
  const Scorer scorer =
      options.method == RankOptions::Method::Arp
          ? arp_scorer(known, options, ranking)
          : learned_scorer(known, options.seed, with_solutions, puzzle_models(), config().pool.jobs, ranking);
  std::vector<double> scores;
  job.tell(WorkBegun{"positions", positions.count()});
  while (next) {
    job.throw_if_stopped();
    std::vector<formats::PositionRecord> records;
    for (; next && records.size() < kAtOnce; next = positions.next()) {
      ranking.entries.push_back(
          {next->origin.index, std::move(options.whole_records ? next->record.text : next->record.fen), 0});
      records.push_back(std::move(next->record));
    }
    for (const double score : scorer(records)) {
      ranking.entries[scores.size()].score = score;
      scores.push_back(score);
    }
    job.tell(WorkDone{static_cast<double>(records.size())});
  }
  job.tell(WorkEnded{});
  ranking.tied = study::count_ties(scores);
  std::stable_sort(ranking.entries.begin(), ranking.entries.end(),
                   [](const auto& a, const auto& b) { return a.score > b.score + 1e-9; });
  return ranking;
}

OpeningGames read_openings(GameInput& games, std::size_t plies, std::size_t most, std::string_view tag,
                           const Job& job) {
  OpeningGames all;
  games.accept_any_length();
  games.count_each_once();
  job.tell(WorkBegun{"positions", games.count_positions()});
  while (auto record = games.next()) {
    job.throw_if_stopped();
    if (all.games.size() == most)
      throw Error(fmt::format("complete linkage takes at most {} games; use k-means", most));
    const History history = record->game.history();
    all.games.push_back(history.first(std::min(history.plies(), plies)));
    all.indices.push_back(record->origin.index);
    const Color side = record->judged[Color::White] ? Color::White : Color::Black;
    const bool has_player = !games.filter().players.empty() || !games.filter().opponents.empty();
    if (has_player) all.sides.push_back(side);
    all.points.push_back(has_player ? points_of(record->game, side) : std::nullopt);
    const Game& game = record->game;
    all.players.push_back(game.tag("White").empty() ? ""
                                                    : fmt::format("{} - {}", game.tag("White"), game.tag("Black")));
    all.tags.emplace_back(game.tag(tag));
    job.tell(WorkDone{static_cast<double>(history.plies() + 1)});
  }
  job.tell(WorkEnded{});
  if (all.games.empty()) throw Error("there are no games to cluster");
  return all;
}

ClusteredGames Analyst::cluster(GameInput& games, std::size_t plies, study::ClusteringOptions options, const Job& job) {
  options.threads = config().pool.jobs;
  OpeningGames input =
      read_openings(games, plies, options.complete_linkage ? study::kMostForLinkage : SIZE_MAX, "", job);
  study::OpeningClusters clusters = input.sides.empty()
                                        ? study::OpeningClusters(input.games, options)
                                        : study::OpeningClusters::by_colour(input.games, input.sides, options);
  if (options.count > clusters.list.size())
    job.tell(Notice{fmt::format("these games are too alike for so many clusters; there are {}", clusters.list.size())});
  return {std::move(input), std::move(clusters)};
}

}  // namespace blindspot::api
