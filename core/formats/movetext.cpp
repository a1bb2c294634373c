#include "core/formats/movetext.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/expected.hpp"
#include "core/base/text.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/square.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_lexer.hpp"
#include "core/formats/piece_letters.hpp"

namespace blindspot::formats {
namespace {

using Kind = PgnToken::Kind;

constexpr int kDeepestVariation = 200;

std::vector<std::string>& comments_at_end(Variation& line) {
  if (line.moves.empty()) return line.comments_before;
  GameMove& last = line.moves.back();
  return last.alternatives.empty() ? last.comments : last.alternatives.back().comments_after;
}

class MovetextParser {
 public:
  MovetextParser(std::span<const PgnToken> tokens, const Notation& notation, bool is_finished, Reading& reading)
      : tokens_(tokens), notation_(notation), is_finished_(is_finished), reading_(reading) {}

  std::optional<Refusal> parse(Variation& line, Position& position, int depth = 0) {
    Position before_last_move = position;
    const std::size_t opened_on = next_ == 0 ? 0 : tokens_[next_ - 1].line;
    while (next_ < tokens_.size()) {
      const PgnToken& token = tokens_[next_++];
      switch (token.kind) {
        case Kind::Move: {
          const auto move = find_move(token, position);
          if (!move && depth == 0 && skip_result_signal(line, position)) break;
          if (!move) return Refusal{token.line, move.cause() + (depth > 0 ? " in a variation" : "")};
          line.moves.push_back({*move, std::exchange(early_glyphs_, {})});
          before_last_move = position;
          position.play(*move);
          check_signs(token, before_last_move, *move, position);
          reading_.moves.push_back(*move);
          break;
        }
        case Kind::Glyph:
          (line.moves.empty() || token.leads_move ? early_glyphs_ : line.moves.back().glyphs).push_back(token.glyph);
          break;
        case Kind::Comment: comments_at_end(line).push_back(token.text); break;
        case Kind::Open: {
          if (line.moves.empty()) return Refusal{token.line, "a variation stands before any move"};
          if (depth == kDeepestVariation) return Refusal{token.line, "variations are nested more than 200 deep"};
          Position branch = before_last_move;
          if (auto refusal = parse(line.moves.back().alternatives.emplace_back(), branch, depth + 1)) return refusal;
          break;
        }
        case Kind::Close:
          if (depth == 0) return Refusal{token.line, "a ) closes no variation"};
          return std::nullopt;
        case Kind::Result:
          if (depth == 0) reading_.result = token.text;
          if (depth > 0 && token.text != "*") comments_at_end(line).push_back(token.text);
          break;
        case Kind::Fault: return Refusal{token.line, token.text};
        case Kind::Number: check_number(token, position); break;
        case Kind::Tag: break;
      }
    }
    if (depth > 0) return Refusal{opened_on, "a variation is never closed"};
    return std::nullopt;
  }

 private:
  bool is_english() const { return notation_.letters->group == PieceLetters::Group::English; }

  std::vector<std::string> meanings_of(const PgnToken& token) const {
    if (notation_.ignores_case) return notation_.letters->in_english_ignoring_case(token.text);
    const auto english = notation_.letters->in_english(token.text);
    return english ? std::vector{*english} : std::vector<std::string>();
  }

  Expected<Move> find_move(const PgnToken& token, const Position& position) {
    if (is_english() && !notation_.ignores_case) return parse_exact_san(position, token.text, token.text);
    Expected<Move> found = Problem{in_quotes(token.text) + " is not a move"};
    for (const std::string& meaning : meanings_of(token)) {
      const Expected<Move> move = parse_exact_san(position, meaning, token.text);
      if (found && move && *found != *move) return choose(token, position, *found, *move);
      if (!found) found = move;
    }
    return found;
  }

  Move choose(const PgnToken& token, const Position& position, Move by_pawn, Move by_piece) {
    const std::size_t fork = reading_.forks.size();
    reading_.forks.push_back(
        {token.line, fmt::format("ambiguous move {} {}: it may be {} or {}; write the pieces' letters as capitals",
                                 move_number_text(position), printable(token.text), to_san(position, by_pawn),
                                 to_san(position, by_piece))});
    return fork < notation_.takes_piece.size() && notation_.takes_piece[fork] ? by_piece : by_pawn;
  }

