// What the site's builder, internal/site, supplies to the scripts.

/** Go's runtime support, which defines the global `Go`. */
declare module "go:wasm_exec" {}

declare class Go {
  importObject: WebAssembly.Imports;
  argv: string[];
  env: Record<string, string>;
  exited: boolean;
  exit: (code: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** In sw.js: a hash that changes whenever a file of the site does. */
declare const YARNLAB_BUILD: string;

/** In sw.js: the files of the playground, relative to it. */
declare const YARNLAB_FILES: string[];

/** In yarnlab.js: the style sheet of an embed. */
declare const YARNLAB_CSS: string;

/** The file of frames for each embed of the gallery, by its attributes. */
declare const YARNLAB_FRAMES: Record<string, string | undefined>;

/** The format of recordings that this release writes. */
declare const YARNLAB_FRAMES_FORMAT: number;

/** The size of yarnlab.wasm. */
declare const YARNLAB_WASM_BYTES: number;
