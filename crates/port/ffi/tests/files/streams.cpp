// A game that keeps its settings through C++ streams.

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <list>
#include <string>

#include "check.h"

using namespace std;

int main() {
  string word, line;
  int volume = 0;
  std::ifstream shipped("MAIN\\game.cfg");
  CHECK(shipped >> word >> volume && volume == 255 && shipped.get() == '\n');
  CHECK(shipped.peek() == 'n' && shipped.unget() && shipped.get() == '\n' && shipped.tellg() == streampos(11));
  CHECK(getline(shipped, line) && line == "name A\rB" && !getline(shipped, line));

  // Emptied by one library, and reopened by the other in a mode that needs the file to exist.
  CHECK(!ofstream("main/absent.cfg", ios::in).is_open());
  fclose(std::fopen("main/game.cfg", "w"));
  ofstream saved("main/game.cfg", ios::in);
  CHECK(saved << "volume " << 60 << endl);
  saved.close();
  CHECK(saved && !saved.is_open());
  ofstream("main/game.cfg", ios::app).write("last", 4);

  fstream both("main/game.cfg");
  CHECK(both >> word && both.seekp(7) && both << 7 && both.seekg(0));
  CHECK(getline(both, line, '\0') && line == "volume 70\nlast");
  CHECK(!ifstream("../private") && !ofstream("../private"));

  filebuf buffer;
  CHECK(buffer.open("Main/game.cfg", ios::in) && buffer.sgetc() == 'v');
  wstring wide;
  std::wofstream written;
  written.open("wide.txt");
  CHECK(written << L"wide" << flush && std::rename("WIDE.txt", "moved.txt") == 0);
  basic_ifstream<wchar_t> moved("moved.txt");
  CHECK(moved >> wide && wide == L"wide");

  // Other things that are called `remove` still work.
  list<int> numbers(2, 7);
  numbers.remove(7);
  word.erase(std::remove(word.begin(), word.end(), 'o'), word.end());
  CHECK(numbers.empty() && word == "vlume" && std::remove("absent") == -1);
}
