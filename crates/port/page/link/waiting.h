/* SPDX-License-Identifier: MIT OR Apache-2.0 */

/* Lets the browser show the canvas, and returns at the next frame. In a callback it returns at once. */
void rejoin_page_await_frame(void);
