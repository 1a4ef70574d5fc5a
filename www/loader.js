// Starts the viewer, and does for it what only a page can. `wasm_bindgen` comes from the bindings before this script.
/* exported saveFile, savePage, copyText, chooseFile, setUnsaved, loadText, storeText */

const NOTICE_MILLISECONDS = 4000;
/** A browser cannot hold much more, and a real report is far smaller. */
const LARGEST_FILE = 1 << 30;
/** The head has the style sheet and the viewer, and nothing of the run but its title. */
let head = "";
let isUnsaved = false;
let isRunning = false;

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

/** Undoes the packer's `base85`. */
function packedViewer() {
  const element = document.getElementById("viewer");
  const digits = element?.textContent?.replace(/\s/g, "") ?? "";
  const bytes = new DataView(new ArrayBuffer(digits.length));
  for (let group = 0; 5 * group < digits.length; group++) {
    let number = 0;
    for (let index = 5 * group; index < 5 * group + 5; index++) {
      number = 85 * number + digits.charCodeAt(index) - 40;
    }
    bytes.setUint32(4 * group, number);
  }
  return bytes.buffer.slice(0, Number(element?.dataset.bytes));
}

/**
 * @param {string} text
 * @param {"status" | "alert"} role An alert stays until it is dismissed.
 */
function notify(text, role) {
  document.querySelector(".notice")?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice", role });
  const dismiss = Object.assign(document.createElement("button"), { textContent: "Dismiss" });
  dismiss.addEventListener("click", () => notice.remove());
  document.body.append(notice);
  notice.append(text, ...(role === "alert" ? [dismiss] : []));
  role === "status" && setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
}

/** @param {unknown} error */
function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
function showFailure(error) {
  const status = document.getElementById("status");
  if (status) {
    status.textContent = `Only the plain form of this report can be shown: ${reasonOf(error)}.`;
    status.setAttribute("role", "alert");
  } else {
    notify(`This report cannot be shown in full: ${reasonOf(error)}.`, "alert");
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/**
 * @param {string} name
 * @param {string} body
 */
function savePage(name, body) {
  saveFile(name, `<!doctype html>\n<html lang="en">\n${head}\n${body}\n</html>\n`);
}

/** @param {string} text */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    notify("Copied, as Markdown.", "status");
  } catch {
    notify("The browser does not allow copying here. The text is at the end of this page.", "alert");
  }
}

/**
 * A browser may be set to keep nothing for a page, and then throws.
 * @param {string} name
 */
function loadText(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function storeText(name, text) {
  try {
    localStorage.setItem(name, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {boolean} unsaved */
function setUnsaved(unsaved) {
  isUnsaved = unsaved;
}

function chooseFile() {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".pwalk,.html,.htm" });
  input.addEventListener("change", () => openFile(input.files?.[0]));
  input.click();
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file || !isRunning) {
    return;
  }
  try {
    if (file.size > LARGEST_FILE) {
      throw new Error("it is larger than 1 GiB");
    }
    notify(`Reading ${file.name}…`, "status");
    wasm_bindgen.open_file(new Uint8Array(await file.arrayBuffer()));
    document.getElementById("plain")?.remove();
    notify(`This is ${file.name}.`, "status");
  } catch (error) {
    notify(`Cannot open ${file.name}: ${reasonOf(error)}.`, "alert");
  }
}

async function openReport() {
  head = document.head.outerHTML;
  if (typeof WebAssembly === "undefined") {
    throw new Error("this browser has WebAssembly turned off");
  }
  const unzipped = new Blob([packedViewer()]).stream().pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: await new Response(unzipped).arrayBuffer() });
  isRunning = true;
  wasm_bindgen.start(embeddedBytes("bundle"), embeddedBytes("front"));
  document.getElementById("plain")?.remove();
}

// The style sheet holds the plain form back for a moment, so that it does not flash up before the viewer.
document.documentElement.classList.add("starting");
document.addEventListener("DOMContentLoaded", () =>
  openReport()
    .catch(showFailure)
    .finally(() => document.documentElement.classList.remove("starting")),
);
// A panic in the viewer arrives as a trap, and would otherwise leave a page that silently does nothing.
window.addEventListener("error", (event) => showFailure(event.error ?? event.message));
window.addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
window.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
window.addEventListener("drop", (event) => {
  if (event.dataTransfer?.files.length) {
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  }
});
