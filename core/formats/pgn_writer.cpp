#include "core/formats/pgn_writer.hpp"

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"

namespace blindspot::formats {
namespace {

class MovetextWriter {
 public:
  explicit MovetextWriter(std::string& out) : out_(out), line_start_(out.size()) {}

  void write(const Variation& line, Position position) {
    write_comments(line.comments_before);
    bool needs_number = true;
    for (const GameMove& node : line.moves) {
      std::string san = to_san(position, node.move);
      const bool numbered = needs_number || position.turn() == Color::White;
      write_token(numbered ? (move_number_text(position) += ' ') += san : san);
      for (const Glyph glyph : node.glyphs) write_token('$' + std::to_string(static_cast<int>(glyph)));
      write_comments(node.comments);
      for (const Variation& alternative : node.alternatives) {
        write_token("(");
        write(alternative, position);
        write_token(")");
        write_comments(alternative.comments_after);
      }
      needs_number = !node.comments.empty() || !node.alternatives.empty();
      position.play(node.move);
    }
  }

  void write_token(std::string_view token) {
    constexpr std::size_t kWidth = 79;
    const std::size_t used = out_.size() - line_start_;
    if (used > 0 && used + 1 + token.size() > kWidth) {
      end_line();
    } else if (used > 0) {
      out_ += ' ';
    }
    out_ += token;
  }

 private:
  void end_line() {
    out_ += '\n';
    line_start_ = out_.size();
  }

  void write_comments(const std::vector<std::string>& comments) {
    for (const std::string& comment : comments) {
      if (comment.find('}') == std::string::npos) {
        write_token("{ " + comment + " }");
      } else {  // only a one-line comment can hold a brace, and it was read from one
        write_token("; " + comment);
        end_line();
      }
    }
  }

  std::string& out_;
  std::size_t line_start_;
};

}  // namespace

std::string to_pgn(const Game& game) {
  std::string out;
  for (const auto& [name, value] : game.tags) {
    out.append("[").append(name).append(" \"");
    for (const char c : value) {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    }
    out += "\"]\n";
  }
  if (!game.tags.empty()) out += '\n';
  MovetextWriter writer(out);
  writer.write(game.main_line, game.start);
  writer.write_token(game.result);
  return out += "\n\n";
}

}  // namespace blindspot::formats
