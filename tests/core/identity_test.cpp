#include <fmt/core.h>

#include <string>
#include <string_view>

#include "core/base/text.hpp"
#include "core/chess/notes.hpp"
#include "core/chess/provenance.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/game_identity.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/pgn_writer.hpp"
#include "tests/support/catch.hpp"

namespace blindspot {
namespace {

using formats::Likeness;

Game game_from_text(const std::string& pgn) {
  return *formats::parse_game(formats::PgnReader(formats::memory_source(pgn)).next().value());
}

Likeness likeness_of(std::string_view tags, std::string_view other_tags, std::string_view moves = "1. e4 e5 1-0") {
  const auto identity = [&](std::string_view head) {
    return formats::identity_of(game_from_text(fmt::format("{}\n{}", head, moves)));
  };
  const Likeness found = formats::likeness(identity(tags), identity(other_tags));
  CHECK(formats::likeness(identity(other_tags), identity(tags)) == found);
  return found;
}

/// The moves of the first, with the notes of both.
std::string merged_moves(const std::string& into, const std::string& from) {
  Game game = game_from_text(into);
  const Game other = game_from_text(from);
  merge_notes(game.main_line, other.main_line);
  CHECK_FALSE(merge_notes(game.main_line, other.main_line));
  const std::string pgn = formats::to_pgn(game);
  return join(words(pgn.substr(pgn.find("\n\n"))), " ");
}

}  // namespace

TEST_CASE("a site's id of a game is the same in each form of its address") {
  for (const char* address :
       {"https://lichess.org/q7ZvsdUF", "lichess.org/q7ZvsdUFwxyz", "https://fr.lichess.org/q7ZvsdUF/black#4"})
    CHECK(site_id_in(address) == "lichess:q7ZvsdUF");
  for (const char* address : {"https://www.chess.com/game/live/123", "https://www.chess.com/live/game/123",
                              "https://www.chess.com/analysis/game/live/123/review?move=4", "chess.com/game/123"})
    CHECK(site_id_in(address) == "chess.com:123");
  CHECK(site_id_in("https://www.chess.com/game/daily/123") == "chess.com:daily/123");
  for (const char* address :
       {"Chess.com", "https://lichess.org/", "https://lichess.org/study/q7ZvsdUF", "Wijk aan Zee"})
    CHECK(site_id_in(address).empty());
}

TEST_CASE("short games with the same moves are one only if no tag speaks against it") {
  CHECK(likeness_of(R"([White "Müller, Jo"][Date "2025.03.01"])", R"([White "muller jo"][Date "2025.03.??"])") ==
        Likeness::Same);
  CHECK(likeness_of(R"([White "Smith, John"])", R"([White "J. Smith"])") == Likeness::Corrected);
  CHECK(likeness_of(R"([White "Smith"])", R"([White "Smyth"])") == Likeness::Corrected);
  CHECK(likeness_of(R"([White "Bob"])", R"([White "Rob"])") == Likeness::Different);
  CHECK(likeness_of(R"([White "knight17"])", R"([White "knight18"])") == Likeness::Different);
  CHECK(likeness_of(R"([Date "2025.03.01"])", R"([Date "2025.03.02"])") == Likeness::Different);
  CHECK(likeness_of(R"([UTCTime "10:00:00"])", R"([UTCTime "11:00:00"])") == Likeness::Different);
  CHECK(likeness_of(R"([White "A"][Date "2025.03.01"][Round "3"])", R"([White "B"][Date "2025.03.01"][Round "3"])") ==
        Likeness::Corrected);
}

TEST_CASE("a score sheet may be mended and completed at once, but a game that leaves the line is another") {
  const auto ending_in = [](std::string_view moves) {
    return formats::identity_of(game_from_text(fmt::format(
        "[White \"Ann\"][Date \"2025.03.01\"]\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 "
        "8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 {} 1-0",
        moves)));
  };
  const formats::GameIdentity first = ending_in("14. Ng3 g6 15. a4 c5");
  CHECK(formats::likeness(first, ending_in("14. Ng3 h6 15. a4 c5 16. d5")) == Likeness::Corrected);
  CHECK(formats::likeness(first, ending_in("14. Ng3 g6 15. Bg5 h6 16. Bd2")) == Likeness::Different);
}

TEST_CASE("a site's id outweighs all other tags") {
  CHECK(likeness_of(R"([Site "https://lichess.org/example1"][White "A"][Date "2025.03.01"])",
                    R"([Site "https://lichess.org/example1"][White "B"][Date "2020.01.01"])") == Likeness::Same);
  CHECK(likeness_of(R"([Site "https://lichess.org/example1"])", R"([Site "https://lichess.org/example2"])") ==
        Likeness::Different);
  CHECK(likeness_of(R"([ChapterURL "https://lichess.org/study/Study001/Chapter1"])",
                    R"([ChapterURL "https://lichess.org/study/Study001/Chapter2"])") == Likeness::Different);
}

TEST_CASE("notes are merged without loss, and once") {
  CHECK(merged_moves("1. e4 { not good } e5 *", "1. e4 { good } e5 $1 *") ==
        "1. e4 { not good } { good } 1... e5 $1 *");
  CHECK(merged_moves("1. e4 { the best by test } *", "1. e4 { the best by test , says Fischer } *") ==
        "1. e4 { the best by test , says Fischer } *");
  CHECK(merged_moves("1. e4 { [%clk 0:03:00] } *", "1. e4 { [%clk 0:03:00] quick } *") ==
        "1. e4 { [%clk 0:03:00] } { quick } *");
  CHECK(merged_moves("1. e4 (1. d4 d5) *", "1. e4 (1. d4 Nf6) (1. c4) *") ==
        "1. e4 ( 1. d4 d5 ( 1... Nf6 ) ) ( 1. c4 ) *");
  // Where a move was mended, the notes behind the wrong one stay as a variation.
  CHECK(merged_moves("1. e4 e5 2. Nf3 *", "1. e4 e6 2. Nf3 { calm } *") ==
        "1. e4 e5 ( 1... e6 2. Nf3 { calm } ) 2. Nf3 *");
  CHECK(merged_moves("1. e4 e5 2. Nf3 *", "1. e4 e6 2. Nf3 *") == "1. e4 e5 2. Nf3 *");
}

}  // namespace blindspot
