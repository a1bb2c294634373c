#pragma once

// What most tests read, to be precompiled.

#include "configs/cmake/front_end.hpp"
#include "tests/support/catch.hpp"
