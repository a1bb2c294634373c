// The text that people and other programs write.

#include <cstddef>
#include <string>
#include <string_view>

#include "core/analysis/commented_score.hpp"
#include "core/analysis/search.hpp"
#include "core/base/text.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/date.hpp"
#include "core/chess/fen.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/history.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/move.hpp"
#include "core/chess/position.hpp"
#include "core/chess/san.hpp"
#include "core/chess/time_control.hpp"
#include "core/formats/byte_source.hpp"
#include "core/formats/csv.hpp"
#include "core/formats/label_row.hpp"
#include "core/formats/pgn_parser.hpp"
#include "core/formats/pgn_reader.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/formats/position_reader.hpp"
#include "core/review/own_notes.hpp"
#include "core/tactics/playout.hpp"
#include "core/tactics/theme_rules.hpp"
#include "engine_bridge/uci/iteration_builder.hpp"
#include "engine_bridge/uci/protocol.hpp"
#include "plugin/api/position_question.hpp"
#include "plugin/api/sources/sites/site_address.hpp"
#include "plugin/api/sources/sites/site_replies.hpp"
#include "plugin/uci/host_commands.hpp"
#include "tests/fuzz/targets.hpp"

namespace blindspot::fuzz {

/// What is read is written as PGN that reads back with the same moves.
void pgn(std::string_view text) {
  formats::PgnReader reader(formats::memory_source(std::string(text)));
  while (const auto record = reader.next()) {
    auto game = formats::parse_game(*record);
    if (!game || game->main_line.moves.empty()) continue;
    const auto written = formats::PgnReader(formats::memory_source(formats::to_pgn(*game))).next();
    require(written.has_value());
    const auto again = formats::parse_game(*written);
    require(again && to_fen(again->history().current()) == to_fen(game->history().current()));
    review::strip_notes(*game);
    speed(*game);
    date_of(*game);
    for (std::size_t ply = 0; ply < game->main_line.moves.size(); ++ply) {
      clock_before(*game, ply);
      analysis::commented_score(game->main_line.moves[ply]);
    }
  }
}

void fen(std::string_view text) {
  const auto position = parse_fen(text);
  if (!position) return;
  const auto again = parse_fen(to_fen(*position, position->implied_variant()));
  require(again && again->repeats(*position));
  for (const Move move : legal_moves(*position)) require(*parse_san(*position, to_san(*position, move)) == move);
}

void san(std::string_view text) {
  Position position = *parse_fen("r3k2r/1P1pqpb1/bn2pnp1/2pPN3/1p2P3/2N2Q1p/PPPBBPpP/R3K2R w KQkq c6");
  for (const auto word : words(text)) {
    const auto move = parse_san(position, word);
    if (!move) continue;
    require(move->is_null() ? !position.in_check() : is_legal(position, *move));
    position.play(*move);
  }
}

void csv(std::string_view text) {
  formats::CsvReader reader(formats::memory_source(std::string(text)), formats::kQueryColumns);
  while (const auto row = reader.next()) {
    if (!*row) continue;
    const std::string line = formats::csv_line((*row)->cells());
    require(formats::split_row(std::string_view(line).substr(0, line.size() - 1), ',') == (*row)->cells());
    if (const auto query = formats::parse_query(**row)) static_cast<void>(formats::parse_deep_view(**row, *query));
  }
}

void positions(std::string_view text) {
  formats::PositionReader reader(formats::memory_source(std::string(text)));
  while (const auto record = reader.next()) {
    if (*record && !(*record)->puzzle.solution.empty()) tactics::themes_by_rule(tactics::Playout((*record)->puzzle));
  }
}

void host(std::string_view text) {
  History history;
  for (const auto line : split(text, '\n')) {
    const auto all = words(line);
    uci::parse_setoption(line);
    if (const auto position = uci::parse_position(all, line.size() % 2 == 0 ? Variant::Standard : Variant::Chess960))
      history = *position;
    if (const auto go = uci::parse_go(all, history))
      require(printable(go->command(Variant::Standard) + engine::position_command(history)) ==
              go->command(Variant::Standard) + engine::position_command(history));
  }
}

void engine(std::string_view text) {
  engine::IterationBuilder builder(Position(), 2, {});
  for (const auto line : split(text, '\n')) {
    if (const auto option = engine::OfferedOption::parse(line)) option->check("1");
    if (const auto info = engine::ScoredInfo::parse(line)) builder.add(*info);
  }
  builder.finish();
  for (const analysis::Iteration& iteration : builder.iterations())
    require(iteration.lines.size() == 2 && is_legal(Position(), iteration.best().move()));
}

void tags(std::string_view text) {
  if (const auto date = Date::parse(text)) require(date->earliest <= date->latest);
  sortable_time(text);
  if (const auto written = WrittenTimeControl::parse(text)) require(written->in_seconds(60).expected_duration() >= 0);
  const Game game{{{"WhiteElo", std::string(text)}, {"TimeControl", std::string(text)}}};
  require(tagged_rating(game, Color::White).value_or(1) > 0);
  rating_remarks(game, Color::White);
  speed(game);
}

void question(std::string_view text) {
  auto parts = split(text, '\n');
  parts.resize(3);
  const auto asked = api::PositionQuestion::parse(parts[0], parts[1], parts[2]);
  if (asked && asked->tried) require(is_legal(asked->history.current(), *asked->tried));
}

/// An address is safe in a path, and a stream gives the same games wherever it is cut.
void sites(std::string_view text) {
  if (const auto address = api::SiteAddress::parse(text))
    require(address->id.find_first_of(".\\?#% ") == std::string::npos);
  api::is_closed_account(text);
  api::months_in(text);
  api::games_in_month(text);
  api::GameSplitter whole;
  api::GameSplitter in_two;
  const std::size_t first_half = in_two.add(text.substr(0, text.size() / 2)).size();
  require(whole.add(text).size() == first_half + in_two.add(text.substr(text.size() / 2)).size());
  whole.ends_within_game();
  whole.finish();
}

}  // namespace blindspot::fuzz
