// How to draw an element's picture again on a sheet of our own, where nothing lies over it and it need not be in view.
import { real } from "./native.js";

/**
 * A picture that is the same whenever its `recipe` is. It has no `draw` if it cannot be drawn, or not yet.
 * @typedef {object} Sketch
 * @property {string} recipe Empty for a drawing that may change at any time.
 * @property {number} width
 * @property {number} height
 * @property {(pen: CanvasRenderingContext2D) => void} [draw]
 */

const SHAPES = "path, rect, circle, ellipse, line, polyline, polygon, use";
const MAX_SHAPES = 2000;
/** A style sheet may change a shape while its markup stays. */
const MAX_STYLED_SHAPES = 200;
/** Icon fonts keep their glyphs in Unicode's private use areas. */
const GLYPH = /^"(\p{Private_Use})"/u;
const SOURCE_URL = /^url\("(.+?)"\)/;

/** The pictures that style sheets name, by their address. @type {Map<string, HTMLImageElement>} */
export const backdrops = new Map();

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {boolean} isControl
 * @returns {(() => Sketch)[]}
 */
export function sketchesOf(element, style, box, isControl) {
  if (element instanceof HTMLCanvasElement) {
    const { width, height } = element;
    return [() => ({ recipe: "", width, height, draw: (pen) => width * height > 0 && pen.drawImage(element, 0, 0) })];
  }
  if (element instanceof HTMLImageElement) {
    return [() => ofImage(element)];
  }
  if (element instanceof SVGElement) {
    return element instanceof SVGSVGElement && !element.ownerSVGElement ? [() => ofVectors(element, style, box)] : [];
  }
  const isBare = element.childElementCount === 0 && !element.textContent?.trim();
  if (!isBare && !isControl) {
    return [];
  }
  const parts = [style, ...["::before", "::after"].map((part) => real.getComputedStyle(element, part))];
  return parts.filter((part) => part === style || part.content !== "none").flatMap((part) => ofStyle(part, box));
}

/**
 * @param {HTMLImageElement} image
 * @returns {Sketch}
 */
