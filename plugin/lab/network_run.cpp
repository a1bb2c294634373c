#include "plugin/lab/network_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>

#include "core/base/error.hpp"
#include "core/formats/byte_source.hpp"
#include "plugin/api/files.hpp"

namespace blindspot::lab {
namespace {

double mean_over(double sum, std::size_t count) { return sum / static_cast<double>(std::max<std::size_t>(count, 1)); }

}  // namespace

std::string checkpoint_path(const std::string& output) {
  if (output.empty() || output == "-") throw UsageError("give a file for the model with -o");
  return output + ".checkpoint";
}

bool resume_from(const std::string& path, const std::function<void(std::string_view)>& resume) {
  if (!std::filesystem::exists(path)) return false;
  try {
    resume(formats::read_all(api::file_source(path)));
  } catch (const ModelError& error) {
    throw ModelError(fmt::format("cannot go on from {}: {}; delete it to start afresh", path, error.what()));
  }
  return true;
}

std::string fit_text(const training::ChoiceFit& fit) {
  return fmt::format("loss {:.4f}, top move {:.2f}%, mistake loss {:.4f}", mean_over(fit.choice_loss, fit.choices),
                     100 * mean_over(static_cast<double>(fit.top_hits), fit.choices),
                     mean_over(fit.mistake_loss, fit.mistakes_known));
}

std::string curve_text(const training::ChoiceFit& recent, const training::ChoiceFit& held_out) {
  return fmt::format("training loss {:.4f}; validation {}\n", mean_over(recent.choice_loss, recent.choices),
                     fit_text(held_out));
}

}  // namespace blindspot::lab
