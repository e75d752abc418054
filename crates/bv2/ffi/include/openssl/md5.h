/* OpenSSL's one-shot MD5.
 * SPDX-License-Identifier: GPL-3.0-or-later */

#ifndef REJOIN_OPENSSL_MD5_H
#define REJOIN_OPENSSL_MD5_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MD5_DIGEST_LENGTH 16

/* Returns `digest`, or if that is null a buffer that the next such call overwrites. */
unsigned char *MD5(const unsigned char *bytes, size_t size, unsigned char *digest);

#ifdef __cplusplus
}
#endif

#endif
