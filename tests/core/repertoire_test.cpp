#include "core/study/repertoire/repertoire.hpp"

#include <catch2/catch.hpp>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/study/repertoire/deviation.hpp"
#include "core/study/repertoire/repertoire_source.hpp"

namespace blindspot::study {
namespace {

Game game_from(const std::string& pgn) {
  return *formats::parse_game(formats::PgnReader(formats::memory_source(pgn)).next().value());
}

History line_after(const std::string& moves) { return game_from(moves + " *").history(); }

Repertoire repertoire_from(Color side, const std::vector<std::string>& games) {
  RepertoireSource source(side);
  for (const std::string& pgn : games) source.add(game_from(pgn));
  return source.repertoire().pruned();
}

std::string moves_after(const Repertoire& repertoire, const std::string& moves) {
  const Position position = moves.empty() ? Position() : line_after(moves).current();
  std::vector<std::string> sans;
  for (const Move move : repertoire.moves_at(position)) sans.push_back(to_san(position, move));
  return join(sans, " ");
}

constexpr const char* kLondonStudy =
    "1. d4 d5 (1... Nf6 2. Bf4 d5 3. e3) (1... g6 2. Bf4 {Always} (2. g4? Bg7)) 2. Bf4 Nf6 3. e3 e6 4. Nf3 *";

}  // namespace

TEST_CASE("repertoire: a study's lines meet by position, and a move that it warns against is no choice") {
  const Repertoire london = repertoire_from(Color::White, {kLondonStudy});
  CHECK(moves_after(london, "1. d4") == "d5 Nf6 g6");
  CHECK(moves_after(london, "1. d4 Nf6 2. Bf4 d5 3. e3 e6") == "Nf3");
  CHECK(moves_after(london, "1. d4 g6") == "Bf4");
  CHECK(london.note_at(line_after("1. d4 g6 2. Bf4").current()) == "Always");
  CHECK(repertoire_from(Color::White, {formats::to_pgn(chapter_of(london, "Ann"))}) == london);
}

TEST_CASE("repertoire: of games it has what keeps coming back, and the newer habit comes first") {
  std::vector<std::string> games;
  const auto add = [&](int count, const std::string& year, const std::string& moves) {
    games.insert(games.end(), count, "[Date \"" + year + ".01.01\"][White \"a\"][Black \"b\"]\n" + moves + " 1-0");
  };
  add(90, "2020", "1. e4 e5");
  add(70, "2024", "1. e4 c6");
  add(1, "2025", "1. d4 f5 (1... d5)");
  const Repertoire played = repertoire_from(Color::Black, games);
  CHECK(moves_after(played, "") == "e4");
  CHECK(moves_after(played, "1. e4") == "c6");
}

TEST_CASE("repertoire: a move that is replaced takes its lines along, and brings them back") {
  Repertoire own = repertoire_from(Color::White, {kLondonStudy});
  own.choose(line_after("1. e4 e5 2. Nf3"));
  CHECK(moves_after(own, "") == "e4");
  CHECK(moves_after(own.pruned(), "1. d4 g6").empty());
  own.add_line(line_after("1. d4"));
  CHECK(moves_after(own, "") == "e4 d4");
  CHECK(moves_after(own.pruned(), "1. d4 g6") == "Bf4");

  const Repertoire gambit = repertoire_from(Color::White, {"1. d4 d5 2. c4 (2. Nf3) *", "1. d4 f5 2. g3 *"});
  Repertoire filled = own;
  filled.fill_from(gambit);
  CHECK(moves_after(filled, "1. d4 d5") == "Bf4");
  CHECK(moves_after(filled, "1. d4 f5") == "g3");
  Repertoire both = own;
  CHECK(both.overlay(gambit, Repertoire::OldMoves::Stay) == 2);
  CHECK(moves_after(both, "1. d4 d5") == "c4 Nf3 Bf4");
  CHECK(own.overlay(gambit, Repertoire::OldMoves::Go) == 2);
  CHECK(moves_after(own, "1. d4 d5") == "c4 Nf3");
  CHECK(moves_after(own, "1. d4 g6") == "Bf4");
}

TEST_CASE("repertoire: a game leaves it once, and not by a transposition") {
  const Repertoire london = repertoire_from(Color::White, {kLondonStudy});
  const auto check = [&](const std::string& moves, Deviation::By by, std::size_t plies) {
    const Deviation deviation = deviation_in(1, game_from(moves + " *"), london).value();
    CHECK((deviation.by == by && deviation.history.plies() == plies));
  };
  check("1. e4 e5", Deviation::By::Player, 0);
  check("1. d4 d5 2. c4 e6", Deviation::By::Player, 2);
  check("1. d4 d5 2. Bf4 c5 3. e3", Deviation::By::Opponent, 3);
  check("1. d4 e6 2. Bf4 d5 3. e3 Nf6 4. c3", Deviation::By::Player, 6);
  check("1. d4 d5 2. Nf3 Nf6 3. Bf4 e6 4. e3 c5", Deviation::By::Player, 2);
  check("1. d4 g6 2. Bf4 Bg7", Deviation::By::Nobody, 3);
  CHECK(!deviation_in(1, game_from("1. e4 *"), Repertoire(Color::Black)));
}

}  // namespace blindspot::study
