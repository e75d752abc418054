// A game that keeps its players' names through wide streams.

#include <codecvt>
#include <fstream>
#include <locale>
#include <string>

#include "check.h"

using namespace std;

static string bytes_of(const char *path) {
  string bytes;
  ifstream file(path, ios::binary);
  getline(file, bytes, '\x7f');
  return bytes;
}

static void scores(const locale &utf8) {
  wofstream saved("scores.txt");
  saved.imbue(utf8);
  CHECK(saved << L"Åsa Łukasz 100\n" << flush && saved.tellp() == streampos(17));
  CHECK(bytes_of("scores.txt") == "Åsa Łukasz 100\n");
  saved.close();

  wstring word;
  wfstream both("SCORES.txt");
  both.imbue(utf8);
  CHECK(both >> word && word == L"Åsa" && both.get() == L' ' && both.tellg() == streampos(5));
  CHECK(both.get() == L'Ł' && both.unget() && both >> word && word == L"Łukasz");
  CHECK(both.get() == L' ' && both << 7 && both.seekg(5));
  CHECK(getline(both, word) && word == L"Łukasz 700" && !getline(both, word) && !both.bad());
}

// Characters of three bytes straddle the ends of the buffers.
static void long_text(const locale &utf8) {
  wstring euros(30000, L'€'), line;
  wfstream both("long.txt", ios::in | ios::out | ios::trunc);
  both.imbue(utf8);
  CHECK(both << euros << L"\nend" && both.seekg(0) && getline(both, line) && line == euros);
  CHECK(both.tellg() == streampos(90001));
}

static void utf16_with_a_mark() {
  locale utf16(locale(), new codecvt_utf16<wchar_t, 0x10ffff, codecvt_mode(generate_header | consume_header)>);
  wstring word;
  wfstream both;
  both.imbue(utf16);
  both.open("marked.txt", ios::in | ios::out | ios::trunc | ios::binary);
  CHECK(both << L"Łu" << flush && bytes_of("marked.txt") == string("\xfe\xff\x01\x41\0u", 6));
  CHECK(both.seekg(0) && both >> word && word == L"Łu");
}

static void mistakes(const locale &utf8) {
  wstring word;
  ofstream("latin.txt") << "\xc5sa";
  wifstream latin("latin.txt");
  latin.imbue(utf8);
  CHECK(!(latin >> word) && latin.bad());
  CHECK(!wofstream("../private"));
}

int main() {
  locale utf8("C.UTF-8");
  scores(utf8);
  long_text(utf8);
  utf16_with_a_mark();
  mistakes(utf8);
}
