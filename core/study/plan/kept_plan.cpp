#include "core/study/plan/kept_plan.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace blindspot::study {
namespace {

/// No item leaves a plan before it has had so many games.
constexpr std::size_t kFairTrial = 30;

/// One turn of following.
class Follower {
 public:
  Follower(Plan& plan, const Ledger::Accounts& accounts, const Yardstick& yardstick, const PlanKeeping& keeping)
      : kept_(*keeping.kept), keeping_(keeping), plan_(plan), accounts_(accounts), yardstick_(yardstick) {
    for (const Ledger::Entry& entry : accounts.entries) newest_ = std::max(newest_, entry.played);
  }

  void follow() {
    const std::vector<KeptPlan::Item> earlier = std::exchange(kept_.items, {});
    const std::size_t known_changes = kept_.changes.size();
    plan_.items.clear();
    const auto is_outdated = [&](const KeptPlan::Item& item) { return !still_holds(item); };
    const auto has_begun = [&](const KeptPlan::Item& item) { return games_after(item.played) > 0; };
    // Until a game has been played on it, a plan has nothing to lose.
    const bool renews = keeping_.may_change && (std::any_of(earlier.begin(), earlier.end(), is_outdated) ||
                                                std::none_of(earlier.begin(), earlier.end(), has_begun));
    if (!renews) {
      for (const KeptPlan::Item& item : earlier) carry_on(item);
    }
    const std::size_t carried = plan_.items.size();
    fill();
    if (renews) note_renewal(earlier);
    if (keeping_.may_change && kept_.changes.size() == known_changes) replace_outweighed();
    name_successors(known_changes, carried, earlier);
    plan_.changes = kept_.changes;
    plan_.is_kept = true;
    plan_.finish();
  }

 private:
  std::size_t games_after(const std::string& played) const {
    return std::count_if(accounts_.entries.begin(), accounts_.entries.end(),
                         [&](const Ledger::Entry& entry) { return entry.played > played; });
  }

  /// Not if it was chosen from a few games and there are now twice as many, nor if most of its games are gone.
  bool still_holds(const KeptPlan::Item& item) const {
    constexpr std::size_t kFewGames = 50;
    const std::size_t then = item.before.games;
    const std::size_t now = plan_.causes[item.before.cause].games;
    const std::size_t later = games_after(item.played);
    if (then < kFewGames && now >= 2 * then) return false;
    return !keeping_.has_all_games || 2 * (accounts_.entries.size() - later) >= then;
  }

  void carry_on(KeptPlan::Item kept) {
    const Cause cause = kept.before.cause;
    const auto [before, later] =
        accounts_.split([&](const Ledger::Entry& entry) { return entry.played <= kept.played; });
    // Its games may have been corrected, or reviewed again.
    CauseCost anew = costs_of(before.entries, yardstick_)[cause];
    anew.shows_in_only_moves = kept.before.shows_in_only_moves;
    if (anew.games >= (keeping_.has_all_games ? Plan::kFewestGames : kept.before.games)) kept.before = anew;

    const Since since(kept.before, kept.target, later.entries, yardstick_);
    // It is looked at after every game, so it must be clearer than for the verdict.
    constexpr double kBeyondDoubt = 2.33;
    if (keeping_.may_change && since.games >= kFairTrial && since.verdict == Since::Verdict::Better &&
        since.z <= -kBeyondDoubt)
      return note(PlanChange::Reason::Beaten, kept.before, since);
    PlanItem item = item_for(kept.before, accounts_, yardstick_);
    item.target = kept.target;
    add(std::move(item), kept.played, since);
  }

  void add(PlanItem item, const std::string& played, const Since& since) {
    kept_.items.push_back({item.total, item.target, played});
    item.start = played.substr(0, played.find(' '));
    item.since = since;
    plan_.items.push_back(std::move(item));
  }

  void begin(Cause cause) {
    PlanItem item = item_for(plan_.causes[cause], accounts_, yardstick_);
    const Since none(item.total, item.target, {}, yardstick_);
    add(std::move(item), newest_, none);
  }

  /// What was beaten lately still weighs in the older games.
  std::vector<Cause> barred() const {
    constexpr std::size_t kRest = 100;  // games
    std::vector<Cause> causes;
    for (const PlanChange& change : kept_.changes) {
      if (change.reason == PlanChange::Reason::Beaten && games_after(change.played) < kRest)
        causes.push_back(change.cause);
    }
    return causes;
  }

  void fill() {
    while (plan_.items.size() < Plan::kItems) {
      const auto cause = plan_.next_cause(barred());
      if (!cause) return;
      begin(*cause);
    }
  }

  void replace_outweighed() {
    const auto rival = plan_.next_cause(barred());
    if (!rival) return;
    const auto worth = [&](std::size_t at) { return plan_.causes[plan_.items[at].total.cause].worth(); };
    std::optional<std::size_t> least;
    for (std::size_t at = 0; at < plan_.items.size(); ++at) {
      if (plan_.items[at].since->games >= kFairTrial && (!least || worth(at) < worth(*least))) least = at;
    }
    constexpr double kMargin = 2;  // points
    if (!least || plan_.causes[*rival].worth() < 1.5 * std::max(worth(*least), 0.0) + kMargin) return;
    const PlanItem leaving = plan_.items[*least];
    note(PlanChange::Reason::Outweighed, leaving.total, *leaving.since);
    kept_.changes.back().successor = rival;
    plan_.items.erase(plan_.items.begin() + static_cast<std::ptrdiff_t>(*least));
    kept_.items.erase(kept_.items.begin() + static_cast<std::ptrdiff_t>(*least));
    begin(*rival);
  }

  void note(PlanChange::Reason reason, const CauseCost& before, const Since& since) {
    kept_.changes.push_back({reason, before.cause, std::nullopt, newest_, since.games, before.cost, since.cost});
  }

  void note_renewal(const std::vector<KeptPlan::Item>& earlier) {
    for (const KeptPlan::Item& item : earlier) {
      if (!plan_.has_item(item.before.cause) && !plan_.items.empty())
        kept_.changes.push_back({PlanChange::Reason::Renewed, item.before.cause, std::nullopt, newest_, plan_.games});
    }
  }

  void name_successors(std::size_t change, std::size_t carried, const std::vector<KeptPlan::Item>& earlier) {
    for (std::size_t at = carried; at < plan_.items.size() && change < kept_.changes.size(); ++at) {
      const Cause cause = plan_.items[at].total.cause;
      const auto is_it = [&](const KeptPlan::Item& item) { return item.before.cause == cause; };
      if (std::none_of(earlier.begin(), earlier.end(), is_it)) kept_.changes[change++].successor = cause;
    }
  }

  KeptPlan& kept_;
  const PlanKeeping& keeping_;
  Plan& plan_;
  const Ledger::Accounts& accounts_;
  const Yardstick& yardstick_;
  std::string newest_;
};

}  // namespace

void follow_kept_plan(Plan& plan, const Ledger::Accounts& accounts, const Yardstick& yardstick,
                      const PlanKeeping& keeping) {
  // It waits for its games, which may only be left out for a while.
  if (keeping.kept == nullptr || plan.games < Plan::kFewestGames) return;
  if (keeping.may_change || !keeping.kept->items.empty()) Follower(plan, accounts, yardstick, keeping).follow();
}

}  // namespace blindspot::study
