#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/move_query.hpp"
#include "core/base/expected.hpp"
#include "core/base/random.hpp"
#include "core/chess/game.hpp"
#include "core/formats/game_filter.hpp"
#include "core/human/forecaster.hpp"
#include "core/human/outcome_model.hpp"
#include "core/human/personal_policy.hpp"
#include "core/puzzles/mining.hpp"
#include "core/puzzles/puzzle_models.hpp"
#include "core/puzzles/rated_puzzle.hpp"
#include "core/review/choices.hpp"
#include "core/review/position_review.hpp"
#include "core/review/review.hpp"
#include "core/study/clustering/opening_clusters.hpp"
#include "core/study/drill/card.hpp"
#include "core/study/drill/groundwork.hpp"
#include "core/study/profile/player_record.hpp"
#include "core/study/repertoire/candidates.hpp"
#include "core/study/repertoire/opening_survey.hpp"
#include "plugin/api/config.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/position_question.hpp"
#include "plugin/api/results.hpp"
#include "plugin/api/sources/collections.hpp"
#include "plugin/api/sources/game_input.hpp"
#include "plugin/api/sources/position_input.hpp"
#include "plugin/api/sources/query_row.hpp"
#include "plugin/api/sources/roster.hpp"
#include "plugin/api/sources/row_input.hpp"
#include "plugin/api/watcher.hpp"

namespace blindspot::pool {
class EnginePool;
}

namespace blindspot::api {

class Batch;  // batch.hpp, which brings in the engines and the threads

/// Blindspot as a library. One object serves a whole program: it owns the engines, the cache and the models, starts or
/// loads each when it is first needed, and is safe on any thread.
///
/// A call blocks until its result is there. It throws Cancelled if its job is stopped, and another Error if it fails;
/// either way, other calls go on. A call on many records gives the results to a sink, in input order and on the
/// caller's thread, and tells the job of each record that it cannot use.
class Analyst {
 public:
  template <class... Results>
  using Sink = std::function<void(Results...)>;
  /// Told, on any thread, of what concerns no single call, such as a cache that cannot be used.
  using Warn = std::function<void(const std::string&)>;

  /// Throws Error if one of the configuration's model files cannot be read.
  explicit Analyst(Config config = {}, Warn warn = {});
  Analyst(Analyst&&) noexcept;
  Analyst& operator=(Analyst&&) noexcept;
  /// No call may still be running.
  ~Analyst();

  // Games. Any earlier notes of ours are taken out of them first.

  review::GameReview review(Game game, const GameOptions& options = {}, const Job& job = {});
  void review_all(GameInput& games, const GivenRating& rating, const Sink<InputGame&, const review::GameReview&>& sink,
                  const Job& job = {}, Sides sides = Sides::Chosen);
  /// The engine's labels, without the human models.
  void label_all(GameInput& games, analysis::Wanted wanted, const Sink<const InputGame&, const LabelledGame&>& sink,
                 const Job& job = {});
  /// The players' chances after each ply. The model was made for searches of depth 8.
  void outcomes(GameInput& games, const Sink<const InputGame&, std::span<const human::OutcomeChances>>& sink,
                const Job& job = {});
  /// What each game says of its players' ratings, from the moves alone. It needs no engine.
  void performances(GameInput& games, const Sink<const InputGame&, const ByColor<human::Performance>&>& sink,
                    const Job& job = {});
  /// From one player's performances, of which there is at least one.
  human::RatingEstimate rating(std::span<const human::Performance> games);
  /// A model of the player whom the filter names, as a file for `Config::models`. It needs no engine.
  PlayerModel learn_player(GameInput& games, const Job& job = {});
  /// The same model, ready for use. There is at least one game, and the oldest is first.
  human::Person person(std::span<const human::OwnGame> games, const Job& job = {});
  /// Where the judged player's points go, their plan, and the only moves that they miss.
  study::PlayerProfile profile(GameInput& games, const Job& job = {});
  /// The same of the games before a sortable day. Each item of the plan says how it has done since.
  study::PlayerProfile profile_before(const std::string& baseline, GameInput& games, const Job& job = {});
  /// The same of games that this has reviewed already.
  study::PlayerProfile profile(const study::PlayerRecord& record, const study::PlanKeeping& keeping = {}) const;
  std::vector<study::Card> drill(const study::PlayerProfile& profile, const Job& job = {});
  /// The same, with the parts that are known already. Those that are not are added to them.
  std::vector<study::Card> drill(const study::PlayerProfile& profile, study::Groundwork& known, const Job& job = {});
  /// For each of the solver's moves, the others that a card would accept.
  std::vector<std::vector<Move>> good_moves(const Puzzle& puzzle, const Job& job = {});
  /// What one reviewed game will add to any drill.
  study::Groundwork groundwork(const Game& game, const review::GameReview& review, const Job& job = {});
  /// Of the player whom the filter names. A line needs `fewest_games`, by default a thirtieth of the colour's.
  ByColor<study::OpeningSurvey> openings(GameInput& games, std::optional<std::size_t> fewest_games = {},
                                         const Job& job = {});
  /// The same of games at hand, oldest first.
  ByColor<study::OpeningSurvey> openings(std::span<const human::OwnGame> games,
                                         std::optional<std::size_t> fewest_games = {}, const Job& job = {});
  /// Against the player whom the filter names, or whose games these are.
  Preparation prepare(GameInput& games, const PreparationWish& wish = {}, const Job& job = {});
  Preparation prepare(std::span<const human::OwnGame> games, const PreparationWish& wish = {}, const Job& job = {});
  /// Reviews each student's games among `files`, and calls `done` after a student's last. One with no game is refused.
  void coach(std::span<const RosterRow> students, const std::vector<std::string>& files,
             const formats::GameFilter& filter,
             const Sink<const RosterRow&, InputGame&, const review::GameReview&>& sink,
             const Sink<const RosterRow&>& done, const Job& job = {});
  /// By their first `plies`.
  ClusteredGames cluster(GameInput& games, std::size_t plies, study::ClusteringOptions options, const Job& job = {});

