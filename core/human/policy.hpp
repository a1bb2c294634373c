#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/player.hpp"
#include "core/human/move_policy.hpp"
#include "core/learn/model_file.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::human {

/// A MovePolicy with a cache of its latest answers in front. Copies share both. Safe on any thread.
class Policy {
  struct Entry {
    tactics::PositionContext context;
    std::vector<Move> moves;
    std::unique_ptr<const PolicyAnswer> answer;
  };

 public:
  /// One position, for any player. Cheap to copy, and valid while a copy of the policy lives.
  class View {
   public:
    const tactics::PositionContext& context() const { return entry_->context; }
    const std::vector<Move>& moves() const { return entry_->moves; }
    /// The index of a move in `moves`; absent if it is not legal.
    std::optional<std::size_t> find(Move move) const;
    /// The index of a legal move. Throws std::bad_optional_access for any other.
    std::size_t index_of(Move move) const { return find(move).value(); }
    MoveOdds odds(const Player& player) const { return entry_->answer->odds(player); }
    /// The log of how much likelier a strong player is to play the move than a weak one.
    double sign_of_strength(Move move) const;

   private:
    friend class Policy;
    explicit View(std::shared_ptr<const Entry> entry) : entry_(std::move(entry)) {}

    std::shared_ptr<const Entry> entry_;
  };

  static constexpr std::string_view kKind = "policy";

  /// `fingerprint` is what the models that are fitted on it record.
  explicit Policy(std::shared_ptr<const MovePolicy> model, learn::Fingerprint fingerprint = 0);
  /// A model that corrects `base`.
  Policy(std::shared_ptr<const MovePolicy> model, learn::Fingerprint fingerprint, const Policy& base);
  /// From the file of a NetworkPolicy.
  static Policy load(std::string_view file);

  learn::Fingerprint fingerprint() const { return fingerprint_; }
  /// Without any corrections: what people play at a glance. It is several times as fast.
  const Policy& at_a_glance() const { return glance_ ? *glance_ : *this; }

  /// Asks the model once, for all that the cache lacks.
  std::vector<View> views(std::span<const History> histories) const;
  View view(const History& history) const { return views({&history, 1}).front(); }

 private:
  class Cache;

  std::shared_ptr<const MovePolicy> model_;
  std::shared_ptr<Cache> cache_;
  learn::Fingerprint fingerprint_;
  std::shared_ptr<const Policy> glance_;
};

}  // namespace blindspot::human
