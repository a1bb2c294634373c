#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/formats/game_identity.hpp"
#include "plugin/library/library.hpp"

namespace blindspot::library {

/// How a game comes, which decides what it may change if it is there already. Notes are never dropped.
enum class Arrival : std::uint8_t {
  Sent,      ///< by the user: its tags and moves win, but for tags that were corrected here
  InFile,    ///< sent among others: the same, but it undoes no deletion, and no later version
  Fetched,   ///< by itself: it changes nothing, and a deleted game stays so
  Restored,  ///< from an earlier or another library: it only adds, unless it has replaced the version that is here
};

/// Puts the games of one import into the library, each exactly once. It lives within a transaction.
class Shelver {
 public:
  enum class Outcome : std::uint8_t { Deleted, Known, Updated, Added };
  struct Shelved {
    Id game;  ///< may be 0 if it is deleted
    Id person;
    Outcome outcome;
    std::string news;  ///< what happened to a game that was there already, for the user
  };

  Shelver(Library& library, Arrival arrival) : library_(library), arrival_(arrival) {}

  Shelved shelve(const Place& place, const GameRecord& record);
  /// The same game of that person's, of that alias's or of nobody's.
  std::optional<Id> find(const Place& place, const GameRecord& record, std::optional<Id> other_than = {});
  /// Returns what changed, in words.
  std::vector<std::string> update(Id game, const GameRecord& record);

 private:
  struct Candidate {
    Place place;
    bool is_deleted;
    std::vector<formats::GameIdentity> identities;
    std::string version;
    bool is_corrected_here = false;
  };

  const Candidate& candidate(Id game);

  /// Whether the stored game has replaced the record's version.
  bool is_superseded(Id game, const GameRecord& record);
  bool may_correct(Id game, const GameRecord& record);
  /// The game as somebody else has it, if that copy has replaced the record's version.
  std::optional<GameRecord> corrected_elsewhere(const GameRecord& record);
  /// For the user, if somebody else has the game from the same side.
  std::string other_owner(const Place& place, const GameRecord& record);
  std::string why_not_taken(Id game, const GameRecord& record);

  Library& library_;
  Arrival arrival_;
  std::map<Id, Candidate> candidates_;
  std::set<Id> touched_;
};

}  // namespace blindspot::library
