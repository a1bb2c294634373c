#include "tests/support/results.hpp"

namespace blindspot {

TEST_CASE("the shell completes commands, flags and choices, and the manual names every command") {
  const Sandbox box;
  box.write("try",
            "source <(blindspot help bash); COMP_WORDS=(blindspot \"$@\"); COMP_CWORD=$#; _blindspot x \"${!#}\"; echo "
            "${COMPREPLY[*]}");
  CHECK(output_of(box,
                  "bash try puz; bash try puzzles m; bash try puzzles mine a.pgn --ver; bash try rank --method a; bash "
                  "try rank new") == "puzzles\nmine\n--verify-depth\narp\n\n");
  CHECK_HAS(output_of(box, "blindspot help man"), ".SS \\&blindspot puzzles audit\n");
}

}  // namespace blindspot
