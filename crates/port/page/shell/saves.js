// Keeps in IndexedDB whatever the game writes, wherever that is. Emscripten's IDBFS keeps only
// folders that hold no shipped files, and says nothing when it fails.
// SPDX-License-Identifier: MIT OR Apache-2.0

import { log, warn } from "./cover.js";

const SAVE_EVERY_MILLISECONDS = 500;
const FLEETING = ["/dev", "/proc", "/tmp"];
/** What stands for a folder where a file has its bytes, and its stamp. */
const FOLDER = "folder";
/** A stamp that no file has, so the next attempt takes it for changed. */
const UNSAVED = "unsaved";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
}

/** Two games must not mix their files, even if a porter serves them in turn at one address. @param {string} game */
function openDatabase(game) {
  const request = indexedDB.open(`rejoin ${game} ${new URL(".", import.meta.url).pathname}`);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return result(request);
}

/**
 * Gives each path a stamp that changes when its file does.
 * @param {Files} files @param {FileNode} folder @param {string} prefix @param {Map<string, string>} stamps
 */
function survey(files, folder = files.root, prefix = "", stamps = new Map()) {
  for (const [name, node] of Object.entries(folder.contents)) {
    const path = `${prefix}/${name}`;
    if (files.isFile(node.mode)) stamps.set(path, `${node.id} ${node.mtime} ${node.usedBytes}`);
    if (files.isDir(node.mode) && !FLEETING.includes(path)) survey(files, node, path, stamps.set(path, FOLDER));
  }
  return stamps;
}

/** Reads past Emscripten's streams, which are closed once the game has exited. @param {Files} files @param {string} path */
function read(files, path) {
  const { contents, usedBytes } = files.lookupPath(path).node;
  return new Uint8Array(/** @type {Uint8Array | null} */ (contents)?.subarray(0, usedBytes) ?? []);
}

/**
 * Saves these paths as they are now, all or none.
 * @param {Files} files @param {IDBDatabase} database @param {string[]} paths @param {Map<string, string>} stamps
 */
async function save(files, database, paths, stamps) {
  const transaction = database.transaction("files", "readwrite");
  const store = transaction.objectStore("files");
  for (const path of paths) {
    if (!stamps.has(path)) store.delete(path);
    else store.put(stamps.get(path) === FOLDER ? FOLDER : read(files, path), path);
  }
  transaction.commit();
  await new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
}

/** @param {Files} files @param {IDBDatabase} database @param {AbortSignal} ended */
function saveChanges(files, database, ended) {
  let known = survey(files);
  const attempt = () => {
    const [before, now] = [known, survey(files)];
    const changed = [...new Set([...before.keys(), ...now.keys()])].filter((path) => before.get(path) !== now.get(path));
    known = now;
    if (changed.length === 0) return;
    save(files, database, changed, now).then(() => warn(""), (cause) => {
      for (const path of changed) known.set(path, UNSAVED);
      complain(cause);
    });
  };
  setInterval(attempt, SAVE_EVERY_MILLISECONDS);
  ended.addEventListener("abort", attempt);
  for (const leaving of ["beforeunload", "visibilitychange"]) addEventListener(leaving, attempt);
}

/** @param {unknown} cause */
function complain(cause) {
  warn(`This browser is not keeping the game's saved files: ${cause}`);
}

/**
 * Fetches the saved files. The function that it gives lays them over the shipped ones, and saves changes from then on.
 * @param {string} game @param {AbortSignal} ended @returns {Promise<(files: Files) => void>}
 */
export async function loadSaves(game, ended) {
  try {
    const database = await openDatabase(game);
    const store = database.transaction("files").objectStore("files");
    const [paths, contents] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
    return (files) => {
      for (const [index, path] of paths.entries()) restore(files, String(path), contents[index]);
      saveChanges(files, database, ended);
    };
  } catch (cause) {
    return () => complain(cause);
  }
}

/** @param {Files} files @param {string} path @param {Uint8Array | "folder"} content */
function restore(files, path, content) {
  try {
    files.mkdirTree(content === FOLDER ? path : path.slice(0, path.lastIndexOf("/")));
    if (content !== FOLDER) files.writeFile(path, content);
  } catch {
    log(`The saved ${path} is left out, since something that the game now ships is in its place.`);
  }
}
