/* What games do with contexts, through the real GLX and SDL2. scripts/test-preload runs each story
 * on a display with the library preloaded. */
#include <GL/gl.h>
#include <GL/glx.h>
#include <SDL.h>
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 32, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff };

static Display *display;
static GLXFBConfig config;
static Window window;

static void open_window(void) {
    int count, wanted[] = {GLX_DOUBLEBUFFER, True, GLX_RED_SIZE, 8, GLX_DEPTH_SIZE, 24, None};
    XInitThreads();
    display = XOpenDisplay(NULL);
    config = *glXChooseFBConfig(display, 0, wanted, &count);
    XVisualInfo *visual = glXGetVisualFromFBConfig(display, config);
    Window root = DefaultRootWindow(display);
    XSetWindowAttributes look = {.colormap = XCreateColormap(display, root, visual->visual, AllocNone)};
    window = XCreateWindow(display, root, 0, 0, SIDE, SIDE, 0, visual->depth, InputOutput, visual->visual, CWColormap, &look);
    XMapWindow(display, window);
}

static GLXContext create(GLXContext share) {
    return glXCreateNewContext(display, config, GLX_RGBA_TYPE, share, True);
}

static void use(GLXContext context) {
    assert(glXMakeCurrent(display, context ? window : None, context));
    assert(!context || !strncmp((const char *)glGetString(GL_VERSION), "1.", 2));
}

/* Returns the colour that the X server has in the middle of the current window. */
static unsigned long on_screen(void) {
    XImage *image = XGetImage(glXGetCurrentDisplay(), glXGetCurrentDrawable(), SIDE / 2, SIDE / 2, 1, 1, AllPlanes, ZPixmap);
    return XGetPixel(image, 0, 0) & 0xffffff;
}

static unsigned long shown(void) {
    glXSwapBuffers(display, window);
    return on_screen();
}

static void fill(void) {
    glRectf(-1, -1, 1, 1);
}

static void shared_contexts_share_lists_but_not_state(void) {
    open_window();
    GLXContext first = create(NULL), second = create(first), stranger = create(NULL);
    use(first);
    GLuint list = glGenLists(1);
    glNewList(list, GL_COMPILE);
    fill();
    glEndList();
    glColor3f(1, 0, 0);

    use(second);
    glColor3f(0, 1, 0);
    glCallList(list);
    assert(shown() == GREEN);
    use(stranger);
    assert(!glIsList(list));
    use(first);
    glCallList(list);
    assert(shown() == RED);

    glXDestroyContext(display, first);
    glColor3f(0, 0, 1);
    glCallList(list);
    assert(shown() == BLUE);
    use(second);
    glCallList(list);
    assert(shown() == GREEN);
}

static void *choose_green(void *context) {
    use(context);
    glColor3f(0, 1, 0);
    use(NULL);
    return NULL;
}

static void *be_refused(void *context) {
    assert(!glXMakeCurrent(display, window, context));
    assert(!glXGetCurrentContext());
    return NULL;
}

static void on_a_thread(void *(*task)(void *), GLXContext context) {
    pthread_t thread;
    pthread_create(&thread, NULL, task, context);
    pthread_join(thread, NULL);
}

static void a_context_moves_between_threads(void) {
    open_window();
    GLXContext context = create(NULL);
    on_a_thread(choose_green, context);
    use(context);
    on_a_thread(choose_green, create(NULL));
    on_a_thread(be_refused, create(context));
    fill();
    assert(shown() == GREEN);
}

static void a_modern_context_is_refused(void) {
    open_window();
    PFNGLXCREATECONTEXTATTRIBSARBPROC create_with = (void *)glXGetProcAddress((const GLubyte *)"glXCreateContextAttribsARB");
    int modern[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 3, GLX_CONTEXT_MINOR_VERSION_ARB, 3, None};
    int old[] = {GLX_CONTEXT_MAJOR_VERSION_ARB, 2, GLX_CONTEXT_MINOR_VERSION_ARB, 1, None};
    assert(!create_with(display, config, NULL, True, modern));
    use(create_with(display, config, NULL, True, old));
    assert(!glXGetProcAddress((const GLubyte *)"glCreateShader"));
    assert(glXGetProcAddress((const GLubyte *)"glRectf"));
}

static void sdl_makes_its_window_again(void) {
    for (int round = 0; round < 3; round++) {
        assert(SDL_Init(SDL_INIT_VIDEO) == 0);
        SDL_Window *game = SDL_CreateWindow("", 0, 0, SIDE, SIDE, SDL_WINDOW_OPENGL);
        SDL_GLContext context = SDL_GL_CreateContext(game);
        assert(!glIsEnabled(GL_BLEND));
        glEnable(GL_BLEND);
        glColor3f(round == 0, round == 1, round == 2);
        ((void (*)(float, float, float, float))SDL_GL_GetProcAddress("glRectf"))(-1, -1, 1, 1);
        SDL_GL_SwapWindow(game);
        assert(on_screen() == (unsigned long)RED >> 8 * round);
        SDL_GL_DeleteContext(context);
        SDL_Quit();
    }
}

static void sdls_own_renderer_draws(void) {
    assert(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_Renderer *renderer = SDL_CreateRenderer(SDL_CreateWindow("", 0, 0, SIDE, SIDE, 0), -1, 0);
    SDL_RendererInfo about;
    assert(SDL_GetRendererInfo(renderer, &about) == 0 && !strcmp(about.name, "opengl"));
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, 1, 1);
    assert(SDL_UpdateTexture(texture, NULL, &(Uint32){0xff000000 | BLUE}, 4) == 0);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_RenderPresent(renderer);
    assert(on_screen() == BLUE);
}

static void tidy_up(void) {
    GLXContext context = glXGetCurrentContext();
    fill();
    glXSwapBuffers(display, window);
    assert(glXMakeCurrent(display, None, NULL) && glXMakeCurrent(display, window, context));
    glXDestroyContext(display, context);
}

static void an_exit_handler_still_calls_gl(void) {
    atexit(tidy_up);
    open_window();
    use(create(NULL));
    fill();
}

static void a_child_process_is_unharmed(void) {
    open_window();
    use(create(NULL));
    assert(system("! grep -q 'libGLX\\|libX11' /proc/self/maps") == 0);
}

int main(int count, char **arguments) {
#define STORY(name) {#name, name}
    const struct { const char *name; void (*tell)(void); } stories[] = {
        STORY(shared_contexts_share_lists_but_not_state),
        STORY(a_context_moves_between_threads),
        STORY(a_modern_context_is_refused),
        STORY(sdl_makes_its_window_again),
        STORY(sdls_own_renderer_draws),
        STORY(an_exit_handler_still_calls_gl),
        STORY(a_child_process_is_unharmed),
    };
    for (size_t i = 0; i < sizeof stories / sizeof *stories; i++) {
        if (count == 1) puts(stories[i].name);
        else if (!strcmp(arguments[1], stories[i].name)) return stories[i].tell(), 0;
    }
    return count != 1;
}
