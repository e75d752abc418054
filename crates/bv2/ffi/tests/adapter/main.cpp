// Tells the story that the command line names.

#include <ShellAPI.h>
#include <direct.h>
#include <tchar.h>

#include <algorithm>
#include <string>

#include "stories.h"

static void useSmallCalls() {
  CHECK(max(1, 2.5f) == 2.5f && min(3u, 2u) == 2 && std::min(1, 2) == 1);
  CHECK(stricmp("Babo", _T("bABO")) == 0);
  CHECK(ShowCursor(FALSE) == -1 && ShowCursor(TRUE) == 0);

  DWORD own = 0, all = 0;
  CHECK(GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && SetProcessAffinityMask(GetCurrentProcess(), all));

  char name[MAX_PATH], cut[5];
  CHECK(GetModuleFileName(0, name, sizeof name) == 8 && std::string(name) == "game.exe");
  CHECK(GetModuleFileName(0, cut, sizeof cut) == sizeof cut && std::string(cut) == "game");

  char *message = 0;
  DWORD flags = FORMAT_MESSAGE_ALLOCATE_BUFFER | FORMAT_MESSAGE_FROM_SYSTEM;
  CHECK(FormatMessage(flags, 0, GetLastError(), 0, (LPTSTR)&message, 0, 0) > 0);
  CHECK(MessageBox(0, message, "Oh dear", MB_OK) == IDOK);
  LocalFree(message);
  CHECK((uintptr_t)ShellExecute(0, "open", "readme.txt", 0, 0, SW_SHOW) <= 32);
}

int WINAPI WinMain(HINSTANCE, HINSTANCE, LPSTR commandLine, int) {
  const std::string story = commandLine;
  if (story == "own loop") playInOwnLoop();
  else if (story == "frame by frame") playFrameByFrame();
  else if (story == "ticks") countTicks();
  else if (story == "misuse") misuseTheWindow();
  else if (story == "tight image") uploadTightImage();
  else if (story == "threads") runThreads();
  else if (story == "account") postToAccountServer();
  else if (story == "passwords") hashPasswords();
  else if (story == "files") useFiles();
  else if (story == "small calls") useSmallCalls();
  else return 2;
  return 0;
}
