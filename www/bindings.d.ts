/** What wasm-bindgen generates for `viewer/src/lib.rs`. */
declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  start(bundle: Uint8Array, front: Uint8Array): void;
  open_file(file: Uint8Array): void;
};
