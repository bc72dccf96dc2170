"""Toolchains as people install them: cross compilers, configuration files, wrappers, specs and nvcc."""

import json
import os
import shlex
import shutil
import subprocess

import pytest
from cmake_projects import compiler_path
from conftest import require


def install(path, body):
    """Writes a compiler's wrapper script, as a package manager would: whole, and then under its name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name("draft")
    draft.write_text(f"#!/bin/sh\n{body}\n")
    draft.chmod(0o755)
    return draft.replace(path)


def first_on_path(folder, **variables):
    return {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}", **variables}


def verified_units(project, *flags, **options):
    """The units, all of which must be exact and equal to their compiler."""
    result = project.json("verify", *flags, status=None, **options)
    assert (result["differences"], result["skipped"]) == ([], [])
    units = project.json("deps", *flags, **options)["units"]
    assert units and all(unit["exact"] for unit in units)
    return units


FIRMWARE = {
    "CMakeLists.txt": "cmake_minimum_required(VERSION 3.20)\nproject(firmware C CXX ASM)\n"
                      "add_compile_options(-mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 ${LIBC})\n"
                      "add_library(firmware main.c driver.cpp start.S)\n"
                      "target_include_directories(firmware PRIVATE board)\n",
    "arm.cmake": "set(CMAKE_SYSTEM_NAME Generic)\nset(CMAKE_SYSTEM_PROCESSOR arm)\n"
                 "set(CMAKE_C_COMPILER arm-none-eabi-gcc)\nset(CMAKE_CXX_COMPILER arm-none-eabi-g++)\n"
                 "set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)\n",
    "main.c": '#include <stdio.h>\n#include <string.h>\n#include "board.h"\n',
    "driver.cpp": '#include <stdlib.h>\n#include "board.h"\n',
    "start.S": '#include "board.h"\n',
    "board/board.h": '#if defined __ARM_ARCH_7EM__ && defined __ARM_PCS_VFP\n#include "fpu.h"\n#endif\n',
    "board/fpu.h": "",
}


@pytest.mark.parametrize("libc, header", [
    ("--specs=nano.specs;--specs=nosys.specs", "/nano/newlib.h"),
    ("-specs=picolibc.specs", "/picolibc.h"),
    ("--sysroot=/usr/lib/arm-none-eabi;-specs=picolibc.specs", "/picolibc.h")])
def test_a_cmake_build_for_a_microcontroller(project, libc, header):
    require("arm-none-eabi-gcc")
    project.write(FIRMWARE)
    subprocess.run([require("cmake"), "-S.", "-Bbuild", "-GNinja", "--toolchain=arm.cmake", f"-DLIBC={libc}",
                    "-DCMAKE_BUILD_TYPE=MinSizeRel", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"],
                   cwd=project.root, check=True, capture_output=True)
    units = {unit["file"]: unit["files"] for unit in verified_units(project)}
    assert len(units) == 3 and all("board/fpu.h" in files for files in units.values())
    assert any(path.endswith(header) for path in units["main.c"])


def test_the_specs_of_the_system_apply(project):
    require("dpkg-buildflags")
    project.write({"a.c": '#ifndef __PIE__\n#include "fixed.h"\n#endif\n', "fixed.h": ""})
    [unit] = verified_units(project.database(flags=["-specs=/usr/share/dpkg/no-pie-compile.specs"], compiler="gcc"))
    assert "fixed.h" in unit["files"]


def test_the_clang_of_conda_searches_its_environment_first(project):
    compiler = compiler_path("new clang++")
    environment = compiler.parents[1]
    name = min(path.name for path in (environment / "include").glob("*.h"))
    project.write({"a.cpp": f"#include <vector>\n#include <{name}>\n", f"vendor/{name}": ""})
    project.database(flags=["-isystem", "vendor"], compiler=str(compiler))
    [unit] = verified_units(project, "--query-driver", compiler)
    assert f"vendor/{name}" not in unit["files"]
    project.database(flags=["-isystem", "vendor", "--no-default-config"], compiler=str(compiler))
    [unit] = verified_units(project, "--query-driver", compiler)
    assert f"vendor/{name}" in unit["files"]


def test_a_configuration_file_that_a_command_names_comes_before_its_flags(project):
    project.write({"a.cpp": "#include <lib.h>\n#if LEVEL == 2\n#include <two.h>\n#endif\n",
                   "config/site.cfg": "# The site's flags.\n-DLEVEL=1 @folders.cfg\n",
                   "config/folders.cfg": "-isystem \\\n<CFGDIR>/include\n",
                   "config/include/lib.h": "", "vendor/lib.h": "", "vendor/two.h": ""})
    flags = ["-isystem", "vendor", "-DLEVEL=2", "--config=config/site.cfg"]
    compiler = require("clang++-19")
    [unit] = verified_units(project.database(flags=flags, compiler=compiler))
    rule = subprocess.run([compiler, *flags, "-M", "a.cpp"], cwd=project.root, capture_output=True, text=True).stdout
    assert set(unit["files"]) == {"a.cpp", "config/include/lib.h", "vendor/two.h"}
    assert all(path in rule for path in unit["files"])


def test_a_nix_wrapper_gets_the_users_variables_and_never_the_projects(project, tmp_path):
    wrapper = install(tmp_path / "nix/bin/g++", f'exec {require("g++")} "$@" $NIX_CFLAGS_COMPILE')
    (tmp_path / "nix/dep.h").write_text("")
    environment = first_on_path(wrapper.parent, NIX_CFLAGS_COMPILE=f"-isystem {tmp_path}/nix")
    project.write({"a.cpp": "#include <dep.h>\n", "own/dep.h": ""}).database()
    [unit] = verified_units(project, env=environment)
    assert unit["files"][-1].endswith("nix/dep.h")

    project.write({"compile_commands.json": json.dumps([{
        "directory": str(project.root), "file": "a.cpp",
        "command": f"env NIX_CFLAGS_COMPILE=-I{project.root}/own g++ -c a.cpp"}])})
    [unit] = project.json("deps", env=environment)["units"]
    assert not unit["exact"] and "own/dep.h" not in unit["files"]


@pytest.mark.parametrize("flags", [
    "-flto -fvisibility=hidden -fsanitize=cfi -fno-sanitize-ignorelist",
    "--target=aarch64-linux-gnu -ffixed-x18 -fsanitize=shadow-call-stack"])
def test_a_sanitizer_is_probed_with_the_flags_that_it_demands(project, flags):
    project.write({"a.c": '#if __has_feature(shadow_call_stack)\n#include "a.h"\n#endif\n', "a.h": ""})
    [unit] = verified_units(project.database(flags=flags.split(), compiler=require("clang-19")))
    assert ("a.h" in unit["files"]) == ("shadow" in flags)


@pytest.mark.parametrize("flag", ["-fuse-line-directives", "-fkeep-system-includes", "-frewrite-includes"])
def test_flags_that_change_the_line_markers_do_not_mislead_verify(project, flag):
    project.write({"a.cpp": '#include "a.h"\n#include <stddef.h>\n', "a.h": "int a;\n"})
    verified_units(project.database(flags=[flag], compiler=require("clang++-19")))


@pytest.mark.parametrize("flags, header", [("--target=aarch64-linux-gnu", "arm.h"), ("-fgnu-tm", "gcc.h")])
def test_compile_flags_are_for_clang_unless_only_gcc_takes_them(project, flags, header):
    require("clang++-19")
    project.write({"compile_flags.txt": f"{flags}\n", "arm.h": "", "gcc.h": "",
                   "a.cpp": '#ifndef __clang__\n#include "gcc.h"\n#elif __aarch64__\n#include "arm.h"\n#endif\n'})
    [unit] = verified_units(project)
    assert header in unit["files"]


KERNEL = {"kernel.cu": '#include "vec.h"\n#include <lib.h>\n'
                       '#if defined __CUDACC__ && A && B\n#include "ab.h"\n#endif\n',
          "include/vec.h": "", "more/ab.h": "", "system/lib.h": "", "includes.rsp": '-I"include",more -isystem=system'}
NVCC_FLAGS = ["--options-file", "includes.rsp", "-DA", "-Xcompiler=-fPIC,-DB", "-arch=sm_80", "-std=c++17"]


def test_nvcc_is_not_run_and_its_folders_are_searched(project, tmp_path):
    nvcc = install(tmp_path / "cuda/bin/nvcc", f"touch {tmp_path}/ran")
    (tmp_path / "cuda/include").mkdir()
    (tmp_path / "cuda/include/cuda_runtime.h").write_text("")
    project.write(KERNEL).database(["kernel.cu"], NVCC_FLAGS, compiler="nvcc")
    [unit] = project.json("deps", env=first_on_path(nvcc.parent))["units"]
    assert {"include/vec.h", "more/ab.h", "system/lib.h"} <= set(unit["files"])
    assert any(path.endswith("cuda/include/cuda_runtime.h") for path in unit["files"])
    assert not unit["exact"] and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("variable", ["CUDA_HOME", "CUDA_PATH"])
def test_the_toolkit_behind_a_wrapper_of_nvcc_is_found(project, tmp_path, variable):
    wrapper = install(tmp_path / "bin/nvcc", f'exec {tmp_path}/toolkit/bin/nvcc "$@"')
    (tmp_path / "toolkit/include").mkdir(parents=True)
    (tmp_path / "toolkit/include/cuda_runtime.h").write_text("")
    project.write(KERNEL).database(["kernel.cu"], NVCC_FLAGS, compiler=str(wrapper))
    env = {**os.environ, "CUDA_HOME": "", "CUDA_PATH": "", variable: str(tmp_path / "toolkit")}
    [unit] = project.json("deps", env=env)["units"]
    assert any(path.endswith("toolkit/include/cuda_runtime.h") for path in unit["files"])


def test_a_cuda_unit_reads_what_a_real_nvcc_gives_its_host_compiler(project):
    nvcc = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
    if nvcc is None:
        pytest.skip("the CUDA toolkit is not installed")
    project.write(KERNEL).database(["kernel.cu"], NVCC_FLAGS, compiler=nvcc)
    steps = subprocess.run([nvcc, *NVCC_FLAGS, "--dryrun", "-c", "kernel.cu"], cwd=project.root, capture_output=True,
                           text=True, check=True).stderr.splitlines()
    host_pass = shlex.split(next(step for step in steps if " -E " in step and "__CUDA_ARCH__" not in step)[3:])
    rule = subprocess.run([*host_pass[:host_pass.index("-o")], "-M"], cwd=project.root, capture_output=True,
                          text=True, check=True).stdout
    theirs = {(project.root / word).resolve() for word in rule.split(":", 1)[1].split() if word != "\\"}
    [unit] = project.json("deps")["units"]
    assert {project.root / path for path in unit["files"]} == theirs


VERSIONED = {"a.cpp": '#if NEW\n#include "new.h"\n#else\n#include "old.h"\n#endif\n', "new.h": "", "old.h": ""}


def state(client):
    client.settle()
    [unit] = client.ask("deps")["units"]
    return unit["files"][-1], unit["exact"]


def test_a_server_notices_a_compiler_that_is_installed_upgraded_and_removed(project, tmp_path):
    compiler = tmp_path / "opt/gcc/bin/g++"
    client = project.write(VERSIONED).database(compiler=str(compiler)).editor(flags=["--query-driver", compiler])
    assert state(client) == ("old.h", False)
    install(compiler, 'exec g++ "$@"')
    assert state(client) == ("old.h", True)
    install(compiler, 'exec g++ -DNEW "$@"')
    assert state(client) == ("new.h", True)
    shutil.rmtree(tmp_path / "opt")
    assert state(client) == ("old.h", False)


def test_a_server_notices_clangs_configuration_files(project, tmp_path):
    folder = tmp_path / "etc"
    folder.mkdir()
    compiler = install(tmp_path / "bin/clang++", f'exec {require("clang++-19")} --config-user-dir={folder} "$@"')
    client = project.write(VERSIONED).database(compiler=str(compiler)).editor(flags=["--query-driver", compiler])
    assert state(client) == ("old.h", True)
    (folder / "common.cfg").write_text("-DNEW\n")
    (folder / "clang++.cfg").write_text("@common.cfg\n")
    assert state(client) == ("new.h", True)
    (folder / "common.cfg").write_text("")
    assert state(client) == ("old.h", True)
