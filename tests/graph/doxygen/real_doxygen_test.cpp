// Against what the installed Doxygen and Graphviz write.
#include "graph/build/compilers/trust.hpp"
#include "graph/model/file_system.hpp"
#include "graph/support/platform/files.hpp"
#include "graph/support/platform/process.hpp"
#include "tests/graph/doxygen/generated_maps.hpp"
#include "tests/graph/doxygen/loaded.hpp"

namespace includelens::test {
namespace {

/// Long enough to be hashed in the name of a graph but not of a page, and in both.
const std::string longName = "lib/" + std::string(121, 'l') + ".h";
const std::string longerName = "lib/" + std::string(140, 'm') + ".h";

const NamedEdges shopEdges = {{"app/main.cpp", "shop/Cart.h"},
                              {"app/main.cpp", "lib/X11 c++.h"},
                              {"app/main.cpp", longName},
                              {"shop/Cart.h", "shop/Item.h"},
                              {"shop/Cart.h", "shop/types.h"},
                              {"shop/Item.h", "shop/Cart.h"},
                              {"shop/Item.h", "lib/types.h"},
                              {"shop/types.h", "lib/types.h"},
                              {"lib/X11 c++.h", "lib/café_au_lait.h"},
                              {longName, longerName},
                              {longerName, "lib/types.h"}};

std::map<std::string, std::string> sourcesWith(const NamedEdges& edges) {
  std::map<std::string, std::string> sources;
  for (const auto& [from, to] : edges) {
    sources["src/" + from] += "#include \"" + to + "\"\n";
    sources["src/" + to];
  }
  return sources;
}

std::map<std::string, std::string> shopSources() {
  auto sources = sourcesWith(shopEdges);
  sources["src/shop/Item.h"] += "#include <vector>\nstruct Base {};\nstruct Item : Base { Base part; };\n";
  sources["src/app/main.cpp"] += "void helper() {}\nint main() { helper(); }\n";
  return sources;
}

bool lacksDoxygen() { return locateTool({}, "doxygen").path.empty() || locateTool({}, "dot").path.empty(); }

void runDoxygen(const ScratchFolder& project, const std::string& settings) {
  project.write(
      "Doxyfile",
      "INPUT=src\nRECURSIVE=YES\nSTRIP_FROM_PATH=src\nINCLUDE_PATH=src\nEXTRACT_ALL=YES\nQUIET=YES\n"
      "HAVE_DOT=YES\nDOT_MULTI_TARGETS=YES\nCALL_GRAPH=YES\nCALLER_GRAPH=YES\nGENERATE_LATEX="
      "NO\nSEARCHENGINE=NO\n"
      "OUTPUT_DIRECTORY = \"made here\"\n" +
          settings);
  const auto result = platform::runProcess(
      {.arguments = {"/usr/bin/env", "doxygen"},
       .environment = {"PATH=" + platform::environmentVariable("PATH").value_or(""), "LC_ALL=C.UTF-8"},
       .directory = project.root(),
       .timeLimit = std::chrono::minutes(5)});
  REQUIRE_MESSAGE(result.succeeded(), result.errors);
}

/// Loads the output's files that have one extension, as if no others were published.
Loaded loadOnly(const ScratchFolder& project, const std::string& extension) {
  const std::string output = project.path("made here/html");
  const auto items = platform::listFolder(output).value();
  for (const platform::FolderItem& item : items) {
    if (item.name.ends_with(extension))
      project.link("only" + extension + "/" + item.name, joinPath(output, item.name));
  }
  return Loaded(project.path("only" + extension));
}

void checkShop(const Loaded& loaded) {
  CHECK(loaded.problems() == "");
  CHECK(loaded->maps == 15);
  CHECK(describeEdges(loaded.edges()) == describeEdges(shopEdges));
  CHECK(loaded.direct("app/main.cpp", "shop/Item.h") == "no");
  CHECK(std::ranges::count(loaded->files, false, &doxygen::MappedFile::unresolved) == 9);
}

TEST_CASE("each of Doxygen's outputs gives the same edges, and its other graphs give none" *
          doctest::skip(lacksDoxygen())) {
  const ScratchFolder project(shopSources());
  std::vector<std::string> extensions;
  SUBCASE("bitmaps") {
    runDoxygen(project, "CASE_SENSE_NAMES=NO\nDOT_CLEANUP=NO\n");
    extensions = {".map", ".html", ".dot"};
  }
  SUBCASE("SVG, in another language") {
    runDoxygen(project, "DOT_IMAGE_FORMAT=svg\nINTERACTIVE_SVG=YES\nOUTPUT_LANGUAGE=German\n");
    extensions = {".svg"};
  }
  SUBCASE("short names") {
    runDoxygen(project,
               "SHORT_NAMES=YES\nDOT_CLEANUP=NO\nOUTPUT_LANGUAGE=French\nHTML_FILE_EXTENSION=.xhtml\n");
    extensions = {".map", ".xhtml", ".dot"};
  }
  SUBCASE("subfolders and names in Unicode") {
    runDoxygen(project, "CREATE_SUBDIRS=YES\nALLOW_UNICODE_NAMES=YES\nDOT_IMAGE_FORMAT=svg\n");
  }
  SUBCASE("XML without Graphviz") {
    runDoxygen(project, "GENERATE_XML=YES\nGENERATE_HTML=NO\nHAVE_DOT=NO\n");
  }

  for (const std::string& extension : extensions) {
    INFO(extension);
    checkShop(loadOnly(project, extension));
  }
  checkShop(Loaded(project.path("made here")));
  checkShop(Loaded(doxygen::discoverMaps(realFileSystem(), project.root())));
}

TEST_CASE("Graphviz's own layout of truncated, cyclic graphs proves no wrong edge" *
          doctest::skip(lacksDoxygen())) {
  const RandomProject random(7, 16, 5);
  NamedEdges truth;
  for (int file = 0; file < 16; ++file) {
    for (const int included : random.includes[file])
      truth.emplace(fmt::format("p/f{}.h", file), fmt::format("p/f{}.h", included));
  }
  const ScratchFolder project(sourcesWith(truth));
  runDoxygen(project, "DOT_GRAPH_MAX_NODES=9\nDOT_IMAGE_FORMAT=svg\n");
  const Loaded maps = loadOnly(project, ".map");
  CHECK(maps.problems() == "");
  CHECK(maps.checkAgainst(truth) == truth.size());
  CHECK_FALSE(maps.file("f0.h").includes.complete);

  const Loaded images = loadOnly(project, ".svg");
  CHECK(images.edges() == truth);
  CHECK_FALSE(images.file("f0.h").includes.complete);
  CHECK(std::ranges::any_of(
      images->files, [](const auto& file) { return file.includes.complete || file.includers.complete; }));

  // With no name to go by, the arrows tell which way an image leads.
  for (const char* name : {"f8_8h__dep__incl.svg", "f8_8h__incl.svg"}) {
    const std::string text = realFileSystem().readText(project.path("only.svg/") + name, 1 << 20);
    CHECK(Loaded(project.write("picture.svg", text)).checkAgainst(truth) > 0);
  }
}

}  // namespace
}  // namespace includelens::test
