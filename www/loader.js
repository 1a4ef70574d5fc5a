// Unpacks the viewer and hands it the bundle. `wasm_bindgen` comes from the bindings that precede this script.

/**
 * @param {string} id The element whose text is base64.
 * @returns {Uint8Array<ArrayBuffer>}
 */
function embeddedBytes(id) {
  let binary;
  try {
    binary = atob(document.getElementById(id)?.textContent ?? "");
  } catch (cause) {
    throw new Error("the file is damaged, or was cut short", { cause });
  }
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes;
}

/** Judging blocks the page, so the message must be on the screen first. A tab in the background has no frames. */
function painted() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

/** @param {unknown} error */
function showFailure(error) {
  const status = document.getElementById("status");
  if (status) {
    const reason = error instanceof Error ? error.message : String(error);
    status.textContent = `This report cannot be shown: ${reason}.`;
    status.setAttribute("role", "alert");
    status.hidden = false;
  }
}

async function openReport() {
  const unzipped = new Blob([embeddedBytes("viewer")]).stream().pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: await new Response(unzipped).arrayBuffer() });
  await painted();
  wasm_bindgen.start(embeddedBytes("bundle"), document.getElementById("bundle")?.dataset.oracle ?? "");
  document.getElementById("status")?.toggleAttribute("hidden", true);
}

document.addEventListener("DOMContentLoaded", () => openReport().catch(showFailure));
// A panic in the viewer arrives as a trap, and would otherwise leave a page that silently does nothing.
window.addEventListener("error", (event) => showFailure(event.error ?? event.message));
