#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/game.hpp"
#include "plugin/library/database.hpp"

namespace blindspot::library {

/// A score sheet that is none of the library's games.
struct Sheet {
  enum class Kind : std::uint8_t {
    Analysis,
    Play,  ///< a game against Blindspot
  };

  Id id = 0;
  Kind kind = Kind::Analysis;
  std::string key;  ///< by which it is known again in an export
  std::int64_t changed = 0;
  std::optional<Id> person;   ///< who plays
  std::optional<Id> against;  ///< whose model they play
  std::optional<Id> filed;    ///< the library's game that it became when it ended
  std::string pgn;

  Game game() const;
};

std::string_view name(Sheet::Kind kind);

/// All that takes an id throws NotFound if there is no such sheet of that kind.
class Sheets {
 public:
  explicit Sheets(Database& database) : database_(database) {}

  /// It gets an id and, unless it has them, a key and the time.
  Sheet add(Sheet sheet);
  void put(const Sheet& sheet);
  /// As with a game, it can be undone for some days.
  void set_deleted(Sheet::Kind kind, Id id, bool is_deleted);
  void erase_old_deletions();

  Sheet get(Sheet::Kind kind, Id id);
  /// The one that was changed last comes first. Those that were filed are not among them.
  std::vector<Sheet> all(Sheet::Kind kind);
  /// Also one that is deleted.
  std::optional<Sheet> with_key(const std::string& key);

 private:
  Database& database_;
};

}  // namespace blindspot::library
