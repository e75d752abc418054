// A game that includes the headers of std::filesystem and glob, but uses only its own things of those names.

#include <glob.h>

#include <chrono>
#include <filesystem>
#include <fstream>

int filesystem, glob;

int main() { return filesystem + glob + std::ifstream("main/game.cfg").get(); }
