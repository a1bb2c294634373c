#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Every sentence that is said of a move or a game. Nothing else in explanations, notes and stories is English.
namespace blindspot::explain {

/// A key may have several entries. The first whose slots can all be filled is used.
struct CatalogueEntry {
  std::string_view key;
  std::string_view text;  ///< with slots such as {man}
};

std::span<const CatalogueEntry> catalogue();

/// By name. An empty value fills nothing.
using Slots = std::map<std::string, std::string, std::less<>>;

/// Empty if the key has no entry that the slots fill.
std::string try_to_say(std::string_view key, const Slots& slots);
/// Throws std::logic_error instead.
std::string say(std::string_view key, const Slots& slots = {});

/// Those that are not empty, as a paragraph.
std::string sentences(std::vector<std::string> all);

}  // namespace blindspot::explain
