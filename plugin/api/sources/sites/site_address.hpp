#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/expected.hpp"

namespace blindspot::api {

/// What a source such as "lichess:NAME" or a link stands for.
struct SiteAddress {
  enum class Kind : std::uint8_t { LichessPlayer, LichessGame, LichessStudy, ChessComPlayer };
  Kind kind;
  /// A name in small letters, a game's id, or a study's with perhaps "/" and a chapter's. It is safe in a path.
  std::string id;

  static Expected<SiteAddress> parse(std::string_view source);
};

/// Whether the text is meant for `SiteAddress::parse`, be it right or wrong.
bool looks_like_site_source(std::string_view text);

}  // namespace blindspot::api
