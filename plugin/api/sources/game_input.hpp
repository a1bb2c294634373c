#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/chess/game.hpp"
#include "core/chess/piece.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/game_filter.hpp"
#include "core/formats/game_identity.hpp"
#include "core/formats/pgn_reader.hpp"
#include "plugin/api/job.hpp"
#include "plugin/api/sources/origin.hpp"
#include "plugin/api/sources/text_source.hpp"
#include "plugin/api/sources/unclear_tags.hpp"

namespace blindspot::api {

struct InputGame {
  Origin origin;
  Game game;
  ByColor<bool> judged;  ///< the sides of the players that the filter names, or both
};

/// PGN in memory, by the name that stands for it.
using GameTexts = std::map<std::string, std::string>;

/// Fetches those of the names that stand for a site's games. A failure is told to the job as Refused, but throws
/// IoError if nothing is left to read.
GameTexts fetch_sources(std::span<const std::string> files, const formats::GameFilter& filter, const Job& job);

/// The chosen games of some PGN files or sites, one at a time. Those that cannot be read are told to the job as
/// Refused.
class GameInput {
 public:
  /// Throws before any work is done if a file cannot be opened or a player is not there.
  GameInput(const std::vector<std::string>& files, const Job& job = {}, const formats::GameFilter& filter = {},
            Slice slice = {});

  /// With some of the names' texts already at hand. Nothing is fetched.
  GameInput(std::vector<std::string> files, GameTexts texts, Job job, formats::GameFilter filter, Slice slice);

  /// From PGN in memory. `name` stands for it in messages.
  static GameInput from_text(const std::string& name, std::string text, Job job = {}, formats::GameFilter filter = {});

  const formats::GameFilter& filter() const { return filter_; }

  /// For work that stays linear in a game's length. Otherwise a game far longer than any real one is refused.
  void accept_any_length() { any_length_ = true; }

  /// For figures over all the games: one that comes again is passed over, and the job is told how many were.
  void count_each_once() { seen_.emplace(); }

  /// Absent at the end. Throws IoError then if the input had content but not one game.
  std::optional<InputGame> next();
  /// The chosen games' positions, for a progress line. Absent unless the job wants totals, or if counting would be
  /// slow.
  std::optional<double> count_positions();

 private:
  struct Cursor {
    std::size_t next_file = 0;
    std::optional<formats::PgnReader> reader;
    std::size_t index = 0;
    std::size_t index_at_file_start = 0;
  };

  std::optional<formats::PgnRecord> next_record(Cursor& cursor, bool quietly);
  formats::ByteSource open(const std::string& file) const;
  Origin origin_of(const Cursor& cursor, const formats::PgnRecord& record) const;
  bool is_chosen(const formats::PgnRecord& record, const Origin& origin);
  void finish_file(const Cursor& cursor);
  void survey();

  std::vector<std::string> files_;
  Job job_;
  formats::GameFilter filter_;
  Slice slice_;
  GameTexts texts_;
  std::map<std::string, std::string> held_;  // pipes that must be read twice
  EncodingNotice encoding_notice_;
  UnclearTags unclear_tags_;
  std::optional<std::map<std::size_t, std::size_t>> chosen_;
  Cursor cursor_;
  std::size_t admitted_ = 0;
  bool file_failed_ = false;
  bool any_length_ = false;
  std::optional<formats::GameIndex> seen_;
  std::size_t duplicates_ = 0;
};

/// A pipe or the like, which can be read only once.
bool is_stream(const std::string& file);

/// Throws IoError for the first file that cannot be opened. It reads nothing, so that pipes stay whole.
void check_readable(std::span<const std::string> files);

}  // namespace blindspot::api
