#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/chess/san.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/study/repertoire/repertoire_source.hpp"
#include "plugin/library/played_moves.hpp"
#include "plugin/render/preparation_pgn.hpp"
#include "plugin/render/repertoire_json.hpp"
#include "plugin/render/review_json.hpp"
#include "plugin/server/route.hpp"
#include "plugin/server/sheet_json.hpp"

namespace blindspot::server {
namespace {

using render::to_text;

Color side_in(const Request& request) {
  const std::string side = request.text("side");
  if (side != "white" && side != "black") throw UsageError("side: it is not white or black");
  return side == "white" ? Color::White : Color::Black;
}

/// From the usual first position.
History line_in(const std::string& moves) {
  const auto question = api::PositionQuestion::parse("startpos", moves, "");
  if (!question) throw UsageError(question.cause());
  if (std::count(question->history.moves().begin(), question->history.moves().end(), Move()) > 0)
    throw UsageError("nobody passes in an opening");
  return question->history;
}

std::vector<Move> moves_among(const Request& request, const Position& position) {
  std::vector<Move> moves;
  const std::string among = request.text("among");
  for (const std::string_view word : words(among)) {
    const auto move = parse_san(position, word);
    if (!move || move->is_null()) throw UsageError("among: " + in_quotes(word) + " is no legal move");
    if (std::find(moves.begin(), moves.end(), *move) == moves.end()) moves.push_back(*move);
  }
  return moves;
}

std::string get_openings(App& app, const Request& request) {
  return app.studies.openings(app.library.people.get(request.id).id, request.job);
}

std::string get_survey(App& app, const Request& request) {
  const Color side = side_in(request);
  ByColor<study::OpeningSurvey> surveys;
  surveys[side] = app.openings.survey(request.id, side);
  Json json = render::results_json(surveys[side].results);
  json["lines"] = render::openings_json(surveys)["lines"];
  return to_text(json);
}

/// Whether the repertoire has the line, and which of its moves would go if the line were chosen.
Json line_state_json(const study::Repertoire& own, const History& line) {
  bool has_line = true;
  std::vector<std::string> replaces;
  const std::vector<Position> positions = line.positions();
  const std::vector<Position> replaced = own.replaced_by(line);
  for (std::size_t ply = 0; ply < line.plies(); ++ply) {
    const Position& position = positions[ply];
    has_line = has_line && own.has(position, line.moves()[ply]);
    if (std::none_of(replaced.begin(), replaced.end(), [&](const Position& one) { return one.repeats(position); }))
      continue;
    for (const Move move : own.moves_at(position)) {
      if (move != line.moves()[ply]) replaces.push_back(to_numbered_san(position, {&move, 1}));
    }
  }
  return {{"has_line", has_line}, {"replaces", replaces}};
}

std::string get_branches(App& app, const Request& request) {
  constexpr double kWorthListing = 0.04;
  const Color side = side_in(request);
  const History history = line_in(request.text("moves"));
  const Position& position = history.current();
  const study::Repertoire own = app.openings.repertoire(app.library.people.get(request.id).id, side);
  std::vector<library::PlayedMove> moves = library::played_moves(app.library.database, request.id, side, position);
  const auto list = [&](Move move) {
    if (std::none_of(moves.begin(), moves.end(), [&](const auto& played) { return played.move == move; }))
      moves.push_back({move});
  };
  const std::vector<Move> chosen = own.moves_at(position);
  std::for_each(chosen.begin(), chosen.end(), list);
  const auto replies =
      position.turn() == side ? std::vector<study::LikelyMove>() : app.openings.replies(request.id, side, history);
  for (const study::LikelyMove& reply : replies) {
    if (reply.chance >= kWorthListing) list(reply.move);
  }
  const study::Results all = library::results_with(app.library.database, request.id, side);
  Json branches = played_moves_json(moves, history);
  for (std::size_t at = 0; at < moves.size(); ++at) {
    const Move move = moves[at].move;
    const auto place = std::find(chosen.begin(), chosen.end(), move);
    const auto reply = std::find_if(replies.begin(), replies.end(), [&](const auto& one) { return one.move == move; });
    branches[at].update(render::results_json(moves[at].results));
    branches[at].update({{"name", render::opening_name_json(history.after(move))},
                         {"weak", study::scores_badly(moves[at].results, all)},
                         {"place", place == chosen.end() ? Json() : Json(place - chosen.begin() + 1)},
                         {"goes_on", !own.moves_at(position.after(move)).empty()},
                         {"chance", reply == replies.end() ? Json() : render::rounded(reply->chance)}});
  }
  Json json{{"name", render::opening_name_json(history)}, {"note", own.note_at(position)}, {"moves", branches}};
  json.update(line_state_json(own, history));
  return to_text(json);
}

std::string get_scores(App& app, const Request& request) {
  const History history = question_of(request).history;
  const auto lines = app.analyst->lines_of(history, moves_among(request, history.current()), request.interactive());
  Json scores = Json::object();
  for (const analysis::Line& line : lines)
    scores[to_san(history.current(), line.move())] = render::score_json({line.score, history.current().turn()});
  return to_text(scores);
}

std::string get_candidates(App& app, const Request& request) {
  const api::PositionQuestion question = question_of(request);
  const std::vector<Move> own = moves_among(request, question.history.current());
  return to_text(
      render::candidates_json(question.history, app.analyst->candidates(question, own, request.interactive())));
}

std::string get_repertoire(App& app, const Request& request) {
  Json json = render::repertoire_json(app.openings.check(app.library.people.get(request.id).id, side_in(request)));
  json["edited"] = app.library.repertoires.of(request.id, side_in(request)).has_value();
  return to_text(json);
}

std::string put_repertoire(App& app, const Request& request) {
  const Id person = app.library.people.get(request.id).id;
  const Color side = side_in(request);
  const Json given = request.json();
  const std::string change = given.at("change");
  const History line = line_in(given.value("moves", ""));
  const auto edit = [&](study::Repertoire& own) {
    if (change == "choose") return own.choose(line);
    if (change == "add") return own.add_line(line);
    if (change == "remove") return own.remove(line);
    if (change == "note") return own.set_note(line.current(), given.at("note"));
    if (change != "empty") throw UsageError(in_quotes(change) + " is no change to a repertoire");
    own = study::Repertoire(side);
  };
  if (change == "undo") {
    app.library.repertoires.undo(person, side);
  } else if (change == "follow-games") {
    app.library.repertoires.forget(person, side);
  } else if (change == "add-games") {
    app.openings.add_games(person, side);
  } else {
    app.openings.edit(person, side, edit);
  }
  return "{}";
}

std::string post_repertoire(App& app, const Request& request) {
  const std::string source(trim(request.text("source")));
  const library::Upload upload = source.empty()
                                     ? library::Upload::read(request.body, request.text("encoding"), request.job)
                                     : app.fetcher.study(source, request.job);
  using OldMoves = study::Repertoire::OldMoves;
  const OldMoves old_moves = request.text("replace") == "true" ? OldMoves::Go : OldMoves::Stay;
  return to_text(
      {{"messages", app.openings.import(app.library.people.get(request.id).id, side_in(request), upload, old_moves)}});
}

std::string get_repertoire_pgn(App& app, const Request& request) {
  const library::Person person = app.library.people.get(request.id);
  return formats::to_pgn(study::chapter_of(app.openings.repertoire(person.id, side_in(request)), person.name));
}

std::string get_repertoire_cards(App& app, const Request& request) {
  return app.openings.cards(request.id, request.interactive());
}

std::string get_deviation(App& app, const Request& request) {
  const auto deviation = app.openings.deviation(request.id);
  return to_text(deviation ? render::deviation_json(*deviation) : Json());
}

api::PreparationWish wish_in(App& app, const Request& request) {
  api::PreparationWish wish;
  const std::string search = request.text("search");
  const Id me = request.id_in("me").value_or(library::kNobody);
  for (const Color side : kColors) {
    wish.searched[side] = search.empty() || equal_ignoring_case(search, name(side));
    if (me == library::kNobody) continue;
    if (auto own = app.openings.repertoire(me, side); !own.is_empty()) wish.repertoires[side] = std::move(own);
  }
  return wish;
}

std::string get_preparation(App& app, const Request& request) {
  return app.studies.preparation_text(app.library.people.get(request.id).id, wish_in(app, request),
                                      request.interactive());
}

std::string get_preparation_pgn(App& app, const Request& request) {
  const library::Person person = app.library.people.get(request.id);
  const api::PreparationWish wish = wish_in(app, request);
  return render::preparation_pgn(app.studies.preparation(person.id, wish, request.interactive()), person.name,
                                 wish.searched);
}

}  // namespace

std::vector<Route> opening_routes() {
  const Parameter side{"side", "string", "The player's colour: white or black"};
  const Parameter among{"among", "string", "Moves in that position, separated by spaces"};
  const Parameter me{"me", "integer", "The player to whose repertoire the lines keep"};
  const Parameter search{"search", "string", "Look for errors and traps only with their white or black, or none"};
  return {
      {"GET", "/api/players/{id}/openings", "As `openings --format json`", {}, get_openings, "Openings"},
      {"GET",
       "/api/players/{id}/survey",
       "The `lines` of all their games with a colour; needs no search",
       {side},
       get_survey,
       "OpeningSurvey"},
      {"GET",
       "/api/players/{id}/branches",
       "The moves in a position: of their games, their repertoire, and their peers",
       {side, kMoves},
       get_branches,
       "Branches"},
      {"GET", "/api/scores", "The evaluation of some moves, by their SAN", {kFen, kMoves, among}, get_scores, "Scores"},
      {"GET",
       "/api/candidates",
       "The sound moves, with those `among`, and what they lead to between peers",
       {kFen,
        kMoves,
        among,
        {"rating", "integer", "Of both players"},
        {"scale", "string", "lichess, chess.com or fide"}},
       get_candidates,
       "Candidates"},
      {"GET",
       "/api/players/{id}/repertoire",
       "Its coverage and gaps, and where the newest games left it",
       {side},
       get_repertoire,
       "RepertoireCheck"},
      {"PUT", "/api/players/{id}/repertoire", "Change it", {side}, put_repertoire, "Nothing", "RepertoireChange"},
      {"POST",
       "/api/players/{id}/repertoire",
       "Bring in a PGN file or a Lichess study; its moves become the main ones",
       {side,
        {"replace", "boolean", "The player's other moves in those positions go"},
        {"source", "string", "A link to a study, in place of a body"},
        {"encoding", "string", "Of a file that is not Unicode"}},
       post_repertoire,
       "Messages",
       kPgn},
      {"GET",
       "/api/players/{id}/repertoire/pgn",
       "The repertoire as a study's chapter",
       {side},
       get_repertoire_pgn,
       kPgn},
      {"GET",
       "/api/players/{id}/repertoire/cards",
       "Cards for its errors, and then for its lines, the likeliest first",
       {},
       get_repertoire_cards,
       "Cards"},
      {"GET",
       "/api/games/{id}/deviation",
       "Where the game left its player's repertoire; null without one",
       {},
       get_deviation,
       "DeviationIfAny"},
      {"GET",
       "/api/players/{id}/preparation",
       "As `prepare --format json`; at first it takes some seconds",
       {me, search},
       get_preparation,
       "Openings"},
      {"GET",
       "/api/players/{id}/preparation/pgn",
       "As `prepare --format pgn`",
       {me, search},
       get_preparation_pgn,
       kPgn}};
}

}  // namespace blindspot::server
