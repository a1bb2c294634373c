#include "core/training/thesis/lessons.hpp"

#include <fmt/core.h>

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/base/text.hpp"
#include "core/formats/csv.hpp"
#include "core/training/thesis/example.hpp"
#include "plugin/api/files.hpp"
#include "plugin/cli/command.hpp"
#include "plugin/cli/console.hpp"
#include "plugin/lab/example_input.hpp"
#include "plugin/lab/lab_commands.hpp"

namespace blindspot::lab {
namespace {

struct LessonsOptions {
  std::vector<std::string> files;
  std::string output;
  std::size_t top = 20;
};

void write_lessons(const LessonsOptions& options, cli::Console& console) {
  constexpr std::array<const char*, 3> kPatterns{"move and reply", "move and follow-up", "last move and answer"};
  api::Output output(options.output, options.files);
  training::LessonBook book;
  for (const training::Example& example : ExampleChoice().read(training::Task::Miss, options.files, console).examples)
    book.add(example);
  output.write_heading("kind,sequence,count,miss_rate,met,pattern,examples\n");
  for (const bool missed : {true, false}) {
    for (const training::Lesson& lesson : book.lessons(missed, options.top)) {
      output.write(formats::csv_line(
          std::vector<std::string>{missed ? "missed" : "found", lesson.sequence, std::to_string(lesson.count),
                                   fmt::format("{:.3f}", lesson.miss_rate()), std::to_string(lesson.met),
                                   kPatterns[static_cast<std::size_t>(lesson.pattern)], join(lesson.examples, " | ")}));
    }
  }
  output.commit();
}

}  // namespace

cli::Command lessons_command() {
  const auto options = std::make_shared<LessonsOptions>();
  cli::Command command{"lessons", "List the two-move sequences that people most often miss, and most often find"};
  command.add(cli::files_argument("labels", "CSV files from `label`", options->files))
      .add(cli::output_flag(options->output))
      .add(cli::number_flag("--top", "How many of each kind (20)", 1, 1'000'000, options->top));
  command.run = [options](cli::Console& console) { write_lessons(*options, console); };
  return command;
}

}  // namespace blindspot::lab
