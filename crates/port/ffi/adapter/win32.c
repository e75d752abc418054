/* The functions of include/win32, on the platform layer. Compile it with the game, as C.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#include <errno.h>
#ifndef __wasm__
#include <setjmp.h>
#endif

#include "rejoin_port.h"
#include "win32/process.h"
#include "win32/windows.h"
#ifndef _WIN32
#include "win32/inline_pthread.h"
#endif

#ifndef REJOIN_WIN32_PROGRAM
#define REJOIN_WIN32_PROGRAM "game.exe"
#endif

/* Handles are small numbers and never pointers, so a wrong one is an error and not a crash. */
enum { MODULE = 0x102, PROCESS, CONTEXT, FIRST_WINDOW = 0x200, FIRST_FILE = 0x300, FIRST_OBJECT = 0x1000 };
enum { MAX_WINDOWS = 8, MAX_FILES = 64, KEPT_RESULTS = 64 };
#define HANDLE_OF(number) ((HANDLE)(uintptr_t)(number))

#if defined(__wasm__)
#define PER_THREAD
#elif defined(_MSC_VER)
#define PER_THREAD __declspec(thread)
#else
#define PER_THREAD __thread
#endif

#ifdef __wasm__
#define LOCK()
#define UNLOCK()
#else
/* It guards the tables in this file. */
static CRITICAL_SECTION tables;
#define LOCK() EnterCriticalSection(&tables)
#define UNLOCK() LeaveCriticalSection(&tables)

/* The library has the threads, which start suspended, and all that they wait for. */
HANDLE rejoin_start_thread(DWORD (*body)(void *), void *argument, size_t stack_size, LPDWORD id);
BOOL rejoin_close_object(HANDLE object);
#endif

static const char *or_empty(const char *text) { return text ? text : ""; }

/* ---- Errors ---- */

static PER_THREAD DWORD last_error;

/* The library keeps the error of its own calls until it is read, so one that is there is newer. */
DWORD GetLastError(void) {
  DWORD of_library = rejoin_find_error();
  return last_error = of_library ? of_library : last_error;
}

void SetLastError(DWORD error) {
  rejoin_find_error();
  last_error = error;
}

static BOOL require(BOOL holds, DWORD error) {
  if (!holds) SetLastError(error);
  return holds;
}

/* Copies what fits, ends it in NUL, and returns the length, or `size` if the text was cut. */
static DWORD copy_text(char *to, DWORD size, const char *text) {
  size_t length = strlen(text);
  if (!require(to && size > 0, ERROR_INSUFFICIENT_BUFFER)) return 0;
  to[0] = '\0';
  strncat(to, text, size - 1);
  return require(length < size, ERROR_INSUFFICIENT_BUFFER) ? (DWORD)length : size;
}

DWORD FormatMessage(DWORD flags, LPCVOID source, DWORD error, DWORD language, LPSTR text, DWORD size, void *inserts) {
  char message[32];
  DWORD length = (DWORD)sprintf(message, "Error %lu", (unsigned long)error);
  (void)source, (void)language, (void)inserts;
  if (text && (flags & FORMAT_MESSAGE_ALLOCATE_BUFFER)) {
    char *allocated = malloc(size = length + 1);
    memcpy(text, &allocated, sizeof allocated);
    text = allocated;
  }
  return copy_text(text, size, message) == length && length < size ? length : 0;
}

HLOCAL LocalFree(HLOCAL memory) {
  free(memory);
  return NULL;
}

/* ---- Files ---- */

static FILE *files[MAX_FILES];

static FILE *file_of(HANDLE handle) {
  uintptr_t slot = (uintptr_t)handle - FIRST_FILE;
  return require(slot < MAX_FILES && files[slot], ERROR_INVALID_HANDLE) ? files[slot] : NULL;
}

static FILE *open_file(const char *path, BOOL writing, DWORD creation) {
  FILE *file = rejoin_fopen(path, "rb");
  BOOL exists = file != NULL;
  if (file) fclose(file);
  if (!require(exists || creation != OPEN_EXISTING, ERROR_FILE_NOT_FOUND)) return NULL;
  if (!require(!exists || creation != CREATE_NEW, ERROR_FILE_EXISTS)) return NULL;
  file = rejoin_fopen(path, !exists || creation == CREATE_ALWAYS ? "w+b" : writing ? "r+b" : "rb");
  require(file != NULL, ERROR_ACCESS_DENIED);
  return file;
}

