#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/game_analysis.hpp"
#include "core/chess/history.hpp"
#include "core/chess/piece.hpp"
#include "core/human/rating_scale.hpp"
#include "core/puzzles/tag_audit.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "core/study/ranking/preference_model.hpp"
#include "core/study/repertoire/coverage.hpp"
#include "core/study/repertoire/deviation.hpp"
#include "core/study/repertoire/opening_survey.hpp"
#include "core/study/repertoire/outlook.hpp"
#include "core/study/repertoire/preparation.hpp"
#include "core/study/repertoire/repertoire.hpp"
#include "core/tactics/theme_rules.hpp"
#include "plugin/api/sources/roster.hpp"

namespace blindspot::api {

// What the Analyst's calls take and give, beyond the types of core/.

/// Whose moves are judged. With `Both`, the story, the report and the plan are still the chosen player's.
enum class Sides : std::uint8_t { Chosen, Both };

struct GameOptions {
  ByColor<bool> judged{{true, true}};
  GivenRating rating;
  Sides sides = Sides::Chosen;
};

struct LabelledGame {
  analysis::GameAnalysis analysis;
  ByColor<human::Rating> ratings;
};

struct PlayerModel {
  std::string file;
  std::size_t games = 0;  ///< that it learnt from
  std::size_t moves = 0;
};

struct RepertoireCheck {
  ByColor<std::optional<study::Coverage>> coverage;
  std::vector<study::Deviation> deviations;
};

struct PreparationWish {
  std::optional<std::size_t> fewest_games;  ///< for a line of their tree
  /// The user's, pruned, by the user's colour. Without one, any sound line will do.
  ByColor<std::optional<study::Repertoire>> repertoires;
  ByColor<bool> searched{{true, true}};  ///< the opponent's colours that get errors and traps
};

/// By the opponent's colour.
struct Preparation {
  ByColor<study::OpeningSurvey> surveys;
  ByColor<std::vector<study::LikelyLine>> likely;
  ByColor<std::vector<study::PreparedLine>> traps;
  ByColor<bool> lacks_repertoire;  ///< the one that was given has no move against that colour
};

struct MiningSummary {
  std::size_t candidates = 0;
  std::size_t puzzles = 0;
  std::map<std::string, std::size_t> dropped;  ///< by the cause
};

struct AuditOptions {
  tactics::Themes themes;  ///< empty for the tactical ones
  std::uint64_t seed = 1;
};

struct DoubtedTag {
  std::size_t index;
  std::string puzzle_id;
  puzzles::TagAudit::Doubt doubt;
};

struct AuditSummary {
  std::size_t doubts = 0;
  tactics::Themes too_rare;
};

struct RankOptions {
  enum class Method : std::uint8_t { Learned, Arp };

  Method method = Method::Learned;
  std::uint64_t seed = 1;
  std::vector<std::size_t> sample_sizes;  ///< for ARP; empty: drawn from the seed
  bool whole_records = false;             ///< or else only their FENs are kept
};

struct Ranking {
  struct Entry {
    std::size_t index;
    std::string text;  ///< the FEN, or the whole record
    double score;
  };

  std::vector<Entry> entries;  ///< best first
  std::size_t tied = 0;
  /// Of the liked, in cross-validation. Absent if the collections are too small for that.
  std::optional<double> top_half_share;
  std::optional<study::PreferenceModel::Summary> preferences;  ///< from the learned method
  std::vector<std::size_t> sample_sizes;                       ///< from ARP
};

/// The openings of some games.
struct OpeningGames {
  std::vector<History> games;
  std::vector<std::size_t> indices;
  std::vector<std::string> players;           ///< "White - Black", or empty
  std::vector<std::string> tags;              ///< the one that was asked for
  std::vector<std::optional<double>> points;  ///< the player's, if the filter names one
  std::vector<Color> sides;                   ///< the player's; empty if there is none
};

struct ClusteredGames {
  OpeningGames input;
  study::OpeningClusters clusters;
};

}  // namespace blindspot::api