  bool puts_king_in_centre(const PgnToken& token) const {
    const auto meanings = meanings_of(token);
    const auto san = meanings.empty() ? std::nullopt : San::parse(meanings.back());
    return san && san->role == Role::King && (san->to.file() == File::D || san->to.file() == File::E) &&
           (san->to.rank() == Rank::Fourth || san->to.rank() == Rank::Fifth);
  }

  /// On an electronic board the result is given by putting both kings in the centre, and the board may record that as
  /// moves. If the illegal move just met and all after it are such, this passes over them.
  bool skip_result_signal(Variation& line, const Position& position) {
    constexpr int kMostSignalMoves = 2;
    if (!is_finished_ || line.moves.empty()) return false;
    const auto rest = tokens_.subspan(next_ - 1);
    int moves = 0;
    for (const PgnToken& token : rest) {
      if (token.kind == Kind::Fault || token.kind == Kind::Open || token.kind == Kind::Close) return false;
      if (token.kind == Kind::Move && (++moves > kMostSignalMoves || !puts_king_in_centre(token))) return false;
    }
    reading_.doubts.push_back(
        {rest[0].line,
         fmt::format("the illegal move {} {} at the end is left out: an electronic board records the result so",
                     move_number_text(position), printable(rest[0].text))});
    for (const PgnToken& token : rest) {
      if (token.kind == Kind::Result) reading_.result = token.text;
      // Words stay, but the clock of a move that was not made would pass for that of the move before.
      const bool is_one_command = token.text.starts_with("[%") && token.text.ends_with(']');
      if (token.kind == Kind::Comment && !is_one_command) comments_at_end(line).push_back(token.text);
    }
    next_ = tokens_.size();
    return true;
  }

  /// The first number may be any. Later ones that do not keep step show that moves were left out or added.
  void check_number(const PgnToken& token, const Position& position) {
    const std::int64_t offset = std::int64_t{parse_number<int>(token.text).value_or(0)} - position.move_number();
    if (!number_offset_) number_offset_ = offset;
    if (offset == number_offset_ || !reading_.doubts.empty()) return;
    reading_.doubts.push_back({token.line, fmt::format("move {} is numbered {}; is a move missing?",
                                                       position.move_number() + *number_offset_, token.text)});
  }

  void check_signs(const PgnToken& token, const Position& before, Move move, const Position& after) {
    if (!reading_.doubts.empty()) return;
    const bool false_capture = token.text.find('x') != std::string::npos && !before.victim(move);
    const bool false_check = (token.text.ends_with('+') || token.text.ends_with('#')) && !after.in_check();
    if (!false_capture && !false_check && !may_be_mistyped_english(token, before, move)) return;
    reading_.doubts.push_back(
        {token.line, in_quotes(token.text) + " was read as " + move_number_text(before) + ' ' + to_san(before, move)});
  }

  /// In a game that looks English, a French king's R may as well be a mistyped rook move.
  bool may_be_mistyped_english(const PgnToken& token, const Position& before, Move move) {
    if (is_english()) return false;
    if (!looks_english_) looks_english_ = looks_english(tokens_);
    if (!*looks_english_) return false;
    const auto as_english = parse_exact_san(before, token.text, token.text);
    return !as_english || *as_english != move;
  }

  std::span<const PgnToken> tokens_;
  const Notation& notation_;
  bool is_finished_;
  Reading& reading_;
  std::size_t next_ = 0;
  std::vector<Glyph> early_glyphs_;  // "better is" and the like stand ahead of their move
  std::optional<std::int64_t> number_offset_;
  std::optional<bool> looks_english_;
};

}  // namespace

Reading read_movetext(std::span<const PgnToken> tokens, const Position& start, const Notation& notation,
                      bool is_finished) {
  Reading reading{.end = start};
  reading.line.moves.reserve(std::min<std::size_t>(tokens.size() * 2 / 3, 300));
  reading.refusal = MovetextParser(tokens, notation, is_finished, reading).parse(reading.line, reading.end);
  return reading;
}

bool looks_english(std::span<const PgnToken> tokens) {
  return std::all_of(tokens.begin(), tokens.end(),
                     [](const PgnToken& token) { return token.kind != Kind::Move || San::parse(token.text); });
}

}  // namespace blindspot::formats
