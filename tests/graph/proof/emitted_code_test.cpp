#include <string>

#include <doctest/doctest.h>

#include "graph/proof/code_comparison.hpp"

namespace includelens::advice {
namespace {

std::string differenceBetween(const std::string& before, const std::string& after) {
  SymbolTable symbols;
  const EmittedCode one = readAssembly(before, symbols);
  return compareCode(one, readAssembly(after, symbols), symbols).difference;
}

std::string localFunction(const std::string& name, const std::string& body) {
  return ".section .text." + name + ",\"ax\",@progbits\n.type " + name + ", @function\n" + name + ":\n" +
         body + "\n";
}
std::string globalFunction(const std::string& name, const std::string& body) {
  return ".globl " + name + "\n" + localFunction(name, body);
}
std::string constant(const std::string& label, const std::string& text) {
  return ".section .rodata\n" + label + ":\n.string \"" + text + "\"\n";
}
std::string variable(const std::string& name) { return ".local " + name + "\n.comm " + name + ",4,4\n"; }

TEST_CASE("local names may change, but not what they stand for") {
  const std::string before = constant(".LC0", "unused") + constant(".LC1", "a") +
                             localFunction("helper.1", "lea .LC1(%rip), %rax") +
                             globalFunction("_Z1fi", ".L5: call helper.1\n.L6: jmp .L5");
  const auto after = [](const std::string& text, const std::string& target) {
    return globalFunction("_Z1fi", ".L1: call helper.0\n.L2: jmp " + target) + constant(".LC0", text) +
           localFunction("helper.0", "lea .LC0(%rip), %rax");
  };
  CHECK(differenceBetween(before, after("a", ".L1")).empty());
  CHECK(differenceBetween(before, after("b", ".L1")).starts_with("the code of `f(int)` changes"));
  CHECK(differenceBetween(before, after("a", ".L2")).starts_with("the code of `f(int)` changes"));
}

TEST_CASE("the instruction after a prefix counts, but is no symbol") {
  const std::string adding = globalFunction("f", "lock xaddl %eax, count(%rip)\nrep stosq");
  SymbolTable symbols;
  const std::vector<Symbol> undefined = readAssembly(adding, symbols).undefined;
  CHECK(undefined == std::vector{symbols.intern("count")});
  CHECK(!differenceBetween(adding, globalFunction("f", "lock subl %eax, count(%rip)\nrep stosq")).empty());
}

TEST_CASE("two local variables are not one, though they start equal") {
  const auto sharing = [](const std::string& second) {
    return variable("a") + variable("b") + globalFunction("f", "incl a(%rip)") +
           globalFunction("g", "incl " + second + "(%rip)") + globalFunction("h", "incl b(%rip)");
  };
  CHECK(differenceBetween(sharing("a"), sharing("a")).empty());
  CHECK_FALSE(differenceBetween(sharing("a"), sharing("b")).empty());
}

TEST_CASE("a symbol that appears is a difference, even in an unused function") {
  CHECK(differenceBetween("", globalFunction("f", "ret")) == "`f` is newly defined");
  CHECK(differenceBetween("", localFunction("unused", "call f")) == "`f` is newly needed");
  CHECK(differenceBetween(localFunction("unused", "call f"), "").empty());
}

TEST_CASE("a reference that is no longer weak is a difference") {
  const std::string code = globalFunction("f", "call hook");
  CHECK(differenceBetween(code + ".weak hook\n", code) == "the code of `f` changes");
}

TEST_CASE("initialisers keep their order") {
  const std::string functions =
      localFunction("a", "call first") + localFunction("b", "call second") + ".section .init_array,\"aw\"\n";
  CHECK(differenceBetween(functions + ".quad a\n.quad b\n", functions + ".quad b\n.quad a\n") ==
        "static initialisation changes");
}

}  // namespace
}  // namespace includelens::advice
