#pragma once

#include <string>
#include <vector>

#include "core/study/repertoire/repertoire.hpp"
#include "plugin/api/job.hpp"

namespace blindspot::api {

/// The pruned repertoires of whoever goes by one of the `names`, from their games or from a study. A chapter that names
/// neither side is for the colour from which it is shown. What cannot be read is told to the job. Throws UsageError if
/// nothing is theirs.
study::Repertoires read_repertoires(const std::vector<std::string>& files, const std::vector<std::string>& names,
                                    const Job& job);

}  // namespace blindspot::api
