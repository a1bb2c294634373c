#pragma once

#include <filesystem>
#include <string>

namespace blindspot::api {

/// In the user's cache folder; empty if they have no home.
std::filesystem::path default_games_folder();

/// How Lichess and chess.com are reached.
struct SiteSettings {
  std::string lichess = "https://lichess.org";
  std::string chess_com = "https://api.chess.com/pub";
  std::string contact;         ///< for the User-Agent: the user's e-mail address or chess.com name
  std::string chess_com_user;  ///< serves chess.com as the contact, where there is no other
  std::string lichess_token;   ///< optional; it makes downloads faster, and opens private studies
  std::string proxy;           ///< empty for the environment's or the system's
  int timeout = 60;            ///< seconds without a byte
  double pause = 60;           ///< seconds after Lichess's "too many requests"; other pauses start at a thirtieth of it
  bool waits_out_limits = true;  ///< or else "too many requests" fails at once, for a user who is looking on
  bool are_on_screen = false;    ///< messages send the user to the app's Settings, and name no key of a file
  /// Where fetched games are kept, so that only new ones are asked for. Empty: nowhere.
  std::filesystem::path folder = default_games_folder();
};

}  // namespace blindspot::api
