#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/review/review.hpp"
#include "core/study/drill/groundwork.hpp"
#include "plugin/library/database.hpp"
#include "plugin/library/games.hpp"

namespace blindspot::library {

enum class ReviewState : std::uint8_t {
  Waiting,
  Outdated,  ///< it was reviewed under another stamp, or before a change
  Failed,    ///< the engine works, but not on this game
  Reviewed,
};

struct QueuedGame {
  Id id = 0;
  std::int64_t revision = 0;
  ReviewState state = ReviewState::Waiting;
  bool has_groundwork = false;

  /// Whether a plan and a drill can be made of it without an engine.
  bool is_ready() const { return state == ReviewState::Reviewed && has_groundwork; }
};

struct GameCounts {
  std::size_t games = 0;
  std::size_t reviewed = 0;
  std::size_t waiting = 0;  ///< the outdated among them
  std::size_t outdated = 0;
  std::size_t failed = 0;
  std::size_t uncounted = 0;  ///< left out of the plan
  std::size_t deleted = 0;
};

/// Something that was worked out from many games, in the form in which it is served.
struct Document {
  std::string basis;  ///< a checksum of all that went into it
  std::string text;
};

/// All that the library could work out again: reviews, and what follows from them.
class Reviews {
 public:
  explicit Reviews(Database& database) : database_(database) {}

  /// What reviews depend on now. Those with another are outdated, and those with this one no longer are.
  void set_stamp(const std::string& stamp);
  std::string stamp();

  /// Does nothing if the game has changed meanwhile.
  void put(const StoredGame& game, const std::string& stamp, const review::GameReview& review);
  void put_groundwork(const StoredGame& game, const study::Groundwork& groundwork);
  void set_aside(Id game, const std::string& fault);
  /// Those that were set aside wait again.
  void retry_failed();
  /// For a review that cannot be read.
  void discard(Id game);

  /// Absent if there is none of this revision of the game that can be read. It may have another stamp, unless it must
  /// be `current`.
  std::optional<review::GameReview> get(Id game, bool current);
  std::optional<study::Groundwork> groundwork(Id game);
  /// Whether this revision has a review with today's stamp.
  bool is_current(const StoredGame& game);

  GameCounts counts(Id person);
  /// The newest games that count for the plan.
  std::vector<QueuedGame> newest_counted(Id person, std::size_t most);
  /// The newest of all that wait or are outdated.
  std::vector<Id> waiting(Id person, std::size_t most);

  std::optional<Document> document(Id person, const std::string& kind);
  /// Empty if there is no such document.
  std::string basis(Id person, const std::string& kind);
  void put_document(Id person, const std::string& kind, const Document& document);
  /// How many of their games had been reviewed when their plan was last found up to date.
  std::size_t studied(Id person);
  void set_studied(Id person, std::size_t games);

 private:
  Database& database_;
};

}  // namespace blindspot::library
