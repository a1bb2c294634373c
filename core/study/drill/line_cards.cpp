#include "core/study/drill/line_cards.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "core/analysis/search_memo.hpp"
#include "core/analysis/verdict.hpp"
#include "core/base/text.hpp"
#include "core/chess/puzzle.hpp"
#include "core/chess/san.hpp"
#include "core/study/drill/good_moves.hpp"
#include "core/study/repertoire/move_check.hpp"
#include "core/study/repertoire/opening_survey.hpp"

namespace blindspot::study {
namespace {

constexpr std::size_t kMostLineCards = 200;
constexpr std::size_t kMostMovesInLine = 5;

/// Cuts a repertoire into lines: the likeliest replies from the start, and then from each place where others branch
/// off.
class LineCutter {
 public:
  LineCutter(const Repertoire& repertoire, const Opposition& opposition)
      : repertoire_(repertoire), opposition_(opposition) {}

  std::vector<Card> cut() {
    if (repertoire_.side() == Color::White) {
      starts_.emplace(1, History());
    } else {
      put_off(answered_replies({}, 1));
    }
    std::vector<Card> cards;
    while (!starts_.empty() && cards.size() < kMostLineCards) {
      const auto start = starts_.extract(starts_.begin());
      if (is_open(start.mapped().current())) cards.push_back(with_notes(line_from(start.mapped(), start.key())));
    }
    return cards;
  }

 private:
  using Starts = std::multimap<double, History, std::greater<>>;  // by their chances

  bool is_open(const Position& position) const {
    return !repertoire_.moves_at(position).empty() && !asked_.contains(position_id(position));
  }

  void put_off(Starts more) { starts_.merge(more); }

  Starts answered_replies(const History& history, double chance) const {
    Starts replies;
    if (repertoire_.moves_at(history.current()).empty()) return replies;
    for (const LikelyMove& reply : opposition_.replies(history)) {
      if (repertoire_.has(history.current(), reply.move) && is_open(history.current().after(reply.move)))
        replies.emplace(chance * reply.chance, history.after(reply.move));
    }
    return replies;
  }

  Card with_notes(Card card) const {
    std::vector<std::string> notes;
    Position position = card.puzzle.position();
    for (const Move move : card.puzzle.solution) {
      const std::string note = repertoire_.note_at(position.after(move));
      if (!note.empty()) notes.push_back(to_numbered_san(position, {&move, 1}) + ": " + note);
      position.play(move);
    }
    card.note = join(notes, " · ");
    return card;
  }

  Card line_from(History history, double chance) {
    Card card{.kind = Card::Kind::Line, .puzzle = {history}, .reach = chance};
    for (;;) {
      asked_.insert(position_id(history.current()));
      const std::vector<Move> chosen = repertoire_.moves_at(history.current());
      card.puzzle.solution.push_back(chosen[0]);

      for (const Move other : card.alternatives.emplace_back(chosen.begin() + 1, chosen.end()))
        put_off(answered_replies(history.after(other), chance * kSecondChoice));
      Starts replies = answered_replies(history.after(chosen[0]), chance);
      if (replies.empty() || card.alternatives.size() == kMostMovesInLine) {
        put_off(std::move(replies));
        return card;
      }
      auto likeliest = replies.extract(replies.begin());
      put_off(std::move(replies));
      chance = likeliest.key();
      history = std::move(likeliest.mapped());
      card.puzzle.solution.push_back(history.moves().back());
    }
  }

  const Repertoire& repertoire_;
  const Opposition& opposition_;
  std::set<std::string> asked_;
  Starts starts_;
};

std::vector<analysis::MoveToJudge> moves_in(std::span<const Card> lines) {
  std::vector<analysis::MoveToJudge> moves;
  for (const Card& card : lines) {
    for (std::size_t step = 0; step < card.alternatives.size(); ++step) {
      const History history = card.puzzle.after(2 * step);
      moves.push_back({history, card.puzzle.solution[2 * step]});
      for (const Move other : card.alternatives[step]) moves.push_back({history, other});
    }
  }
  return moves;
}

Card error_card(Card::Kind kind, const History& history, explain::Explanation why, double loss) {
  return {.kind = kind,
          .puzzle = {history, {why.better.line.moves.front()}},
          .causes = {Cause::RepeatedOpeningErrors},
          .why = std::make_shared<const explain::Explanation>(std::move(why)),
          .loss = loss};
}

}  // namespace

std::vector<Card> line_cards(const Repertoire& repertoire, const Opposition& opposition,
                             const analysis::AnalysisOptions& options, analysis::Evaluator& evaluator) {
  analysis::SearchMemo engine(evaluator);
  Repertoire sound = repertoire;
  std::vector<Card> cards;
  std::set<std::string> taken;
  const auto doubted = doubtful(moves_in(LineCutter(repertoire, opposition).cut()), options.limits, engine);
  const auto verdicts = analysis::verdicts_on(doubted, options, engine);
  for (std::size_t at = 0; at < doubted.size(); ++at) {
    if (verdicts[at].labels.judgement < analysis::Judgement::Mistake) continue;
    const History& history = doubted[at].history;
    sound.remove(history.after(doubted[at].move));
    if (taken.insert(position_id(history.current())).second)
      cards.push_back(error_card(Card::Kind::Unsound, history,
                                 explain::explain_verdict(doubted[at], verdicts[at], {engine, options.limits}),
                                 verdicts[at].loss()));
  }
  for (RepeatedError& error : repeated_errors(opposition.record, repertoire.side(), options, engine)) {
    // An inaccuracy that is the player's choice is no error, and one in a line that they have given up is of no use.
    const Position& position = error.history.current();
    const bool is_met = !repertoire.moves_at(position).empty();
    if (sound.has(position, error.why.played) || !(is_met || error.is_serious)) continue;
    if (taken.insert(position_id(position)).second)
      cards.push_back(error_card(Card::Kind::Repertoire, error.history, std::move(error.why), error.loss));
  }
  add_alternatives(cards, {}, options, engine);
  for (Card& card : cards) {
    const std::vector<Move> chosen = sound.moves_at(card.puzzle.position());
    card.alternatives[0].insert(card.alternatives[0].end(), chosen.begin(), chosen.end());
  }
  for (Card& card : LineCutter(sound, opposition).cut()) cards.push_back(std::move(card));
  return cards;
}

}  // namespace blindspot::study
