/* What the two halves of the library that is preloaded into each game share. */
#include <dlfcn.h>
#include <stdint.h>
#include <time.h>

#define MICROSECOND INT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)

/* The function that ours of the same name hides. */
#define NEXT(name)                                   \
    ({                                               \
        static __typeof__(name) *next;               \
        if (!next) next = dlsym(RTLD_NEXT, #name);   \
        next;                                        \
    })

void pass_time(int64_t nanoseconds);
int64_t real_time(clockid_t clock);
void note_sleep(int64_t nanoseconds);
