#pragma once

// What most files of plugin/ read, to be precompiled.

#include "configs/cmake/standard.hpp"
#include "plugin/api/analyst.hpp"
#include "plugin/api/batch.hpp"
#include "plugin/render/json.hpp"
