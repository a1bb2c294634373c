#include "core/review/own_notes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/commented_score.hpp"
#include "core/analysis/score.hpp"
#include "core/base/text.hpp"
#include "core/chess/move.hpp"
#include "core/chess/uci_move.hpp"
#include "core/review/move_review.hpp"
#include "core/review/note.hpp"

namespace blindspot::review {
namespace {

constexpr std::string_view kReceiptStart = "[%bs";

/// FNV-1a over the words from last to first, so that every ending of a text is checked in one pass, however another
/// program has wrapped its lines.
class Checksum {
 public:
  void prepend(std::string_view word) {
    for (const unsigned char c : std::string(word) + ' ') state_ = (state_ ^ c) * 16777619U;
  }
  std::string text() const { return fmt::format("{:06x}", state_ >> 8); }

  static std::string of(std::string_view text) {
    Checksum sum;
    const auto all = words(text);
    std::for_each(all.rbegin(), all.rend(), [&](std::string_view word) { sum.prepend(word); });
    return sum.text();
  }

 private:
  std::uint32_t state_ = 2166136261U;
};

/// Empty for a variation that has notes, and so is the user's.
std::string receipt_for(const Variation& line) {
  std::vector<Move> moves;
  for (const GameMove& node : line.moves) {
    if (!node.glyphs.empty() || !node.comments.empty() || !node.alternatives.empty()) return {};
    moves.push_back(node.move);
  }
  return line.comments_before.empty() ? 'v' + Checksum::of(to_uci(moves, Variant::Chess960)) : "";
}

/// By value, since other programs write 0.30 as 0.3.
std::string receipt_for(analysis::WhiteScore score) { return 'e' + Checksum::of(score.text()).substr(0, 3); }

/// One comment of ours, as it is put together.
struct OwnComment {
  std::vector<std::string> parts;
  std::vector<std::string> receipt;

  void add_words(const std::string& text) {
    parts.push_back(text);
    receipt.push_back('w' + Checksum::of(text));
  }
  void append_to(std::vector<std::string>& comments) const {
    if (!parts.empty())
      comments.push_back(fmt::format("{} {} {}]", join(parts, " "), kReceiptStart, join(receipt, " ")));
  }
};

void add_marks(GameMove& node, const MoveReview& move, std::vector<std::string>& receipt) {
  if (move.glyph && std::none_of(node.glyphs.begin(), node.glyphs.end(), judges_move)) {
    node.glyphs.insert(node.glyphs.begin(), *move.glyph);  // ahead of any that judge the position
    receipt.push_back(fmt::format("${}", static_cast<int>(*move.glyph)));
  }
  for (const ShownLine& shown : shown_lines(move)) {
    if (shown.kind == ShownLine::Kind::Refutation) continue;
    const std::vector<Move>& line = shown.moves;
    const auto starts_alike = [&](const Variation& own) { return !own.moves.empty() && own.moves[0].move == line[0]; };
    if (std::any_of(node.alternatives.begin(), node.alternatives.end(), starts_alike)) continue;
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

void strip_eval(std::vector<std::string>& comments) {
  for (auto comment = comments.begin(); comment != comments.end(); ++comment) {
    const auto start = comment->find("[%eval");
    const auto end = start == std::string::npos ? start : comment->find(']', start);
    if (end == std::string::npos) continue;
    std::string rest(trim(comment->substr(0, start)));
    append_words(rest, comment->substr(end + 1));
    *comment = rest;
    if (rest.empty()) comments.erase(comment);
    return;
  }
}

void strip_additions(GameMove& node, Additions additions) {
  const auto is_ours = [&](const std::string& entry) { return !additions.extract(entry).empty(); };
  if (const auto score = analysis::commented_score(node); score && is_ours(receipt_for(*score)))
    strip_eval(node.comments);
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
void strip_line(Variation& line) {
  strip_comments(line.comments_before);
  for (GameMove& node : line.moves) {
    strip_additions(node, strip_comments(node.comments));
    for (Variation& alternative : node.alternatives) strip_line(alternative);
  }
}

}  // namespace

void add_notes(Game& game, const GameReview& review) {
  OwnComment summary;
  if (const std::string text = accuracy_sentence(review); !text.empty()) summary.add_words(text);
  summary.append_to(game.main_line.comments_before);

  for (const MoveReview& move : review.moves) {
    GameMove& node = game.main_line.moves[move.ply];
    const analysis::WhiteScore score = move.after;
    const bool has_eval = std::any_of(node.comments.begin(), node.comments.end(),
                                      [](const std::string& text) { return text.find("[%eval") != std::string::npos; });
    OwnComment comment;
    if (!has_eval && !move.ends_game()) comment = {{fmt::format("[%eval {}]", score.text())}, {receipt_for(score)}};
    std::string note = note_on(move);
    // The file's own evaluations may tell another story than the mark.
    if (has_eval && move.labels.judgement)
      note += fmt::format(" Our scores: {} before, {} after.", move.before.text(), score.text());
    if (!note.empty()) comment.add_words(note);
    add_marks(node, move, comment.receipt);
    comment.append_to(node.comments);
  }
}

void strip_notes(Game& game) { strip_line(game.main_line); }

}  // namespace blindspot::review
