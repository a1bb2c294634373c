#include <fmt/core.h>

#include <random>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "core/base/random.hpp"
#include "core/chess/legal_moves.hpp"
#include "plugin/library/upload.hpp"
#include "plugin/render/board_json.hpp"
#include "plugin/render/review_json.hpp"
#include "plugin/server/route.hpp"
#include "plugin/server/sheet_json.hpp"

namespace blindspot::server {
namespace {

/// Whoever is to move: one of the library's players, or else anyone of the rating asked for.
human::Person mover_in(App& app, const Request& request, const api::PositionQuestion& question) {
  const Id id = request.id_in("player").value_or(library::kNobody);
  auto person = id == library::kNobody ? std::nullopt : app.studies.model_of(id, request.job);
  return person ? std::move(*person) : app.analyst->anybody(question);
}

std::string get_moves(App& app, const Request& request) {
  const api::PositionQuestion question = question_of(request);
  return render::to_text(render::choices_json(app.analyst->choices(question, mover_in(app, request, question))));
}

std::string get_reply(App& app, const Request& request) {
  const api::PositionQuestion question = question_of(request);
  const History& history = question.history;
  if (!has_legal_move(history.current())) throw UsageError("the game is over");
  Random random(std::random_device{}());
  const Move move = app.analyst->play(history, mover_in(app, request, question), random, request.interactive());
  return render::to_text(render::step_json(history.current(), move, history.variant()));
}

std::string get_position(App& app, const Request& request) {
  return render::to_text(render::position_json(app.analyst->position(question_of(request), request.interactive())));
}

std::string get_lines(App& app, const Request& request) {
  constexpr int kUsualDepth = 20;
  const api::PositionQuestion question = question_of(request);
  return render::to_text(render::live_lines_json(
      app.live.lines(question.history, app.analyst->anybody(question).player, question.most_depth.value_or(kUsualDepth),
                     request.number("known", 0, 200).value_or(0), request.job)));
}

std::string get_played(App& app, const Request& request) {
  const History history = question_of(request).history;
  const Color side = request.text("side") == "black" ? Color::Black : Color::White;
  return render::to_text(played_moves_json(
      library::played_moves(app.library.database, app.library.people.get(request.id).id, side, history.current()),
      history));
}

/// The app's user has no use for the name of a command.
std::string without_command(const std::string& cause) {
  const std::size_t command = cause.find("; `");
  return command == std::string::npos ? cause
                                      : cause.substr(0, command) + "; give the FEN of the position that you mean";
}

std::string post_puzzles(App& app, const Request& request) {
  constexpr std::size_t kMost = 100;
  library::Messages messages;
  std::stop_source enough;
  const std::stop_callback pass_on(request.job.stop, [&] { enough.request_stop(); });
  api::Job job{enough.get_token()};
  job.on_event = [&](const api::Event& event) {
    const auto tell = [&](std::size_t line, const std::string& text) {
      messages.add(line == 0 ? text : fmt::format("line {}: {}", line, text));
    };
    if (const auto* notice = std::get_if<api::Notice>(&event)) tell(notice->line, notice->text);
    if (const auto* refused = std::get_if<api::Refused>(&event)) tell(refused->line, without_command(refused->cause));
  };
  if (request.text("first_move") == "opponent") job.reading.first_move = formats::FirstMove::Opponent;
  if (request.text("first_move") == "solver") job.reading.first_move = formats::FirstMove::Solver;
  job.reading.first_move_remedies = {"choose that under “The first move”", "choose that under “The first move”"};
  job.reading.encoding_remedy = "save the file as UTF-8";
  auto input = api::PositionInput::from_text(
      "the file", library::unpack_within(request.body, library::Upload::kMostMegabytes, job), job);
  Json puzzles = Json::array();
  const auto add = [&](const api::InputPosition& next, const puzzles::RatedPuzzle& rated) {
    if (puzzles.size() == kMost) enough.request_stop();
    if (puzzles.size() < kMost)
      puzzles.push_back(render::rated_puzzle_json(next.origin.index, next.record.cell("PuzzleId"), rated));
  };
  try {
    app.analyst->rate_all(input, {}, add, job);
    job.throw_if_stopped();
  } catch (const Cancelled&) {
    request.job.throw_if_stopped();
    messages.add("these are the first 100; give the others in another file");
  }
  return render::to_text({{"puzzles", puzzles}, {"messages", messages.all()}});
}

}  // namespace

std::vector<Route> board_routes() {
  const Parameter rating{"rating", "integer", "Of the side to move"};
  const Parameter scale{"scale", "string", "lichess, chess.com or fide"};
  return {{"GET",
           "/api/moves",
           "The legal moves, each with the chance that people play it; needs no search",
           {kFen, kMoves, rating, scale, {"player", "integer", "Take the chances from this player's games and rating"}},
           get_moves,
           "Choices"},
          {"GET",
           "/api/reply",
           "A move as a person would play it, drawn anew each time",
           {kFen, kMoves, rating, scale, {"player", "integer", "Play as the model of this player does"}},
           get_reply,
           "Step"},
          {"GET",
           "/api/position",
           "As `position --format json`, with lines in SAN",
           {kFen,
            kMoves,
            rating,
            scale,
            {"try", "string", "A move to be judged"},
            {"depth", "integer", "Search no deeper"}},
           get_position,
           "Position"},
          {"GET",
           "/api/lines",
           "The engine's three best lines as it deepens, with the chance that people play each move",
           {kFen,
            kMoves,
            rating,
            scale,
            {"depth", "integer", "Search no deeper; by default 20"},
            {"known", "integer", "Wait for lines that are deeper than this; without it, a search begins"}},
           get_lines,
           "LiveLines"},
          {"GET",
           "/api/players/{id}/played",
           "The moves that were made in a position, within the first 25 of the player's games",
           {kFen, kMoves, {"side", "string", "The player's in those games: white or black"}},
           get_played,
           "PlayedMoves"},
          {"POST",
           "/api/puzzles",
           "Rate up to 100 puzzles, given as Lichess CSV, PGN, EPD or FENs",
           {{"first_move", "string", "opponent, if each line begins with the move before the puzzle; or solver"}},
           post_puzzles,
           "RatedPuzzles",
           kAnyFile}};
}

}  // namespace blindspot::server
