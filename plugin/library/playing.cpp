#include "plugin/library/playing.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "core/analysis/dead_position.hpp"
#include "core/base/random.hpp"
#include "core/chess/clocks.hpp"
#include "core/chess/date.hpp"
#include "core/chess/game_facts.hpp"
#include "core/formats/pgn_writer.hpp"
#include "core/human/thinking_model.hpp"

namespace blindspot::library {
namespace {

constexpr const char* kDrawn = "1/2-1/2";

std::string tag_of(Color side, const char* ending) { return std::string(name(side)) + ending; }

std::string rating_tag(const human::Rating& rating) { return fmt::format("{} ({})", rating.own, name(rating.scale)); }

std::string clock_command(double seconds) {
  const long tenths = std::lround(std::clamp(seconds, 0.0, 1e6) * 10);
  return fmt::format("[%clk {}:{:02}:{:02}.{}]", tenths / 36'000, tenths / 600 % 60, tenths / 10 % 60, tenths % 10);
}

std::string loss_of(Color side) { return side == Color::White ? "0-1" : "1-0"; }

void end(Game& game, std::string result, const char* termination = "Normal") {
  game.result = std::move(result);
  game.set_tag("Termination", termination);
}

void end_on_time(Game& game, const Position& last) {
  const Board& board = last.board();
  const Color winner = !last.turn();
  constexpr int kMinorPiece = 3;
  const bool cannot_mate = board.material(winner) <= kMinorPiece && board.pieces(winner, Role::Pawn).count() == 0;
  end(game, cannot_mate ? kDrawn : loss_of(last.turn()), "Time forfeit");
}

Game unfinished_game(const Sheet& sheet) {
  Game game = sheet.game();
  if (game.is_finished()) throw UsageError("the game is over");
  return game;
}

std::optional<human::ClockFace> clock_face(Game game) {
  const Color mover = game.history().current().turn();
  game.main_line.moves.emplace_back();  // the move that is still to be made
  const GameClocks clocks(game);
  const auto control = time_control_of(game);
  const auto face = human::ClockFace::at(clocks, game.main_line.moves.size() - 1, mover);
  return face || !control ? face : human::ClockFace{*control, static_cast<double>(control->base)};
}

}  // namespace

Color users_side(const Game& game) { return game.tag("WhiteType") == "program" ? Color::Black : Color::White; }

Sheet Playing::begin(const PlaySetup& setup) {
  const History& history = setup.history;
  if (result_on_board(history.current()) || analysis::is_dead(history.current()))
    throw UsageError("the game is over in that position");
  Game game{{{"Event", "Game against Blindspot"}}, history.start(), history.variant(), variation_of(history.moves())};
  const std::tm now = fmt::gmtime(static_cast<std::time_t>(unix_time()));
  game.set_tag("UTCDate", fmt::format("{:%Y.%m.%d}", now));
  game.set_tag("UTCTime", fmt::format("{:%H:%M:%S}", now));
  game.set_tag("Date", sortable_date(setup.date).value_or(std::string(game.tag("UTCDate"))));
  if (const auto control = setup.control)
    game.set_tag("TimeControl", fmt::format("{}+{}", control->base, control->increment));

  const Person user = library_.people.get(setup.person.value_or(kNobody));
  game.set_tag(name(setup.side), user.id == kNobody ? "You" : user.name);
  if (const human::Rating rating = studies_.rating_of(user); user.id != kNobody && !rating.assumed)
    game.set_tag(tag_of(setup.side, "Elo"), rating_tag(rating));
  const auto model = setup.against ? std::optional(library_.people.get(*setup.against)) : std::nullopt;
  game.set_tag(name(!setup.side), model ? "Model of " + model->name : "Human model");
  game.set_tag(tag_of(!setup.side, "Elo"),
               rating_tag(model ? studies_.rating_of(*model) : human::Rating{setup.rating}));
  game.set_tag(tag_of(!setup.side, "Type"), "program");
  return library_.sheets.add(
      {.kind = Sheet::Kind::Play, .person = user.id, .against = setup.against, .pgn = formats::to_pgn(game)});
}

Sheet Playing::store(Sheet sheet, const Game& game) {
  constexpr std::size_t kFewestPlies = 2;
  sheet.pgn = formats::to_pgn(game);
  const bool is_worth_keeping =
      game.main_line.moves.size() >= kFewestPlies || result_on_board(game.history().current());
  if (game.is_finished() && is_worth_keeping) {
    Place place{sheet.person.value_or(kNobody)};
    if (place.person == kNobody) place.alias = kNobody;
    place.judged[users_side(game)] = true;
    sheet.filed = library_.games.add(place, GameRecord(sheet.game()));
    if (place.person != kNobody) library_.games.set_counted(*sheet.filed, false);
  }
  library_.sheets.put(sheet);
  return sheet;
}

Sheet Playing::put(Id play, std::span<const TimedMove> moves, std::optional<review::GameEnding> ending) {
  Sheet sheet;
  library_.database.edit([&] {
    sheet = library_.sheets.get(Sheet::Kind::Play, play);
    Game game = sheet.game();
    if (game.is_finished()) return;  // in another tab, or by a request that is sent again
    game.main_line = {};
    for (const auto& [move, clock] : moves) {
      GameMove& node = game.main_line.moves.emplace_back(GameMove{move});
      if (clock) node.comments = {clock_command(*clock)};
    }
    const History history = game.history();
    if (const auto result = result_on_board(history.current())) {
      end(game, *result);
    } else if (history.can_claim_draw() || analysis::is_dead(history.current())) {
      end(game, kDrawn);
    } else if (ending == review::GameEnding::Resignation) {
      end(game, loss_of(users_side(game)));
    } else if (ending == review::GameEnding::Time) {
      end_on_time(game, history.current());
    }
    sheet = store(std::move(sheet), game);
  });
  return sheet;
}

Reply Playing::reply(Id play, const api::Job& job) {
  const Sheet sheet = library_.sheets.get(Sheet::Kind::Play, play);
  const Game game = unfinished_game(sheet);
  const History history = game.history();
  if (history.current().turn() == users_side(game)) throw UsageError("it is your move");
  const auto analyst = analyst_.get();
  const int rating = analyst->config().rating.rating_of(game, history.current().turn()).on_lichess();
  const auto model = sheet.against ? studies_.model_of(*sheet.against, job) : std::nullopt;
  human::Person mover = model.value_or(human::Person{analyst->human_models().policy, {rating}});
  const auto clock = clock_face(game);
  if (clock) {
    mover.player.time_control = clock->control;
    mover.player.clock = clock->left;
  }
  Random random(std::random_device{}());
  Reply reply{history.current(), analyst->play(history, mover, random, job)};
  if (clock) reply.seconds = analyst->think(history, mover.player, *clock, random, job);
  return reply;
}

Sheet Playing::offer_draw(Id play, const api::Job& job) {
  Sheet sheet = library_.sheets.get(Sheet::Kind::Play, play);
  Game game = unfinished_game(sheet);
  if (!analyst_->accepts_draw(game.history(), !users_side(game), job)) return sheet;
  end(game, kDrawn);
  library_.database.edit([&] {
    // A move that was made meanwhile has declined it.
    const Sheet now = library_.sheets.get(Sheet::Kind::Play, play);
    sheet = now.pgn == sheet.pgn ? store(now, game) : now;
  });
  return sheet;
}

}  // namespace blindspot::library
