#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/chess/game.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/line_reader.hpp"

namespace blindspot::formats {

struct PgnToken {
  enum class Kind : std::uint8_t { Tag, Number, Move, Glyph, Comment, Open, Close, Result, Fault };
  Kind kind = Kind::Fault;
  std::string text;   ///< a tag's name, a move as written, a comment, a result in its standard form, or a fault's cause
  std::string value;  ///< a tag's value
  Glyph glyph{};
  std::size_t line = 0;
  bool after_blank_line = false;
  bool leads_move = false;  ///< a glyph that was written ahead of its move
};

/// The standard form of a game result such as "½-½" or "1:0".
std::optional<std::string> standard_result(std::string_view text);

/// Cuts PGN text into tokens. It knows how people spell things, and no chess.
class PgnLexer {
 public:
  explicit PgnLexer(ByteSource source) : lines_(std::move(source), LineReader::CutLine::Delivered) {}

  /// The next token, left in place; null at the end. Throws IoError if the file itself fails, and again if asked again.
  const PgnToken* peek();
  /// Only after `peek` has shown a token.
  PgnToken take();
  const LineReader& lines() const { return lines_; }

 private:
  bool next_line();
  void scan();
  void scan_comment();
  void join_lines_of_tag();
  void scan_tag();
  void scan_word();
  void add_word(std::string_view word);
  void add_move(std::string_view word);
  PgnToken& add(PgnToken::Kind kind, std::string text = {});

  LineReader lines_;
  std::string line_;
  std::string_view rest_;  // of line_
  bool after_blank_line_ = false;
  std::deque<PgnToken> ready_;
};

}  // namespace blindspot::formats
