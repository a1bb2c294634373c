#pragma once

#include <string>

#include "plugin/api/checkup.hpp"

namespace blindspot::render {

std::string checkup_text(const api::Checkup& checkup);

}  // namespace blindspot::render
