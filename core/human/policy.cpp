#include "core/human/policy.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/human/move_policy.hpp"
#include "core/human/network_policy.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::human {
namespace {

/// The whole game, since a model may read any of it.
std::string key_of(const History& history) {
  std::string key = to_fen(history.start(), Variant::Chess960);
  static_assert(std::has_unique_object_representations_v<Move>);
  const auto bytes = std::as_bytes(history.moves());
  return key.append("|").append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

}  // namespace

class Policy::Cache {
 public:
  std::shared_ptr<const Entry> find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    newest_first_.splice(newest_first_.begin(), newest_first_, found->second);
    return found->second->second;
  }

  void store(std::string key, std::shared_ptr<const Entry> entry) {
    const std::lock_guard lock(mutex_);
    if (by_key_.contains(key)) return;
    newest_first_.emplace_front(std::move(key), std::move(entry));
    by_key_.emplace(newest_first_.front().first, newest_first_.begin());
    if (newest_first_.size() <= kCapacity) return;
    by_key_.erase(newest_first_.back().first);
    newest_first_.pop_back();
  }

 private:
  /// A few games' positions, at about 15 kB each.
  static constexpr std::size_t kCapacity = 512;
  using Entries = std::list<std::pair<std::string, std::shared_ptr<const Entry>>>;

  std::mutex mutex_;
  Entries newest_first_;
  std::unordered_map<std::string_view, Entries::iterator> by_key_;
};

Policy::Policy(std::shared_ptr<const MovePolicy> model, learn::Fingerprint fingerprint)
    : model_(std::move(model)), cache_(std::make_shared<Cache>()), fingerprint_(fingerprint) {}

Policy::Policy(std::shared_ptr<const MovePolicy> model, learn::Fingerprint fingerprint, const Policy& base)
    : Policy(std::move(model), fingerprint) {
  glance_ = std::make_shared<Policy>(base.at_a_glance());
}

Policy Policy::load(std::string_view file) {
  return Policy(std::make_shared<NetworkPolicy>(NetworkPolicy::load(file)), learn::ModelReader(file).fingerprint());
}

std::vector<Policy::View> Policy::views(std::span<const History> histories) const {
  std::vector<View> all;
  std::vector<PolicyQuery> queries;
  std::vector<std::pair<std::string, std::shared_ptr<Entry>>> asked;
  for (const History& history : histories) {
    std::string key = key_of(history);
    auto entry = cache_->find(key);
    if (!entry) {
      auto fresh = std::make_shared<Entry>(Entry{tactics::PositionContext(history), legal_moves(history.current())});
      queries.push_back({history, fresh->context, fresh->moves});
      entry = asked.emplace_back(std::move(key), std::move(fresh)).second;
    }
    all.push_back(View(std::move(entry)));
  }
  if (queries.empty()) return all;
  auto answers = model_->evaluate(queries);
  for (std::size_t at = 0; at < asked.size(); ++at) {
    auto& [key, entry] = asked[at];
    entry->answer = std::move(answers[at]);
    cache_->store(std::move(key), std::move(entry));
  }
  return all;
}

std::optional<std::size_t> Policy::View::find(Move move) const {
  const auto found = std::find(moves().begin(), moves().end(), move);
  return found == moves().end() ? std::nullopt : std::optional<std::size_t>(found - moves().begin());
}

double Policy::View::sign_of_strength(Move move) const {
  const auto likelihood = [&](int rating) { return std::log(odds({rating}).played[index_of(move)] + 1e-4); };
  return likelihood(2000) - likelihood(1200);
}

}  // namespace blindspot::human
