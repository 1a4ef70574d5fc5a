// Gives widgets the pixels of their icons, pictures and drawings.
import { attempt, overhear, real, wrap } from "./native.js";
import { backdrops } from "./sketches.js";
import { lineage } from "./tree.js";
import { everyWidget, widget } from "./widget.js";

/** @typedef {import("./widget.js").Widget} Widget */
/** @typedef {import("./sketches.js").Sketch} Sketch */

const UNKNOWN = "?";
const HOLDERS = ["window", "dialog", "group", "layer", "tool-bar", "tab-list", "list", "tree", "table", "row"];
const MAX_PICTURES = 300;
const MAX_IN_A_CONTROL = 3;
const LARGEST_IMAGE = 64;
const LARGEST_DRAWING = 1280;
/** A picture is halved until it fits. Once a document has sent its share, far less fits. */
const MAX_LETTERS = 48000;
const MAX_LETTERS_LATER = 4000;
const LETTERS_OF_A_DOCUMENT = 600000;
const BACKDROP_TIMEOUT = 2000;

/** PNG files in Base64, by their recipe or by a hash of their pixels. @type {Map<string, string>} */
const files = new Map();
let lettersSent = 0;

export function keepDrawings() {
  // Otherwise a 3D drawing is gone by the time it is read.
  wrap(HTMLCanvasElement.prototype, "getContext", (call, _, args) => {
    if (String(args[0]).includes("webgl")) {
      args[1] = { ...args[1], preserveDrawingBuffer: true };
    }
    return call();
  });
}

/**
 * A picture belongs to the control that it is in, or else is a widget of its own.
 * @param {Widget[]} windows
 * @param {{element: Element, sketch: () => Sketch}[]} pictures
 */
export async function addPictures(windows, pictures) {
  const loading = [...backdrops.values()].filter((image) => !image.complete);
  const arrival = (/** @type {HTMLImageElement} */ image) =>
    new real.Promise((resolve) => {
      overhear(image, ["load", "error"], () => resolve(undefined));
      real.setTimeout(resolve, BACKDROP_TIMEOUT);
    });
  await real.Promise.all(loading.map(arrival));

  const owners = new Map(everyWidget(windows).flatMap((each) => (each.role === "label" ? [] : [[each.element, each]])));
  /** @type {Map<Widget, Sketch[]>} */
  const shown = new Map();
  pictures.forEach(({ element, sketch }, index) => {
    let owner = lineage(element).flatMap((each) => owners.get(each) ?? [])[0];
    if (owner && HOLDERS.includes(owner.role) && index < MAX_PICTURES) {
      owner = owner.children[owner.children.push(widget("image", element)) - 1];
    }
    if (owner && !HOLDERS.includes(owner.role)) {
      // Where the pointer and the focus are depends on the way that each side came.
      const isLit = owner.role !== "canvas" && owner.actions.size > 0 && owner.element.matches(":hover, :focus");
      const own = isLit || index >= MAX_PICTURES ? { recipe: "", width: 1, height: 1 } : sketch();
      shown.set(owner, [...(shown.get(owner) ?? []), own].slice(0, MAX_IN_A_CONTROL));
    }
  });
  // Another origin's picture cannot be read.
  shown.forEach((sketches, owner) => (owner.props.pixels = attempt(() => fileOf(sketches), UNKNOWN)));
}

/** @param {Sketch[]} sketches */
function fileOf(sketches) {
  if (!sketches.every((sketch) => sketch.draw)) {
    return UNKNOWN;
  }
  const isStill = sketches.every((sketch) => sketch.recipe);
  const live = isStill ? undefined : sideBySide(sketches, 1);
  const key = live ? hashOf(live) : sketches.map((sketch) => sketch.recipe).join();
  for (let scale = 1; !files.has(key); scale /= 2) {
    const file = sideBySide(sketches, scale).canvas.toDataURL().split(",")[1];
    if (file.length <= (lettersSent < LETTERS_OF_A_DOCUMENT ? MAX_LETTERS : MAX_LETTERS_LATER)) {
      files.set(key, file);
      lettersSent += file.length;
    }
  }
  return files.get(key);
}

/**
 * @param {Sketch[]} sketches
 * @param {number} scale
 */
function sideBySide(sketches, scale) {
  const parts = sketches.map(({ recipe, width, height, draw }) => {
    const largest = recipe === "" || recipe.startsWith("<") ? LARGEST_DRAWING : LARGEST_IMAGE;
    const factor = scale * Math.min(1, largest / Math.max(width, height));
    return { draw, factor, width: Math.ceil(width * factor), height: Math.ceil(height * factor) };
  });
  const sheet = document.createElement("canvas");
  sheet.width = parts.reduce((sum, part) => sum + part.width, 0) || 1;
  sheet.height = Math.max(1, ...parts.map((part) => part.height));
  const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d", { willReadFrequently: true }));
  pen.imageSmoothingQuality = "high";
  for (const { draw, factor, width, height } of parts) {
    pen.save();
    pen.clip(new Path2D(`M0 0h${width}v${height}H0z`));
    pen.scale(factor, factor);
    draw?.(pen);
    pen.restore();
    pen.translate(width, 0);
  }
  return pen;
}

/** @param {CanvasRenderingContext2D} pen */
function hashOf(pen) {
  const { width, height } = pen.canvas;
  let [one, other] = [width, height];
  for (const pixel of new Uint32Array(pen.getImageData(0, 0, width, height).data.buffer)) {
    one = Math.imul(one ^ pixel, 0x9e3779b1) + 1;
    other = (Math.imul(other, 31) + (one >>> 15)) | 0;
  }
  return `${one} ${other}`;
}