function ofImage(image) {
  const [width, height] = [image.naturalWidth || 1, image.naturalHeight || 1];
  /** @type {Sketch["draw"]} */
  const draw = (pen) => image.naturalWidth > 0 && pen.drawImage(image, 0, 0, width, height);
  return {
    recipe: `${image.currentSrc} ${image.naturalWidth}`,
    width,
    height,
    draw: image.complete ? draw : undefined,
  };
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @returns {(() => Sketch)[]}
 */
function ofStyle(style, box) {
  const glyph = GLYPH.exec(style.content)?.[1];
  if (glyph) {
    const [font, colour] = [`${style.fontWeight} 24px ${style.fontFamily}`, style.color];
    /** @type {Sketch["draw"]} */
    const draw = (pen) => Object.assign(pen, { font, fillStyle: colour, textBaseline: "top" }).fillText(glyph, 2, 4);
    const recipe = [glyph, font, colour].join();
    return [() => ({ recipe, width: 32, height: 32, draw: document.fonts.check(font, glyph) ? draw : undefined })];
  }
  const layer = SOURCE_URL.test(style.maskImage) ? "mask" : "background";
  const address = SOURCE_URL.exec(style.getPropertyValue(`${layer}-image`))?.[1].replace(/\\(.)/g, "$1");
  // Asking another host again might not go unnoticed.
  if (!address || !(address.startsWith("data:") || address.startsWith(`${location.origin}/`))) {
    return [];
  }
  const image = backdrops.get(address) ?? Object.assign(document.createElement("img"), { src: address });
  backdrops.set(address, image);
  const [width, height] = [parseFloat(style.width) || box.width, parseFloat(style.height) || box.height];
  const position = style.getPropertyValue(`${layer}-position`);
  const size = style.getPropertyValue(`${layer}-size`);
  const [left, top] = position
    .split(" ")
    .map((offset) => (offset.endsWith("px") ? Math.min(parseFloat(offset), 0) : 0));
  return [
    () => {
      const whole = ofImage(image);
      const scale = size.endsWith("px") ? parseFloat(size) / whole.width : 1;
      // Of a sheet of many icons, only the one that shows counts.
      const isSprite = /^(auto|\d.*px)/.test(size) && Math.max(whole.width / width, whole.height / height) * scale >= 2;
      /** @type {Sketch["draw"]} */
      const draw = (pen) => (pen.transform(scale, 0, 0, scale, left, top), whole.draw?.(pen));
      const recipe = [whole.recipe, position, size, width, height].join();
      return isSprite ? { recipe, width, height, draw: whole.draw && draw } : whole;
    },
  ];
}

/**
 * @param {SVGSVGElement} svg
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @returns {Sketch}
 */
function ofVectors(svg, style, box) {
  const shapes = [.../** @type {NodeListOf<SVGGraphicsElement>} */ (svg.querySelectorAll(SHAPES))];
  const { width, height } = box;
  if (shapes.length > MAX_SHAPES || shapes.some((shape) => shape instanceof SVGUseElement && !usedBy(shape))) {
    return { recipe: "", width, height };
  }
  const paints = shapes.slice(0, MAX_STYLED_SHAPES).map((shape) => {
    const { fill, stroke, opacity, transform } = real.getComputedStyle(shape);
    return [fill, stroke, opacity, transform, shape.checkVisibility()];
  });
  const recipe = [svg.innerHTML, width, height, style.transform, paints];
  /** @type {Sketch["draw"]} */
  const draw = (pen) => {
    for (const shape of shapes.filter(
      (each) => !each.closest("defs, symbol, clipPath, mask") && each.checkVisibility(),
    )) {
      const used = shape instanceof SVGUseElement ? usedBy(shape) : null;
      const frame = used instanceof SVGSymbolElement ? used.viewBox.baseVal : null;
      pen.save();
      if (frame?.width) {
        pen.scale(width / frame.width, height / frame.height);
        pen.translate(-frame.x, -frame.y);
      } else {
        const { a, b, c, d, e, f } = shape.getScreenCTM() ?? new DOMMatrix();
        pen.transform(a, b, c, d, e - box.left, f - box.top);
      }
      const parts = used ? [used, ...used.querySelectorAll(SHAPES)] : [shape];
      parts.forEach((part) => paintShape(pen, part, real.getComputedStyle(shape)));
      pen.restore();
    }
  };
  return { recipe: recipe.join(), width, height, draw };
}

/** @param {SVGUseElement} use */
function usedBy(use) {
  const address = use.href.baseVal;
  return address.startsWith("#") ? /** @type {Document} */ (use.getRootNode()).getElementById(address.slice(1)) : null;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Element} shape
 * @param {CSSStyleDeclaration} paint
 */
function paintShape(pen, shape, paint) {
  const outline = new Path2D(shape.getAttribute("d") ?? "");
  const length = (/** @type {string} */ name) => Reflect.get(shape, name)?.baseVal.value ?? 0;
  if (shape instanceof SVGRectElement) {
    outline.rect(length("x"), length("y"), length("width"), length("height"));
  } else if (shape instanceof SVGCircleElement || shape instanceof SVGEllipseElement) {
    const [across, down] = [length("r") || length("rx"), length("r") || length("ry")];
    outline.ellipse(length("cx"), length("cy"), across, down, 0, 0, 2 * Math.PI);
  } else if (shape instanceof SVGLineElement) {
    outline.addPath(new Path2D(`M${["x1", "y1", "x2", "y2"].map(length)}`));
  } else if (shape.hasAttribute("points")) {
    outline.addPath(new Path2D(`M${shape.getAttribute("points")}${shape.localName === "polygon" ? "z" : ""}`));
  }
  // A gradient or a pattern is drawn grey.
  const [fillStyle, strokeStyle] = [paint.fill, paint.stroke].map((own) => own.replace(/^url.*/, "grey"));
  Object.assign(pen, { fillStyle, strokeStyle, lineWidth: parseFloat(paint.strokeWidth), globalAlpha: paint.opacity });
  fillStyle !== "none" && pen.fill(outline, paint.fillRule === "evenodd" ? "evenodd" : "nonzero");
  strokeStyle !== "none" && pen.stroke(outline);
}
