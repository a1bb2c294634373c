#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/chess/san.hpp"
#include "plugin/render/review_json.hpp"
#include "plugin/server/route.hpp"
#include "plugin/server/sheet_json.hpp"

namespace blindspot::server {
namespace {

constexpr auto kPlay = library::Sheet::Kind::Play;

std::string post_play(App& app, const Request& request) {
  constexpr int kLongestBase = 3 * 3600;
  constexpr int kLongestIncrement = 180;
  const auto question = question_of(request);
  library::PlaySetup setup{.history = question.history,
                           .side = request.text("side") == "black" ? Color::Black : Color::White,
                           .person = request.id_in("player"),
                           .against = request.id_in("against"),
                           .date = request.text("date")};
  setup.rating = question.rating.value.value_or(setup.rating);
  if (const auto base = request.number("base", 1, kLongestBase))
    setup.control = TimeControl{*base, request.number("increment", 0, kLongestIncrement).value_or(0)};
  return render::to_text(play_json(app.playing.begin(setup)));
}

std::string get_plays(App& app, const Request& /*request*/) {
  Json plays = Json::array();
  for (const library::Sheet& play : app.library.sheets.all(kPlay)) {
    const Game game = play.game();
    if (!game.is_finished() && !game.main_line.moves.empty()) plays.push_back(play_json(play));
  }
  return render::to_text(plays);
}

std::string get_play(App& app, const Request& request) {
  return render::to_text(play_json(app.library.sheets.get(kPlay, request.id)));
}

std::string put_play(App& app, const Request& request) {
  constexpr std::size_t kMostPlies = 2000;
  const Json change = request.json();
  if (change.at("moves").size() > kMostPlies) throw UsageError("a game may have 1,000 moves at most");
  Position position = app.library.sheets.get(kPlay, request.id).game().start;
  std::vector<library::TimedMove> moves;
  for (const Json& step : change.at("moves")) {
    const auto move = parse_san(position, step.at("san").get<std::string>());
    if (!move) throw UsageError(move.cause());
    moves.push_back({*move, step.at("clock").is_null() ? std::nullopt : std::optional<double>(step.at("clock"))});
    position.play(*move);
  }
  std::optional<review::GameEnding> ending;
  for (const auto claimed : {review::GameEnding::Resignation, review::GameEnding::Time}) {
    if (change.value("ending", "") == name(claimed)) ending = claimed;
  }
  return render::to_text(play_json(app.playing.put(request.id, moves, ending)));
}

std::string delete_play(App& app, const Request& request) {
  app.library.sheets.set_deleted(kPlay, request.id, true);
  return "{}";
}

std::string get_play_reply(App& app, const Request& request) {
  const History history = app.library.sheets.get(kPlay, request.id).game().history();
  const library::Reply reply = app.playing.reply(request.id, request.interactive());
  Json json = render::step_json(reply.position, reply.move, history.variant());
  json["seconds"] = render::rounded(reply.seconds, 10);
  return render::to_text(json);
}

std::string post_draw(App& app, const Request& request) {
  return render::to_text(play_json(app.playing.offer_draw(request.id, request.interactive())));
}

}  // namespace

std::vector<Route> play_routes() {
  return {{"GET", "/api/plays", "The games against Blindspot that can be resumed", {}, get_plays, "Plays"},
          {"POST",
           "/api/plays",
           "Begin a game against Blindspot",
           {kFen,
            kMoves,
            {"side", "string", "The user's: white or black"},
            {"player", "integer", "Who plays, and gets the game when it ends"},
            {"rating", "integer", "The opponent's, on Lichess"},
            {"against", "integer", "Play the model of this player instead"},
            {"base", "integer", "Seconds on each clock; without it there is none"},
            {"increment", "integer", "Seconds for each move"},
            {"date", "string", "The user's own day, as in 2025.03.14"}},
           post_play,
           "Play"},
          {"GET", "/api/plays/{id}", "A game against Blindspot", {}, get_play, "Play"},
          {"PUT",
           "/api/plays/{id}",
           "Give all its moves so far; when it ends, it becomes one of the player's games",
           {},
           put_play,
           "Play",
           "PlayChange"},
          {"DELETE", "/api/plays/{id}", "Give it up without a result", {}, delete_play, "Nothing"},
          {"GET", "/api/plays/{id}/reply", "The opponent's next move, and its time", {}, get_play_reply, "Reply"},
          {"POST", "/api/plays/{id}/draw", "Offer a draw", {}, post_draw, "Play"}};
}

}  // namespace blindspot::server
