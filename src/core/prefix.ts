/** Gives the start of an array as a view, and the same view for as long as that is right, so that there is no garbage. */
export class Prefix {
  private array: Int32Array | undefined;
  private view: Int32Array = new Int32Array(0);

  of(array: Int32Array, length: number): Int32Array {
    if (array !== this.array || length !== this.view.length) this.view = array.subarray(0, length);
    this.array = array;
    return this.view;
  }
}
