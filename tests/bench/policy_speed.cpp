// How many positions the policy judges, on one core, in the time of one depth-8 search.
//
//     blindspot-bench-policy GAMES.pgn

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <exception>
#include <string>

#include "core/base/error.hpp"
#include "core/chess/history.hpp"
#include "core/human/policy.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/uci/engine.hpp"
#include "plugin/api/models.hpp"
#include "plugin/api/sources/game_input.hpp"

namespace blindspot {
namespace {

void measure(const std::string& file) {
  using Seconds = std::chrono::duration<double>;
  api::GameInput input({file}, {}, {.first = 10});
  const auto policy = api::ModelSet().policy();
  engine::Engine engine({});
  Seconds in_policy{};
  Seconds in_engine{};
  std::size_t positions = 0;
  double favourites = 0;
  while (const auto record = input.next()) {
    const History game = record->game.history();
    const auto start = os::Clock::now();
    for (std::size_t ply = 0; ply < game.plies(); ++ply) {
      const auto chances = policy.view(game.first(ply)).odds({}).played;
      favourites += *std::max_element(chances.begin(), chances.end());
    }
    const auto middle = os::Clock::now();
    for (std::size_t ply = 0; ply < game.plies(); ++ply) engine.search({game.first(ply), {8}});
    in_policy += middle - start;
    in_engine += os::Clock::now() - middle;
    positions += game.plies();
  }
  const auto count = static_cast<double>(positions);
  fmt::print(
      "{} positions; mean chance of the favourite {:.2f}\npolicy: {:.0f} us each\ndepth-8 search: {:.1f} ms "
      "each\nratio: {:.0f}\n",
      positions, favourites / count, 1e6 * in_policy.count() / count, 1e3 * in_engine.count() / count,
      in_engine / in_policy);
}

}  // namespace
}  // namespace blindspot

int main(int argc, char** argv) {
  try {
    if (argc != 2) throw blindspot::UsageError("usage: blindspot-bench-policy GAMES.pgn");
    blindspot::measure(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
