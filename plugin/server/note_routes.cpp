#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/pgn_writer.hpp"
#include "plugin/api/position_question.hpp"
#include "plugin/library/annotating.hpp"
#include "plugin/library/upload.hpp"
#include "plugin/render/notes_json.hpp"
#include "plugin/server/route.hpp"
#include "plugin/server/sheet_json.hpp"

namespace blindspot::server {
namespace {

constexpr auto kAnalysis = library::Sheet::Kind::Analysis;

/// PGN is read to a depth of 200 variations, and each takes four levels.
constexpr int kDeepestNotes = 4 * 200;

std::string get_game_notes(App& app, const Request& request) {
  return render::to_text(sheet_json(request.id, {app.library.games.get_live(request.id).game()}));
}

std::string put_game_notes(App& app, const Request& request) {
  const Json edit = request.json(kDeepestNotes);
  Variation line = render::parse_variation(edit.at("line"), app.library.games.get_live(request.id).game().start);
  return render::to_text(
      sheet_json(request.id, library::put_game_notes(app.library, request.id, std::move(line), edit.at("basis"))));
}

std::string get_analyses(App& app, const Request& /*request*/) {
  Json rows = Json::array();
  for (const library::Sheet& analysis : app.library.sheets.all(kAnalysis)) rows.push_back(analysis_row_json(analysis));
  return render::to_text(rows);
}

std::string post_analyses(App& app, const Request& request) {
  constexpr std::size_t kMost = 100;
  std::vector<std::string> texts;
  library::Messages messages;
  if (request.body.empty()) {
    const History history = question_of(request).history;
    texts = {formats::to_pgn({{}, history.start(), history.variant(), variation_of(history.moves())})};
  } else {
    const auto upload = library::Upload::read(request.body, request.text("encoding"), request.job);
    if (upload.games.size() > kMost) throw UsageError("it has more than 100 games; add them as games instead");
    for (const library::UploadedGame& game : upload.games) texts.push_back(game.record.pgn);
    messages = upload.messages;
  }
  library::Sheet first;
  // From the last, so that they are listed in the file's order.
  app.library.database.edit([&] {
    for (auto text = texts.rbegin(); text != texts.rend(); ++text) first = app.library.sheets.add({.pgn = *text});
  });
  return render::to_text(
      {{"first", sheet_json(first.id, {first.game()})}, {"added", texts.size()}, {"messages", messages.all()}});
}

std::string get_analysis(App& app, const Request& request) {
  return render::to_text(sheet_json(request.id, {app.library.sheets.get(kAnalysis, request.id).game()}));
}

std::string put_analysis(App& app, const Request& request) {
  const Json changes = request.json();
  app.library.database.edit([&] {
    if (changes.contains("deleted")) app.library.sheets.set_deleted(kAnalysis, request.id, changes["deleted"]);
    if (changes.contains("title")) library::rename_analysis(app.library, request.id, changes["title"]);
  });
  return "{}";
}

std::string put_analysis_notes(App& app, const Request& request) {
  const Json edit = request.json(kDeepestNotes);
  Variation line = render::parse_variation(edit.at("line"), app.library.sheets.get(kAnalysis, request.id).game().start);
  return render::to_text(
      sheet_json(request.id, library::put_analysis_notes(app.library, request.id, std::move(line), edit.at("basis"))));
}

std::string get_analysis_pgn(App& app, const Request& request) {
  return app.library.sheets.get(kAnalysis, request.id).pgn;
}

}  // namespace

std::vector<Route> note_routes() {
  return {{"GET", "/api/games/{id}/notes", "A game's moves with the user's own notes", {}, get_game_notes, "Sheet"},
          {"PUT",
           "/api/games/{id}/notes",
           "Replace those notes; if they have changed since `basis`, both are kept",
           {},
           put_game_notes,
           "Sheet",
           "NotesChange"},
          {"GET", "/api/analyses", "A row for each analysis, the newest first", {}, get_analyses, "AnalysisRows"},
          {"POST",
           "/api/analyses",
           "Add an analysis for each game of a PGN file or, with an empty body, of one position",
           {kFen, kMoves, {"encoding", "string", "Of a file that is not Unicode"}},
           post_analyses,
           "AddedAnalyses",
           kPgn},
          {"GET", "/api/analyses/{id}/notes", "An analysis", {}, get_analysis, "Sheet"},
          {"PUT",
           "/api/analyses/{id}",
           "Rename it, delete it, or undo that within 30 days",
           {},
           put_analysis,
           "Nothing",
           "AnalysisChange"},
          {"PUT",
           "/api/analyses/{id}/notes",
           "Replace its moves and notes; if they have changed since `basis`, both are kept",
           {},
           put_analysis_notes,
           "Sheet",
           "NotesChange"},
          {"GET", "/api/analyses/{id}/pgn", "An analysis as PGN", {}, get_analysis_pgn, kPgn}};
}

}  // namespace blindspot::server
