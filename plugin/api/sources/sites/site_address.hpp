#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/expected.hpp"

namespace blindspot::api {

/// What a source such as "lichess:NAME" or a link stands for.
struct SiteAddress {
  enum class Kind : std::uint8_t {
    LichessPlayer,
    LichessGame,
    LichessStudy,
    LichessBroadcast,
    ChessComPlayer,
    ChessComGame
  };
  Kind kind;
  /// A name in small letters, a game's or a broadcast's id, or a study's with perhaps "/" and a chapter's. It is safe
  /// in a path. That of a game on chess.com is as `site_id_in` gives it.
  std::string id;
  std::string owner;  ///< of a game on chess.com, if the link names one

  bool is_account() const { return kind == Kind::LichessPlayer || kind == Kind::ChessComPlayer; }
  /// "lichess" or "chess.com".
  std::string site() const {
    return kind == Kind::ChessComPlayer || kind == Kind::ChessComGame ? "chess.com" : "lichess";
  }

  static Expected<SiteAddress> parse(std::string_view source);
};

/// Whether the text is meant for `SiteAddress::parse`, be it right or wrong.
bool looks_like_site_source(std::string_view text);

}  // namespace blindspot::api
