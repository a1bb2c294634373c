#include "core/explain/spoils.hpp"

#include <array>
#include <cstdlib>
#include <vector>

namespace blindspot::explain {

Spoils spoils_of(const Position& before, const Position& after, Color side) {
  const auto lost = [&](Color color, Role role) {
    return before.board().pieces(color, role).count() - after.board().pieces(color, role).count();
  };
  Spoils spoils;
  std::array<int, kRoles.size()> net{};
  for (const Color color : kColors) {
    const int sign = color == side ? -1 : 1;
    for (const Role role : kRoles) {
      // A piece too many is a pawn that has promoted: neither of them was captured.
      const int count = lost(color, role);
      net[index(count < 0 ? Role::Pawn : role)] += sign * count;
      if (count < 0 && color == side) spoils.promotes = role;
    }
  }
  spoils.traded_minors = lost(!side, Role::Knight) > 0 && lost(!side, Role::Bishop) > 0;
  int& knights = net[index(Role::Knight)];
  int& bishops = net[index(Role::Bishop)];
  while (knights * bishops < 0) {
    const int step = knights > 0 ? 1 : -1;
    knights -= step;
    bishops += step;
  }

  int& rooks = net[index(Role::Rook)];
  if (rooks == 1 && knights + bishops == -1 && net[index(Role::Queen)] == 0) {
    spoils.exchange = true;
    rooks = knights = bishops = 0;
  }
  for (const Role role : kRoles) {
    std::vector<Role>& list = net[index(role)] > 0 ? spoils.won : spoils.given;
    list.insert(list.end(), std::abs(net[index(role)]), role);
  }
  return spoils;
}

}  // namespace blindspot::explain
