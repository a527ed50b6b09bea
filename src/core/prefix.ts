/** A list's length tends to waver around the same values, so views of this many lengths are kept. */
const KEPT_VIEWS = 256;

/** Gives the start of an array as a view, and the same view again for the same length, so that there is no garbage. */
export class Prefix {
  private array: Int32Array | undefined;
  private views: Int32Array[] = [];

  of(array: Int32Array, length: number): Int32Array {
    if (array !== this.array) this.views = [];
    this.array = array;
    const place = length % KEPT_VIEWS;
    if (this.views[place]?.length !== length) this.views[place] = array.subarray(0, length);
    return this.views[place];
  }
}
