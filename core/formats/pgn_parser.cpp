#include "core/formats/pgn_parser.hpp"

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
#include "core/chess/fen.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/formats/pgn_lexer.hpp"

namespace blindspot::formats {
namespace {

using Kind = PgnToken::Kind;

constexpr int kDeepestVariation = 200;
/// German, French, Spanish and Italian, Dutch.
constexpr std::array<PieceLetters, 4> kForeignLetters{"SLTDK", "CFTDR", "CATDR", "PLTDK"};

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

/// One attempt to play the tokens through, in one language.
class MovetextParser {
 public:
  MovetextParser(std::span<const PgnToken> tokens, PieceLetters letters) : tokens_(tokens), letters_(letters) {}

  std::optional<Refusal> parse(Variation& line, Position position, int depth = 0) {
    Position before_last_move = position;
    const std::size_t opened_on = next_ == 0 ? 0 : tokens_[next_ - 1].line;
    while (next_ < tokens_.size()) {
      const PgnToken& token = tokens_[next_++];
      switch (token.kind) {
        case Kind::Move: {
          const auto move = parse_san(position, token.text, letters_);
          if (!move) return Refusal{token.line, move.cause() + (depth > 0 ? " in a variation" : "")};
          line.moves.emplace_back().move = *move;
          before_last_move = position;
          position.play(*move);
          check_signs(token, before_last_move, *move, position);
          moves_.push_back(*move);
          for (const Glyph glyph : early_glyphs_) line.moves.back().glyphs.push_back(glyph);
          early_glyphs_.clear();
          break;
        }
        case Kind::Glyph: (line.moves.empty() ? early_glyphs_ : line.moves.back().glyphs).push_back(token.glyph); break;
        case Kind::Comment: comments_at_end(line).push_back(token.text); break;
        case Kind::Open:
          if (line.moves.empty()) return Refusal{token.line, "a variation stands before any move"};
          if (depth == kDeepestVariation) return Refusal{token.line, "variations are nested more than 200 deep"};
          if (auto refusal = parse(line.moves.back().alternatives.emplace_back(), before_last_move, depth + 1)) {
            return refusal;
          }
          break;
        case Kind::Close:
          if (depth == 0) return Refusal{token.line, "a ) closes no variation"};
          return std::nullopt;
        case Kind::Result:
          if (depth == 0) result_ = token.text;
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

  /// Those read so far, in the order of the text.
  const std::vector<Move>& moves() const { return moves_; }
  const std::optional<std::string>& result() const { return result_; }

  const std::optional<Doubt>& doubt() const { return doubt_; }

 private:
  /// The first number may be any. Later ones that do not keep step show that moves were left out or added.
  void check_number(const PgnToken& token, const Position& position) {
    const int offset = parse_number<int>(token.text).value_or(0) - position.move_number();
    if (!number_offset_) number_offset_ = offset;
    if (offset == number_offset_ || doubt_) return;
    doubt_ = {token.line, "move " + std::to_string(position.move_number() + *number_offset_) + " is numbered " +
                              token.text + "; is a move missing?"};
  }

  void check_signs(const PgnToken& token, const Position& before, Move move, const Position& after) {
    const bool false_capture = token.text.find('x') != std::string::npos && !before.victim(move);
    const bool false_check = (token.text.ends_with('+') || token.text.ends_with('#')) && !after.in_check();
    const bool other_piece = letters_ != kEnglishLetters && token.text[0] == 'R';
    if (doubt_ || !(false_capture || false_check || (other_piece && looks_english()))) return;
    doubt_ = {token.line,
              in_quotes(token.text) + " was read as " + move_number_text(before) + ' ' + to_san(before, move)};
  }

  /// Then a king's R, as in French, may as well be a mistyped rook move.
  bool looks_english() {
    const auto is_english = [](const PgnToken& token) { return token.kind != Kind::Move || San::parse(token.text); };
    if (!looks_english_) looks_english_ = std::all_of(tokens_.begin(), tokens_.end(), is_english);
    return *looks_english_;
  }

  static std::vector<std::string>& comments_at_end(Variation& line) {
    if (line.moves.empty()) return line.comments_before;
    GameMove& last = line.moves.back();
    return last.alternatives.empty() ? last.comments : last.alternatives.back().comments_after;
  }

  std::span<const PgnToken> tokens_;
  PieceLetters letters_;
  std::size_t next_ = 0;
  std::vector<Move> moves_;
  std::vector<Glyph> early_glyphs_;  // ChessBase puts "better is" and the like ahead of a line's first move
  std::optional<std::string> result_;
  std::optional<int> number_offset_;
  std::optional<bool> looks_english_;
  std::optional<Doubt> doubt_;
};

struct Reading {
  Variation line;
  std::vector<Move> moves;
  std::optional<std::string> result;
  std::optional<Refusal> refusal;
  std::optional<Doubt> doubt;
};

Reading read_in(PieceLetters letters, const PgnRecord& record, const Position& start) {
  Reading reading;
  reading.line.moves.reserve(record.movetext.size() * 2 / 3);
  MovetextParser parser(record.movetext, letters);
  reading.refusal = parser.parse(reading.line, start);
  reading.moves = parser.moves();
  reading.result = parser.result();
  reading.doubt = parser.doubt();
  return reading;
}

/// English if that fits. Otherwise the one other reading that does, or the fault of the one that got furthest.
Reading read_in_any_language(const PgnRecord& record, const Position& start) {
  Reading best = read_in(kEnglishLetters, record, start);
  if (!best.refusal) return best;
  for (const PieceLetters letters : kForeignLetters) {
    Reading reading = read_in(letters, record, start);
    if (!reading.refusal && !best.refusal && reading.moves != best.moves) {
      best.refusal = Refusal{record.line, "the piece letters fit more than one language"};
      return best;
    }
    if (best.refusal && (!reading.refusal || reading.moves.size() > best.moves.size())) best = std::move(reading);
  }
  return best;
}

}  // namespace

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

  Reading reading = read_in_any_language(record, game.start);
  if (reading.refusal && !fen.empty() && game.tag("Variant").empty()) {
    // Castling rights that looked stale are Chess960's if the game goes on to use them.
    const Position shuffled = *parse_fen(fen, Variant::Chess960);
    if (Reading as_960 = read_in_any_language(record, shuffled); !as_960.refusal) {
      game.start = shuffled;
      reading = std::move(as_960);
    }
  }
  if (reading.refusal) return *reading.refusal;

  game.variant = std::max(*declared, game.start.implied_variant());
  game.main_line = std::move(reading.line);
  game.result = reading.result.value_or("*");
  game.doubt = reading.doubt;
  const std::string tagged = standard_result(game.tag("Result")).value_or("*");
  if (game.result == "*") game.result = tagged;
  if (tagged != "*" && tagged != game.result && !game.doubt) {
    game.doubt = {record.line,
                  "the Result tag says " + tagged + ", but the moves end in " + game.result + ", which counts"};
  }
  return game;
}

}  // namespace blindspot::formats
