#include "graph/model/file_kinds.hpp"

#include <algorithm>

#include "graph/support/paths.hpp"
#include "graph/support/words.hpp"

namespace includelens {
namespace {

/// Recognises a build's output in the source tree. `ui_*.h` is left out, since people use that name too.
bool isNamedAsGenerated(std::string_view pathFromRoot) {
  const std::string_view generator = generatorOf(pathFromRoot);
  return (!generator.empty() && generator != "uic") ||
         pathFromRoot.find("/CMakeFiles/") != std::string_view::npos ||
         pathFromRoot.find("_autogen/") != std::string_view::npos;
}

}  // namespace

std::string_view generatorOf(std::string_view path) {
  const std::string_view name = baseNameOf(path);
  const auto fits = [&](std::string_view prefix, std::string_view suffix) {
    return name.starts_with(prefix) && name.ends_with(suffix);
  };
  if (name.ends_with(".moc") || fits("moc_", ".cpp") || fits("mocs_compilation", ".cpp")) return "moc";
  if (fits("ui_", ".h")) return "uic";
  if (fits("qrc_", ".cpp")) return "rcc";
  if (name.ends_with(".pb.h") || name.ends_with(".pb.cc") || name.ends_with(".pb.c")) return "protoc";
  return {};
}

Owner Ownership::ownerOf(std::string_view path) const {
  const bool isBuilt = isWithinAny(buildFolders, path);
  if ((!isBuilt && !isWithin(root, path)) || isWithinAny(externalFolders, path)) return Owner::external;
  const bool isSystem = std::ranges::any_of(systemFolders, [&](const std::string& folder) {
    return isWithin(folder, path) && !isWithin(folder, root);
  });
  if (isBuilt) return isSystem ? Owner::external : Owner::generated;
  if (isSystem) return Owner::vendored;
  return isNamedAsGenerated(path.substr(root.size())) ? Owner::generated : Owner::project;
}

// The C++ library's headers have no extension.
bool Ownership::isStandardHeader(std::string_view path) const {
  if (!std::binary_search(systemFolders.begin(), systemFolders.end(), folderOf(path))) return false;
  const std::string_view name = baseNameOf(path);
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == name.npos ||
         isAmong(
             name,
             "assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h limits.h locale.h math.h "
             "setjmp.h signal.h stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h "
             "stdnoreturn.h string.h tgmath.h threads.h time.h uchar.h wchar.h wctype.h");
}

bool hasSourceExtension(std::string_view path) {
  if (path.ends_with(".h") || path.ends_with(".hpp")) return false;  // Most that are asked about are these.
  return isAmong(extensionOf(path), ".c .cc .cpp .cxx .c++ .C .m .mm .cu .cppm .ccm .cxxm .c++m .ixx .mpp");
}

bool hasHeaderExtension(std::string_view path) {
  return isAmong(extensionOf(path), ".h .hh .hpp .hxx .h++ .H .cuh");
}

bool hasHeaderName(std::string_view path) { return extensionOf(path).empty() || hasHeaderExtension(path); }

bool isForwardHeader(std::string_view path) {
  const std::string_view stem = stemOf(path);
  return stem.ends_with("fwd") || stem.ends_with("Fwd") || stem.starts_with("fwd");
}

bool hasForeignExtension(std::string_view path) {
  return isAmong(inLowerCase(extensionOf(path)),
                 ".rc .rc2 .f .for .f90 .f95 .f03 .f08 .fpp .idl .ispc .hlsl .metal");
}

bool looksLikeCode(std::string_view path) {
  const std::string_view extension = extensionOf(path);
  if (extension.empty()) return path.find("/include/") != std::string_view::npos;
  const std::string name = 'a' + inLowerCase(extension);
  return hasHeaderExtension(name) || hasSourceExtension(name) || hasForeignExtension(name) ||
         extension == ".S" || isAmong(extensionOf(name), ".inc .inl .ipp .tpp .tcc .txx .def .ino .sx");
}

bool isBuildFile(std::string_view path) {
  return isAmong(
             baseNameOf(path),
             "CMakeLists.txt CMakePresets.json meson.build meson.options meson_options.txt Makefile makefile "
             "GNUmakefile configure Kbuild Kconfig BUILD WORKSPACE .bazelrc SConstruct SConscript xmake.lua "
             "premake5.lua conanfile.py conanfile.txt vcpkg.json compile_commands.json compile_flags.txt") ||
         isAmong(extensionOf(path),
                 ".cmake .in .mk .am .ac .ninja .bazel .bzl .gn .gni .gyp .gypi .pro .pri .vcxproj .props");
}

}  // namespace includelens
