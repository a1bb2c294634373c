#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "core/chess/game.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/line_reader.hpp"
#include "core/formats/pgn_lexer.hpp"

namespace blindspot::formats {

/// One game's text, cut out of the stream but not yet played through. Skipping it costs little.
struct PgnRecord {
  std::size_t line = 0;
  std::vector<Tag> tags;
  std::vector<PgnToken> movetext;
};

/// Streams the games of a PGN file in constant memory.
class PgnReader {
 public:
  explicit PgnReader(ByteSource source) : lexer_(std::move(source)) {}

  /// Absent at the end. Throws IoError if the file itself fails.
  std::optional<PgnRecord> next();
  const LineReader& lines() const { return lexer_.lines(); }
  /// Lines of text outside any game, such as a title, that have been passed over, and the first of them.
  std::size_t lines_skipped() const { return lines_skipped_; }
  std::size_t first_line_skipped() const { return first_line_skipped_; }

 private:
  void read_preamble(PgnRecord& record);
  void read_tags(PgnRecord& record);
  void read_movetext(PgnRecord& record);
  void read_comments_behind(PgnRecord& record);
  /// Beyond a limit on its size, a game gets one fault, and the rest of it is read but not kept.
  void keep(std::vector<PgnToken>& tokens, PgnToken token);
  void give_up(std::vector<PgnToken>& tokens, std::size_t line, const char* cause);

  PgnLexer lexer_;
  std::vector<PgnToken> loose_comments_;  // between games: they go with the next one
  PgnRecord begun_;                       // tags that turned out to be the next game's
  std::size_t bytes_kept_ = 0;
  bool is_too_large_ = false;
  std::size_t lines_skipped_ = 0;
  std::size_t first_line_skipped_ = 0;
};

}  // namespace blindspot::formats
