// Figures and names as people read them.

/** @type {Record<GameType, string>} */
export const GAME_TYPES = { dm: "Deathmatch", tdm: "Team deathmatch", ctf: "Capture the flag", champion: "Champion" };
export const ROLES = { viewer: "Viewer", moderator: "Moderator", owner: "Owner" };
export const BAN_LENGTHS = { 3600: "An hour", 86400: "A day", 604800: "A week", 2592000: "30 days", "": "For ever" };

/** @param {GameType} type */
export const hasTeams = (type) => type === "tdm" || type === "ctf";

/** @param {number} at Seconds since 1970. */
export const dateAndTime = (at) => new Date(at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {number} at */
export const timeOfDay = (at) => new Date(at * 1000).toLocaleTimeString([], { timeStyle: "short", hourCycle: "h23" });

/** @param {number} seconds */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number | null} at When a ban or a mute ends. */
export const ending = (at) => (at ? dateAndTime(at) : "Never");

/** An amount with separators. Ports and ids are no amounts. @param {number} amount @param {number} [decimals] */
export const count = (amount, decimals = 0) => amount.toLocaleString([], { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

/** @param {number} bytes A second. */
export const rate = (bytes) => (bytes < 1e6 ? `${count(bytes / 1e3, 1)} kB/s` : `${count(bytes / 1e6, 1)} MB/s`);

/** @param {string} map @param {{game?: string, checksum?: string}} [which] Tells apart the files that have had this name. */
export const picture = (map, which) => `maps/${encodeURIComponent(map)}/picture.svg?${new URLSearchParams(which)}`;
