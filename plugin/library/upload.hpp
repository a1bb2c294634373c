#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/piece.hpp"
#include "core/formats/byte_source.hpp"
#include "plugin/api/job.hpp"
#include "plugin/library/games.hpp"
#include "plugin/library/people.hpp"

namespace blindspot::library {

/// The first of many, for the user.
class Messages {
 public:
  void add(std::string text);
  const std::vector<std::string>& all() const { return all_; }

 private:
  std::vector<std::string> all_;
};

struct UploadedGame {
  GameRecord record;
  ByColor<Handle> players;
};

/// The games of one file, archive or download, ready to be stored.
struct Upload {
  static constexpr std::size_t kMostMegabytes = 200;  ///< once unpacked
  static constexpr std::size_t kMostGames = 100'000;

  /// The bytes may be compressed or a zip archive. Text that is not Unicode is in `encoding`, or else in Windows-1252.
  /// Throws UsageError, with the cause, if there is not one game or there are too many; and Cancelled.
  static Upload read(std::string_view bytes, const std::string& encoding, const api::Job& job);

  std::vector<UploadedGame> games;
  std::size_t unreadable = 0;
  Messages messages;
};

/// Unpacks the bytes. Throws UsageError if they come to more than so many megabytes, before that memory is taken.
std::string unpack_within(std::string_view bytes, std::size_t megabytes, const api::Job& job);

}  // namespace blindspot::library
