/* libcurl on a machine from which no host can be reached. Compile adapter/curl.cpp with the game.
 * SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef REJOIN_CURL_H
#define REJOIN_CURL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void CURL;

typedef enum {
  CURLE_OK = 0,
  CURLE_URL_MALFORMAT = 3,
  CURLE_COULDNT_CONNECT = 7,
  CURLE_BAD_FUNCTION_ARGUMENT = 43
} CURLcode;

/* An int, because an enum may not come just before `...`. */
typedef int CURLoption;

enum {
  CURLOPT_TIMEOUT = 13,
  CURLOPT_CONNECTTIMEOUT = 78,
  CURLOPT_NOSIGNAL = 99,
  CURLOPT_WRITEDATA = 10001,
  CURLOPT_URL = 10002,
  CURLOPT_POSTFIELDS = 10015,
  CURLOPT_WRITEFUNCTION = 20011
};

CURL *curl_easy_init(void);
CURLcode curl_easy_setopt(CURL *request, CURLoption option, ...);

/* Sends nothing and never calls the write function. With a URL, it gives CURLE_COULDNT_CONNECT. */
CURLcode curl_easy_perform(CURL *request);
void curl_easy_cleanup(CURL *request);

/* Percent-encodes `length` bytes, or with 0 all before the NUL. Give the result to curl_free. */
char *curl_easy_escape(CURL *request, const char *text, int length);
char *curl_escape(const char *text, int length);
void curl_free(void *escaped);

/* The half of curl_easy_setopt that is not variadic. `text` is null unless the option is the URL. */
CURLcode rejoin_bv2_curl_set(CURL *request, CURLoption option, const char *text);

#ifdef __cplusplus
}
#endif

#endif
