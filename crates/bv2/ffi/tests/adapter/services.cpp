// Threads, account requests, MD5 and Windows' files.

#include <curl/curl.h>
#include <errno.h>
#include <inline_pthread.h>
#include <openssl/md5.h>
#include <process.h>

#include <string>

#include "stories.h"

namespace {

std::string steps;
pthread_t notYetStored;

DWORD WINAPI inner(LPVOID) {
  steps += "inner ";
  ExitThread(0);
  steps += "never ";
  return 0;
}

void *outer(void *argument) {
  unsigned long id = 0;
  HANDLE thread = CreateThread(0, 0, inner, 0, 0, &id);
  CHECK(id != 0 && SetThreadPriority(thread, THREAD_PRIORITY_LOWEST));
  CHECK(WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0 && CloseHandle(thread));
  steps += "outer ";
  CHECK(pthread_detach(notYetStored) == 0);
  pthread_exit(argument);
  steps += "never ";
  return 0;
}

void *echo(void *argument) { return argument; }

size_t receive(void *, size_t, size_t, void *called) { return *static_cast<bool *>(called) = true; }

std::string escaped(const char *text, int length) {
  char *made = curl_easy_escape(0, text, length);
  std::string copy = made;
  curl_free(made);
  return copy;
}

std::string hex(const unsigned char *digest) {
  char text[2 * MD5_DIGEST_LENGTH + 1];
  for (int i = 0; i < MD5_DIGEST_LENGTH; ++i) sprintf(text + 2 * i, "%02x", digest[i]);
  return text;
}

HANDLE openFile(const char *path, DWORD access, DWORD creation) {
  return CreateFile(path, access, 0, 0, creation, FILE_ATTRIBUTE_NORMAL, 0);
}

} // namespace

void runThreads() {
  pthread_t first, later;
  void *result = 0;
  CHECK(pthread_create(&first, 0, outer, &steps) == 0 && first != 0);
  CHECK(steps == "inner outer ");
  CHECK(pthread_join(first, &result) == 0 && result == &steps);

  for (int i = 0; i < 64; ++i) CHECK(pthread_create(&later, 0, echo, &later) == 0);
  CHECK(pthread_join(later, &result) == 0 && result == &later && pthread_join(first, 0) == ESRCH);

  CHECK(pthread_create(&later, 0, 0, 0) == EINVAL && !CreateThread(0, 0, 0, 0, 0, 0));
  CHECK(WaitForSingleObject(0, 0) == WAIT_FAILED && GetLastError() == ERROR_INVALID_HANDLE);
}

void postToAccountServer() {
  bool called = false;
  CURL *request = curl_easy_init();
  CHECK(request && curl_easy_perform(request) == CURLE_URL_MALFORMAT);
  CHECK(curl_easy_setopt(request, CURLOPT_TIMEOUT, 5) == CURLE_OK);
  CHECK(curl_easy_setopt(request, CURLOPT_URL, "http://127.0.0.1:1/") == CURLE_OK);
  curl_easy_setopt(request, CURLOPT_POSTFIELDS, "action=status");
  curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(request, CURLOPT_WRITEDATA, &called);
  CHECK(curl_easy_perform(request) == CURLE_COULDNT_CONNECT && !called);

  curl_easy_cleanup(request);
  curl_easy_cleanup(request);
  CHECK(curl_easy_perform(request) == CURLE_BAD_FUNCTION_ARGUMENT);
  CHECK(curl_easy_setopt(0, CURLOPT_URL, "") == CURLE_BAD_FUNCTION_ARGUMENT);

  CHECK(escaped("a+/= -._~\xE9", 0) == "a%2B%2F%3D%20-._~%E9" && escaped("a\0bc", 3) == "a%00b");
  CHECK(escaped("", 0) == "" && !curl_escape(0, 1) && !curl_escape("a", -1));
  curl_free(0);
}

// The digests are those of RFC 1321.
void hashPasswords() {
  unsigned char digest[MD5_DIGEST_LENGTH];
  CHECK(MD5((const unsigned char *)"abc", 3, digest) == digest && hex(digest) == "900150983cd24fb0d6963f7d28e17f72");
  CHECK(hex(MD5(0, 0, 0)) == "d41d8cd98f00b204e9800998ecf8427e" && !MD5(0, 1, digest));
  CHECK(!MD5(digest, (size_t)-1, digest));
}

void useFiles() {
  CHECK(sizeof(BITMAPFILEHEADER) == 14 && sizeof(BITMAPINFOHEADER) == 40);
  DWORD done = 0;
  CHECK(openFile("Shot.bmp", GENERIC_READ, OPEN_EXISTING) == INVALID_HANDLE_VALUE);
  CHECK(GetLastError() == ERROR_FILE_NOT_FOUND);

  HANDLE file = openFile("Shot.bmp", GENERIC_WRITE, CREATE_ALWAYS);
  CHECK(WriteFile(file, "BM..", 4, &done, 0) && done == 4 && CloseHandle(file));
  CHECK(!WriteFile(file, "x", 1, &done, 0) && done == 0 && !CloseHandle(file) && !CloseHandle(INVALID_HANDLE_VALUE));
  CHECK(openFile("Shot.bmp", GENERIC_WRITE, CREATE_NEW) == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS);

  char bytes[8] = "";
  file = openFile(".\\SHOT.BMP", GENERIC_READ, OPEN_EXISTING);
  CHECK(ReadFile(file, bytes, sizeof bytes, &done, 0) && done == 4 && std::string(bytes) == "BM..");
  CHECK(!WriteFile(file, "x", 1, &done, 0) && CloseHandle(file));

  char folder[MAX_PATH];
  WIN32_FIND_DATA found;
  HANDLE search = FindFirstFile((std::string(_getcwd(folder, sizeof folder)) + "\\*.bmp").c_str(), &found);
  CHECK(search != INVALID_HANDLE_VALUE && stricmp(found.cFileName, "Shot.bmp") == 0);
  CHECK(!FindNextFile(search, &found) && GetLastError() == ERROR_NO_MORE_FILES && FindClose(search));
}
