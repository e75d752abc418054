// A game that uses std::filesystem.

#include <filesystem>
#include <fstream>
#include <set>

#include "check.h"

namespace fs = std::filesystem;

int main() {
  CHECK(fs::exists("MAIN/Game.cfg") && fs::file_size("main/game.cfg") == 22 && fs::current_path() == "/game");
  CHECK(fs::create_directories("saves/one") && std::ofstream("saves/one/slot.new") << "level 2");
  fs::rename("saves/one/slot.new", "saves/one/slot");
  CHECK(fs::copy_file("main/maps/arena.bvm", "saves/arena.bvm"));
  CHECK(fs::copy_file("saves/one/slot", "main/maps/notes.txt", fs::copy_options::overwrite_existing));

  std::set<fs::path> found(fs::recursive_directory_iterator("saves"), {});
  CHECK((found == std::set<fs::path>{"saves/arena.bvm", "saves/one", "saves/one/slot"}));
  CHECK(fs::remove_all("saves") == 4 && !fs::exists("saves"));

  std::error_code error;
  CHECK(!fs::remove("../private", error) && error == std::errc::permission_denied);
}
