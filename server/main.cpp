#include "server/cli/program.hpp"

int main(int argc, char** argv) { return includelens::runProgram(argc, argv); }
