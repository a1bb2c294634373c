#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/piece.hpp"
#include "plugin/api/job.hpp"
#include "plugin/library/library.hpp"
#include "plugin/library/shelving.hpp"
#include "plugin/library/upload.hpp"

namespace blindspot::library {

/// Whose some games are. If it names nobody, each game goes to whichever of the user and the students played it; and
/// whoever played nearly all of them becomes a person.
struct Owners {
  std::string name;                  ///< in the games, or of a person
  std::vector<Id> people;            ///< only these, by the names that they are known by
  std::optional<Standing> standing;  ///< of a person who is new
  std::optional<Color> side;         ///< the games are nobody's, and only this side is judged
  /// Whether the games of strangers are kept, as nobody's. By default they are, unless the file is some one person's.
  std::optional<bool> keeps_others;
};

/// What became of the games. Each is counted once, even if two people have it.
struct Import {
  Id person = kNobody;  ///< who has the first
  Id first_game = 0;
  Shelver::Shelved newest{};  ///< of those that were added, or else updated; the user's or a student's if there is one
  std::size_t added = 0;
  std::size_t updated = 0;
  std::size_t known = 0;    ///< and unchanged
  std::size_t deleted = 0;  ///< here, earlier
  std::size_t of_strangers = 0;
  std::size_t unreadable = 0;
  Messages messages;

  std::size_t left_out() const { return known + deleted + of_strangers + unreadable; }

  /// One game, in all the places where it was put.
  void count(const review::GameRow& row, const std::vector<Shelver::Shelved>& copies);
};

/// All of the games are stored, or none. Throws UsageError if not one is the owners'; and Cancelled.
Import import_games(Library& library, const Upload& upload, const Owners& owners, Arrival arrival, const api::Job& job);

struct FoundName {
  Handle handle;
  std::size_t games = 0;
  std::optional<Id> person;  ///< whom those games would go to
};

struct Survey {
  std::vector<FoundName> names;  ///< the busiest first
  std::size_t games = 0;
  std::size_t of_strangers = 0;  ///< in which neither the user nor a student plays
};

Survey survey_of(Library& library, const Upload& upload);

}  // namespace blindspot::library
