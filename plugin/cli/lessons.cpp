#include "core/thesis/lessons.hpp"

#include <fmt/core.h>

#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "plugin/cli/commands.hpp"
#include "plugin/cli/example_input.hpp"
#include "plugin/cli/output.hpp"

namespace blindspot {
namespace {

struct LessonsOptions {
  std::vector<std::string> files;
  std::string output;
  std::size_t top = 20;
};

void write_lessons(const LessonsOptions& options, Console& console) {
  constexpr std::array<const char*, 3> kPatterns{"move and reply", "move and follow-up", "last move and answer"};
  Output output(options.output, options.files);
  LessonBook book;
  for (const Example& example : ExampleChoice().read(Task::Miss, options.files, console).examples) book.add(example);
  output.write_heading("kind,sequence,count,miss_rate,met,pattern,examples\n");
  for (const bool missed : {true, false}) {
    for (const Lesson& lesson : book.lessons(missed, options.top)) {
      output.write(csv_line(
          std::vector<std::string>{missed ? "missed" : "found", lesson.sequence, std::to_string(lesson.count),
                                   fmt::format("{:.3f}", lesson.miss_rate()), std::to_string(lesson.met),
                                   kPatterns[static_cast<std::size_t>(lesson.pattern)], join(lesson.examples, " | ")}));
    }
  }
  output.commit();
}

}  // namespace

Command lessons_command() {
  const auto options = std::make_shared<LessonsOptions>();
  Command command{"lessons", "List the two-move sequences that people most often miss, and most often find"};
  command.add(files_argument("labels", "CSV files from `label`", options->files))
      .add(output_flag(options->output))
      .add(number_flag("--top", "How many of each kind (20)", 1, 1'000'000, options->top));
  command.run = [options](Console& console) { write_lessons(*options, console); };
  return command;
}

}  // namespace blindspot
