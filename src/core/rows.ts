/** A growing list of rows, each `width` int32. */
export class Rows {
  private words = new Int32Array(0);
  count = 0;

  constructor(readonly width: number) {}

  /** The rows so far, one after another. Valid until more are added. */
  get data(): Int32Array {
    return this.words.subarray(0, this.count * this.width);
  }

  append(rows: Int32Array): void {
    const start = this.count * this.width;
    if (start + rows.length > this.words.length) {
      const grown = new Int32Array(2 * (start + rows.length));
      grown.set(this.data);
      this.words = grown;
    }
    this.words.set(rows, start);
    this.count += rows.length / this.width;
  }

  /** Row indices by the given words, and otherwise in the order of arrival. */
  sortedBy(firstWord: number, secondWord: number): number[] {
    const { words, width } = this;
    const difference = (a: number, b: number, word: number) => words[a * width + word] - words[b * width + word];
    return Array.from({ length: this.count }, (_, index) => index).sort(
      (a, b) => difference(a, b, firstWord) || difference(a, b, secondWord),
    );
  }
}
