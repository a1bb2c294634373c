#include "core/formats/opening_set.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/history.hpp"
#include "core/formats/names.hpp"
#include "core/openings/book.hpp"

namespace blindspot::formats {
namespace {

/// Small letters without accents or apostrophes, with a space around each word: " kings gambit ".
std::string comparable(std::string_view name) {
  std::string plain = bare_letters(name);
  for (const std::string_view apostrophe : {"'", "’"}) replace_all(plain, apostrophe, "");
  replace_all(plain, "defence", "defense");
  replace_all(plain, "centre", "center");
  replace_all(plain, "gruenfeld", "grunfeld");
  std::replace_if(
      plain.begin(), plain.end(), [](char c) { return !is_letter(c) && !is_digit(c); }, ' ');
  return ' ' + join(words(plain), " ") + ' ';
}

bool is_eco(std::string_view text) {
  return !text.empty() && text.size() <= 3 && text[0] >= 'a' && text[0] <= 'e' &&
         std::all_of(text.begin() + 1, text.end(), is_digit);
}

std::vector<openings::OpeningName> by_eco(std::string_view first, std::string_view last) {
  std::vector<openings::OpeningName> found;
  for (const openings::OpeningName& opening : openings::all_names()) {
    const std::string eco = to_lower(opening.eco);
    if (eco >= first && eco.substr(0, last.size()) <= last) found.push_back(opening);
  }
  return found;
}

/// "French" means the French Defense, and not the Sicilian's French Variation too. But most of the London System is
/// filed under other openings. So names that start with the phrase count alone only if they are the majority.
std::vector<openings::OpeningName> by_name(const std::string& phrase) {
  const auto wanted = words(phrase);
  std::vector<openings::OpeningName> starting;
  std::vector<openings::OpeningName> holding;
  std::vector<openings::OpeningName> with_all_words;
  for (const openings::OpeningName& opening : openings::all_names()) {
    const std::string name = comparable(opening.name);
    const auto has_word = [&](std::string_view word) {
      return name.find(' ' + std::string(word)) != std::string::npos;
    };
    if (name.starts_with(phrase)) starting.push_back(opening);
    if (name.find(phrase) != std::string::npos) holding.push_back(opening);
    if (!wanted.empty() && std::all_of(wanted.begin(), wanted.end(), has_word)) with_all_words.push_back(opening);
  }
  if (wanted.empty() || holding.empty()) return with_all_words;
  return 2 * starting.size() > holding.size() ? starting : holding;
}

}  // namespace

bool OpeningSet::add(std::string_view query) {
  const std::string phrase = comparable(query);
  const auto parts = words(phrase);
  const bool is_range = (parts.size() == 1 || parts.size() == 2) && is_eco(parts.front()) && is_eco(parts.back());
  const auto found = is_range ? by_eco(parts.front(), parts.back()) : by_name(phrase);
  for (const openings::OpeningName& opening : found) members_.emplace(opening.eco, opening.name);
  return !found.empty();
}

bool OpeningSet::holds(const History& game) const {
  const auto opening = openings::opening_of(game);
  return opening && members_.contains({opening->eco, opening->name});
}

}  // namespace blindspot::formats