HANDLE CreateFile(LPCSTR path, DWORD access, DWORD sharing, void *security, DWORD creation, DWORD attributes,
                  HANDLE model) {
  HANDLE opened = INVALID_HANDLE_VALUE;
  int slot = 0;
  (void)sharing, (void)security, (void)attributes, (void)model;
  LOCK();
  while (slot < MAX_FILES && files[slot]) ++slot;
  if (require(path && creation >= CREATE_NEW && creation <= OPEN_ALWAYS, ERROR_INVALID_PARAMETER) &&
      require(slot < MAX_FILES, ERROR_TOO_MANY_OPEN_FILES) &&
      (files[slot] = open_file(path, (access & GENERIC_WRITE) != 0, creation))) {
    opened = HANDLE_OF(FIRST_FILE + slot);
  }
  UNLOCK();
  return opened;
}

static FILE *begin_transfer(HANDLE handle, LPCVOID bytes, LPDWORD done, void *overlapped) {
  FILE *file = file_of(handle);
  if (done) *done = 0;
  if (!file || !require(bytes && done && !overlapped, ERROR_INVALID_PARAMETER)) return NULL;
  /* C needs a seek between reading and writing. */
  fseek(file, 0, SEEK_CUR);
  clearerr(file);
  return file;
}

BOOL ReadFile(HANDLE handle, LPVOID bytes, DWORD size, LPDWORD done, void *overlapped) {
  FILE *file = begin_transfer(handle, bytes, done, overlapped);
  if (file) *done = (DWORD)fread(bytes, 1, size, file);
  return file && require(!ferror(file), ERROR_ACCESS_DENIED);
}

BOOL WriteFile(HANDLE handle, LPCVOID bytes, DWORD size, LPDWORD done, void *overlapped) {
  FILE *file = begin_transfer(handle, bytes, done, overlapped);
  if (file) *done = (DWORD)fwrite(bytes, 1, size, file);
  return file && require(*done == size, ERROR_ACCESS_DENIED);
}

BOOL CloseHandle(HANDLE handle) {
  FILE *file;
  if (handle == HANDLE_OF(PROCESS)) return TRUE;
#ifndef __wasm__
  if ((uintptr_t)handle >= FIRST_OBJECT) return rejoin_close_object(handle);
#endif
  LOCK();
  if ((file = file_of(handle))) files[(uintptr_t)handle - FIRST_FILE] = NULL;
  UNLOCK();
  return file && require(fclose(file) == 0, ERROR_ACCESS_DENIED);
}

/* ---- The clock ---- */

static BOOL give_count(LARGE_INTEGER *to, uint64_t count) {
  if (to) to->QuadPart = (LONGLONG)count;
  return require(to != NULL, ERROR_INVALID_PARAMETER);
}

DWORD GetTickCount(void) { return (DWORD)(rejoin_port_clock() / 1000); }
BOOL QueryPerformanceCounter(LARGE_INTEGER *count) { return give_count(count, rejoin_port_clock()); }
BOOL QueryPerformanceFrequency(LARGE_INTEGER *per_second) { return give_count(per_second, 1000000); }
void Sleep(DWORD milliseconds) { rejoin_port_sleep(milliseconds); }

/* ---- The process ---- */

HMODULE GetModuleHandle(LPCSTR name) { return require(!name, ERROR_FILE_NOT_FOUND) ? HANDLE_OF(MODULE) : NULL; }
HANDLE GetCurrentProcess(void) { return HANDLE_OF(PROCESS); }

DWORD GetModuleFileName(HMODULE module, LPSTR path, DWORD size) {
  if (!require(!module || module == HANDLE_OF(MODULE), ERROR_INVALID_HANDLE)) return 0;
  return copy_text(path, size, REJOIN_WIN32_PROGRAM);
}

BOOL GetProcessAffinityMask(HANDLE process, LPDWORD own, LPDWORD all) {
  if (!require(process == HANDLE_OF(PROCESS) && own && all, ERROR_INVALID_PARAMETER)) return FALSE;
  *own = *all = 1;
  return TRUE;
}

BOOL SetProcessAffinityMask(HANDLE process, DWORD_PTR mask) {
  return require(process == HANDLE_OF(PROCESS) && mask == 1, ERROR_INVALID_PARAMETER);
}

#ifdef REJOIN_WIN32_MAIN
/* The command line is the arguments with spaces between them. */
int main(int count, char **arguments) {
  static char line[32768];
  int i;
  for (i = 1; i < count; ++i) {
    if (strlen(line) + strlen(arguments[i]) + 2 > sizeof line) {
      fputs("The command line is longer than 32,766 bytes.\n", stderr);
      return 2;
    }
    strcat(strcat(line, i > 1 ? " " : ""), arguments[i]);
  }
  return WinMain(GetModuleHandle(NULL), NULL, line, SW_SHOWNORMAL);
}
#endif

/* ---- Threads ---- */

#ifndef __wasm__
/* One of the three bodies is set. */
typedef struct Thread {
  LPTHREAD_START_ROUTINE windows_body;
  unsigned(WINAPI *extended_body)(void *);
  void (*plain_body)(void *);
  void *argument;
  HANDLE closed_at_end;
} Thread;

