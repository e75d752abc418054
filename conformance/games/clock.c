/* A pretend clock and pretend chance for a game's main thread, so that every run is the same.
 *
 * Time passes only when the game shows a frame, sleeps, or spins on the clock. The graphics driver
 * and the other threads keep the real clock, because how often they ask differs from run to run. */
#define _GNU_SOURCE
#include "shim.h"

#include <link.h>
#include <poll.h>
#include <pwd.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/select.h>
#include <sys/time.h>
#include <unistd.h>

#define START (1700000000 * SECOND)
/* A game that reads the clock this often while it stands still is waiting for it. */
#define READS_OF_A_SPIN 2000

static int64_t now = START;
static int reads;

void pass_time(int64_t nanoseconds) {
    now += nanoseconds;
    reads = 0;
}

int64_t real_time(clockid_t clock) {
    struct timespec time;
    NEXT(clock_gettime)(clock, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static bool is_game(void *caller) {
    static const char *const drivers[] = {"_dri.so", "libgallium", "libLLVM", "_mesa.so", "libxcb", "libX11"};
    static __thread pid_t thread, process;
    if (!thread) thread = gettid(), process = getpid();
    struct dl_find_object found;
    if (thread != process || _dl_find_object(caller, &found) != 0) return false;
    for (size_t i = 0; i < sizeof drivers / sizeof *drivers; i++)
        if (strstr(found.dlfo_link_map->l_name, drivers[i])) return false;
    return true;
}

#define CALLED_BY_GAME is_game(__builtin_return_address(0))

static int64_t read_clock(void) {
    if (++reads > READS_OF_A_SPIN) pass_time(MILLISECOND);
    return now;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
    if (!CALLED_BY_GAME) return NEXT(clock_gettime)(clock, time);
    bool is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE;
    int64_t reading = read_clock() - (is_date ? 0 : START - SECOND);
    *time = (struct timespec){reading / SECOND, reading % SECOND};
    return 0;
}

int gettimeofday(struct timeval *time, void *zone) {
    if (!CALLED_BY_GAME) return NEXT(gettimeofday)(time, zone);
    int64_t reading = read_clock();
    *time = (struct timeval){reading / SECOND, reading % SECOND / MICROSECOND};
    return 0;
}

time_t time(time_t *result) {
    if (!CALLED_BY_GAME) return NEXT(time)(result);
    time_t seconds = read_clock() / SECOND;
    if (result) *result = seconds;
    return seconds;
}

clock_t clock(void) {
    return CALLED_BY_GAME ? (read_clock() - START) / (SECOND / CLOCKS_PER_SEC) : NEXT(clock)();
}

static void doze(int64_t nanoseconds) {
    pass_time(nanoseconds);
    note_sleep(nanoseconds);
}

int nanosleep(const struct timespec *span, struct timespec *left) {
    if (!CALLED_BY_GAME) return NEXT(nanosleep)(span, left);
    if (span->tv_sec || span->tv_nsec) doze(span->tv_sec * SECOND + span->tv_nsec);
    return 0;
}

int usleep(useconds_t span) {
    if (!CALLED_BY_GAME) return NEXT(usleep)(span);
    if (span) doze(span * MICROSECOND);
    return 0;
}

int select(int count, fd_set *in, fd_set *out, fd_set *failed, struct timeval *limit) {
    if (!limit || !timerisset(limit) || !CALLED_BY_GAME) return NEXT(select)(count, in, out, failed, limit);
    int ready = NEXT(select)(count, in, out, failed, &(struct timeval){0});
    if (ready == 0) doze(limit->tv_sec * SECOND + limit->tv_usec * MICROSECOND);
    return ready;
}

int poll(struct pollfd *files, nfds_t count, int limit) {
    if (limit <= 0 || !CALLED_BY_GAME) return NEXT(poll)(files, count, limit);
    int ready = NEXT(poll)(files, count, 0);
    if (ready == 0) doze(limit * MILLISECOND);
    return ready;
}

ssize_t getrandom(void *bytes, size_t count, unsigned flags) {
    if (!CALLED_BY_GAME) return NEXT(getrandom)(bytes, count, flags);
    memset(bytes, 0x5a, count);
    return count;
}

/* This is std::random_device's one source of numbers, which otherwise asks the processor. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
    static unsigned seed;
    (void)device;
    return rand_r(&seed);
}

/* Some games look for the home folder here, and some show the player's name. */
struct passwd *getpwuid(uid_t user) {
    static struct passwd player = {.pw_name = "player", .pw_passwd = "", .pw_gecos = "player", .pw_shell = "/bin/sh"};
    player.pw_uid = user;
    player.pw_dir = getenv("HOME");
    return &player;
}
