"""Scratch projects that today's CMake configures and Ninja builds."""

import json
import subprocess

from conftest import Project, conda_folder, require

NEW_TOOLS = "cmake=4 gxx=16 clangxx=23 clang-scan-deps=23"


def compiler_path(name):
    """A name that starts with "new " is conda-forge's compiler, and any other is Debian's."""
    return conda_folder(NEW_TOOLS) / name.removeprefix("new ") if name.startswith("new ") else require(name)


class CMakeProject(Project):
    def run(self, *arguments, **options):
        return super().run(*arguments, *self.trust(), **options)

    def server(self, *flags, **popen):
        return super().server(*flags, *self.trust(), **popen)

    def apply_patch(self, *flags):
        return super().apply_patch(*flags, *self.trust())

    def trust(self):
        return ["--query-driver", f"{conda_folder(NEW_TOOLS)}/*"]

    def program(self):
        return conda_folder(NEW_TOOLS) / "cmake"

    def tool(self, *command):
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def configure(self, rules, *options, compiler="g++", folder="build", generator="Ninja"):
        lists = f"cmake_minimum_required(VERSION 3.30)\nproject(sample CXX)\nset(CMAKE_CXX_STANDARD 20)\n{rules}"
        self.write({"CMakeLists.txt": lists})
        self.tool(self.program(), "-S.", "-B", folder, "-G", generator, *options,
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", f"-DCMAKE_CXX_COMPILER={compiler_path(compiler)}")
        return self

    def build(self, folder="build"):
        """Returns the sources that Ninja compiled."""
        log = self.tool(require("ninja"), "-C", folder)
        entries = json.loads((self.root / folder / "compile_commands.json").read_text())
        objects = {entry["output"].removeprefix(f"{self.root}/{folder}/"): entry["file"] for entry in entries}
        return sorted(file.removeprefix(f"{self.root}/") for output, file in objects.items()
                      if f"Building CXX object {output}\n" in log)

    def listing(self):
        return {path: path.stat().st_mtime_ns for path in self.root.rglob("*")}
