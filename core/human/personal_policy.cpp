#include "core/human/personal_policy.hpp"

#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/learn/probability.hpp"

namespace blindspot::human {
namespace {

class PersonalAnswer : public PolicyAnswer {
 public:
  PersonalAnswer(Policy::View crowd, const Habits& habits) : crowd_(std::move(crowd)) {
    for (const Move move : crowd_.moves())
      likings_.push_back(habits.liking(features::habit_keys(crowd_.context(), move)));
  }

  MoveOdds odds(const Player& player) const override {
    MoveOdds odds = crowd_.odds(player);
    for (std::size_t at = 0; at < likings_.size(); ++at)
      odds.played[at] = std::log(odds.played[at] + 1e-20F) + likings_[at];
    if (!likings_.empty()) learn::softmax(odds.played);
    return odds;
  }

 private:
  Policy::View crowd_;
  std::vector<float> likings_;
};

class PersonalPolicy : public MovePolicy {
 public:
  PersonalPolicy(Policy crowd, Habits habits) : crowd_(std::move(crowd)), habits_(std::move(habits)) {}

  std::vector<std::unique_ptr<const PolicyAnswer>> evaluate(std::span<const PolicyQuery> queries) const override {
    std::vector<std::unique_ptr<const PolicyAnswer>> answers;
    for (const PolicyQuery& query : queries)
      answers.push_back(std::make_unique<PersonalAnswer>(crowd_.view(query.history), habits_));
    return answers;
  }

 private:
  Policy crowd_;
  Habits habits_;
};

}  // namespace

Policy personal_policy(const Policy& crowd, Habits habits) {
  return {std::make_shared<PersonalPolicy>(crowd, std::move(habits)), crowd.fingerprint(), crowd};
}

}  // namespace blindspot::human
