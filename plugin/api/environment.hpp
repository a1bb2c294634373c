#pragma once

#include "engine_bridge/os/desktop.hpp"
#include "engine_bridge/os/interrupt.hpp"
#include "engine_bridge/os/line_channel.hpp"
#include "engine_bridge/os/network.hpp"
#include "engine_bridge/os/platform.hpp"
#include "engine_bridge/os/system.hpp"

// All that a front end may ask of the machine, besides files. Starting engines is left to Analyst.
namespace blindspot::api {

// The standard streams.
using os::errors_go_to_terminal;
using os::kNever;
using os::LineChannel;
using os::prepare_standard_streams;

// Limits.
using os::allow_many_open_files;
using os::usable_cores;

// The desktop.
using os::data_folder;
using os::InstanceLock;
using os::InterruptHandler;
using os::is_strangers_connection;
using os::make_private_folder;
using os::notify_desktop;
using os::open_in_browser;
using os::write_private_file;

}  // namespace blindspot::api