  // Repertoires, which are pruned. `games` are their player's, and `peer` is whom they meet.

  /// There is at least one game, and the oldest is first. These two need no engine.
  RepertoireCheck check_repertoire(const study::Repertoires& repertoires, std::span<const human::OwnGame> games);
  study::Coverage coverage(const study::Repertoire& repertoire, const study::OpeningRecord& games, const Player& peer);
  std::vector<study::Card> line_cards(const study::Repertoire& repertoire, const study::OpeningRecord& games,
                                      const Player& peer, const Job& job = {});
  /// The sound moves in a position, those of `own` among them, by how they suit a player of the question's rating.
  std::vector<study::Candidate> candidates(const PositionQuestion& question, std::span<const Move> own,
                                           const Job& job = {});

  // Positions.

  review::PositionReview position(const PositionQuestion& question, const Job& job = {});
  /// A brief search of some legal moves, best first.
  std::vector<analysis::Line> lines_of(const History& history, const std::vector<Move>& moves, const Job& job = {});
  /// Whoever is to move, as one of the crowd of the question's rating.
  human::Person anybody(const PositionQuestion& question);
  /// The legal moves, with their chances for `mover`. It needs no engine.
  review::Choices choices(const PositionQuestion& question, const human::Person& mover);
  /// A move as that player would choose it, mistakes included. The position must have one.
  Move play(const History& history, const Player& player, Random& random, const Job& job = {});
  Move play(const History& history, const human::Person& person, Random& random, const Job& job = {});
  /// The seconds that such a player takes over that move, drawn anew each time.
  double think(const History& history, const Player& player, const human::ClockFace& clock, Random& random,
               const Job& job = {});
  /// Whether that side, played as by a person, takes a draw. The position must have a move.
  bool accepts_draw(const History& history, Color side, const Job& job = {});
  /// Live analysis, with an engine of its own. It may outlive this.
  Watcher watch(Warn warn = {});
  human::Prediction predict(const analysis::MoveQuery& query, const Job& job = {});
  /// `rows` has kQueryColumns.
  void predict_all(RowInput& rows, const Sink<const QueryRow&, const human::Prediction&>& sink, const Job& job = {});
  Ranking rank(PositionInput& positions, const Collections& known, const RankOptions& options, const Job& job = {});

  // Puzzles. A doubt about a solution is confirmed at `verify_depth`, by default four plies deeper.

  Expected<puzzles::RatedPuzzle> rate(const puzzles::PuzzleQuery& query, std::optional<int> verify_depth = {},
                                      const Job& job = {});
  void rate_all(PositionInput& input, std::optional<int> verify_depth,
                const Sink<const InputPosition&, const puzzles::RatedPuzzle&>& sink, const Job& job = {});
  /// Each position is given once.
  MiningSummary mine(GameInput& games, const puzzles::MiningOptions& options,
                     const Sink<const InputGame&, const puzzles::GamePuzzle&>& sink, const Job& job = {});
  /// The tags that a forest, learnt from the collection itself, disputes.
  AuditSummary audit(PositionInput& input, const AuditOptions& options, const Sink<const DoubtedTag&>& sink,
                     const Job& job = {});

  // The parts, for work of one's own.

  const Config& config() const;
  const ModelSet& models() const;
  const human::HumanModels& human_models();
  const puzzles::PuzzleModels& puzzle_models();
  /// Results stay the same for as long as these two do. The first covers the version, the models and the settings; the
  /// second starts the engine.
  std::string settings_stamp() const;
  std::string engine_stamp();
  /// Starts an engine of its own, and searches once. Throws EngineError if that fails.
  void check_engine(const Job& job = {}) const;
  /// It has engines if they are wanted, and the configuration uses them.
  Batch batch(const Job& job, bool wants_engines = true);

 private:
  struct Parts;

  /// Throws UsageError if the configuration uses no engine.
  Batch batch_with_engines(const Job& job);
  pool::EnginePool& pool();
  puzzles::PuzzleRater rater(std::optional<int> verify_depth);

  std::unique_ptr<Parts> parts_;
};

/// Reads all the games, and keeps the first `plies` of each. Throws Error beyond `most` games, and if there is none.
OpeningGames read_openings(GameInput& games, std::size_t plies, std::size_t most, std::string_view tag, const Job& job);

}  // namespace blindspot::api