static PER_THREAD jmp_buf *thread_exit;
static PER_THREAD DWORD thread_code;

static DWORD run_thread(void *allocated) {
  Thread thread = *(Thread *)allocated;
  jmp_buf exit;
  free(allocated);
  thread_exit = &exit;
  if (setjmp(exit) == 0) {
    if (thread.windows_body) thread_code = thread.windows_body(thread.argument);
    if (thread.extended_body) thread_code = thread.extended_body(thread.argument);
    if (thread.plain_body) thread.plain_body(thread.argument);
  }
  thread_exit = NULL;
  if (thread.closed_at_end) CloseHandle(thread.closed_at_end);
  return thread_code;
}

static HANDLE start_thread(const Thread *wanted, size_t stack_size, DWORD flags, LPDWORD id) {
  Thread *thread;
  HANDLE handle;
  if (!require(wanted->windows_body || wanted->extended_body || wanted->plain_body, ERROR_INVALID_PARAMETER) ||
      !require((thread = malloc(sizeof *thread)) != NULL, ERROR_NOT_ENOUGH_MEMORY)) {
    return NULL;
  }
  *thread = *wanted;
  if (!(handle = rejoin_start_thread(run_thread, thread, stack_size, id))) {
    free(thread);
    return NULL;
  }
  if (thread->plain_body) thread->closed_at_end = handle;
  if (!(flags & CREATE_SUSPENDED)) ResumeThread(handle);
  return handle;
}

HANDLE CreateThread(void *security, size_t stack_size, LPTHREAD_START_ROUTINE body, LPVOID argument, DWORD flags,
                    LPDWORD id) {
  Thread thread = {0};
  (void)security;
  thread.windows_body = body;
  thread.argument = argument;
  return start_thread(&thread, stack_size, flags, id);
}

uintptr_t _beginthreadex(void *security, unsigned stack_size, unsigned(WINAPI *body)(void *), void *argument,
                         unsigned flags, unsigned *id) {
  Thread thread = {0};
  (void)security;
  thread.extended_body = body;
  thread.argument = argument;
  return (uintptr_t)start_thread(&thread, stack_size, flags, (LPDWORD)id);
}

uintptr_t _beginthread(void (*body)(void *), unsigned stack_size, void *argument) {
  Thread thread = {0};
  HANDLE handle;
  thread.plain_body = body;
  thread.argument = argument;
  handle = start_thread(&thread, stack_size, 0, NULL);
  return handle ? (uintptr_t)handle : (uintptr_t)-1;
}

void ExitThread(DWORD code) {
  thread_code = code;
  if (thread_exit) longjmp(*thread_exit, 1);
}

BOOL SetThreadPriority(HANDLE thread, int priority) { return (void)priority, GetExitCodeThread(thread, NULL); }
DWORD WaitForSingleObject(HANDLE object, DWORD milliseconds) { return WaitForMultipleObjects(1, &object, 0, milliseconds); }

void InitializeCriticalSection(LPCRITICAL_SECTION section) {
  if (section) memset(section, 0, sizeof *section);
}

void DeleteCriticalSection(LPCRITICAL_SECTION section) { (void)section; }
#endif

/* ---- The threads of inline_pthread.h ---- */

#ifndef _WIN32
typedef struct Inlined {
  uintptr_t id;
#ifndef __wasm__
  jmp_buf exit;
#endif
} Inlined;

static PER_THREAD Inlined *running;
static PER_THREAD uintptr_t last_inlined;
static PER_THREAD void *results[KEPT_RESULTS];

static void keep_result(void *result) {
  if (last_inlined - running->id < KEPT_RESULTS) results[running->id % KEPT_RESULTS] = result;
}

int pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*body)(void *), void *argument) {
  Inlined thread, *creator = running;
  (void)attributes;
  if (!id || !body) return EINVAL;
  *id = (pthread_t)(thread.id = ++last_inlined);
  running = &thread;
#ifndef __wasm__
  if (setjmp(thread.exit) == 0)
#endif
    keep_result(body(argument));
  running = creator;
  return 0;
}

int pthread_join(pthread_t id, void **result) {
  uintptr_t number = (uintptr_t)id;
  if (number == 0 || number > last_inlined || last_inlined - number >= KEPT_RESULTS) return ESRCH;
  if (result) *result = results[number % KEPT_RESULTS];
  return 0;
}

int pthread_detach(pthread_t id) { return (void)id, 0; }

void pthread_exit(void *result) {
  if (!running) return;
  keep_result(result);
#ifndef __wasm__
  longjmp(running->exit, 1);
#endif
}
#endif

/* ---- Windows ---- */

typedef struct Window {
  BOOL exists;
  int width, height;
} Window;

static Window windows[MAX_WINDOWS];

