#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the sites' replies say.
namespace blindspot::api {

/// One game from a site.
struct SiteGame {
  std::string id;          ///< the same whenever the game is fetched
  std::int64_t start = 0;  ///< in seconds since 1970; 0 if unknown
  std::string pgn;         ///< empty if it is in a variant that Blindspot does not play, or the site has no moves

  bool is_correspondence() const;

  /// Absent if the text holds no game.
  static std::optional<SiteGame> from_pgn(std::string_view text);
};

/// Midnight, UTC, of a sortable date.
std::int64_t start_of_day(std::string_view date);

/// Cuts a stream of Lichess's PGN into games, wherever its pieces end.
class GameSplitter {
 public:
  /// The games that are whole with this piece. Throws IoError if one is far too long.
  std::vector<SiteGame> add(std::string_view piece);
  /// A connection that is closed early can look like the end of the stream.
  bool ends_within_game() const;
  /// The last game, once the stream has ended as it should. Throws IoError if it was not PGN.
  std::optional<SiteGame> finish();

 private:
  std::string rest_;
};

/// Whether a profile of either site says that the account is closed; absent if it is no profile.
std::optional<bool> is_closed_account(std::string_view json);
/// chess.com's list of archives, as "2024/05", newest first; absent if it is no such list.
std::optional<std::vector<std::string>> months_in(std::string_view json);
/// One of those archives; absent if it is none.
std::optional<std::vector<SiteGame>> games_in_month(std::string_view json);

}  // namespace blindspot::api
