#include "core/formats/pgn_writer.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game.hpp"
#include "core/chess/move.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"

namespace blindspot::formats {
namespace {

constexpr std::size_t kWidth = 79;

/// A game's tags, each name once, and the standard's seven first.
class ExportedTags {
 public:
  ExportedTags(const Game& game, const std::string& result) {
    for (Tag tag : game.tags) {
      std::replace(tag.name.begin(), tag.name.end(), '-', '_');  // which the standard does not allow
      set(tag.name, std::move(tag.value));
    }
    set("Result", result);
    describe_start(game);
  }

  std::string text() const {
    std::string out;
    for (const auto& [name, value] : tags_) {
      out.append("[").append(name).append(" \"");
      for (const char c : value) {
        if (c == '"' || c == '\\') out += '\\';
        out += is_space(c) ? ' ' : c;
      }
      out += "\"]\n";
    }
    return out;
  }

 private:
  std::vector<Tag>::iterator find(std::string_view name) {
    return std::find_if(tags_.begin(), tags_.end(),
                        [&](const Tag& tag) { return equal_ignoring_case(tag.name, name); });
  }

  void set(const std::string& name, std::string value) {
    const auto known = find(name);
    (known == tags_.end() ? tags_.emplace_back(Tag{name}) : *known).value = std::move(value);
  }

  void describe_start(const Game& game) {
    const bool is_960 = game.variant == Variant::Chess960;
    const std::string_view variant = game.tag("Variant");
    if (is_960 && variant.find("960") == std::string_view::npos) set("Variant", "Chess960");
    if (const auto set_up = find("SetUp"); set_up != tags_.end()) tags_.erase(set_up);
    const std::string fen = to_fen(game.start);
    if (find("FEN") == tags_.end() && !is_960 && fen == to_fen(Position())) return;
    const bool names_rook_files = is_960 && game.tag("FEN") == to_fen(game.start, CastlingLetters::Shredder);
    if (!names_rook_files) set("FEN", fen);
    find("FEN")->name = "FEN";
    tags_.insert(find("FEN"), {"SetUp", "1"});
  }

  std::vector<Tag> tags_{{"Event", "?"}, {"Site", "?"},  {"Date", "????.??.??"}, {"Round", "?"},
                         {"White", "?"}, {"Black", "?"}, {"Result", "*"}};
};

/// The space at which to end a line of a comment that is too long; `std::string_view::npos` if it has none.
std::size_t place_to_wrap(std::string_view line) {
  std::size_t good = std::string_view::npos;
  std::size_t possible = std::string_view::npos;
  bool in_command = false;
  for (std::size_t at = 1; at + 1 < line.size() && (at <= kWidth || possible == std::string_view::npos); ++at) {
    if (line[at] == '[' || line[at] == ']') in_command = line.substr(at).starts_with("[%");
    if (line[at] != ' ' || is_space(line[at - 1]) || line[at + 1] == '}' || line.substr(0, at) == "{") continue;
    // To readers, a line that starts with % is not PGN, and one that has the shape of a tag begins the next game.
    const std::string_view next = trim(line.substr(at));
    if (line[at + 1] == '%' || (next.size() > 1 && next[0] == '[' && is_letter(next[1])) ||
        line.substr(0, at).ends_with("\"]"))
      continue;
    possible = at;
    // Some programs find "[%clk 0:05:00]" only within a line, and some take any [ at the start of one for a tag.
    if (!in_command && line[at + 1] != '[' && at <= kWidth) good = at;
  }
  return good != std::string_view::npos ? good : possible;
}

class MovetextWriter {
 public:
  explicit MovetextWriter(std::string& out) : out_(out), line_start_(out.size()) {}

  /// Returns the line's last position.
  Position write(const Variation& line, Position position) {
    write_comments(line.comments_before);
    bool needs_number = true;
    for (const GameMove& node : line.moves) {
      std::string san = to_san(position, node.move);
      const bool numbered = needs_number || position.turn() == Color::White;
      write_token(numbered ? (move_number_text(position) += ' ') += san : san);
      for (const Glyph glyph : node.glyphs) write_token('$' + std::to_string(static_cast<int>(glyph)));
      write_comments(node.comments);
      needs_number = !node.glyphs.empty() || !node.comments.empty();
      for (const Variation& alternative : node.alternatives) {
        // Brackets must hold a move.
        if (!alternative.moves.empty()) write_token("(");
        write(alternative, position);
        if (!alternative.moves.empty()) write_token(")");
        write_comments(alternative.comments_after);
        needs_number = needs_number || !alternative.moves.empty() || !alternative.comments_before.empty() ||
                       !alternative.comments_after.empty();
      }
      position.play(node.move);
    }
    return position;
  }

  void write_token(std::string_view token) {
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
    for (std::string comment : comments) {
      // Only a comment behind a semicolon can hold this brace, and many programs cannot read those.
      replace_all(comment, "}", "｝");
      write_comment("{ " + comment + " }");
    }
  }

  void write_comment(std::string_view comment) {
    if (comment.size() <= kWidth && comment.find('\n') == std::string_view::npos) return write_token(comment);
    for (std::string_view line : split(comment, '\n')) {
      if (out_.size() > line_start_ || line.data() != comment.data()) end_line();
      while (line.size() > kWidth) {
        const std::size_t space = place_to_wrap(line);
        if (space == std::string_view::npos) break;
        out_ += line.substr(0, space);
        end_line();
        line.remove_prefix(space + 1);
      }
      out_ += line;
    }
  }

  std::string& out_;
  std::size_t line_start_;
};

}  // namespace

std::string to_pgn(const Game& game) {
  std::string movetext;
  MovetextWriter writer(movetext);
  const std::string result = result_on_board(writer.write(game.main_line, game.start)).value_or(game.result);
  writer.write_token(result);
  return ExportedTags(game, result).text() + '\n' + movetext + "\n\n";
}

}  // namespace blindspot::formats
