// What the shell and the library use of Emscripten's runtime.

interface FileNode {
  id: number;
  mode: number;
  mtime: number;
  usedBytes: number;
  contents: Record<string, FileNode> | Uint8Array;
}

interface Files {
  root: FileNode;
  isFile(mode: number): boolean;
  isDir(mode: number): boolean;
  lookupPath(path: string): { node: FileNode };
  mkdirTree(path: string): void;
  chdir(path: string): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

interface Game {
  ENV: Record<string, string>;
  FS: Files;
  callMain(words: string[]): Promise<number>;
}

declare const Module: { canvas: HTMLCanvasElement; host: import("./shell/host.js").Host; turns: import("./shell/turns.js").Turns };
declare const GL: { currentContext?: object; createContext(canvas: HTMLCanvasElement, attributes: object): number; makeContextCurrent(context: number): void };
declare const HEAPU32: Uint32Array;
declare const HEAPF32: Float32Array;
declare function addAtInit(code: string): void;
declare function addToLibrary(functions: object): void;
declare function UTF8ToString(address: number, length: number): string;
declare function stringToUTF8(text: string, address: number, room: number): number;
declare function dynCall(signature: string, address: number, values: number[]): void;
declare function handleException(thrown: unknown): void;
