/* Windows' threads, waits and clock. */

#include <process.h>
#include <windows.h>

#include "../files/check.h"
#include "rejoin_port.h"

static HANDLE go, done, mutex;
static CRITICAL_SECTION section;
static LONG counted, unguarded;

static DWORD WINAPI answer(LPVOID id) {
  CHECK(*(DWORD *)id == GetCurrentThreadId() && GetLastError() == 0);
  CHECK(WaitForSingleObject(go, INFINITE) == WAIT_OBJECT_0 && WaitForSingleObject(mutex, 0) == WAIT_OBJECT_0);
  CHECK(!TryEnterCriticalSection(&section));
  ExitThread(7);
  return 0;
}

static void a_thread_can_wait_for_its_creator(void) {
  DWORD id, code;
  HANDLE thread;
  go = CreateEvent(NULL, FALSE, FALSE, NULL);
  mutex = CreateMutex(NULL, FALSE, "game");
  EnterCriticalSection(&section);
  SetLastError(5);
  thread = CreateThread(NULL, 0, answer, &id, CREATE_SUSPENDED, &id);
  CHECK(thread && id != GetCurrentThreadId() && ResumeThread(thread) == 1 && ResumeThread(thread) == 0);
  CHECK(WaitForSingleObject(thread, 5) == WAIT_TIMEOUT && GetExitCodeThread(thread, &code) && code == STILL_ACTIVE);
  CHECK(SetEvent(go) && WaitForSingleObject(thread, INFINITE) == WAIT_OBJECT_0);
  CHECK(GetExitCodeThread(thread, &code) && code == 7 && WaitForSingleObject(go, 0) == WAIT_TIMEOUT);
  CHECK(WaitForSingleObject(mutex, 0) == WAIT_ABANDONED && ReleaseMutex(mutex));
  CHECK(!ReleaseMutex(mutex) && GetLastError() == ERROR_NOT_OWNER);
  CHECK(CloseHandle(thread) && !CloseHandle(thread) && WaitForSingleObject(thread, 0) == WAIT_FAILED);
  CHECK(!SetEvent(mutex) && GetLastError() == ERROR_INVALID_HANDLE);
  LeaveCriticalSection(&section);
}

static unsigned WINAPI count(void *unused) {
  int i;
  for (i = 0; i < 2000; ++i) {
    LONG before;
    EnterCriticalSection(&section);
    before = unguarded;
    CHECK(TryEnterCriticalSection(&section));
    LeaveCriticalSection(&section);
    unguarded = before + 1;
    LeaveCriticalSection(&section);
    InterlockedIncrement(&counted);
  }
  return (void)unused, 0;
}

static void nap(void *unused) {
  DWORD began = GetTickCount();
  while (GetTickCount() - began < 20) Sleep(1);
  (void)unused, ReleaseSemaphore(done, 1, NULL);
}

static void threads_share_and_signal(void) {
  HANDLE handles[4];
  int i;
  for (i = 0; i < 4; ++i) handles[i] = (HANDLE)_beginthreadex(NULL, 0, count, NULL, 0, NULL);
  CHECK(WaitForMultipleObjects(4, handles, TRUE, INFINITE) == WAIT_OBJECT_0 && counted == 8000 && unguarded == 8000);

  handles[0] = CreateEvent(NULL, TRUE, FALSE, NULL);
  handles[1] = done = CreateSemaphore(NULL, 0, 1, NULL);
  CHECK(_beginthread(nap, 0, NULL) != (uintptr_t)-1 && WaitForMultipleObjects(2, handles, FALSE, INFINITE) == 1);
  CHECK(SetEvent(handles[0]) && WaitForMultipleObjects(2, handles, TRUE, 0) == WAIT_TIMEOUT);
  CHECK(WaitForSingleObject(handles[0], 0) == WAIT_OBJECT_0 && WaitForSingleObject(handles[0], 0) == WAIT_OBJECT_0);
  CHECK(!ReleaseSemaphore(done, 2, NULL) && GetLastError() == ERROR_TOO_MANY_POSTS);
  CHECK(WaitForMultipleObjects(65, handles, TRUE, 0) == WAIT_FAILED && !CreateThread(NULL, 0, NULL, NULL, 0, NULL));
}

static void a_headless_sleep_moves_the_virtual_clock(void) {
  DWORD began;
  uint64_t head_start;
  int frame;
  CHECK(rejoin_port_open_headless(8, 8) == 0);
  began = GetTickCount();
  head_start = rejoin_port_clock() - rejoin_port_microseconds();
  for (frame = 0; frame < 60; ++frame) Sleep(10), rejoin_port_begin_frame();
  CHECK(GetTickCount() - began == 1000);
  Sleep(600000);
  CHECK(GetTickCount() - began == 601000 && rejoin_port_clock() == rejoin_port_microseconds() + head_start);
  while (GetTickCount() - began < 601002) Sleep(0);
  CHECK(WaitForSingleObject(go, 8) == WAIT_TIMEOUT && GetTickCount() - began == 601010);
}

static DWORD WINAPI sleep_and_stamp(LPVOID stamp) { return Sleep(50), *(DWORD *)stamp = GetTickCount(); }

static void the_clock_never_goes_back(void) {
  DWORD stamp;
  CHECK(WaitForSingleObject(CreateThread(NULL, 0, sleep_and_stamp, &stamp, 0, NULL), INFINITE) == WAIT_OBJECT_0);
  CHECK(GetTickCount() == stamp);
  rejoin_port_close();
  CHECK(rejoin_port_open_headless(8, 8) == 0 && GetTickCount() == stamp);
  Sleep(10);
  CHECK(GetTickCount() == stamp + 10);
}

int main(void) {
  DWORD began = GetTickCount();
  Sleep(30);
  CHECK(GetTickCount() - began >= 30);
  InitializeCriticalSection(&section);
  a_thread_can_wait_for_its_creator();
  threads_share_and_signal();

  rejoin_port_set("gl", "null");
  a_headless_sleep_moves_the_virtual_clock();
  counted = unguarded = 0;
  a_thread_can_wait_for_its_creator();
  threads_share_and_signal();
  the_clock_never_goes_back();
  return 0;
}
