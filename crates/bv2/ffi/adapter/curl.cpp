// The one curl function that Rust cannot define, being variadic.
// SPDX-License-Identifier: GPL-3.0-or-later

#include <curl/curl.h>
#include <stdarg.h>

CURLcode curl_easy_setopt(CURL *request, CURLoption option, ...) {
  va_list value;
  va_start(value, option);
  const char *text = option == CURLOPT_URL ? va_arg(value, const char *) : 0;
  va_end(value);
  return rejoin_bv2_curl_set(request, option, text);
}
