#pragma once

#include <cstddef>
#include <string>

#include "plugin/library/library.hpp"

// Which games of the sites' accounts are wanted. A `Fetcher` then gets them.
namespace blindspot::library {

/// A new account's newest games, until older ones are asked for.
inline constexpr std::size_t kFirstGames = 200;

/// Of "lichess:NAME", "chess.com:NAME" or a link to a profile. Throws UsageError.
Handle handle_of(const std::string& source);

/// Makes an alias an account whose newest `games`, and all later ones, are wanted. Those that it has count towards
/// them.
void follow_newest(Library& library, Id alias, std::size_t games);

/// For each of the person's accounts: the new games, and `older` ones too.
void ask_for_games(Library& library, Id person, std::size_t older);

}  // namespace blindspot::library
