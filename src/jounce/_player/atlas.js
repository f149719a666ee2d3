// Keeps images side by side in a few large textures, so that one call draws many.

/** @import { Bitmap } from "./types.js" */
/** @typedef {{ texture: WebGLTexture, x: number, y: number, frame: number }} Slot */

const SIDE = 2048; // Of a shared texture, in texels. An image over half as long has its own.
const SPARE = 3 * SIDE * SIDE; // Texels that are kept beyond twice those in use.

export class Atlas {
  #gl;
  /** @type {WeakMap<Bitmap, Slot>} */
  #slots = new WeakMap();
  /** @type {WebGLTexture[]} */
  #textures = [];
  /** @type {{ texture: WebGLTexture, x: number, y: number, bottom: number } | undefined} The row being filled. */
  #shelf;
  #frame = 0;
  #held = 0; // Texels.
  #used = 0; // Texels, in this frame.

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /** Starts afresh when most of what it holds is no longer drawn, so that memory stays flat. */
  beginFrame() {
    if (this.#held > 2 * this.#used + SPARE) {
      for (const texture of this.#textures.splice(0)) this.#gl.deleteTexture(texture);
      this.#slots = new WeakMap();
      this.#shelf = undefined;
      this.#held = 0;
    }
    this.#frame += 1;
    this.#used = 0;
  }

  /** @param {Bitmap} image */
  slotOf(image) {
    const slot = this.#slots.get(image) ?? this.#add(image);
    if (slot.frame !== this.#frame) this.#used += image.width * image.height;
    slot.frame = this.#frame;
    return slot;
  }

  /** @param {Bitmap} image */
  #add(image) {
    const gl = this.#gl;
    const { width, height } = image;
    const place =
      Math.max(width, height) > SIDE / 2
        ? { texture: this.#newTexture(width, height), x: 0, y: 0 }
        : this.#shelve(width, height);
    gl.bindTexture(gl.TEXTURE_2D, place.texture);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, place.x, place.y, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const slot = { ...place, frame: 0 };
    this.#slots.set(image, slot);
    return slot;
  }

  /** @param {number} width @param {number} height */
  #shelve(width, height) {
    let shelf = this.#shelf;
    if (shelf && shelf.x + width > SIDE) shelf = { ...shelf, x: 0, y: shelf.bottom };
    if (!shelf || shelf.y + height > SIDE) {
      shelf = { texture: this.#newTexture(SIDE, SIDE), x: 0, y: 0, bottom: 0 };
    }
    this.#shelf = { ...shelf, x: shelf.x + width, bottom: Math.max(shelf.bottom, shelf.y + height) };
    return shelf;
  }

  /** @param {number} width @param {number} height */
  #newTexture(width, height) {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    this.#textures.push(texture);
    this.#held += width * height;
    return texture;
  }
}
