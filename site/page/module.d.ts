/** What wasm-bindgen makes of `site/engine`. */
interface EngineModule {
  initSync(options: { module: WebAssembly.Module }): void;
  ask(request: string): string;
  /** Only the whole engine has it. */
  consult(request: string): string;
  think(request: string): string;
  canSearch(game: string): boolean;
  sourceOfKnowledge(game: string): string | undefined;
  supply(game: string, weights: Uint8Array, book: Uint8Array): void;
}
