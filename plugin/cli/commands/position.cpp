#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/files.hpp"
#include "plugin/api/position_question.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/make_analyst.hpp"
#include "plugin/cli/output_name.hpp"
#include "plugin/render/json_lines.hpp"
#include "plugin/render/position_text.hpp"

namespace blindspot::cli {
namespace {

struct PositionOptions {
  std::vector<std::string> fen;  ///< its fields, if it was not quoted
  std::string moves;
  std::string tried;
  std::optional<int> rating;
  FormatChoice format{{"text", "json"}};
  std::string output = "-";
  std::vector<std::string> models;
  api::SettingSources sources;
};

void review_position(const PositionOptions& options, Console& console) {
  auto question = api::PositionQuestion::parse(join(options.fen, " "), options.moves, options.tried);
  if (!question) throw UsageError(question.cause());
  question->rating.value = options.rating;
  const bool as_text = options.format.for_output(options.output) == "text";
  api::Config config = api::load_config(options.sources);
  config.models = options.models;
  api::Analyst analyst = make_analyst(std::move(config), api::ModelSet::human_kinds(), console);
  const review::PositionReview review = analyst.position(*question, console.job());
  api::write_file(options.output, as_text ? render::position_text(review) : render::position_line(review));
}

}  // namespace

Command position_command() {
  const auto options = std::make_shared<PositionOptions>();
  Command command{"position", "Show a position's best lines, what people play there, and how a move of yours fares"};
  command
      .add(Flag{"fen", Flag::Takes::Many, "FEN", "The position, or startpos",
                [options](const std::string& field) { options->fen.push_back(field); }})
      .add(text_flag("--moves", "MOVES", "Played from there first, in SAN or UCI", options->moves))
      .add(text_flag("--try", "MOVE", "A move to be judged", options->tried))
      .add(number_flag("--rating", "The player's rating (1500 on Lichess)", 100, 4000, options->rating))
      .add(setting_flags("rating.", options->sources))
      .add(options->format.flag())
      .add(output_flag(options->output))
      .add(model_flag(options->models))
      .add(engine_flags(options->sources));
  command.run = [options](Console& console) { review_position(*options, console); };
  return command;
}

}  // namespace blindspot::cli
