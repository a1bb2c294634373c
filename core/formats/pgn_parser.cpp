#include "core/formats/pgn_parser.hpp"

#include <algorithm>

#include "core/chess/fen.hpp"
#include "core/chess/san.hpp"
#include "core/text.hpp"

namespace blindspot {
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
        case Kind::Number:
        case Kind::Tag: break;
      }
    }
    if (depth > 0) return Refusal{opened_on, "a variation is never closed"};
    return std::nullopt;
  }

  /// Those read so far, in the order of the text.
  const std::vector<Move>& moves() const { return moves_; }
  const std::optional<std::string>& result() const { return result_; }

 private:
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
};

struct Reading {
  Variation line;
  std::vector<Move> moves;
  std::optional<std::string> result;
  std::optional<Refusal> refusal;
};

Reading read_in(PieceLetters letters, const PgnRecord& record, const Position& start) {
  Reading reading;
  reading.line.moves.reserve(record.movetext.size() * 2 / 3);
  MovetextParser parser(record.movetext, letters);
  reading.refusal = parser.parse(reading.line, start);
  reading.moves = parser.moves();
  reading.result = parser.result();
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
  if (game.result == "*") game.result = standard_result(game.tag("Result")).value_or("*");
  return game;
}

}  // namespace blindspot
