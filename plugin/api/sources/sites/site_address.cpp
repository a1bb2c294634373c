#include "plugin/api/sources/sites/site_address.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/expected.hpp"
#include "core/base/text.hpp"
#include "core/chess/provenance.hpp"

namespace blindspot::api {
namespace {

using Kind = SiteAddress::Kind;
using Path = std::span<const std::string_view>;

constexpr std::size_t kIdLength = 8;

bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

bool is_id(std::string_view text) {
  return text.size() == kIdLength && std::all_of(text.begin(), text.end(), is_alphanumeric);
}

Expected<SiteAddress> player(Kind kind, std::string_view name) {
  name = trim(name);
  if (name.starts_with('@')) name.remove_prefix(1);
  const auto is_allowed = [](char c) { return is_alphanumeric(c) || c == '_' || c == '-'; };
  if (name.size() < 2 || name.size() > 30 || !std::all_of(name.begin(), name.end(), is_allowed))
    return Problem{in_quotes(name) + " is not a user name, which has 2 to 30 letters, digits, _ and -"};
  return SiteAddress{kind, to_lower(name)};
}

Expected<SiteAddress> study(Path ids) {
  if (ids.empty() || !is_id(ids[0])) return Problem{"the link names no study, and no round of a broadcast"};
  return SiteAddress{Kind::LichessStudy, join(ids.first(ids.size() > 1 && is_id(ids[1]) ? 2 : 1), "/")};
}

Expected<SiteAddress> on_lichess(Path path) {
  // These pages' names have as many letters as a game's id, or as a player's own link to it.
  constexpr std::array<std::string_view, 8> kPages{"analysis", "training", "practice", "streamer",
                                                   "insights", "features", "swiss",    "tournament"};
  constexpr std::size_t kOwnLinkLength = 12;
  if (path.size() > 1 && path[0] == "@") return player(Kind::LichessPlayer, path[1]);
  if (!path.empty() && path[0] == "embed") path = path.subspan(1);
  if (!path.empty() && path[0] == "study") return study(path.subspan(path.size() > 1 && path[1] == "embed" ? 2 : 1));
  if (path.size() == 3 && path[0] == "broadcast" && is_id(path[2]))
    return SiteAddress{Kind::LichessBroadcast, std::string(path[2])};
  if (!path.empty() && path[0] == "broadcast") return study(path.subspan(std::min<std::size_t>(3, path.size())));
  if (path.size() > 1 && path[0] == "game") {
    const std::string_view id = path.back().substr(0, path.back().find('.'));
    if (is_id(id)) return SiteAddress{Kind::LichessGame, std::string(id)};
  }
  if (!path.empty() && (path[0].size() == kIdLength || path[0].size() == kOwnLinkLength) &&
      is_id(path[0].substr(0, kIdLength)) && std::find(kPages.begin(), kPages.end(), path[0]) == kPages.end())
    return SiteAddress{Kind::LichessGame, std::string(path[0].substr(0, kIdLength))};
  return Problem{"the link is not to a profile, a game or a study"};
}

Expected<SiteAddress> on_chess_com(Path path, std::string_view link) {
  if (!path.empty() && path[0].size() == 2) path = path.subspan(1);  // a language
  if (path.size() > 1 && path[0] == "member") return player(Kind::ChessComPlayer, path[1]);
  if (path.size() > 2 && path[0] == "games" && path[1] == "archive") return player(Kind::ChessComPlayer, path[2]);
  const std::string id = site_id_in(link);
  if (id.empty()) return Problem{"the link is not to a profile or a game"};
  constexpr std::string_view kNamed = "username=";
  const std::size_t at = link.find(kNamed);
  const std::string_view rest = at == std::string_view::npos ? "" : link.substr(at + kNamed.size());
  const auto named = player(Kind::ChessComPlayer, rest.substr(0, rest.find_first_of("&#")));
  return SiteAddress{Kind::ChessComGame, id, named ? named->id : ""};
}

/// Its other languages have hosts such as fr.lichess.org.
bool is_lichess_host(std::string_view host) { return host == "lichess.org" || host.ends_with(".lichess.org"); }

}  // namespace

bool looks_like_site_source(std::string_view text) {
  constexpr std::array<std::string_view, 7> kStarts{"lichess:", "chess.com:", "chesscom:",     "http://",
                                                    "https://", "chess.com/", "www.chess.com/"};
  const std::string lower = to_lower(text);
  if (const auto slash = lower.find('/'); slash != std::string::npos && is_lichess_host(lower.substr(0, slash)))
    return true;
  return std::any_of(kStarts.begin(), kStarts.end(), [&](std::string_view start) { return lower.starts_with(start); });
}

Expected<SiteAddress> SiteAddress::parse(std::string_view source) {
  const std::string scheme = to_lower(source.substr(0, source.find(':') + 1));
  source.remove_prefix(scheme.size());
  if (scheme == "lichess:") return player(Kind::LichessPlayer, source);
  if (scheme == "chess.com:" || scheme == "chesscom:") return player(Kind::ChessComPlayer, source);

  std::vector<std::string_view> parts = split(trim(source.substr(0, source.find_first_of("?#"))), '/');
  std::erase(parts, "");
  const std::string host = parts.empty() ? "" : to_lower(parts[0]);
  if (is_lichess_host(host)) return on_lichess(Path(parts).subspan(1));
  if (host == "chess.com" || host == "www.chess.com") return on_chess_com(Path(parts).subspan(1), source);
  return Problem{"it is not lichess:NAME, chess.com:NAME, or a link to one of these sites"};
}

}  // namespace blindspot::api
