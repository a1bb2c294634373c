#include <limits>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "core/base/random.hpp"
#include "core/chess/game_facts.hpp"
#include "core/chess/legal_moves.hpp"
#include "core/chess/san.hpp"
#include "core/chess/uci_move.hpp"
#include "core/study/repertoire/opening_record.hpp"
#include "plugin/render/board_json.hpp"
#include "plugin/server/messages.hpp"
#include "plugin/server/route.hpp"

namespace blindspot::server {
namespace {

api::PositionQuestion question_of(const Request& request) {
  const std::string fen = request.text("fen");
  auto question =
      api::PositionQuestion::parse(fen.empty() ? "startpos" : fen, request.text("moves"), request.text("try"));
  if (!question) throw UsageError(question.cause());
  question->rating = {request.number("rating", 100, 4000), human::parse_rating_scale(request.text("scale"))};
  if (!question->rating.scale && !request.text("scale").empty())
    throw UsageError("scale: it is not lichess, chess.com or fide");
  question->most_depth = request.number("depth", 1, 200);
  return std::move(*question);
}

human::Rating rating_in(App& app, const api::PositionQuestion& question) {
  return app.analyst.config()
      .review_options(question.rating)
      .rating.rating_of(Game(), question.history.current().turn());
}

/// Whoever is to move: one of the library's players, or else anyone of the rating asked for.
human::Person mover_in(App& app, const Request& request, const api::PositionQuestion& question) {
  const auto id = request.number("player", 1, std::numeric_limits<int>::max());
  if (auto person = id ? app.partner.model_of(*id) : std::nullopt) return std::move(*person);
  return {app.analyst.human_models().policy, {rating_in(app, question).on_lichess()}};
}

std::string get_moves(App& app, const Request& request) {
  const api::PositionQuestion question = question_of(request);
  return render::to_text(render::board_json(question.history, app.analyst.human_models(),
                                            mover_in(app, request, question), rating_in(app, question)));
}

std::string get_reply(App& app, const Request& request) {
  const api::PositionQuestion question = question_of(request);
  const History& history = question.history;
  if (!has_legal_move(history.current())) throw UsageError("the game is over");
  Random random(std::random_device{}());
  const Move move =
      app.analyst.play(history, mover_in(app, request, question), random, {.priority = pool::Priority::Interactive});
  return render::to_text({{"uci", to_uci(move, history.variant())}, {"san", to_san(history.current(), move)}});
}

std::string get_position(App& app, const Request& request) {
  const auto review = app.analyst.position(question_of(request), {.priority = pool::Priority::Interactive});
  return render::to_text(render::live_position_json(review));
}

std::string post_puzzles(App& app, const Request& request) {
  constexpr std::size_t kMost = 100;
  std::vector<std::string> messages;
  api::Job job = job_telling(messages);
  std::stop_source enough;
  job.stop = enough.get_token();
  if (request.text("first_move") == "opponent") job.reading.first_move = formats::FirstMove::Opponent;
  auto input = api::PositionInput::from_text("the file", request.body, job);
  Json puzzles = Json::array();
  const auto add = [&](const api::InputPosition& next, const puzzles::RatedPuzzle& rated) {
    if (puzzles.size() == kMost) enough.request_stop();
    if (puzzles.size() < kMost) puzzles.push_back(render::rated_puzzle_json(next.origin.index, rated));
  };
  try {
    app.analyst.rate_all(input, {}, add, job);
    job.throw_if_stopped();
  } catch (const Cancelled&) {
    messages.emplace_back("these are the first 100; `blindspot puzzles rate` takes any number");
  }
  return render::to_text({{"puzzles", puzzles}, {"messages", messages}});
}

}  // namespace

std::vector<Route> board_routes() {
  const Parameter fen{"fen", "string", "By default the usual first position"};
  const Parameter moves{"moves", "string", "Played from there, in SAN or UCI"};
  const Parameter rating{"rating", "integer", "Of the side to move"};
  const Parameter scale{"scale", "string", "lichess, chess.com or fide"};
  return {
      {"GET",
       "/api/moves",
       "The legal moves, each with the chance that people play it; needs no search",
       {fen, moves, rating, scale, {"player", "integer", "Take the chances from this player's games and rating"}},
       get_moves},
      {"GET",
       "/api/reply",
       "A move as a person would play it, drawn anew each time",
       {fen, moves, rating, scale, {"player", "integer", "Play as the model of this player does"}},
       get_reply},
      {"GET",
       "/api/position",
       "As `position --format json`, with lines in SAN",
       {fen, moves, rating, scale, {"try", "string", "A move to be judged"}, {"depth", "integer", "Search no deeper"}},
       get_position},
      {"POST",
       "/api/puzzles",
       "Rate up to 100 puzzles, given as Lichess CSV, PGN, EPD or FENs",
       {{"first_move", "string", "opponent, if each line begins with the move before the puzzle"}},
       post_puzzles,
       "application/octet-stream"}};
}

}  // namespace blindspot::server
