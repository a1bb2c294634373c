#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/history.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/openings/book.hpp"
#include "tests/support/catch.hpp"

namespace blindspot {
namespace {

History played(std::string_view moves, Variant variant = Variant::Standard) {
  History game(Position(), variant);
  for (const std::string_view word : words(moves)) game.play(*parse_san(game.current(), word));
  return game;
}

}  // namespace

TEST_CASE("an opening is named by the last position that has a name") {
  CHECK(openings::all_names().size() == 3807);
  const auto gambit = openings::opening_of(played("e4 e5 f4 Ke7 a3"));
  REQUIRE(gambit);
  CHECK(gambit->eco == "C30");
  CHECK(gambit->name == "King's Gambit");
  CHECK(gambit->ply == 3);
  CHECK(openings::plies_in_book(played("e4 e5 f4 Ke7 a3")) == 3);
  CHECK_FALSE(openings::opening_of(played("")));
  CHECK_FALSE(openings::opening_of(played("e4 e5", Variant::Chess960)));
  CHECK_FALSE(openings::opening_of(History(*parse_fen("4k3/8/8/8/8/8/8/R3K3 w"))));
}

TEST_CASE("an opening is found by transposition, after moves that are not in the book") {
  const History game = played("Nf3 a6 d4 d6 e4 c5 Nc3 cxd4 Nxd4 Nf6");
  CHECK(openings::opening_of(game)->name == "Sicilian Defense: Najdorf Variation");
  CHECK(openings::plies_in_book(game) == 10);
  CHECK_FALSE(openings::is_in_book(game.first(5).current()));
  CHECK(openings::is_in_book(game.current()));
}

}  // namespace blindspot
