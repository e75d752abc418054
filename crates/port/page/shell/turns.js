// The game's main and the browser take turns on one thread.
// SPDX-License-Identifier: MIT OR Apache-2.0

const FRAME_MILLISECONDS = 1000 / 60;
/** A display's frames come a little early or late, and one of 60 a second must not be passed over. */
const JITTER_MILLISECONDS = 3;
const LONGEST_TURN_MILLISECONDS = 100;

export class Turns {
  /** Whether it is main that runs now. Otherwise the game is in a callback, which cannot be paused. */
  mayPause = false;
  #resumedAt = 0;
  #frameDue = 0;

  /** @param {() => Promise<unknown>} main */
  async run(main) {
    this.#resume();
    await main().finally(() => (this.mayPause = false));
  }

  isOverdue() {
    return this.mayPause && performance.now() - this.#resumedAt > LONGEST_TURN_MILLISECONDS;
  }

  /** Old games count on at most 60 frames a second, whatever the display can do. */
  async untilFrame() {
    this.mayPause = false;
    let now;
    do now = await new Promise(requestAnimationFrame);
    while (now < this.#frameDue - JITTER_MILLISECONDS);
    this.#frameDue = Math.max(this.#frameDue + FRAME_MILLISECONDS, now);
    this.#resume();
  }

  /** @param {number} milliseconds */
  async sleep(milliseconds) {
    this.mayPause = false;
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    this.#resume();
  }

  forever() {
    this.mayPause = false;
    return new Promise(() => {});
  }

  #resume() {
    [this.mayPause, this.#resumedAt] = [true, performance.now()];
  }
}
