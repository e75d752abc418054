/* POSIX threads that have finished by the time that they are started, for a target that has no
 * threads or a run that must repeat. Include it before the game's source, and compile adapter/win32.c with the game.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_WIN32_INLINE_PTHREAD_H
#define REJOIN_WIN32_INLINE_PTHREAD_H

#ifdef __wasi__
/* An older wasi-libc has the types, but no pthread.h. */
#define __NEED_pthread_t
#define __NEED_pthread_attr_t
#include <bits/alltypes.h>
#else
#include <pthread.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Stores the id, which is never 0, before it runs the body. */
int rejoin_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*body)(void *), void *argument);

/* Accepts any id, since a thread may detach itself by one that its creator has yet to copy. */
int rejoin_pthread_detach(pthread_t id);

/* The results of the last 64 threads are kept. Any other id gives ESRCH. */
int rejoin_pthread_join(pthread_t id, void **result);

/* Jumps back to where the thread was started, running no destructors. In WebAssembly, which cannot
 * jump, and outside a thread, it returns. */
void rejoin_pthread_exit(void *result);

#ifdef __cplusplus
}
#endif

#define pthread_create rejoin_pthread_create
#define pthread_detach rejoin_pthread_detach
#define pthread_join rejoin_pthread_join
#define pthread_exit rejoin_pthread_exit

#endif
