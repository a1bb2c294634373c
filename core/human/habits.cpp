#include "core/human/habits.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <utility>

#include "core/chess/player.hpp"
#include "core/learn/adam.hpp"
#include "core/learn/model_file.hpp"
#include "core/learn/probability.hpp"

namespace blindspot::human {
namespace {

using features::HabitKey;
using features::HabitKind;

/// How much people differ in each kind of habit, in log-odds: the deviation of a weight before any game is seen.
constexpr std::array kSpreads{0.07F, 0.2F, 0.3F, 0.5F};
/// A game counts half once so many newer ones have been played.
constexpr double kHalfLife = 300;

/// The moves as lists of the numbers of their weights.
class HabitFit {
 public:
  explicit HabitFit(std::span<const OwnMoves> games) {
    // Most set-ups never come again, so they get a weight only for a move that was played.
    for (const OwnMoves& game : games) {
      for (const OwnMove& move : game) {
        for (const OwnMove::Option& option : move.options) {
          for (const HabitKey key : option.keys) {
            if (features::kind_of(key) == HabitKind::Repertoire) continue;
            if (&option == move.options.data() || features::kind_of(key) <= HabitKind::Move)
              numbers_.try_emplace(key, numbers_.size());
          }
        }
      }
    }
    spreads_.resize(numbers_.size());
    for (const auto& [key, number] : numbers_)
      spreads_[number] = kSpreads[static_cast<std::size_t>(features::kind_of(key))];
    for (std::size_t at = 0; at < games.size(); ++at) {
      for (const OwnMove& move : games[at])
        add(move, std::pow(0.5, static_cast<double>(games.size() - 1 - at) / kHalfLife));
    }
  }

  /// The likeliest weights, by Adam on all the moves at once, in units of their spreads.
  std::unordered_map<HabitKey, float> solve() const {
    constexpr int kRounds = 50;
    std::vector<float> units(spreads_.size());
    std::vector<float> weights = units;
    std::vector<float> means = units;
    std::vector<float> variances = units;
    for (int round = 0; round < kRounds; ++round) {
      std::vector<float> slopes = slopes_at(weights);
      for (std::size_t i = 0; i < units.size(); ++i) slopes[i] = slopes[i] * spreads_[i] + units[i];
      const float rate = 0.2F * static_cast<float>(kRounds - round) / kRounds;
      learn::AdamStep{static_cast<std::uint64_t>(round + 1), rate, 0, 1}.apply(units, slopes, means, variances);
      for (std::size_t i = 0; i < units.size(); ++i) weights[i] = units[i] * spreads_[i];
    }
    std::unordered_map<HabitKey, float> by_key;
    for (const auto& [key, number] : numbers_) {
      if (std::abs(weights[number]) > 0.002) by_key.emplace(key, weights[number]);
    }
    return by_key;
  }

 private:
  struct Choice {
    float importance;
    std::vector<float> log_chances;
    std::vector<std::vector<std::uint32_t>> numbers;
  };

  void add(const OwnMove& move, double importance) {
    Choice& choice = choices_.emplace_back(Choice{static_cast<float>(importance)});
    for (const OwnMove::Option& option : move.options) {
      choice.log_chances.push_back(option.log_chance);
      auto& numbers = choice.numbers.emplace_back();
      for (const HabitKey key : option.keys) {
        if (const auto found = numbers_.find(key); found != numbers_.end()) numbers.push_back(found->second);
      }
    }
  }

  std::vector<float> slopes_at(std::span<const float> weights) const {
    std::vector<float> slopes(weights.size());
    std::vector<float> errors;
    for (const Choice& choice : choices_) {
      errors = choice.log_chances;
      for (std::size_t option = 0; option < errors.size(); ++option) {
        for (const std::uint32_t number : choice.numbers[option]) errors[option] += weights[number];
      }
      learn::softmax(errors);
      errors[0] -= 1;
      for (std::size_t option = 0; option < errors.size(); ++option) {
        for (const std::uint32_t number : choice.numbers[option]) slopes[number] += choice.importance * errors[option];
      }
    }
    return slopes;
  }

