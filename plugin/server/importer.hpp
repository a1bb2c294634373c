#pragma once

#include <cstddef>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "core/chess/piece.hpp"
#include "core/formats/game_filter.hpp"
#include "plugin/api/sources/sites/site_settings.hpp"
#include "plugin/server/library.hpp"

namespace blindspot::server {

/// Whose some games are.
struct Owner {
  std::string name;  ///< if empty, whoever played nearly all of them, or else nobody
  bool is_opponent = false;
  std::optional<Color> side;  ///< for nobody's games: the one to judge, in place of both
};

struct Import {
  Id player = Library::kNobody;
  Id first_game = 0;
  std::size_t games = 0;
  std::size_t added = 0;
  std::vector<std::string> messages;
};

/// Brings games into the library. A thread of its own fetches those of the accounts that are asked for. An import
/// without a single game throws UsageError, with the cause.
class Importer {
 public:
  /// An account's newest games, until more are asked for.
  static constexpr std::size_t kFirstGames = 200;

  Importer(Library& library, api::SiteSettings sites);

  /// `bytes` are those of a file: they may be compressed, and in `encoding` if that is not empty.
  Import add_file(const std::string& bytes, const std::string& encoding, Owner owner);
  /// "lichess:NAME", "chess.com:NAME" or a link. Of an account it gets the newest few games, and leaves the rest to the
  /// thread.
  Import add_source(const std::string& source, bool is_opponent);

 private:
  Import add_games(const std::string& pgn, Owner owner, std::optional<std::size_t> newest);
  Import fetch(const std::string& source, std::size_t newest, const std::stop_token& stop, bool is_opponent);
  void fetch_accounts(const std::stop_token& stop);

  Library& library_;
  api::SiteSettings sites_;
  std::mutex fetching_;  // the sites allow one request at a time
  std::jthread thread_;  // last, so that it has ended before the rest goes
};

}  // namespace blindspot::server
