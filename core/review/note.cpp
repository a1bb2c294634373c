#include "core/review/note.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/judgement.hpp"
#include "core/base/text.hpp"
#include "core/chess/glyph_signs.hpp"
#include "core/chess/piece.hpp"
#include "core/chess/san.hpp"
#include "core/explain/wording.hpp"
#include "core/openings/book.hpp"

namespace blindspot::review {
namespace {

std::string in_ten(double share) { return fmt::format("{} in 10", std::clamp(std::lround(share * 10), 1L, 9L)); }
std::string share_of(double share) { return share >= 0.95 ? "almost all" : "about " + in_ten(share); }

std::string capitalised(std::string text) {
  text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

std::string sentences(std::vector<std::string> all) {
  std::erase(all, "");
  return join(all, " ");
}

std::string players(const Peers& peers) {
  const human::Rating& rating = peers.rating;
  return fmt::format("players rated {} {}{}", rating.in_words(), rating.scale == human::RatingScale::Fide ? "" : "on ",
                     name(rating.scale));
}

std::string_view without_figure(double share) { return share > 0.6 ? "most" : share > 0.3 ? "many" : "some"; }

/// "About 8 in 10 players rated 1500 on Lichess"
std::string share_of_players(const Peers& peers, double share) {
  return capitalised(peers.rating.is_little_known() ? std::string(without_figure(share)) : share_of(share)) + ' ' +
         players(peers);
}

std::string_view heading_of_only_move(analysis::Score score) {
  return score <= kLostAnyway ? "Best defence:" : "Only move:";
}

/// `what` is "it", or the move.
std::string who_misses(const Peers& peers, std::string_view what) {
  const double miss = *peers.real_miss_chance();
  if (miss < 0.05) return fmt::format("Almost all {} find {}.", players(peers), what);
  std::string text = fmt::format("{} miss {}.", share_of_players(peers, miss), what);
  if (miss <= kHardMove || peers.rating.is_little_known()) return text;
  const auto from = peers.found_by_most_from();
  if (!from) return text + " It is hard for strong players too.";
  return fmt::format("{} Most find it from about {}.", text, std::max(*from, peers.rating.own / 50 * 50 + 50));
}

/// Says nothing unless peers share the mistake, or hardly ever make one here.
std::string who_goes_wrong(const Peers& peers, Move played) {
  constexpr double kShared = 0.35;
  constexpr double kSlip = 0.05;
  const double wrong = peers.mistake_chance_with(played);
  if (wrong < kSlip) return fmt::format("A slip: almost all {} do better.", players(peers));
  return wrong < kShared ? "" : fmt::format("{} go wrong here too.", share_of_players(peers, wrong));
}

std::string warning_of(const Trap& trap, const Peers& peers, bool are_named_already) {
  const explain::Explanation& why = trap.why;
  return fmt::format("The natural {}, chosen by {}{}, {}.", to_san(why.position(), trap.move()),
                     peers.rating.is_little_known() ? std::string(without_figure(trap.chance)) : in_ten(trap.chance),
                     are_named_already ? "" : ' ' + players(peers), explain::verdict_in_words(why));
}

std::string duration(double seconds) {
  if (seconds < 1) return "under a second";
  const bool in_minutes = seconds >= 90;
  const long count = std::lround(in_minutes ? seconds / 60 : seconds);
  return fmt::format("{} {}{}", count, in_minutes ? "minute" : "second", count == 1 ? "" : "s");
}

/// Only where the clock helps to account for a mistake.
std::string time_sentence(MoveTime time) {
  const bool is_hasty = time.left >= 120 && time.spent <= std::min(time.left / 100, 10.0);
  if (is_hasty) return fmt::format("Played in {}, with {} left.", duration(time.spent), duration(time.left));
  if (time.left < 20) return fmt::format("Played with {} left.", duration(time.left));
  const bool is_long = time.spent >= 45 && time.spent >= time.left / 4;
  return is_long ? fmt::format("Played after {} of thought.", duration(time.spent)) : "";
}

std::string note_on_error(const MoveReview& move, const Peers& peers) {
  const analysis::MoveLabels& labels = move.labels;
  const std::string best = to_san(move.position, move.best().move());
  std::vector<std::string> all{
      labels.judgement ? capitalised(std::string(name(*labels.judgement))) + '.' : "",
      explain::in_words(*move.why, labels.only_move ? heading_of_only_move(move.best().score) : "Best was")};
  const bool repeats_heading = labels.only_move && explain::names_better_move(*move.why);
  if (repeats_heading) all.push_back(fmt::format("{} {}.", heading_of_only_move(move.best().score), best));
  if (labels.only_move || labels.missed_mate) {
    all.push_back(who_misses(peers, repeats_heading ? "it" : best));
  } else if (move.is_mistake()) {
    all.push_back(who_goes_wrong(peers, move.played));
  }
  if (move.is_mistake() && move.time) all.push_back(time_sentence(*move.time));
  return sentences(all);
}

/// The marked move that cost the most. One in a lost position, or by the side that came out on top, counts less.
const MoveReview* turning_point(const GameReview& review) {
  const auto cost = [&](const MoveReview& move) {
    if (!move.labels.judgement || !move.why) return 0.0;
    const bool was_lost = move.best().score.clamped() <= -analysis::kDecisiveLead;
    const bool went_on_to_win = review.moves.back().after.seen_by(move.mover()).win_percent() > 70;
    return was_lost || went_on_to_win ? move.loss() / 2 : move.loss();
  };
  const auto worst = std::max_element(review.moves.begin(), review.moves.end(),
                                      [&](const MoveReview& a, const MoveReview& b) { return cost(a) < cost(b); });
  return worst == review.moves.end() || cost(*worst) <= 0 ? nullptr : &*worst;
}

std::string accuracy_sentence(const GameReview& review) {
  std::vector<std::string> parts;
  for (const Color color : kColors) {
    const SideReview& side = review.sides[color];
    if (side.is_reviewed()) parts.push_back(fmt::format("{} {:.0f}%", name(color), *side.accuracy));
  }
  return parts.empty() ? "" : "Accuracy: " + join(parts, ", ") + '.';
}

std::string strength_sentence(const GameReview& review) {
  std::string text;
  for (const Color color : kColors) {
    const SideReview& side = review.sides[color];
    if (!side.is_reviewed() || !side.played_like) continue;
    text += fmt::format("{}{} {}like {}", text.empty() ? "" : ", ", name(color), text.empty() ? "played " : "",
                        side.rating.estimate_in_words(*side.played_like));
  }
  return text.empty() ? "" : text + '.';
}

}  // namespace

std::string note_on(const MoveReview& move) {
  if (!move.peers) return "";
  const Peers& peers = *move.peers;
  std::vector<std::string> all;
  if (move.why) all.push_back(note_on_error(move, peers));
  if (move.idea) all.push_back(explain::move_with_aim(heading_of_only_move(move.best().score), *move.idea));
  if (move.rival) {
    all.push_back(fmt::format("The next best, {}, {}.", to_san(move.position, move.rival->played),
                              explain::verdict_in_words(*move.rival)));
  }
  if (move.idea) all.push_back(who_misses(peers, move.rival ? to_san(move.position, move.played) : "it"));
  if (move.trap) all.push_back(warning_of(*move.trap, peers, move.idea || move.labels.missed));
  return sentences(all);
}

std::string note_on(const PositionReview& position) {
  if (position.is_over()) return position.history.current().in_check() ? "Checkmate." : "Stalemate.";
  if (position.peers.forecast.moves.size() == 1) return explain::move_with_aim("The one legal move is", position.idea);
  const analysis::Score score = position.search.best().score;
  return sentences({explain::move_with_aim(position.only_move ? heading_of_only_move(score) : "Best:", position.idea),
                    position.only_move ? who_misses(position.peers, "it") : "It is not the only good move.",
                    position.trap ? warning_of(*position.trap, position.peers, position.only_move) : ""});
}

std::string question_on(const MoveReview& move) {
  const std::string_view side = name(move.mover());
  if (move.why) return fmt::format("{} played {} here. What is better?", side, to_san(move.position, move.played));
  if (move.idea) return fmt::format("{} has only one good move. Which?", side);
  return fmt::format("The natural {} fails. What should {} play?", to_san(move.position, move.trap->move()), side);
}

std::string answer_to(const MoveReview& move, const explain::Idea& idea) {
  if (!move.labels.only_move) return explain::move_with_aim("Best is", idea);
  return sentences(
      {explain::move_with_aim(heading_of_only_move(move.best().score), idea), who_misses(*move.peers, "it")});
}

std::string move_title(const MoveReview& move) {
  return fmt::format("{} {}{}", move_number_text(move.position), to_san(move.position, move.played),
                     move.glyph ? sign_of(*move.glyph) : "");
}

std::string opening_sentence(const GameReview& review) {
  if (!review.opening) return "";
  const std::string opening = fmt::format("{} ({})", review.opening->name, review.opening->eco);
  const std::size_t left = openings::plies_in_book(review.history);
  if (left >= review.moves.size()) return opening + '.';
  return fmt::format("{}; {} left the book with {}.", opening, name(review.moves[left].mover()),
                     to_numbered_san(review.moves[left].position, {&review.moves[left].played, 1}));
}

std::string story_of(const GameReview& review) {
  std::vector<std::string> all{opening_sentence(review)};
  if (const MoveReview* turn = turning_point(review)) {
    const std::string what = explain::names_better_move(*turn->why)
                                 ? "misses " + to_san(turn->position, turn->best().move())
                                 : explain::verdict_in_words(*turn->why);
    all.push_back(fmt::format("The turning point was {}, which {}.", move_title(*turn), what));
    all.push_back(fmt::format("For {} to take away: {}.", name(turn->mover()), explain::advice_for(*turn->why)));
  }
  all.push_back(accuracy_sentence(review));
  all.push_back(strength_sentence(review));
  return sentences(all);
}

}  // namespace blindspot::review
