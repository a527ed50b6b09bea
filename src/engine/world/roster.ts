import { Prefix } from '../../core/prefix.js';

/** No entity has this slot, as bitecs counts from 1. */
export const NOT_IN_ROSTER = 0;

/**
 * The slot of each handle, as two lists in rising order of handle. Unlike a Map, they are copied in no time, and
 * give an order that does not depend on history. One that is deleted leaves a gap until the next `close`.
 */
export class Roster {
  size = 0;
  private idList: Int32Array = new Int32Array(0);
  private slotList: Int32Array = new Int32Array(0);
  private length = 0;
  private readonly idView = new Prefix();
  private readonly slotView = new Prefix();

  /** Both are valid until the next change. */
  get ids(): Int32Array {
    this.close();
    return this.idView.of(this.idList, this.length);
  }

  get slots(): Int32Array {
    this.close();
    return this.slotView.of(this.slotList, this.length);
  }

  slotOf(id: unknown): number {
    const place = typeof id === 'number' ? this.placeOf(id) : -1;
    return place < 0 ? NOT_IN_ROSTER : this.slotList[place];
  }

  /** Writes the slot of each id, up to the first that it does not hold. Returns how many that is. */
  findAll(ids: ArrayLike<number>, slots: Int32Array): number {
    const { idList, slotList, length } = this;
    for (let index = 0, place = 0; index < ids.length; index++, place++) {
      const id = ids[index];
      // Handles tend to be asked for in order.
      if (place >= length || idList[place] !== id) place = typeof id === 'number' ? this.placeOf(id) : -1;
      if (place < 0 || slotList[place] === NOT_IN_ROSTER) return index;
      slots[index] = slotList[place];
    }
    return ids.length;
  }

  /** `id` is above all that it has ever held since the last `replace`. */
  append(id: number, slot: number): void {
    if (this.length === this.idList.length) this.reserve(2 * this.length + 16);
    this.idList[this.length] = id;
    this.slotList[this.length++] = slot;
    this.size++;
  }

  delete(id: number): void {
    this.slotList[this.placeOf(id)] = NOT_IN_ROSTER;
    this.size--;
    if (this.length > 2 * this.size + 16) this.close();
  }

  replace(ids: Int32Array, slots: Int32Array): void {
    if (ids.length > this.idList.length) this.reserve(ids.length);
    this.idList.set(ids);
    this.slotList.set(slots);
    this.length = ids.length;
    this.size = ids.length;
  }

  /** Adds those of `ids`, which rise, that it does not hold. */
  merge(ids: Int32Array, slots: Int32Array): void {
    this.close();
    const added = ids.reduce((count, id) => count + Number(this.placeOf(id) < 0), 0);
    if (this.length + added > this.idList.length) this.reserve(2 * (this.length + added));
    const { idList, slotList } = this;
    for (let own = this.length - 1, other = ids.length - 1, to = own + added; to > own; to--) {
      const isOwn = own >= 0 && idList[own] >= ids[other];
      if (isOwn && idList[own] === ids[other]) other--;
      idList[to] = isOwn ? idList[own] : ids[other];
      slotList[to] = isOwn ? slotList[own--] : slots[other--];
    }
    this.length += added;
    this.size += added;
  }

  private placeOf(id: number): number {
    const { idList } = this;
    if (this.length === 0 || (id | 0) !== id) return -1;
    // Ids rise by at least 1, so these bounds are often tight.
    let low = Math.max(0, this.length - 1 - (idList[this.length - 1] - id));
    for (let high = Math.min(this.length, id - idList[0] + 1); low < high; ) {
      const middle = (low + high) >> 1;
      if (idList[middle] < id) low = middle + 1;
      else high = middle;
    }
    return low < this.length && idList[low] === id ? low : -1;
  }

  private close(): void {
    if (this.length === this.size) return;
    const { idList, slotList } = this;
    for (let from = 0, to = 0; from < this.length; from++) {
      if (slotList[from] === NOT_IN_ROSTER) continue;
      idList[to] = idList[from];
      slotList[to++] = slotList[from];
    }
    this.length = this.size;
  }

  private reserve(capacity: number): void {
    const grown = (list: Int32Array) => {
      const longer = new Int32Array(capacity);
      longer.set(list);
      return longer;
    };
    this.idList = grown(this.idList);
    this.slotList = grown(this.slotList);
  }
}
