#include "core/training/lookahead_examples.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "core/chess/legal_moves.hpp"
#include "core/features/policy_inputs.hpp"
#include "core/features/recollection.hpp"
#include "core/features/shortlist_inputs.hpp"
#include "core/learn/probability.hpp"
#include "core/tactics/position_context.hpp"

namespace blindspot::training {
namespace {

constexpr std::size_t kFirstPlies = 10;

/// How one ply is to be shown.
struct Showing {
  Player player;
  std::optional<std::size_t> plies_known;  ///< if not all: a FEN has none, and a puzzle one
};

/// A position at a glance, and the move made in it.
struct Decision {
  Decision(const learn::ChoiceNetwork& network, const History& history, Move move)
      : context(history),
        moves(legal_moves(context.position)),
        played(static_cast<std::size_t>(std::find(moves.begin(), moves.end(), move) - moves.begin())),
        glance(network, context, moves) {}

  features::PastTurn remembered() const {
    return {moves, glance.scores.chosen, played, static_cast<float>(learn::sigmoid(glance.scores.mistake[played]))};
  }

  tactics::PositionContext context;
  std::vector<Move> moves;
  std::size_t played;
  features::Glance glance;
};

/// `turns` are those just before the decision.
ShortlistExample example_of(const learn::ChoiceNetwork& network, const Decision& decision,
                            std::span<const features::PastTurn> turns, const Player& player, bool is_solver) {
  features::Recollection past;
  for (std::size_t i = 0; i < past.turns.size(); ++i) {
    const std::size_t ago = features::Recollection::kPliesAgo[i];
    if (ago <= turns.size()) past.turns[i] = &turns[turns.size() - ago];
  }
  features::MoveShortlist shortlist(decision.glance, decision.context, decision.moves, past);
  const auto scores = learn::ChoiceNetwork::score(decision.glance.activations.last, 0, decision.moves.size(),
                                                  network.profile(features::policy_conditioning(player)));
  const std::size_t entry = shortlist.entry_of[decision.played];
  auto logits = features::prior_logits(scores, shortlist.entry_of);
  const learn::Logits within{std::log(scores.chosen[decision.played] + 1e-20F) - logits[entry].chosen,
                             scores.mistake[decision.played] - logits[entry].mistake};
  return {std::move(shortlist.list), std::move(logits), features::shortlist_conditioning(player, is_solver), entry,
          within};
}

/// Goes through a game in order, so that one glance serves both its own ply and the recollection of later ones.
/// `showing_of` gives nothing for a ply that is left out. Plies before `first` are not even looked at.
template <class ShowingOf>
std::vector<ShortlistExample> examples_of_game(const learn::ChoiceNetwork& network, const PlayedGame& game,
                                               std::size_t first, ShowingOf showing_of) {
  std::vector<ShortlistExample> examples;
  std::vector<features::PastTurn> turns;
  first = std::min(first, game.plies());
  History recent = game.history().first(first).last(4);
  for (std::size_t ply = first; ply < game.plies(); ++ply) {
    const Move move = game.history().moves()[ply];
    const Decision decision(network, recent, move);
    if (const std::optional<Showing> showing = decision.moves.size() > 1 ? showing_of(ply) : std::nullopt) {
      std::optional<Decision> cut;
      if (showing->plies_known) cut.emplace(network, recent.last(*showing->plies_known), move);
      const auto known = std::span(turns).last(std::min(turns.size(), showing->plies_known.value_or(turns.size())));
      examples.push_back(example_of(network, cut ? *cut : decision, known, showing->player, false));
      examples.back().mistake = game.was_mistake(ply);
    }
    turns.push_back(decision.remembered());
    recent.play(move);
    recent = recent.last(4);
  }
  return examples;
}

}  // namespace

std::vector<ShortlistExample> validation_examples(const learn::ChoiceNetwork& glance, const PlayedGame& game) {
  return examples_of_game(glance, game, kFirstPlies - 4, [&](std::size_t ply) {
    return ply < kFirstPlies ? std::nullopt : std::optional(Showing{game.player(ply)});
  });
}

std::vector<ShortlistExample> training_examples(const learn::ChoiceNetwork& glance, const PlayedGame& game,
                                                Random& random) {
  const bool with_opening = random.chance(0.15);
  const auto showing_of = [&](std::size_t ply) -> std::optional<Showing> {
    if (ply < kFirstPlies && !with_opening) return std::nullopt;
    Showing showing{game.player(ply)};
    // In the Lichess data only extreme ratings lack a time control. Hiding it at random makes its absence mean nothing.
    if (random.chance(0.15)) showing.player.time_control.reset();
    if (random.chance(0.1)) showing.player.clock.reset();
    if (random.chance(0.06)) showing.plies_known = random.below(2);
    return showing;
  };
  return examples_of_game(glance, game, with_opening ? 0 : kFirstPlies - 4, showing_of);
}

ShortlistExample solver_example(const learn::ChoiceNetwork& glance, const RatedTactic& tactic, Random& random) {
  // Rating points for one unit of log-odds. Elo's scale has 174, but strength counts for far less in a game, where
  // nobody says that there is something to find; and it is for games that the puzzles are learnt from.
  constexpr double kPointsPerLogOdds = 350;
  const Player solver{700 + static_cast<int>(random.below(2100))};
  std::vector<features::PastTurn> turns;
  if (const History last = tactic.history.last(1); last.plies() == 1 && !last.moves()[0].is_null())
    turns.push_back(Decision(glance, last.first(0), last.moves()[0]).remembered());
  ShortlistExample example = example_of(glance, {glance, tactic.history, tactic.key}, turns, solver, true);
  example.share = static_cast<float>(learn::sigmoid((solver.rating - tactic.rating) / kPointsPerLogOdds));
  return example;
}

}  // namespace blindspot::training
