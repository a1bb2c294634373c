#include "core/review/receipt.hpp"

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/chess/uci_move.hpp"

namespace blindspot::review {
namespace {

constexpr std::size_t kMarkLength = 2;
/// So that an entry fits a line.
constexpr std::size_t kPliesPerEntry = 30;

std::string mark_of(Move move, analysis::WhiteScore score) {
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const std::uint64_t hash = stable_hash(score.text() + ' ' + to_uci(move, Variant::Chess960));
  return {kDigits[hash % kDigits.size()], kDigits[hash / kDigits.size() % kDigits.size()]};
}

}  // namespace

std::string receipt_for(const Variation& line) {
  std::vector<Move> moves;
  for (const GameMove& node : line.moves) {
    if (!node.glyphs.empty() || !node.comments.empty() || !node.alternatives.empty()) return {};
    moves.push_back(node.move);
  }
  return line.comments_before.empty() ? 'v' + Checksum::of(to_uci(moves, Variant::Chess960)) : "";
}

std::string receipt_for(analysis::WhiteScore score) { return 'e' + Checksum::of(score.text()).substr(0, 3); }

std::string receipt_for_drawing(std::string_view argument) {
  std::set<std::string_view> shapes;
  for (const std::string_view shape : split(argument, ',')) shapes.insert(trim(shape));
  return 'd' + Checksum::of(join(shapes, " ")).substr(0, 4);
}

void BareEvaluations::add(std::size_t ply, Move move, analysis::WhiteScore score) {
  marks_[ply] = mark_of(move, score);
}

bool BareEvaluations::has(std::size_t ply, Move move, analysis::WhiteScore score) const {
  const auto mark = marks_.find(ply);
  return mark != marks_.end() && mark->second == mark_of(move, score);
}

std::vector<std::string> BareEvaluations::entries() const {
  std::vector<std::string> entries;
  std::size_t first = 0;
  std::size_t next = 0;
  for (const auto& [ply, mark] : marks_) {
    if (entries.empty() || ply >= first + kPliesPerEntry) {
      entries.push_back(fmt::format("p{}:", ply));
      first = next = ply;
    }
    entries.back().append(kMarkLength * (ply - next), '-').append(mark);
    next = ply + 1;
  }
  return entries;
}

void BareEvaluations::read(std::string_view entry) {
  const auto parts = split(entry, ':');
  if (!entry.starts_with('p') || parts.size() != 2) return;
  const auto first = parse_number<std::uint32_t>(parts[0].substr(1));
  for (std::size_t at = 0; first && at < parts[1].size(); at += kMarkLength)
    marks_[*first + at / kMarkLength] = parts[1].substr(at, kMarkLength);
}

}  // namespace blindspot::review
