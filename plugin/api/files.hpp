#pragma once

#include "engine_bridge/os/file_source.hpp"
#include "engine_bridge/os/output.hpp"

// Reading a file, and writing a result so that a failure leaves the old one whole.
namespace blindspot::api {

using os::file_source;
using os::Output;
using os::ReaderGone;
using os::write_file;

}  // namespace blindspot::api
