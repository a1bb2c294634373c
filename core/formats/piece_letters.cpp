#include "core/formats/piece_letters.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/formats/names.hpp"

namespace blindspot::formats {
namespace {

using Group = PieceLetters::Group;

/// Those who type Cyrillic or Greek often mix in the Latin letters that look the same.
constexpr auto kLanguages = std::to_array<PieceLetters>({
    {"English", Group::English, {"N", "B", "R", "Q", "K"}},
    {"German", Group::Common, {"S", "L", "T", "D", "K"}},  // and Scandinavian, Croatian and Slovene
    {"French", Group::Common, {"C", "F", "T", "D", "R"}},
    {"Spanish or Italian", Group::Common, {"C", "A", "T", "D", "R"}},
    {"Dutch", Group::Common, {"P", "L", "T", "D", "K"}},
    {"Portuguese", Group::Rarer, {"C", "B", "T", "D", "R"}},
    {"Romanian", Group::Rarer, {"C", "N", "T", "D", "R"}},
    {"Polish", Group::Rarer, {"S", "G", "W", "H", "K"}},
    {"Czech or Slovak", Group::Rarer, {"J", "S", "V", "D", "K"}},
    {"Hungarian", Group::Rarer, {"H", "F", "B", "V", "K"}},
    {"Finnish", Group::Rarer, {"R", "L", "T", "D", "K"}},
    {"Estonian", Group::Rarer, {"R", "O", "V", "L", "K"}},
    {"Icelandic", Group::Rarer, {"R", "B", "H", "D", "K"}},
    {"Latvian", Group::Rarer, {"Z", "L", "T", "D", "K"}},
    {"Lithuanian", Group::Rarer, {"Ž", "R", "B", "V", "K"}},
    {"Turkish", Group::Rarer, {"A", "F", "K", "V", "Ş Ș S"}},
    {"Russian or Ukrainian", Group::Rarer, {"К K", "С C", "Л Т T", "Ф", "Кр Кp Kр Kp"}},
    {"Bulgarian", Group::Rarer, {"К K", "О O", "Т T", "Д", "Ц"}},
    {"Serbian", Group::Rarer, {"С C", "Л", "Т T", "Д", "К K"}},
    {"Greek", Group::Rarer, {"Ι I", "Α A", "Π", "Β B", "Ρ P"}},
});

constexpr std::string_view kEnglishCapitals = "NBRQK";

struct FoundPiece {
  char english;
  std::size_t length = 0;
};

/// The longest letter that `fits`: a Russian king begins like a knight.
template <class Test>
std::optional<FoundPiece> find_piece(const PieceLetters& letters, Test fits) {
  std::optional<FoundPiece> found;
  for (std::size_t role = 0; role < letters.capitals.size(); ++role) {
    for (std::string_view rest = letters.capitals[role]; !rest.empty();) {
      const std::string_view capital = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(capital.size() + 1, rest.size()));
      if (fits(capital) && (!found || capital.size() > found->length)) found = {kEnglishCapitals[role], capital.size()};
    }
  }
  return found;
}

/// Greek names the files by its own letters, and Cyrillic has some that look like a, c, e and x.
std::string with_latin_files(std::string_view text) {
  constexpr auto kLatin = std::to_array<std::pair<std::string_view, std::string_view>>({{"α", "a"},
                                                                                        {"β", "b"},
                                                                                        {"γ", "c"},
                                                                                        {"δ", "d"},
                                                                                        {"ε", "e"},
                                                                                        {"ζ", "f"},
                                                                                        {"η", "g"},
                                                                                        {"θ", "h"},
                                                                                        {"χ", "x"},
                                                                                        {"а", "a"},
                                                                                        {"с", "c"},
                                                                                        {"е", "e"},
                                                                                        {"х", "x"}});
  std::string latin(text);
  if (std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; })) return latin;
  for (const auto& [foreign, letter] : kLatin) replace_all(latin, foreign, letter);
  return latin;
}

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

/// `spell` gives a capital as the text would have it.
template <class Spelling>
std::optional<std::string> with_english_promotion(const PieceLetters& letters, std::string move, Spelling spell) {
  const std::size_t rank = move.find_last_of("12345678");
  if (rank == std::string::npos || (move[rank] != '1' && move[rank] != '8')) return move;
  const std::size_t at = move.find_first_not_of("=/(", rank + 1);
  if (at == std::string::npos) return move;
  const std::string_view rest = std::string_view(move).substr(at);
  const auto piece = find_piece(letters, [&](std::string_view capital) { return rest.starts_with(spell(capital)); });
  if (piece) return move.replace(at, piece->length, 1, piece->english);
  return is_capital(move[at]) ? std::nullopt : std::optional(move);
}

}  // namespace

std::optional<std::string> PieceLetters::in_english(std::string_view move) const {
  if (group == Group::English || move.find_first_of("12345678") == std::string_view::npos) return std::string(move);
  const auto piece = find_piece(*this, [&](std::string_view capital) { return move.starts_with(capital); });
  if (!piece && is_capital(move[0])) return std::nullopt;
  const std::string english =
      piece ? piece->english + with_latin_files(move.substr(piece->length)) : with_latin_files(move);
  return with_english_promotion(*this, english, [](std::string_view capital) { return capital; });
}

std::vector<std::string> PieceLetters::in_english_ignoring_case(std::string_view move) const {
  const bool is_mixed =
      std::any_of(move.begin(), move.end(), [](char c) { return c >= 'a' && c <= 'z'; }) && is_capital(move[0]);
  if (const auto exact = in_english(move); exact && San::parse(*exact) && (is_mixed || *exact == "Z0")) return {*exact};
  const std::string lower = fold_case(move);
  std::vector<std::string> meanings{with_latin_files(lower)};
  const auto piece = find_piece(*this, [&](std::string_view capital) { return lower.starts_with(fold_case(capital)); });
  if (piece)
    meanings.push_back(piece->english +
                       with_latin_files(std::string_view(lower).substr(std::min(piece->length, lower.size()))));
  // Nobody writes the pawn's move b5 as "bb5".
  if (piece && lower.size() > 2 && lower[0] == lower[1]) meanings.erase(meanings.begin());
  for (std::string& meaning : meanings) meaning = with_english_promotion(*this, meaning, fold_case).value_or("");
  std::erase_if(meanings, [](const std::string& meaning) { return !San::parse(meaning); });
  return meanings;
}

std::span<const PieceLetters> all_piece_letters() { return kLanguages; }

bool looks_like_move(std::string_view word) {
  if (San::parse(word)) return true;
  constexpr std::size_t kLongestMove = 20;
  if (word.size() > kLongestMove || word.find_first_of("12345678") == std::string_view::npos) return false;
  return std::any_of(kLanguages.begin(), kLanguages.end(),
                     [&](const PieceLetters& letters) { return !letters.in_english_ignoring_case(word).empty(); });
}

}  // namespace blindspot::formats
