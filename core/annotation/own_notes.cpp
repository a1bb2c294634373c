#include "core/annotation/own_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/chess/uci_move.hpp"
#include "core/formats/game_facts.hpp"
#include "core/text.hpp"

namespace blindspot {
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
std::string receipt_for(WhiteScore score) { return 'e' + Checksum::of(score.text()).substr(0, 3); }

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

void add_marks(GameMove& node, const Note& note, std::vector<std::string>& receipt) {
  if (note.glyph && std::none_of(node.glyphs.begin(), node.glyphs.end(), judges_move)) {
    node.glyphs.insert(node.glyphs.begin(), *note.glyph);  // ahead of any that judge the position
    receipt.push_back(fmt::format("${}", static_cast<int>(*note.glyph)));
  }
  for (const auto& line : note.lines) {
    const auto starts_alike = [&](const Variation& own) { return !own.moves.empty() && own.moves[0].move == line[0]; };
    if (std::any_of(node.alternatives.begin(), node.alternatives.end(), starts_alike)) continue;
    Variation& added = node.alternatives.emplace_back();
    for (const Move move : line) added.moves.push_back({move});
    receipt.push_back(receipt_for(added));
  }
}

/// Cuts a part out of a comment, and the comment out of the list if nothing is left.
void cut(std::vector<std::string>& comments, std::size_t at, std::size_t first, std::size_t end) {
  const std::string_view comment = comments[at];
  const std::string rest = fmt::format("{} {}", trim(comment.substr(0, first)), trim(comment.substr(end)));
  comments[at] = trim(rest);
  if (comments[at].empty()) comments.erase(comments.begin() + static_cast<std::ptrdiff_t>(at));
}

/// Removes our words and receipts. Returns what the receipts list.
std::vector<std::string> strip_comments(std::vector<std::string>& comments) {
  std::vector<std::string> additions;
  for (std::size_t at = 0; at < comments.size();) {
    const std::string_view comment = comments[at];
    const auto start = comment.find(kReceiptStart);
    const auto end = start == std::string::npos ? start : comment.find(']', start);
    if (end == std::string::npos || !is_space(comment[start + kReceiptStart.size()])) {
      ++at;
      continue;
    }
    const auto receipt = words(comment.substr(start, end - start));
    additions.insert(additions.end(), receipt.begin(), receipt.end());
    std::size_t first = start;
    Checksum sum;
    const auto before = words(comment.substr(0, start));
    for (auto word = before.rbegin(); word != before.rend() && first == start; ++word) {
      sum.prepend(*word);
      if (std::find(receipt.begin(), receipt.end(), 'w' + sum.text()) != receipt.end())
        first = word->data() - comment.data();
    }
    cut(comments, at, first, end + 1);
  }
  return additions;
}

void strip_eval(GameMove& node) {
  for (std::size_t at = 0; at < node.comments.size(); ++at) {
    const auto start = node.comments[at].find("[%eval");
    const auto end = start == std::string::npos ? start : node.comments[at].find(']', start);
    if (end != std::string::npos) return cut(node.comments, at, start, end + 1);
  }
}

void strip_additions(GameMove& node, const std::string& addition) {
  if (const auto score = commented_score(node); score && receipt_for(*score) == addition) return strip_eval(node);
  const auto glyph = std::find_if(node.glyphs.begin(), node.glyphs.end(),
                                  [&](Glyph g) { return fmt::format("${}", static_cast<int>(g)) == addition; });
  if (glyph != node.glyphs.end()) node.glyphs.erase(glyph);
  auto& lines = node.alternatives;
  const auto line =
      std::find_if(lines.begin(), lines.end(), [&](const Variation& v) { return receipt_for(v) == addition; });
  if (line == lines.end()) return;
  auto& heir = line == lines.begin() ? node.comments : std::prev(line)->comments_after;
  heir.insert(heir.end(), line->comments_after.begin(), line->comments_after.end());
  lines.erase(line);
}

/// Variations too: the user may have made the annotated line one of them.
void strip_line(Variation& line) {
  strip_comments(line.comments_before);
  for (GameMove& node : line.moves) {
    for (const std::string& addition : strip_comments(node.comments)) strip_additions(node, addition);
    for (Variation& alternative : node.alternatives) strip_line(alternative);
  }
}

}  // namespace

void add_notes(Game& game, const Review& review) {
  OwnComment summary;
  if (const std::string text = accuracy_sentence(review); !text.empty()) summary.add_words(text);
  summary.append_to(game.main_line.comments_before);

  const GameAnalysis& analysis = review.analysis;
  for (std::size_t ply = 0; ply < analysis.plies(); ++ply) {
    GameMove& node = game.main_line.moves[ply];
    const WhiteScore score = analysis.scores[ply + 1];
    const bool has_eval = std::any_of(node.comments.begin(), node.comments.end(),
                                      [](const std::string& text) { return text.find("[%eval") != std::string::npos; });
    OwnComment comment;
    if (!has_eval && !analysis.is_over(ply + 1))
      comment = {{fmt::format("[%eval {}]", score.text())}, {receipt_for(score)}};
    Note note = note_on_move(review, ply);
    // The file's own evaluations may tell another story than the mark.
    if (has_eval && analysis.verdicts[ply].judgement)
      note.text += fmt::format(" Our scores: {} before, {} after.", analysis.scores[ply].text(), score.text());
    if (!note.text.empty()) comment.add_words(note.text);
    add_marks(node, note, comment.receipt);
    comment.append_to(node.comments);
  }
}

void strip_notes(Game& game) { strip_line(game.main_line); }

}  // namespace blindspot
