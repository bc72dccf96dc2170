"""A workspace that Debian's Bazel builds, with the databases that extractors make from `bazel aquery`."""

import json
import subprocess

import pytest
from conftest import Project, require

BULK = "".join(f"int spare{number}(int first, int second);\n" for number in range(400))
PUBLIC = 'visibility = ["//visibility:public"]'
FILES = {
    "WORKSPACE": 'local_repository(name = "near", path = "../near")\n'
                 'load(":fetch.bzl", "fetch")\nfetch(name = "fetched")\n'
                 'local_repository(name = "platforms", path = "/usr/share/bazel/tools/platforms")\n'
                 'local_repository(name = "rules_cc", path = "../rules")\n'
                 'local_repository(name = "rules_java", path = "../rules")\n',
    # Bazel would download these two, which only wrap its built-in rules.
    "../rules/WORKSPACE": "", "../rules/cc/BUILD": "", "../rules/java/BUILD": "",
    **{f"../rules/{language}/defs.bzl": "".join(
        f"def {language}_{rule}(**given):\n    native.{language}_{rule}(**given)\n" for rule in rules.split())
       for language, rules in (("cc", "binary library toolchain toolchain_suite"),
                               ("java", "binary import library runtime toolchain"))},
    "../near/WORKSPACE": "",
    "../near/BUILD": f'cc_library(name = "near", hdrs = ["near.h"], srcs = ["near.cc"], {PUBLIC})',
    "../near/near.h": "int near();\n",
    "../near/near.cc": '#include "near.h"\nint near() { return 1; }\n',
    "BUILD": "",
    "fetch.bzl": f"""def _fetch(context):
    context.file("BUILD", 'cc_library(name = "fetched", hdrs = glob(["*.h"]), {PUBLIC})')
    context.file("fetched.h", '#include "unused.h"')
    context.file("unused.h", "int unused();" * 2000)
fetch = repository_rule(_fetch)
""",
    "core/BUILD": f"""genrule(name = "version", outs = ["version.h"], cmd = "echo '#include <stddef.h>' > $@")
cc_library(name = "core", hdrs = glob(["include/core/*.h"]), srcs = ["shape.cc", "version.h"],
           strip_include_prefix = "include", deps = ["@near", "@fetched"], {PUBLIC})
""",
    "core/include/core/heavy.h": "#pragma once\nstruct Heavy { int n; };\n" + BULK,
    "core/include/core/shape.h": '#pragma once\n#include "core/heavy.h"\nstruct Shape { int x; };\nint area(Shape);\n',
    "core/shape.cc": '#include "core/shape.h"\n#include "core/version.h"\n#include "fetched.h"\n#include "near.h"\n'
                     "int area(Shape s) { return s.x * near(); }\n",
    "text/BUILD": f'cc_library(name = "text", hdrs = ["api/text.h"], srcs = ["text.cc"], includes = ["api"], '
                  f'deps = ["//core"], {PUBLIC})',
    "text/api/text.h": '#pragma once\n#include "core/shape.h"\nint width(Shape);\n',
    "text/text.cc": '#include "text.h"\nint width(Shape s) { return s.x; }\n',
    "app/BUILD": 'cc_binary(name = "app", srcs = ["main.cc"], deps = ["//text"])',
    "app/main.cc": '#include "text.h"\nint main() { return Heavy{0}.n + width(Shape{}); }\n',
}


class Workspace(Project):
    def bazel(self, *words):
        # An output base in the workspace, as CI caches have it, is the harder case for telling owners apart.
        done = subprocess.run([require("bazel-4"), "--nohome_rc", f"--output_base={self.root}/cache",
                               f"--output_user_root={self.root.parent}/user", "--max_idle_secs=120", *words],
                              cwd=self.root, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def extract(self, directory):
        entries = [{"directory": str(directory), "file": words[words.index("-c") + 1], "arguments": words}
                   for words in self.commands]
        # One extractor repeats a source's command for a header, and another makes one up.
        [text] = (entry for entry in entries if entry["file"] == "text/text.cc")
        made_up = [*text["arguments"][:text["arguments"].index("-c")], "-xc++", "-c", "core/include/core/heavy.h"]
        entries += [{**text, "file": "text/api/text.h"}, {**text, "file": made_up[-1], "arguments": made_up}]
        return self.write({"compile_commands.json": json.dumps(entries)})


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("bazel") / "workspace").write(FILES)
    try:
        workspace.bazel("build", "//app")
        actions = json.loads(workspace.bazel("aquery", "mnemonic(CppCompile, deps(//app))", "--output=jsonproto"))
        workspace.commands = [action["arguments"] for action in actions["actions"]]
        (workspace.root / "external").symlink_to("bazel-out/../../../external")
        yield workspace
    finally:
        workspace.bazel("shutdown")


@pytest.fixture(params=["workspace", "execroot"])
def workspace(built, request):
    return built.extract(built.root if request.param == "workspace" else (built.root / "bazel-out").resolve().parent)


def test_links_lead_to_the_users_files(workspace):
    assert workspace.json("status")["problems"] == []
    assert sorted(workspace.json("affected", "core/include/core/heavy.h")["ids"]) == [
        "app/main.cc#app", "core/shape.cc#core", "text/text.cc#text"]
    verified = workspace.json("verify")
    assert (verified["units"], verified["equal"]) == (4, 4)
    for folder in ("core/include", "bazel-bin/core"):
        assert workspace.json("status", cwd=workspace.root / folder)["root"] == str(workspace.root)


def test_only_the_users_lines_are_ranked(workspace):
    ranked = {line["file"] for line in workspace.json("top")["includes"]}
    assert ranked == {"app/main.cc", "core/include/core/shape.h", "core/shape.cc", "text/api/text.h", "text/text.cc"}


def test_verified_advice_builds(workspace):
    try:
        assert "could not be verified" not in workspace.apply_patch("--verify", "--public")
        assert "heavy.h" not in (workspace.root / "core/include/core/shape.h").read_text()
        assert '#include "core/heavy.h"' in (workspace.root / "app/main.cc").read_text()
        workspace.bazel("build", "//app")
    finally:
        workspace.write({name: text for name, text in FILES.items() if name.endswith((".h", ".cc"))})