static Window *window_of(HWND handle) {
  uintptr_t slot = (uintptr_t)handle - FIRST_WINDOW;
  return require(slot < MAX_WINDOWS && windows[slot].exists, ERROR_INVALID_HANDLE) ? &windows[slot] : NULL;
}

static BOOL host_is_open(void) { return require(rejoin_port_microseconds() != 0, ERROR_INVALID_HANDLE); }

ATOM RegisterClass(const WNDCLASS *kind) { return (ATOM)require(kind && kind->lpszClassName, ERROR_INVALID_PARAMETER); }

BOOL UnregisterClass(LPCSTR kind, HINSTANCE instance) {
  return (void)instance, require(kind != NULL, ERROR_INVALID_PARAMETER);
}

HWND CreateWindow(LPCSTR kind, LPCSTR title, DWORD style, int x, int y, int width, int height, HWND parent,
                  HMENU menu, HINSTANCE instance, LPVOID argument) {
  int slot = 0;
  (void)kind, (void)title, (void)style, (void)x, (void)y, (void)parent, (void)menu, (void)instance, (void)argument;
  while (slot < MAX_WINDOWS && windows[slot].exists) ++slot;
  if (!require(slot < MAX_WINDOWS, ERROR_NOT_ENOUGH_MEMORY)) return NULL;
  windows[slot].exists = TRUE;
  windows[slot].width = width;
  windows[slot].height = height;
  return HANDLE_OF(FIRST_WINDOW + slot);
}

BOOL DestroyWindow(HWND handle) {
  Window *window = window_of(handle);
  if (window) window->exists = FALSE;
  return window != NULL;
}

LRESULT CALLBACK DefWindowProc(HWND window, UINT message, WPARAM w, LPARAM l) {
  return (void)window, (void)message, (void)w, (void)l, 0;
}

BOOL GetClientRect(HWND handle, LPRECT area) {
  Window host, *window = &host;
  if (handle != REJOIN_WIN32_WINDOW) window = window_of(handle);
  else if (host_is_open()) rejoin_port_size(&host.width, &host.height);
  else return FALSE;
  if (!window || !require(area != NULL, ERROR_INVALID_PARAMETER)) return FALSE;
  area->left = area->top = 0;
  area->right = window->width;
  area->bottom = window->height;
  return TRUE;
}

BOOL GetCursorPos(LPPOINT position) {
  RejoinPortPointer pointer;
  if (!host_is_open() || !require(position != NULL, ERROR_INVALID_PARAMETER)) return FALSE;
  rejoin_port_pointer(&pointer);
  position->x = pointer.x;
  position->y = pointer.y;
  return TRUE;
}

int ShowCursor(BOOL shown) {
  static int count;
  count += shown ? 1 : -1;
  rejoin_port_show_pointer(count >= 0);
  return count;
}

int MessageBox(HWND owner, LPCSTR text, LPCSTR caption, UINT style) {
  (void)owner, (void)style;
  fprintf(stderr, "%s: %s\n", caption ? caption : "Error", or_empty(text));
  return IDOK;
}

HINSTANCE ShellExecute(HWND owner, LPCSTR verb, LPCSTR file, LPCSTR arguments, LPCSTR folder, int show) {
  enum { NO_ASSOCIATION = 31 };
  (void)owner, (void)verb, (void)folder, (void)show;
  fprintf(stderr, "The game asked to open: %s %s\n", or_empty(file), or_empty(arguments));
  return HANDLE_OF(NO_ASSOCIATION);
}

/* ---- OpenGL ---- */

static BOOL is_host_dc(HDC dc) { return require(dc == REJOIN_WIN32_DC, ERROR_INVALID_HANDLE) && host_is_open(); }

int ChoosePixelFormat(HDC dc, const PIXELFORMATDESCRIPTOR *wanted) { return (void)wanted, is_host_dc(dc); }

BOOL SetPixelFormat(HDC dc, int format, const PIXELFORMATDESCRIPTOR *wanted) {
  return require(format == ChoosePixelFormat(dc, wanted) && format != 0, ERROR_INVALID_PARAMETER);
}

HGLRC wglCreateContext(HDC dc) { return is_host_dc(dc) ? HANDLE_OF(CONTEXT) : NULL; }
BOOL wglDeleteContext(HGLRC context) { return require(context == HANDLE_OF(CONTEXT), ERROR_INVALID_HANDLE); }
PROC wglGetProcAddress(LPCSTR name) { return (void)name, (PROC)0; }

BOOL wglMakeCurrent(HDC dc, HGLRC context) {
  return !context || (is_host_dc(dc) && require(context == HANDLE_OF(CONTEXT), ERROR_INVALID_HANDLE));
}

BOOL SwapBuffers(HDC dc) {
  if (!is_host_dc(dc)) return FALSE;
  rejoin_port_present();
  return TRUE;
}
