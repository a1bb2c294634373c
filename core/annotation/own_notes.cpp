#include "core/annotation/own_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/chess/uci_move.hpp"
#include "core/formats/game_facts.hpp"
#include "core/text.hpp"

namespace blindspot {
namespace {

constexpr std::string_view kReceiptStart = "[%blindspot";
constexpr std::string_view kTagName = "Blindspot";
/// The format's version, then ranges of plies such as "1-12 15-60".
constexpr std::string_view kTagStart = "v1 evals ";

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

std::string with_receipt(const std::string& text, const std::string& additions = "") {
  return fmt::format("{} {} {}{}]", text, kReceiptStart, Checksum::of(text), additions);
}

/// Returns the comment that goes with the glyph and the lines.
std::string add_note(GameMove& node, const Note& note) {
  std::string additions;
  if (note.glyph && std::none_of(node.glyphs.begin(), node.glyphs.end(), judges_move)) {
    node.glyphs.insert(node.glyphs.begin(), *note.glyph);  // ahead of any that judge the position
    additions += fmt::format(" ${}", static_cast<int>(*note.glyph));
  }
  for (const auto& line : note.lines) {
    const auto starts_alike = [&](const Variation& own) { return !own.moves.empty() && own.moves[0].move == line[0]; };
    if (std::any_of(node.alternatives.begin(), node.alternatives.end(), starts_alike)) continue;
    Variation& added = node.alternatives.emplace_back();
    for (const Move move : line) added.moves.push_back({move});
    additions += ' ' + receipt_for(added);
  }
  return with_receipt(note.text, additions);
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
    if (end == std::string::npos) {
      ++at;
      continue;
    }
    const auto receipt = words(comment.substr(start, end - start));
    additions.insert(additions.end(), receipt.begin(), receipt.end());
    std::size_t first = start;
    Checksum sum;
    const auto before = words(comment.substr(0, start));
    for (auto word = before.rbegin(); word != before.rend() && receipt.size() > 1 && first == start; ++word) {
      sum.prepend(*word);
      if (sum.text() == receipt[1]) first = word->data() - comment.data();
    }
    cut(comments, at, first, end + 1);
  }
  return additions;
}

void strip_additions(GameMove& node, const std::string& addition) {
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

void strip_eval(GameMove& node) {
  for (std::size_t at = 0; at < node.comments.size(); ++at) {
    const auto start = node.comments[at].find("[%eval");
    const auto end = start == std::string::npos ? start : node.comments[at].find(']', start);
    if (end != std::string::npos) return cut(node.comments, at, start, end + 1);
  }
}

}  // namespace

void add_notes(Game& game, const Review& review) {
  if (const std::string summary = accuracy_sentence(review); !summary.empty())
    game.main_line.comments_before.push_back(with_receipt(summary));
  std::vector<std::pair<std::size_t, std::size_t>> our_evals;
  for (std::size_t ply = 0; ply < review.analysis.plies(); ++ply) {
    GameMove& node = game.main_line.moves[ply];
    std::vector<std::string> parts;
    const auto has_eval = [](const std::string& comment) { return comment.find("[%eval") != std::string::npos; };
    if (!review.analysis.is_over(ply + 1) && std::none_of(node.comments.begin(), node.comments.end(), has_eval)) {
      parts.push_back(fmt::format("[%eval {}]", review.analysis.scores[ply + 1].text()));
      if (our_evals.empty() || our_evals.back().second != ply) our_evals.emplace_back(ply + 1, ply);
      ++our_evals.back().second;
    }
    if (const Note note = note_on_move(review, ply); !note.text.empty()) parts.push_back(add_note(node, note));
    if (!parts.empty()) node.comments.push_back(join(parts, " "));
  }
  std::vector<std::string> ranges;
  ranges.reserve(our_evals.size());
  for (const auto& [first, last] : our_evals) ranges.push_back(fmt::format("{}-{}", first, last));
  if (!ranges.empty()) game.tags.push_back({std::string(kTagName), std::string(kTagStart) + join(ranges, " ")});
}

void strip_notes(Game& game) {
  strip_line(game.main_line);
  const auto tag = std::find_if(game.tags.begin(), game.tags.end(),
                                [](const Tag& t) { return t.name == kTagName && t.value.starts_with(kTagStart); });
  if (tag == game.tags.end()) return;
  auto& moves = game.main_line.moves;
  std::size_t done = 0;
  for (const auto range : words(std::string_view(tag->value).substr(kTagStart.size()))) {
    const auto ends = split(range, '-');
    const std::size_t last = std::min(parse_number<std::size_t>(ends.back()).value_or(0), moves.size());
    for (std::size_t ply = std::max(parse_number<std::size_t>(ends.front()).value_or(last + 1), done + 1); ply <= last;
         ++ply) {
      strip_eval(moves[ply - 1]);
      done = ply;
    }
  }
  game.tags.erase(tag);
}

}  // namespace blindspot
