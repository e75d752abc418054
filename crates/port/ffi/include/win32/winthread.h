/* Threads, and what they wait for. 4096 handles of these kinds can be open at once. A name is
 * ignored, so each Create call makes a new object.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_WINTHREAD_H
#define REJOIN_WIN32_WINTHREAD_H

#include "windef.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Threads ---- */

#define THREAD_PRIORITY_LOWEST (-2)
#define THREAD_PRIORITY_BELOW_NORMAL (-1)
#define THREAD_PRIORITY_NORMAL 0
#define THREAD_PRIORITY_ABOVE_NORMAL 1
#define THREAD_PRIORITY_HIGHEST 2
#define CREATE_SUSPENDED 4
#define STILL_ACTIVE 259

typedef DWORD(WINAPI *LPTHREAD_START_ROUTINE)(LPVOID);

#define CreateThread rejoin_CreateThread
#define ResumeThread rejoin_ResumeThread
#define ExitThread rejoin_ExitThread
#define GetExitCodeThread rejoin_GetExitCodeThread
#define GetCurrentThreadId rejoin_GetCurrentThreadId
#define SetThreadPriority rejoin_SetThreadPriority

HANDLE CreateThread(void *security, size_t stack_size, LPTHREAD_START_ROUTINE body, LPVOID argument, DWORD flags,
                    LPDWORD id);
DWORD ResumeThread(HANDLE thread);

/* Ends a thread that was started through these headers, running no destructors. In any other it returns. */
void ExitThread(DWORD code);

BOOL GetExitCodeThread(HANDLE thread, LPDWORD code);
DWORD GetCurrentThreadId(void);

/* Every thread keeps the same priority. */
BOOL SetThreadPriority(HANDLE thread, int priority);

/* ---- Events, mutexes and semaphores ---- */

#define WAIT_OBJECT_0 0
#define WAIT_ABANDONED 0x80
#define WAIT_ABANDONED_0 WAIT_ABANDONED
#define WAIT_TIMEOUT 258
#define WAIT_FAILED 0xFFFFFFFF
#define MAXIMUM_WAIT_OBJECTS 64

#define CreateEvent rejoin_CreateEvent
#define SetEvent rejoin_SetEvent
#define ResetEvent rejoin_ResetEvent
#define CreateMutex rejoin_CreateMutex
#define ReleaseMutex rejoin_ReleaseMutex
#define CreateSemaphore rejoin_CreateSemaphore
#define ReleaseSemaphore rejoin_ReleaseSemaphore
#define WaitForSingleObject rejoin_WaitForSingleObject
#define WaitForMultipleObjects rejoin_WaitForMultipleObjects

HANDLE CreateEvent(void *security, BOOL manual, BOOL set, LPCSTR name);
BOOL SetEvent(HANDLE event);
BOOL ResetEvent(HANDLE event);
HANDLE CreateMutex(void *security, BOOL owned, LPCSTR name);
BOOL ReleaseMutex(HANDLE mutex);
HANDLE CreateSemaphore(void *security, LONG count, LONG most, LPCSTR name);
BOOL ReleaseSemaphore(HANDLE semaphore, LONG more, LONG *before);
DWORD WaitForSingleObject(HANDLE object, DWORD milliseconds);
DWORD WaitForMultipleObjects(DWORD count, const HANDLE *objects, BOOL all, DWORD milliseconds);

/* ---- Critical sections ---- */

typedef struct CRITICAL_SECTION {
  DWORD owner, depth, next_ticket, served;
} CRITICAL_SECTION, *LPCRITICAL_SECTION;

#define InitializeCriticalSection rejoin_InitializeCriticalSection
#define DeleteCriticalSection rejoin_DeleteCriticalSection
#define EnterCriticalSection rejoin_EnterCriticalSection
#define TryEnterCriticalSection rejoin_TryEnterCriticalSection
#define LeaveCriticalSection rejoin_LeaveCriticalSection

void InitializeCriticalSection(LPCRITICAL_SECTION section);
void DeleteCriticalSection(LPCRITICAL_SECTION section);
void EnterCriticalSection(LPCRITICAL_SECTION section);
BOOL TryEnterCriticalSection(LPCRITICAL_SECTION section);
void LeaveCriticalSection(LPCRITICAL_SECTION section);

#ifdef __GNUC__
#define InterlockedIncrement(place) __atomic_add_fetch(place, 1, __ATOMIC_SEQ_CST)
#define InterlockedDecrement(place) __atomic_sub_fetch(place, 1, __ATOMIC_SEQ_CST)
#define InterlockedExchange(place, value) __atomic_exchange_n(place, value, __ATOMIC_SEQ_CST)
#define InterlockedExchangeAdd(place, value) __atomic_fetch_add(place, value, __ATOMIC_SEQ_CST)
#define InterlockedCompareExchange(place, value, expected) __sync_val_compare_and_swap(place, expected, value)
#endif

#ifdef __cplusplus
}

#ifdef REJOIN_WIN32_WIDE_LONG
/* For a game that keeps the id in an unsigned long. As a template, it leaves a null id unambiguous. */
template <class Id>
inline HANDLE CreateThread(void *security, size_t stack_size, LPTHREAD_START_ROUTINE body, LPVOID argument,
                           DWORD flags, Id *id) {
  DWORD narrow = 0;
  HANDLE thread = CreateThread(security, stack_size, body, argument, flags | CREATE_SUSPENDED, &narrow);
  if (id) *id = narrow;
  if (thread && !(flags & CREATE_SUSPENDED)) ResumeThread(thread);
  return thread;
}
#endif
#endif

#endif
