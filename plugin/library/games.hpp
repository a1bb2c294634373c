#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/formats/game_identity.hpp"
#include "core/review/game_row.hpp"
#include "plugin/library/database.hpp"

namespace blindspot::library {

/// For each tag that the user has corrected here, the value with which the game came.
using Originals = std::map<std::string, std::string>;

/// Whose a game is. Two people who played each other each have their own copy.
struct Place {
  Id person = 0;
  std::optional<Id> alias;  ///< by which it came. It stays when the game is moved, so that the game is known again
  ByColor<bool> judged;
};

/// A game in the form in which it is stored. Making it needs no library.
struct GameRecord {
  explicit GameRecord(const Game& game, Originals before_corrections = {});

  std::string pgn;
  Originals originals;
  /// As it stands, and then as it came if that differs.
  std::vector<formats::GameIdentity> identities;
  std::string version;                        ///< a checksum of the moves and the main tags
  std::vector<std::string> earlier_versions;  ///< known only of a game from a library
  review::GameRow row;

  std::string path;
  bool is_casual = false;
};

struct StoredGame {
  Id id = 0;
  Place place;
  std::int64_t revision = 0;    ///< rises with each change that a review depends on
  std::optional<bool> counted;  ///< in the plan, if the user has said so
  bool is_deleted = false;
  Originals originals;
  std::string pgn;

  Game game() const;
};

struct ListedGame {
  Id id = 0;
  review::GameRow row;
  bool is_casual = false;
  bool is_counted = true;
  std::string fault;  ///< why it could not be reviewed
};

/// The library's games. All that takes a game's id throws NotFound if there is none.
class Games {
 public:
  /// How long a deletion can be undone.
  static constexpr int kDaysKeptAfterDeletion = 30;

  explicit Games(Database& database) : database_(database) {}

  /// An id of 0 takes the next.
  Id add(const Place& place, const GameRecord& record, Id id = 0);
  /// If the two names change places, its person follows theirs to the other side.
  void replace(Id game, const GameRecord& record);
  /// Its tags and its moves are the same, so its review stays.
  void put_notes(Id game, const Game& annotated);
  void move(Id game, const Place& place);
  void set_counted(Id game, std::optional<bool> counted);
  /// A game that is deleted is not fetched again.
  void set_deleted(Id game, bool is_deleted);
  /// For good.
  void erase(Id game);
  void erase_old_deletions();

  /// Also one that is deleted.
  StoredGame get(Id game);
  StoredGame get_live(Id game);
  /// Newest first.
  std::vector<StoredGame> of(Id person, std::optional<std::size_t> most = {});
  /// Among the newest few, the first in which their side has a rating.
  std::optional<StoredGame> newest_rated(Id person);
  std::vector<ListedGame> list(Id person, bool deleted = false);
  /// Those that came by an alias, and that its person still has.
  std::size_t count_by(Id alias);
  /// Of anybody, and deleted or not: those that may be the same game.
  std::set<Id> like(const formats::GameIdentity& identity);

  /// A version in which a game has stood, or has come.
  void add_version(Id game, const std::string& version);
  bool has_version(Id game, const std::string& version);
  std::vector<std::string> versions(Id game);

  /// The sites' ids of the games that need no fetching for an alias.
  std::set<std::string> site_ids(Id person, Id alias);
  /// The sites' ids and the versions of the games that the person has deleted.
  std::vector<std::string> dismissed(Id person);
  void dismiss(Id person, const std::string& site_id);
  bool is_dismissed(Id person, const GameRecord& record);

 private:
  void write(Id game, const GameRecord& record);
  void outdate(Id game);

  Database& database_;
};

}  // namespace blindspot::library
