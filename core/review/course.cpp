#include "core/review/course.hpp"

#include <algorithm>
#include <utility>

#include "core/analysis/judgement.hpp"

namespace blindspot::review {
namespace {

// Win%.
constexpr double kStillBetter = 57;
constexpr double kBetter = 62;  // 1.3 pawns

constexpr double kWinning = 75;  // 3 pawns
/// Plies for which a lead must last to be told of.
constexpr std::size_t kLasting = 4;

}  // namespace

Course::Course(std::span<const MoveReview> moves) {
  white_.push_back(moves.empty() ? 50 : moves[0].before.seen_by(Color::White).win_percent());
  for (const MoveReview& move : moves) {
    movers_.push_back(move.mover());
    white_.push_back(move.after.seen_by(Color::White).win_percent());
  }
  std::vector<std::pair<double, std::size_t>> gifts;
  raw_ = white_;
  // A move of a judged side is an error only if it is marked.
  const auto erred = [&](std::size_t ply) { return !moves[ply].peers || moves[ply].is_mistake() ? loss(ply) : 0; };
  for (std::size_t ply = 0; ply + 1 < moves.size(); ++ply) {
    const double given = erred(ply);
    const double given_back = erred(ply + 1);
    if (given < analysis::kMistakeDrop || given_back < std::max(analysis::kMistakeDrop, 0.6 * given)) continue;
    if (given >= analysis::least_drop(analysis::Judgement::Blunder))
      gifts.emplace_back(std::min(given, given_back), ply);
    // An answer that is far worse still is an error in its own right.
    if (given_back > given + analysis::kMistakeDrop) continue;
    // Whichever of the two moves lost more keeps the difference.
    white_[ply + 1] = given > given_back ? white_[ply + 2] : white_[ply];
    ++ply;
  }
  std::sort(gifts.rbegin(), gifts.rend());
  for (const auto& [size, ply] : gifts) gifts_.push_back(ply);
}

double Course::chances(Color side, std::size_t plies) const {
  return side == Color::White ? white_[plies] : 100 - white_[plies];
}

double Course::loss(std::size_t ply) const { return chances(movers_[ply], ply) - chances(movers_[ply], ply + 1); }

std::vector<Spell> Course::spells() const {
  std::vector<Spell> spells;
  for (std::size_t at = 1; at < white_.size();) {
    const Color side = white_[at] >= 50 ? Color::White : Color::Black;
    if (chances(side, at) < kBetter) {
      ++at;
      continue;
    }
    const std::size_t first = at;
    std::vector<std::size_t> won;
    const auto goes_on = [&] {
      // A lead that is back within two moves has not ended.
      for (std::size_t soon = at; soon < std::min(at + kLasting, white_.size()) && chances(side, soon) > 100 - kBetter;
           ++soon) {
        if (chances(side, soon) >= (soon == at ? kStillBetter : kBetter)) return true;
      }
      return false;
    };
    for (; at < white_.size() && goes_on(); ++at) {
      if (chances(side, at) >= kWinning) won.push_back(at);
    }
    const bool lasts_to_the_end = at == white_.size();
    if (at - first < (won.size() >= kLasting ? kLasting : 2 * kLasting) && !lasts_to_the_end) continue;
    const bool is_winning = (won.size() >= kLasting && 2 * won.size() >= at - won.front()) ||
                            (!won.empty() && won.back() + 1 == white_.size());
    const auto was_turned = [&](double white) { return (side == Color::White ? white : 100 - white) <= 100 - kBetter; };
    const auto turns = std::count_if(raw_.begin() + static_cast<std::ptrdiff_t>(first),
                                     raw_.begin() + static_cast<std::ptrdiff_t>(at), was_turned);
    if (turns > 1 && !lasts_to_the_end) continue;
    Spell spell{side, is_winning, (is_winning && !lasts_to_the_end ? won.front() : first) - 1};
    if (!lasts_to_the_end) {
      spell.lost_by = greatest_loss(side, is_winning ? won.back() : first, at).value_or(at - 1);
    }
    spells.push_back(spell);
  }
  return spells;
}

std::optional<Color> Course::leader() const {
  const Color side = white_.back() >= 50 ? Color::White : Color::Black;
  return chances(side, movers_.size()) >= kBetter ? std::optional(side) : std::nullopt;
}

std::size_t Course::last_open(Color winner) const {
  std::size_t plies = movers_.size();
  while (plies > 0 && chances(winner, plies) >= kBetter) --plies;
  return plies;
}

std::optional<std::size_t> Course::last_win_spoilt() const {
  for (std::size_t won = movers_.size(); won-- > 0;) {
    const Color side = white_[won] > 50 ? Color::White : Color::Black;
    if (chances(side, won) < kWinning) continue;
    std::size_t end = won;
    while (end < movers_.size() && chances(side, end) >= kBetter) ++end;
    return chances(side, end) < kBetter ? greatest_loss(side, won, end) : std::nullopt;
  }
  return std::nullopt;
}

int Course::changes_of_lead() const {
  int changes = 0;
  std::optional<bool> white_leads;
  for (const double white : raw_) {
    if (std::max(white, 100 - white) < kBetter) continue;
    changes += white_leads && *white_leads != (white > 50) ? 1 : 0;
    white_leads = white > 50;
  }
  return changes;
}

std::optional<std::size_t> Course::greatest_loss(Color side, std::size_t first, std::size_t end) const {
  std::optional<std::size_t> greatest;
  for (std::size_t ply = first; ply < end; ++ply) {
    if (movers_[ply] == side && (!greatest || loss(ply) > loss(*greatest))) greatest = ply;
  }
  return greatest;
}

}  // namespace blindspot::review
