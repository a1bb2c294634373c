#include "core/formats/pgn_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/formats/movetext.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/piece_letters.hpp"

namespace blindspot::formats {
namespace {

using Group = PieceLetters::Group;

/// Finds the notation in which a game's moves are legal.
class NotationSearch {
 public:
  NotationSearch(const PgnRecord& record, const Position& start, bool is_finished)
      : record_(record), start_(start), is_finished_(is_finished) {}

  /// Letter case is ignored only if no language fits with it. If nothing fits, the fault is that of the reading that
  /// got furthest.
  Reading run() {
    Reading english = read({all_piece_letters().data()});
    if (!english.refusal) return english;
    furthest_ = std::move(english);
    // A mistyped English game must not pass for Finnish or Romanian, which use its letters for other pieces.
    const bool may_be_foreign = !looks_english(record_.movetext);
    if (auto found = read_in(Group::Common, false))
      return may_be_foreign ? with_rival_named(std::move(*found)) : *found;
    if (auto found = may_be_foreign ? read_in(Group::Rarer, false) : std::nullopt) return std::move(*found);
    for (const Group group : {Group::English, Group::Common, Group::Rarer}) {
      if (group != Group::English && !may_be_foreign) break;
      if (auto found = read_in(group, true)) return std::move(*found);
    }
    return std::move(furthest_);
  }

 private:
  Reading read(const Notation& notation) const {
    return read_movetext(record_.movetext, start_, notation, is_finished_);
  }

  /// Absent if no language of the group fits. A refusal if the moves are legal in more than one way.
  std::optional<Reading> read_in(Group group, bool ignoring_case) {
    std::optional<Reading> found;
    for (const PieceLetters& letters : all_piece_letters()) {
      if (letters.group != group) continue;
      std::optional<Reading> reading = read_every_way({&letters, ignoring_case});
      if (!reading) continue;
      if (found && reading->moves != found->moves) {
        found->refusal = Refusal{record_.line, fmt::format("the piece letters fit more than one language: {}, and {}",
                                                           language_, letters.language)};
        break;
      }
      if (!found) language_ = letters.language;
      if (!found) found = std::move(reading);
    }
    return found;
  }

  /// Tries both the pawn and the piece wherever a move fits both, since later moves mostly tell which it was.
  std::optional<Reading> read_every_way(Notation notation) {
    constexpr int kMostTries = 64;
    std::optional<Reading> found;
    std::vector<bool> found_by;
    for (int tries = 0; tries < kMostTries; ++tries) {
      Reading reading = read(notation);
      std::vector<bool>& choices = notation.takes_piece;
      choices.resize(reading.forks.size());
      if (!reading.refusal && found) {
        found->refusal =
            found->forks[std::mismatch(found_by.begin(), found_by.end(), choices.begin(), choices.end()).first -
                         found_by.begin()];
        return found;
      }
      if (!reading.refusal) {
        found = std::move(reading);
        found_by = choices;
      } else if (reading.moves.size() > furthest_.moves.size()) {
        furthest_ = std::move(reading);
      }
      while (!choices.empty() && choices.back()) choices.pop_back();
      if (choices.empty()) return found;
      choices.back() = true;
    }
    if (found) found->refusal = found->forks.front();
    return found;
  }

  /// Says so if a rarer language gives other moves.
  Reading with_rival_named(Reading reading) {
    if (reading.refusal) return reading;
    const std::string_view chosen = language_;
    if (const auto rival = read_in(Group::Rarer, false); rival && rival->moves != reading.moves) {
      reading.doubts.push_back(
          {record_.line,
           fmt::format("the piece letters were read as {}; in {} they would be other moves", chosen, language_)});
    }
    return reading;
  }

  const PgnRecord& record_;
  Position start_;
  bool is_finished_;
  Reading furthest_;
  std::string_view language_;  // of the last reading that fitted
};

/// Mate or stalemate counts first, then the result behind the moves, then the tag.
void settle_result(Game& game, const Reading& reading, std::size_t line) {
  const std::string tagged = standard_result(game.tag("Result")).value_or("*");
  const std::string marked = reading.result.value_or("*");
  const std::string stated = marked == "*" ? tagged : marked;
  game.result = result_on_board(reading.end).value_or(stated);
  if (stated != "*" && stated != game.result) {
    game.doubts.push_back(
        {line, fmt::format("the result is given as {}, but the last position makes it {}, which counts", stated,
                           game.result)});
  } else if (tagged != "*" && tagged != game.result) {
    game.doubts.push_back(
        {line, fmt::format("the Result tag says {}, but the moves end in {}, which counts", tagged, game.result)});
  }
}

void check_repeated_tags(Game& game, std::size_t line) {
  for (auto tag = game.tags.begin(); tag != game.tags.end(); ++tag) {
    const auto differs = [&](const Tag& later) {
      return equal_ignoring_case(later.name, tag->name) && later.value != tag->value;
    };
    if (std::none_of(tag + 1, game.tags.end(), differs)) continue;
    game.doubts.push_back({line, fmt::format("the tag {} comes twice; the last counts, and {} does not", tag->name,
                                             in_quotes(tag->value))});
    return;
  }
}

}  // namespace

Expected<Variant> parse_variant(std::string_view tag) {
  std::string key = to_lower(tag);
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c); });
  for (const std::string_view standard : {"", "standard", "normal", "chess", "classical", "fromposition"}) {
    if (key == standard) return Variant::Standard;
  }
  for (const std::string_view shuffled : {"chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess"}) {
    if (key == shuffled) return Variant::Chess960;
  }
  return Problem{"the variant " + in_quotes(tag) + " is not supported"};
}

Expected<Game, Refusal> parse_game(const PgnRecord& record) {
  Game game;
  game.tags = record.tags;
  const auto declared = parse_variant(game.tag("Variant"));
  if (!declared) return Refusal{record.line, declared.cause()};
  const std::string_view fen = game.tag("FEN");
  if (!fen.empty()) {
    const auto start = parse_fen(fen, *declared);
    if (!start) return Refusal{record.line, start.cause()};
    game.start = *start;
  }

  const auto is_result = [](const PgnToken& token) {
    return token.kind == PgnToken::Kind::Result && token.text != "*";
  };
  const bool is_finished = standard_result(game.tag("Result")).value_or("*") != "*" ||
                           std::any_of(record.movetext.rbegin(), record.movetext.rend(), is_result);
  Reading reading = NotationSearch(record, game.start, is_finished).run();
  if (reading.refusal && !fen.empty() && game.tag("Variant").empty()) {
    // Castling rights that looked stale are Chess960's if the game goes on to use them.
    const Position shuffled = *parse_fen(fen, Variant::Chess960);
    if (Reading as_960 = NotationSearch(record, shuffled, is_finished).run(); !as_960.refusal) {
      game.start = shuffled;
      reading = std::move(as_960);
    }
  }
  if (reading.refusal) return *reading.refusal;

  game.variant = std::max(*declared, game.start.implied_variant());
  game.main_line = std::move(reading.line);
  game.doubts = std::move(reading.doubts);
  settle_result(game, reading, record.line);
  check_repeated_tags(game, record.line);
  return game;
}

}  // namespace blindspot::formats
