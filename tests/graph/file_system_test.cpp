#include "graph/model/file_system.hpp"

#include <doctest/doctest.h>

#include "graph/support/input_error.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/scratch_folder.hpp"

namespace includelens {
namespace {

std::shared_ptr<const std::string> sharedText(const char* text) {
  return std::make_shared<const std::string>(text);
}

std::string namesIn(const FileSystem& disk, const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& [name, kind] : disk.itemsIn(folder))
    names.push_back(name + (kind == FileKind::folder ? "/" : ""));
  return test::listed(names);
}

// The base is the real disk, because the one in memory is itself an overlay.
TEST_CASE("an overlay replaces, adds and hides files") {
  const test::ScratchFolder folder(
      {{"kept.h", "kept"}, {"edited.h", "old"}, {"hidden.h", ""}, {"sub/a.h", ""}});
  const ReplacedTexts texts = {{folder.path("edited.h"), sharedText("newer")},
                               {folder.path("hidden.h"), nullptr},
                               {folder.path("never/was.h"), nullptr},
                               {folder.path("new/deep/b.h"), sharedText("added")},
                               {folder.path("sub/c.h"), sharedText("")}};
  const OverlayFileSystem overlay(realFileSystem(), texts);

  CHECK(overlay.readText(folder.path("kept.h"), 99) == "kept");
  CHECK(overlay.readText(folder.path("edited.h"), 99) == "newer");
  CHECK(overlay.statusOf(folder.path("edited.h")).stamp.size == 5);
  CHECK(overlay.holdsText(folder.path("new/deep/b.h"), "added"));
  CHECK_FALSE(overlay.holdsText(folder.path("edited.h"), "old"));

  CHECK_FALSE(overlay.exists(folder.path("hidden.h")));
  CHECK_FALSE(overlay.holdsText(folder.path("hidden.h"), ""));
  CHECK_THROWS_AS(overlay.readText(folder.path("hidden.h"), 99), InputError);

  CHECK(overlay.isFolder(folder.path("new")));
  CHECK_FALSE(overlay.exists(folder.path("ne")));
  CHECK_FALSE(overlay.listFolder(folder.path("never")).has_value());
  CHECK(overlay.nearestFolderAbove(folder.path("new/absent/d.h")) == folder.path("new"));
  CHECK(namesIn(overlay, folder.root()) == "edited.h; kept.h; new/; sub/");
  CHECK(namesIn(overlay, folder.path("sub")) == "a.h; c.h");
  CHECK(namesIn(overlay, folder.path("new")) == "deep/");
}

TEST_CASE("a scan gives only the text that it scanned") {
  test::Fixture fixture(R"(
    //- a.cpp
    #include "a.h"
    //- a.h
    int a;
  )");
  const std::string path = test::Fixture::path("a.h");
  const Scan& scan = *fixture.snapshot->scan();
  const FileId header = scan.find(path).value();
  const auto unsaved = scan.updated({.replaced = {{path, sharedText("int unsaved;\n")}}}, {});
  CHECK(scan.textOf(header) == "int a;\n");

  fixture.disk.write(path, "int b;\n");
  CHECK_THROWS_WITH_AS(scan.textOf(header), doctest::Contains("a.h was changed"), InputError);
  CHECK(unsaved->textOf(header) == "int unsaved;\n");
  CHECK(scan.updated({.changedOnDisk = {path}}, {})->textOf(header) == "int b;\n");

  fixture.disk.remove(path);
  CHECK_THROWS_WITH_AS(scan.textOf(header), doctest::Contains("/project/a.h"), InputError);
}

}  // namespace
}  // namespace includelens
