/* Plays a game from the file `$PLAYER_SCRIPT`, whose lines are "FRAME ACTION ARGUMENT" in order.
 *
 * Input goes in through the X server and pictures come out of it, so neither depends on who draws.
 * Whatever is found out goes into files beside the script. */
#define _GNU_SOURCE
#include "shim.h"

#include <GL/gl.h>
#include <GL/glx.h>
#include <X11/extensions/XTest.h>
#include <err.h>
#include <libgen.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Display *display;
static Window window;
static int64_t slept_in_frame;

static FILE *open_result(const char *name, const char *mode) {
    char *script = strdupa(getenv("PLAYER_SCRIPT")), *path;
    if (asprintf(&path, "%s/%s", dirname(script), name) < 0) err(1, "%s", name);
    FILE *file = fopen(path, mode);
    if (!file) err(1, "%s", path);
    free(path);
    return file;
}

static void save_picture(const char *name) {
    XWindowAttributes size;
    XGetWindowAttributes(display, window, &size);
    XImage *image = XGetImage(display, window, 0, 0, size.width, size.height, AllPlanes, ZPixmap);
    if (!image) errx(1, "the window is not all on the screen");
    FILE *file = open_result(name, "w");
    fprintf(file, "P6\n%d %d\n255\n", size.width, size.height);
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            for (int shift = 16; shift >= 0; shift -= 8) putc_unlocked(XGetPixel(image, x, y) >> shift, file);
    fclose(file);
    XDestroyImage(image);
}

/* Asks the driver itself how it has been drawing: with a shader, or with its own matrices. */
static void save_pipeline(const char *name) {
    void *(*load)(const char *) = dlsym(dlopen("libGLX.so.0", RTLD_LAZY), "glXGetProcAddress");
    void (*get)(GLenum, GLfloat *) = load("glGetFloatv");
    GLfloat program = 0, projection[16] = {0}, modelview[16] = {0};
    get(GL_CURRENT_PROGRAM, &program);
    get(GL_PROJECTION_MATRIX, projection);
    get(GL_MODELVIEW_MATRIX, modelview);
    bool has_moved = false;
    for (int i = 0; i < 16; i++) has_moved |= projection[i] != (i % 5 == 0) || modelview[i] != (i % 5 == 0);
    FILE *file = open_result(name, "a");
    fputs(program && !has_moved ? "shader\n" : "fixed\n", file);
    fclose(file);
}

static void save_times(const char *name) {
    FILE *file = open_result(name, "a");
    fprintf(file, "%f %f\n", (double)real_time(CLOCK_PROCESS_CPUTIME_ID) / SECOND, (double)real_time(CLOCK_MONOTONIC) / SECOND);
    fclose(file);
}

static void save_libraries(const char *name) {
    FILE *file = open_result(name, "w");
    for (struct link_map *library = _r_debug.r_map; library; library = library->l_next)
        if (library->l_name[0] == '/') fprintf(file, "%s\n", library->l_name);
    fclose(file);
}

static void move_pointer(const char *place) {
    int x, y;
    Window child;
    if (sscanf(place, "%d %d", &x, &y) != 2) errx(1, "\"%s\" is not a place", place);
    XTranslateCoordinates(display, window, DefaultRootWindow(display), x, y, &x, &y, &child);
    XTestFakeMotionEvent(display, -1, x, y, CurrentTime);
}

static void nudge_pointer(const char *distance) {
    int x, y;
    if (sscanf(distance, "%d %d", &x, &y) != 2) errx(1, "\"%s\" is not a distance", distance);
    XTestFakeRelativeMotionEvent(display, x, y, CurrentTime);
}

static void hold(const char *name, bool is_down) {
    int button;
    KeyCode key = XKeysymToKeycode(display, XStringToKeysym(name));
    if (sscanf(name, "Button%d", &button) == 1) XTestFakeButtonEvent(display, button, is_down, CurrentTime);
    else if (key) XTestFakeKeyEvent(display, key, is_down, CurrentTime);
    else errx(1, "there is no key called \"%s\"", name);
}

static void act(const char *action, const char *argument) {
    if (!strcmp(action, "down")) hold(argument, true);
    else if (!strcmp(action, "up")) hold(argument, false);
    else if (!strcmp(action, "move")) move_pointer(argument);
    else if (!strcmp(action, "nudge")) nudge_pointer(argument);
    else if (!strcmp(action, "picture")) save_picture(argument);
    else if (!strcmp(action, "pipeline")) save_pipeline(argument);
    else if (!strcmp(action, "times")) save_times(argument);
    else if (!strcmp(action, "libraries")) save_libraries(argument);
    else errx(1, "there is no action called \"%s\"", action);
}

/* Finds the game's window, and places it and gives it the keyboard as a window manager would. */
static void follow_window(void) {
    static Display *(*current_display)(void);
    static Window (*current_window)(void);
    if (!current_display) {
        void *gl = dlopen("libGL.so.1", RTLD_LAZY);
        current_display = dlsym(gl, "glXGetCurrentDisplay");
        current_window = dlsym(gl, "glXGetCurrentDrawable");
    }
    display = current_display();
    if (!display) errx(1, "the game showed a frame without a GLX context");
    if (window == current_window()) return;
    window = current_window();
    XMoveWindow(display, window, 0, 0);
    XSetInputFocus(display, window, RevertToPointerRoot, CurrentTime);
}

static void end_frame(void) {
    static FILE *script;
    static int frame, due;
    static char action[16], argument[64];
    if (!script && !(script = fopen(getenv("PLAYER_SCRIPT"), "re"))) err(1, "PLAYER_SCRIPT");
    slept_in_frame = 0;
    follow_window();
    for (frame++; due <= frame;) {
        if (due) act(action, argument);
        if (fscanf(script, "%d %15s %63[^\n]", &due, action, argument) != 3) _exit(0);
    }
    /* After this the input is in the game's queue, however busy the machine is. */
    XSync(display, False);
    pass_time(atoi(getenv("PLAYER_FRAME_MS")) * MILLISECOND);
}

/* A game that draws only after input would wait for ever, so a second's sleep counts as a frame. */
void note_sleep(int64_t nanoseconds) {
    if (window && (slept_in_frame += nanoseconds) >= SECOND) end_frame();
}

/* One of these may call another, which is still one frame. */
#define SWAP(name, parameters, arguments) \
    void name parameters {                \
        swaps_under_way++;                \
        NEXT(name) arguments;             \
        if (!--swaps_under_way) end_frame(); \
    }

static int swaps_under_way;
SWAP(glXSwapBuffers, (Display *on, GLXDrawable drawable), (on, drawable))
SWAP(SDL_GL_SwapBuffers, (void), ())
SWAP(SDL_GL_SwapWindow, (void *sdl_window), (sdl_window))
