#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "plugin/server/changes.hpp"
#include "plugin/server/database.hpp"

namespace blindspot::server {

using Id = std::int64_t;

struct NotFound : Error {
  using Error::Error;
};

/// A game as it is stored. `judged` are the sides of the player whom it belongs to.
struct StoredGame {
  Id id = 0;
  std::string pgn;
  ByColor<bool> judged;

  Game game() const;
};

/// A player's account on a site, whose newest games are to be fetched.
struct Account {
  Id player;
  std::string source;
  std::size_t games;
};

/// All that the app keeps for its user. What is still to be done is kept too, so a kill loses nothing. Safe on any
/// thread.
class Library {
 public:
  static constexpr int kFormatVersion = 1;
  /// Holds the games that belong to no one player.
  static constexpr Id kNobody = 0;

  /// Throws IoError if the file is not ours, or is a later version's.
  explicit Library(const std::filesystem::path& file);

  Changes& changes() { return changes_; }

  /// Finds or adds. An opponent's games are kept for preparation, and not reviewed.
  Id add_player(const std::string& name, bool is_opponent);
  /// Throws NotFound, as does all that takes a player's or a game's id.
  std::string name_of(Id player);
  void remove_player(Id player);
  /// Each with the counts of their games.
  Json players();

  void add_account(const Account& account);
  /// `more` is how many games further back to go.
  void ask_for_games(Id player, std::size_t more);
  std::optional<Account> account_to_fetch();
  /// `message` is empty unless something went wrong.
  void finish_fetch(const Account& account, const std::string& message);

  /// Returns the game's id, and whether it is new. Announces no change, and is best called within a transaction.
  std::pair<Id, bool> add_game(Id player, const Game& game, ByColor<bool> judged);
  void transaction(const std::function<void()>& changes);
  StoredGame game(Id id);
  /// Newest first.
  std::vector<StoredGame> games_of(Id player, std::optional<std::size_t> most = {}, bool reviewed_only = false);
  /// JSON: a row for each game, newest first.
  std::string game_rows(Id player);

  /// The newest of those that wait.
  std::vector<StoredGame> games_to_review(std::size_t most);
  void put_review(Id game, const Json& row, const Json& review);
  void give_up_review(Id game);
  /// JSON.
  std::optional<std::string> review(Id game);

  /// JSON that was worked out from a player's games, such as their "profile".
  std::optional<std::string> result(Id player, const std::string& kind);
  void put_result(Id player, const std::string& kind, const Json& result);
  /// Notes that the results are now those of so many reviewed games.
  void finish_study(Id player, std::size_t reviewed);

  /// As a file of drill progress.
  Json progress(Id player);
  /// Of two memories of one card, the later stands. Throws UsageError, and changes nothing, if it is no such file.
  void merge_progress(Id player, const Json& progress);

  Json settings();
  void put_setting(const std::string& name, const Json& value);

  /// All that cannot be worked out again.
  Json everything();

 private:
  std::vector<StoredGame> games_where(const std::string& condition, const std::vector<Json>& values);

  Database database_;
  Changes changes_;
};

}  // namespace blindspot::server
