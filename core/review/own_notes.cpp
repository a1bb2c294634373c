#include "core/review/own_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/commented_score.hpp"
#include "core/analysis/score.hpp"
#include "core/base/text.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/move.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/remarks.hpp"
#include "core/review/move_review.hpp"
#include "core/review/note.hpp"
#include "core/review/receipt.hpp"
#include "core/review/shown_lines.hpp"
#include "core/review/story_wording.hpp"

namespace blindspot::review {
namespace {

constexpr std::string_view kReceiptStart = "[%bs";

/// One comment of ours, as it is put together.
struct OwnComment {
  std::vector<std::string> parts;
  std::vector<std::string> receipt;

  void add_drawing(std::string_view command, const std::string& argument) {
    parts.push_back(fmt::format("[%{} {}]", command, argument));
    receipt.push_back(receipt_for_drawing(argument));
  }

  void add_words(const std::string& text) {
    parts.push_back(text);
    receipt.push_back('w' + Checksum::of(text));
  }
  void append_to(std::vector<std::string>& comments) const {
    std::vector<std::string> all = parts;
    if (!receipt.empty()) all.push_back(fmt::format("{} {}]", kReceiptStart, join(receipt, " ")));
    if (!all.empty()) comments.push_back(join(all, " "));
  }
};

void add_glyph(GameMove& node, const MoveReview& move, std::vector<std::string>& receipt) {
  if (move.glyph && std::none_of(node.glyphs.begin(), node.glyphs.end(), judges_move)) {
    node.glyphs.insert(node.glyphs.begin(), *move.glyph);  // ahead of any that judge the position
    receipt.push_back(fmt::format("${}", static_cast<int>(*move.glyph)));
  }
}

void add_lines(GameMove& node, const MoveReview& move, std::vector<std::string>& receipt) {
  for (const ShownLine& shown : shown_lines(move)) {
    const std::vector<Move>& line = shown.moves;
    const auto holds_it = [&](const Variation& own) {
      const auto is_same = [](Move ours, const GameMove& theirs) { return ours == theirs.move; };
      return own.moves.size() >= line.size() && std::equal(line.begin(), line.end(), own.moves.begin(), is_same);
    };
    if (std::any_of(node.alternatives.begin(), node.alternatives.end(), holds_it)) continue;
    Variation& added = node.alternatives.emplace_back();
    for (const Move step : line) added.moves.push_back({step});
    receipt.push_back(receipt_for(added));
  }
}

using Additions = std::multiset<std::string, std::less<>>;

void append_words(std::string& text, std::string_view more) {
  more = trim(more);
  if (!text.empty() && !more.empty()) text += ' ';
  text += more;
}

/// The text ahead of a receipt, less the ending that the receipt vouches for.
std::string_view without_our_words(std::string_view text, const Additions& receipt) {
  Checksum sum;
  const auto all = words(text);
  for (auto word = all.rbegin(); word != all.rend(); ++word) {
    sum.prepend(*word);
    if (receipt.contains('w' + sum.text())) return text.substr(0, word->data() - text.data());
  }
  return text;
}

/// A comment without our words and receipts; absent if it has none. What the receipts list goes into `additions`.
std::optional<std::string> stripped(std::string_view comment, Additions& additions) {
  std::optional<std::string> kept;
  while (true) {
    const auto start = comment.find(kReceiptStart);
    const auto end = start == std::string::npos ? start : comment.find(']', start);
    if (end == std::string::npos || !is_space(comment[start + kReceiptStart.size()])) break;
    Additions receipt;
    for (const auto entry : words(comment.substr(start, end - start))) receipt.emplace(entry);
    append_words(kept ? *kept : kept.emplace(), without_our_words(comment.substr(0, start), receipt));
    additions.merge(receipt);
    comment.remove_prefix(end + 1);
  }
  if (kept) append_words(*kept, comment);
  return kept;
}

/// Removes our words and receipts, and the comments that held nothing else. Returns what the receipts list.
Additions strip_comments(std::vector<std::string>& comments) {
  Additions additions;
  for (std::string& comment : std::exchange(comments, {})) {
    auto rest = stripped(comment, additions);
    if (!rest || !rest->empty()) comments.push_back(std::move(rest ? *rest : comment));
  }
  return additions;
}

/// The first of its name.
void strip_command(std::vector<std::string>& comments, std::string_view command) {
  for (auto comment = comments.begin(); comment != comments.end(); ++comment) {
    const auto start = comment->find(fmt::format("[%{}", command));
    const auto end = start == std::string::npos ? start : comment->find(']', start);
    if (end == std::string::npos) continue;
    std::string rest(trim(comment->substr(0, start)));
    append_words(rest, comment->substr(end + 1));
    *comment = rest;
    if (rest.empty()) comments.erase(comment);
    return;
  }
}

void strip_additions(GameMove& node, Additions additions, std::size_t ply, const BareEvaluations& bare) {
  const auto is_ours = [&](const std::string& entry) { return !additions.extract(entry).empty(); };
  const auto score = analysis::commented_score(node);
  if (score && (is_ours(receipt_for(*score)) || bare.has(ply, node.move, *score))) strip_command(node.comments, "eval");
  for (const std::string_view command : {"cal", "csl"}) {
    const auto drawn = comment_command(node, command);
    if (drawn && is_ours(receipt_for_drawing(*drawn))) strip_command(node.comments, command);
  }
  std::erase_if(node.glyphs, [&](Glyph glyph) { return is_ours(fmt::format("${}", static_cast<int>(glyph))); });
  auto& kept = node.alternatives;
  for (Variation& line : std::exchange(kept, {})) {
    if (is_ours(receipt_for(line))) {
      auto& heir = kept.empty() ? node.comments : kept.back().comments_after;
      heir.insert(heir.end(), line.comments_after.begin(), line.comments_after.end());
    } else {
      kept.push_back(std::move(line));
    }
  }
}

/// Variations too: the user may have made the annotated line one of them.
void strip_line(Variation& line, std::size_t ply, BareEvaluations& bare) {
  for (const std::string& entry : strip_comments(line.comments_before)) bare.read(entry);
  for (GameMove& node : line.moves) {
    strip_additions(node, strip_comments(node.comments), ply, bare);
    for (Variation& alternative : node.alternatives) strip_line(alternative, ply, bare);
    ++ply;
  }
}

void add_note(GameMove& node, const MoveReview& move, BareEvaluations& bare) {
  const auto has = [&](std::string_view start) {
    return std::any_of(node.comments.begin(), node.comments.end(),
                       [&](const std::string& text) { return text.find(start) != std::string::npos; });
  };
  const bool has_eval = has("[%eval");
  const bool is_hidden = remarks_in(node.comments).hides_our_note;
  std::string note = is_hidden ? "" : note_on(move);
  // The file's own evaluations may tell another story than the mark.
  if (has_eval && move.labels.judgement && !is_hidden)
    note += fmt::format(" Our scores: {} before, {} after.", move.before.text(), move.after.text());

  OwnComment comment;
  if (!has_eval && !move.ends_game()) {
    comment.parts.push_back(fmt::format("[%eval {}]", move.after.text()));
    if (note.empty()) bare.add(move.ply, move.played, move.after);
    if (!note.empty()) comment.receipt.push_back(receipt_for(move.after));
  }
  const Drawing drawing = move.why && !is_hidden ? drawing_of(*move.why) : Drawing();
  if (!drawing.squares.empty() && !has("[%csl")) comment.add_drawing("csl", drawing.squares);
  if (!drawing.arrows.empty() && !has("[%cal")) comment.add_drawing("cal", drawing.arrows);
  if (!note.empty()) comment.add_words(note);
  add_glyph(node, move, comment.receipt);
  if (!is_hidden) add_lines(node, move, comment.receipt);
  comment.append_to(node.comments);
}

}  // namespace

void add_notes(Game& game, const GameReview& review, UsersNotes users) {
  const std::string from_source = users == UsersNotes::InSource ? notes_in(game.main_line) : "";
  BareEvaluations bare;
  for (const MoveReview& move : review.moves) add_note(game.main_line.moves[move.ply], move, bare);
  OwnComment story;
  if (const std::string text = story_with_figures(review); !text.empty()) story.add_words(text);
  for (std::string& entry : bare.entries()) story.receipt.push_back(std::move(entry));
  if (!from_source.empty()) story.receipt.push_back('n' + Checksum::of(from_source));
  story.append_to(game.main_line.comments_before);
}

void strip_notes(Game& game) {
  BareEvaluations bare;
  strip_line(game.main_line, 0, bare);
}

bool has_receipt(std::string_view comment) { return comment.find(kReceiptStart) != std::string_view::npos; }

bool has_later_notes(Game game) {
  std::vector<std::string> first = game.main_line.comments_before;
  const Additions receipt = strip_comments(first);
  strip_notes(game);
  const std::string notes = notes_in(game.main_line);
  return !notes.empty() && !receipt.contains('n' + Checksum::of(notes));
}

}  // namespace blindspot::review
