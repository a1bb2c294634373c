#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/human/personal_policy.hpp"
#include "core/review/review.hpp"
#include "core/study/drill/groundwork.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/library/current_analyst.hpp"
#include "plugin/library/library.hpp"

namespace blindspot::library {

/// How results become the documents that are kept and served. The library does not look into them.
struct Forms {
  std::string (*profile)(const study::PlayerProfile&);
  std::string (*cards)(std::span<const study::Card>);
  std::string (*exercises)(const study::PlayerProfile&);
  std::string (*openings)(const ByColor<study::OpeningSurvey>&);
  std::string (*preparation)(const api::Preparation&);
};

struct ReviewedGame {
  Game game;
  review::GameReview review;
};

/// Asks the Analyst about the library's games, and keeps the answers. Each call works on its caller's thread, and does
/// nothing that has been done before.
class Studies {
 public:
  /// A plan and a drill are made from so many of a person's newest games.
  static constexpr std::size_t kPlannedGames = 200;

  Studies(Library& library, CurrentAnalyst& analyst, Forms forms);

  /// Starts the engine, and outdates the reviews if it or the settings are other than before.
  void check_stamp();

  /// While the engine fails, an outdated review serves.
  ReviewedGame review(Id game, const api::Job& job);
  /// Reviews the game and, if it is `for_plan`, does all else that needs an engine.
  void work_on(Id game, bool for_plan, const api::Job& job);

  /// A checksum of the games that are ready, and of the stamp.
  std::string basis_of(std::span<const QueuedGame> games);
  /// Makes the "profile", the "cards" and the "exercises" from those that are ready.
  void make_plan(Id person, std::span<const QueuedGame> games, const api::Job& job);

  std::string openings(Id person, const api::Job& job);
  api::Preparation preparation(Id person, const api::PreparationWish& wish, const api::Job& job);
  std::string preparation_text(Id person, const api::PreparationWish& wish, const api::Job& job);
  /// The document of that kind, which is made anew if `inputs` or the stamp have changed. While the engine fails, the
  /// last one serves.
  std::string kept(Id person, const std::string& kind, const std::string& inputs,
                   const std::function<std::string()>& make);
  /// Absent if they have no game. Learning one takes some seconds, so the last is kept.
  std::optional<human::Person> model_of(Id person, const api::Job& job);
  /// The one that was stated, or else that of their newest game that has one, or else the one that is assumed.
  human::Rating rating_of(const Person& person);

 private:
  struct OwnGames {
    std::vector<StoredGame> stored;  // newest first
    std::string basis;
  };

  Game rated_game(const StoredGame& stored);
  ReviewedGame review_anew(const StoredGame& stored, const api::Job& job);
  OwnGames own_games(Id person, std::size_t most);
  std::vector<human::OwnGame> parsed(const OwnGames& own);
  OwnGames opening_games(Id person);

  Library& library_;
  CurrentAnalyst& analyst_;
  Forms forms_;

  std::mutex planning_;
  study::Groundwork spare_;  // what belongs to no one game, such as the practice puzzles' traits
  std::mutex learning_;
  std::string model_basis_;
  std::optional<human::Person> model_;
};

}  // namespace blindspot::library
