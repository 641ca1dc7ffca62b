// What wasm-bindgen makes of `site/engine`.
export function initSync(options: { module: WebAssembly.Module }): void;
export function ask(request: string): string;
export function think(request: string): string;
export function sourceOfKnowledge(game: string): string | undefined;
export function supply(game: string, weights: Uint8Array, book: Uint8Array): void;
