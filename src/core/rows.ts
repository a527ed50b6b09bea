/** A growing list of rows, each of which has `width` int32 words. */
export class Rows {
  private words = new Int32Array(0);
  count = 0;

  constructor(readonly width: number) {}

  /** The rows so far, one after another. The view is valid until more are added. */
  get data(): Int32Array {
    return this.words.subarray(0, this.count * this.width);
  }

  /** Returns the whole array, after making room in it for so many more rows. */
  withRoomFor(rows: number): Int32Array {
    const wanted = (this.count + rows) * this.width;
    if (wanted > this.words.length) {
      const grown = new Int32Array(wanted + (wanted >> 1));
      grown.set(this.data);
      this.words = grown;
    }
    return this.words;
  }

  /** Returns the rows' indices, sorted by two of their words. Ties keep the order in which they were added. */
  sortedBy(firstWord: number, secondWord: number): number[] {
    const { words, width } = this;
    const difference = (a: number, b: number, word: number) => words[a * width + word] - words[b * width + word];
    return Array.from({ length: this.count }, (_, index) => index).sort(
      (a, b) => difference(a, b, firstWord) || difference(a, b, secondWord),
    );
  }
}
