// An Emscripten library: the game's way to the shell. What can be plain JavaScript is in shell/.
// SPDX-License-Identifier: MIT OR Apache-2.0

// By then the assets are unpacked, and no constructor of the game's has looked for its settings.
addAtInit("Module.restoreSaves(FS);");

addToLibrary({
  rejoin_page_open__deps: ["$GL", "$UTF8ToString"],
  /** @param {number} title @param {number} length */
  rejoin_page_open: (title, length) => {
    const attributes = { majorVersion: 2, alpha: false, antialias: false, depth: false };
    Module.host.open(UTF8ToString(title, length));
    if (!GL.currentContext) GL.makeContextCurrent(GL.createContext(Module.canvas, attributes));
    return Boolean(GL.currentContext);
  },
  /** @param {number} size */
  rejoin_page_refresh: (size) => HEAPU32.set(Module.host.refresh(), size / 4),
  /** @param {number} shown */
  rejoin_page_show_pointer: (shown) => Module.canvas.style.setProperty("cursor", shown ? "auto" : "none"),
  rejoin_page_next_event__deps: ["$stringToUTF8"],
  /** @param {number} line */
  rejoin_page_next_event: (line) => stringToUTF8(Module.host.input.next() ?? "", line, 64) > 0,
  /** @param {number} rate */
  rejoin_page_sound_wanted: (rate) => Module.host.speakers.wanted(rate),
  /** @param {number} samples @param {number} count */
  rejoin_page_play: (samples, count) => Module.host.speakers.play(HEAPF32.subarray(samples / 4, samples / 4 + count)),

  rejoin_page_may_pause: () => Module.turns.mayPause,
  rejoin_page_is_overdue: () => Module.turns.isOverdue(),
  rejoin_page_pause_until_frame: async () => Module.turns.untilFrame(),
  /** @param {number} milliseconds */
  rejoin_page_pause_for: async (milliseconds) => Module.turns.sleep(milliseconds),

  rejoin_page_hand_over__deps: ["$dynCall", "$handleException"],
  /**
   * Calls a function that leaves by throwing, as Emscripten's `exit` and `glutMainLoop` do, and then
   * pauses main for good. The exception would otherwise destroy the C++ objects on its stack.
   * @param {number} leave @param {number} argument
   */
  rejoin_page_hand_over: async (leave, argument) => {
    const never = Module.turns.forever();
    try {
      dynCall("vi", leave, [argument]);
    } catch (thrown) {
      handleException(thrown);
    }
    return never;
  },
});
