"""Checks the direction of includes against the layers that the CMake files declare, and where system calls are."""

import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parent.parent
TOPS = ("core", "engine_bridge", "plugin")
# They reach the engines, the cache and the machine only through the API.
FRONT_ENDS = {"plugin/render", "plugin/cli", "plugin/uci", "plugin/library", "plugin/server", "plugin/lab"}
SYSTEM_HEADER = re.compile(r"unistd\.h|fcntl\.h|poll\.h|sched\.h|signal\.h|csignal|sys/.*|boost/process.*"
                           r"|spawn\.h|windows\.h|io\.h")
TRAINING_HEADER = re.compile(r"xgboost/.*|svm\.h")


def declared_layers():
    """Each layer's folder, with the folders that it may include."""
    folders, uses = {}, {}
    for top in TOPS:
        text = (ROOT / top / "CMakeLists.txt").read_text()
        for name, arguments in re.findall(r"blindspot_layer\((\w+)([^)]*)\)", text):
            folder = re.search(r"FOLDER (\w+)", arguments)
            used = re.search(r"USES ([a-z_ ]+)", arguments)
            folders[name] = f"{top}/{folder[1] if folder else name}"
            uses[name] = used[1].split() if used else []

    def reach(name):
        return {folders[name]}.union(*map(reach, uses[name]))

    return {folder: reach(name) for name, folder in folders.items()}


def layer_of(path):
    return "/".join(path.split("/")[:2])


def fault(layer, header, layers):
    """Why `layer` may not include `header`, if it may not."""
    if SYSTEM_HEADER.fullmatch(header) and layer != "engine_bridge/os":
        return "only engine_bridge/os calls the operating system"
    if TRAINING_HEADER.fullmatch(header) and layer != "core/training":
        return "only core/training uses the training libraries"
    if not header.startswith(TOPS):
        return None
    if layer_of(header) not in layers[layer]:
        return f"{layer} does not use {layer_of(header)}"
    if layer in FRONT_ENDS and header.startswith("engine_bridge/"):
        return "a front end goes through plugin/api"
    return None


def faults():
    layers = declared_layers()
    for top in TOPS:
        for file in sorted((ROOT / top).glob("*/**/*.[ch]pp")):
            path = file.relative_to(ROOT).as_posix()
            if layer_of(path) not in layers:
                yield f"{path}: its folder is no layer"
                continue
            for header in re.findall(r'^#include [<"]([^>"]+)', file.read_text(), re.MULTILINE):
                if cause := fault(layer_of(path), header, layers):
                    yield f"{path}: {header}: {cause}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