  std::unordered_map<HabitKey, std::uint32_t> numbers_;
  std::vector<float> spreads_;
  std::vector<Choice> choices_;
};

/// In a position that the person has had, their own choices are counted, and their other habits fill in as if they were
/// so many more games. That mixture is the same as a weight for each move that they chose.
std::unordered_map<HabitKey, float> repertoire_of(std::span<const OwnMoves> games, const Habits& others) {
  constexpr double kGamesFilledIn = 1.5;
  constexpr double kOpeningHalfLife = 150;  // games
  constexpr std::size_t kOpeningPlies = 30;
  struct Chosen {
    double games = 0;
    double chance = 0;  ///< by the other habits, in the newest of those games
  };
  std::unordered_map<HabitKey, Chosen> chosen;
  for (std::size_t at = 0; at < games.size(); ++at) {
    for (const OwnMove& move : games[at]) {
      if (move.ply >= kOpeningPlies) break;
      std::vector<float> chances;
      for (const OwnMove::Option& option : move.options)
        chances.push_back(option.log_chance + others.liking(option.keys));
      learn::softmax(chances);
      Chosen& own = chosen[move.options[0].keys.back()];
      own.games += std::pow(0.5, static_cast<double>(games.size() - 1 - at) / kOpeningHalfLife);
      own.chance = std::max(chances[0], 1e-4F);
    }
  }
  std::unordered_map<HabitKey, float> weights;
  for (const auto& [key, own] : chosen) weights.emplace(key, std::log1p(own.games / (kGamesFilledIn * own.chance)));
  return weights;
}

}  // namespace

OwnMoves own_moves(const Policy& crowd, const OwnGame& own) {
  const Game& game = own.game;
  constexpr float kLeastConsidered = 0.004F;
  OwnMoves moves;
  const History whole = game.history();
  for (History history = whole.first(0); history.plies() < whole.plies();
       history.play(whole.moves()[history.plies()])) {
    const std::size_t ply = history.plies();
    if (history.current().turn() != own.side || whole.moves()[ply].is_null()) continue;
    const Policy::View view = crowd.view(history);
    if (view.moves().size() < 2) continue;
    const MoveOdds odds = view.odds(player_at(game, ply, own.rating));
    OwnMove& move = moves.emplace_back(OwnMove{ply});
    const auto add = [&](std::size_t at) {
      move.options.push_back(
          {std::log(odds.played[at] + 1e-9F), features::habit_keys(view.context(), view.moves()[at])});
    };
    const std::size_t played = view.index_of(whole.moves()[ply]);
    add(played);
    for (std::size_t at = 0; at < view.moves().size(); ++at) {
      if (at != played && odds.played[at] >= kLeastConsidered) add(at);
    }
  }
  return moves;
}

Habits Habits::fit(std::span<const OwnMoves> games) {
  Habits habits;
  habits.weights_ = HabitFit(games).solve();
  habits.weights_.merge(repertoire_of(games, habits));
  return habits;
}

Habits Habits::load(std::string_view file) {
  learn::ModelReader reader(file, kKind);
  const auto keys = reader.get_list<HabitKey>();
  const auto weights = reader.get_numbers<float>(keys.size());
  Habits habits;
  for (std::size_t at = 0; at < keys.size(); ++at) {
    learn::ModelReader::require(std::abs(weights[at]) < 100);
    habits.weights_.emplace(keys[at], weights[at]);
  }
  return habits;
}

std::string Habits::save() const {
  std::vector<HabitKey> keys;
  std::vector<float> weights;
  for (const auto& [key, weight] : std::map(weights_.begin(), weights_.end())) {
    keys.push_back(key);
    weights.push_back(weight);
  }
  learn::ModelWriter writer(kKind);
  writer.put_list<HabitKey>(keys);
  writer.put_list<float>(weights);
  return writer.finish();
}

float Habits::liking(std::span<const HabitKey> keys) const {
  float sum = 0;
  for (const HabitKey key : keys) {
    if (const auto found = weights_.find(key); found != weights_.end()) sum += found->second;
  }
  return sum;
}

}  // namespace blindspot::human
