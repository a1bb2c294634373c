#include "core/chess/notes.hpp"

#include <algorithm>
#include <cstddef>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/move.hpp"
#include "core/chess/uci_move.hpp"

namespace blindspot::inline chess {
namespace {

using Comments = std::vector<std::string>;

struct CommentParts {
  std::string prose;
  std::vector<std::string> commands;  // each whole, as "[%clk 0:05:00]"
};

CommentParts split_comment(std::string_view comment) {
  CommentParts parts;
  std::string text;
  while (!comment.empty()) {
    const std::size_t open = comment.find("[%");
    const std::size_t close = comment.find(']', open);
    text.append(comment.substr(0, close == std::string::npos ? close : open)).append(" ");
    if (close == std::string::npos) break;
    parts.commands.push_back(join(words(comment.substr(open, close + 1 - open)), " "));
    comment.remove_prefix(close + 1);
  }
  parts.prose = join(words(text), " ");
  return parts;
}

std::string comment_of(CommentParts parts) {
  if (!parts.prose.empty()) parts.commands.push_back(std::move(parts.prose));
  return join(parts.commands, " ");
}

/// Programs join a move's comments into one. But a word or two within another sentence say something else.
bool says(const std::string& prose, const std::string& part) {
  constexpr std::size_t kFewestWords = 3;
  return prose == part ||
         (words(part).size() >= kFewestWords && (' ' + prose + ' ').find(' ' + part + ' ') != std::string::npos);
}

/// A move has one clock and one evaluation, and any number of drawings.
bool has_command(const Comments& comments, const std::string& command) {
  const std::vector<std::string> known = commands_in(comments);
  return std::any_of(known.begin(), known.end(), [&](const std::string& one) {
    return is_drawing(command) ? one == command : words(one)[0] == words(command)[0];
  });
}

bool merge_comments(Comments& into, const Comments& from) {
  bool has_added = false;
  for (const std::string& comment : from) {
    const CommentParts whole = split_comment(comment);
    CommentParts added = whole;
    std::erase_if(added.commands, [&](const std::string& command) { return has_command(into, command); });
    const auto is_said_in = [&](const std::string& known) { return split_comment(known).prose == added.prose; };
    if (says(prose_of(into), added.prose) || std::any_of(into.begin(), into.end(), is_said_in)) added.prose.clear();
    if (added.prose.empty() && added.commands.empty()) continue;
    // A comment that has been written on replaces its first form.
    for (std::string& known : into) {
      const CommentParts old = split_comment(known);
      if (!old.prose.empty() && says(added.prose, old.prose)) known = comment_of({"", old.commands});
    }
    std::erase(into, "");
    const bool is_whole = added.prose == whole.prose && added.commands == whole.commands;
    into.push_back(is_whole ? comment : comment_of(std::move(added)));
    has_added = true;
  }
  return has_added;
}

bool merge_glyphs(std::vector<Glyph>& into, const std::vector<Glyph>& from) {
  bool has_added = false;
  for (const Glyph glyph : from) {
    if (std::find(into.begin(), into.end(), glyph) != into.end()) continue;
    if (judges_move(glyph)) std::erase_if(into, judges_move);
    into.insert(judges_move(glyph) ? into.begin() : into.end(), glyph);
    has_added = true;
  }
  return has_added;
}

bool merge_line(Variation& into, const Variation& from, bool keeps_bare_moves);

bool merge_alternative(GameMove& node, Variation line) {
  // The variations of its first move are played instead of the same move of the game.
  const std::vector<Variation> siblings =
      line.moves.empty() ? std::vector<Variation>() : std::exchange(line.moves[0].alternatives, {});
  const auto starts_alike = [&](const Variation& known) {
    if (known.moves.empty() || line.moves.empty()) return known.moves.empty() && line.moves.empty();
    return known.moves[0].move == line.moves[0].move;
  };
  const auto known = std::find_if(node.alternatives.begin(), node.alternatives.end(), starts_alike);
  bool has_added = known == node.alternatives.end() || merge_line(*known, line, true);
  if (known == node.alternatives.end()) node.alternatives.push_back(std::move(line));
  for (const Variation& sibling : siblings) has_added = merge_alternative(node, sibling) || has_added;
  return has_added;
}

bool merge_line(Variation& into, const Variation& from, bool keeps_bare_moves) {
  bool has_added = merge_comments(into.comments_before, from.comments_before);
  has_added = merge_comments(into.comments_after, from.comments_after) || has_added;
  std::size_t ply = 0;
  for (; ply < std::min(into.moves.size(), from.moves.size()) && into.moves[ply].move == from.moves[ply].move; ++ply) {
    GameMove& node = into.moves[ply];
    has_added = merge_comments(node.comments, from.moves[ply].comments) || has_added;
    has_added = merge_glyphs(node.glyphs, from.moves[ply].glyphs) || has_added;
    for (const Variation& line : from.moves[ply].alternatives) has_added = merge_alternative(node, line) || has_added;
  }
  Variation rest{.moves = {from.moves.begin() + static_cast<std::ptrdiff_t>(ply), from.moves.end()}};
  if (rest.moves.empty()) return has_added;
  if (ply == into.moves.size()) {
    into.moves.insert(into.moves.end(), rest.moves.begin(), rest.moves.end());
    return true;
  }
  if (!keeps_bare_moves && notes_in(rest).empty()) return has_added;
  return merge_alternative(into.moves[ply], std::move(rest)) || has_added;
}

void list_comments(const Comments& comments, std::vector<std::string>& notes) {
  const CommentParts parts = split_comment(join(comments, " "));
  if (!parts.prose.empty()) notes.push_back(parts.prose);
  for (const std::string& command : std::set(parts.commands.begin(), parts.commands.end())) {
    if (is_drawing(command)) notes.push_back(command);
  }
}

void list_notes(const Variation& line, bool with_moves, std::vector<std::string>& notes) {
  list_comments(line.comments_before, notes);
  for (const GameMove& node : line.moves) {
    if (with_moves) notes.push_back(to_uci(node.move, Variant::Chess960));
    for (const Glyph glyph : node.glyphs) notes.push_back('$' + std::to_string(static_cast<int>(glyph)));
    list_comments(node.comments, notes);
    for (const Variation& alternative : node.alternatives) list_notes(alternative, true, notes);
  }
  list_comments(line.comments_after, notes);
}

}  // namespace

std::string prose_of(std::span<const std::string> comments) { return split_comment(join(comments, " ")).prose; }

std::vector<std::string> commands_in(std::span<const std::string> comments) {
  return split_comment(join(comments, " ")).commands;
}

bool is_drawing(std::string_view command) { return command.starts_with("[%cal") || command.starts_with("[%csl"); }

std::string notes_in(const Variation& line) {
  std::vector<std::string> notes;
  list_notes(line, false, notes);
  return join(notes, " ");
}

bool merge_notes(Variation& into, const Variation& from) { return merge_line(into, from, false); }

bool merge_lines(Variation& into, const Variation& from) { return merge_line(into, from, true); }

}  // namespace blindspot::inline chess
