#ifndef STORIES_H
#define STORIES_H

#include <windows.h>

#define CHECK(claim) ((claim) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #claim), exit(1)))

void playInOwnLoop();
void playFrameByFrame();
void countTicks();
void misuseTheWindow();
void uploadTightImage();
void runThreads();
void postToAccountServer();
void hashPasswords();
void useFiles();

#endif
