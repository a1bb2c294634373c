#include "core/chess/remarks.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>

#include "core/base/text.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/square.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::inline chess {
namespace {

constexpr std::string_view kHidesOurNote = "[%blindspot hidden]";
/// Programs wrap a comment's lines as they like, so a break that is meant needs a command.
constexpr std::string_view kLineBreak = "[%br]";
constexpr std::size_t kSquareLength = 3;
constexpr std::size_t kArrowLength = 5;

bool is_square_or_arrow(std::string_view text) {
  return (text.size() == kSquareLength || text.size() == kArrowLength) &&
         std::string_view("GRYB").find(text[0]) != std::string_view::npos && Square::parse(text.substr(1, 2)) &&
         Square::parse(text.substr(text.size() - 2));
}

std::string lines_of_prose(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  replace_all(text, kLineBreak, "\n");
  replace_all(text, "｝", "}");  // as the writer of PGN had to put it
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(prose_of(std::vector{std::string(line)}));
  return std::string(trim(join(lines, "\n")));
}

/// The moves of a tree, each found by the one before it.
class MoveIndex {
 public:
  using Node = std::size_t;
  static constexpr Node kRoot = 0;

  Node after(Node parent, Move move) {
    return nodes_.try_emplace({parent, to_uci(move, Variant::Chess960)}, nodes_.size() + 1).first->second;
  }

  template <class Line, class Visit>
  void walk(Line& line, Node parent, Visit visit) {
    for (auto& move : line.moves) {
      const Node node = after(parent, move.move);
      visit(node, move.comments);
      for (auto& alternative : move.alternatives) walk(alternative, parent, visit);
      parent = node;
    }
  }

 private:
  std::map<std::pair<Node, std::string>, Node> nodes_;
};

void restore_commands(std::vector<std::string>& edited, const std::vector<std::string>& before) {
  if (remarks_in(edited) == remarks_in(before)) {
    edited = before;
    return;
  }
  std::vector<std::string> commands = commands_in(before);
  std::erase_if(commands, [](const std::string& command) {
    return is_drawing(command) || command == kHidesOurNote || command == kLineBreak;
  });
  if (!commands.empty()) edited.insert(edited.begin(), join(commands, " "));
}

}  // namespace

Remarks remarks_in(std::span<const std::string> comments) {
  Remarks remarks{lines_of_prose(join(comments, " "))};
  for (const std::string& command : commands_in(comments)) {
    remarks.hides_our_note = remarks.hides_our_note || command == kHidesOurNote;
    if (!is_drawing(command)) continue;
    const std::string_view list = std::string_view(command).substr(5, command.size() - 6);
    for (const std::string_view drawing : split(list, ',')) {
      if (is_square_or_arrow(trim(drawing))) remarks.drawings.emplace_back(trim(drawing));
    }
  }
  return remarks;
}

std::vector<std::string> comments_with(const Remarks& remarks) {
  std::vector<std::string> parts;
  for (const auto& [command, length] : {std::pair{"[%csl ", kSquareLength}, {"[%cal ", kArrowLength}}) {
    std::vector<std::string> drawings;
    for (const std::string& drawing : remarks.drawings) {
      if (drawing.size() == length && is_square_or_arrow(drawing)) drawings.push_back(drawing);
    }
    if (!drawings.empty()) parts.push_back(command + join(drawings, ",") + ']');
  }
  if (remarks.hides_our_note) parts.emplace_back(kHidesOurNote);
  bool is_first = true;
  for (const std::string_view line : split(trim(remarks.prose), '\n')) {
    if (!std::exchange(is_first, false)) parts.emplace_back(kLineBreak);
    std::string prose = printable(join(words(line), " "));
    replace_all(prose, "[%", "[ %");
    if (!prose.empty()) parts.push_back(std::move(prose));
  }
  return parts.empty() ? parts : std::vector{join(parts, " ")};
}

void keep_commands(Variation& edited, const Variation& before) {
  restore_commands(edited.comments_before, before.comments_before);
  MoveIndex index;
  std::map<MoveIndex::Node, const std::vector<std::string>*> known;
  index.walk(before, MoveIndex::kRoot, [&](auto node, const auto& comments) { known.try_emplace(node, &comments); });
  index.walk(edited, MoveIndex::kRoot, [&](auto node, auto& comments) {
    // A move stands twice where a variation goes on from the game's end, and only the game's has the clock.
    if (const auto entry = known.extract(node)) restore_commands(comments, *entry.mapped());
  });
}

}  // namespace blindspot::inline chess
