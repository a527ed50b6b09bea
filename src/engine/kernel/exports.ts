type Point = [x: number, y: number, z: number];
type Corners = [...low: Point, ...high: Point];

/** A WebAssembly.Memory. That name is not declared in a project that has only the types of Node. */
export interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

/** The functions that assembly/index.ts exports. Each is documented where it is defined. Addresses are bytes into `memory`. */
export interface KernelExports {
  readonly memory: Memory;
  hostMemoryStart(): number;
  countersAddress(): number;

  useStore(address: number, capacity: number): void;
  writeRows(firstSlot: number, slotsEnd: number, firstId: number, row: number): void;
  drawColumn(
    column: number,
    firstSlot: number,
    slotsEnd: number,
    firstId: number,
    stream: number,
    least: number,
    greatest: number,
  ): void;
  admitRow(slot: number, tick: number, row: number): void;
  firstObstructed(firstSlot: number, slotsEnd: number): number;
  admit(firstSlot: number, slotsEnd: number, tick: number, areClear: boolean): void;
  reexamineSlot(slot: number, tick: number): void;
  release(slot: number): void;
  fileSlot(slot: number): void;
  adoptStore(slotsEnd: number): void;
  useFormerBodies(address: number, count: number): void;
  senseTeleports(slotsEnd: number, tick: number, haveSensorsMoved: boolean): void;
  reviewEdits(slotsEnd: number, tick: number, boxes: number, count: number, fillingCount: number): void;
  step(slotsEnd: number, tick: number, lastTick: number): void;

  setPosition(slot: number, tick: number, anchor: number, ...position: Point): void;
  setVelocity(slot: number, tick: number, ...velocity: Point): void;
  addVelocity(slot: number, tick: number, ...change: Point): void;
  blast(
    slot: number,
    tick: number,
    ...rest: [...centre: Point, radius: number, strength: bigint, fades: boolean]
  ): number;
  explodeOn(slot: number, tick: number, ...rest: [...centre: Point, power: number]): number;
  beginChange(slot: number, tick: number, frees: boolean, wakes: boolean): void;
  endChange(slot: number, tick: number): void;

  hasFloor(slot: number, asPoint: boolean): number;
  touchesFluid(slot: number): number;
  hashSlots(firstSlot: number, slotsEnd: number, tick: number, keys: number): bigint;
  hashListed(slots: number, count: number, tick: number, keys: number): bigint;
  keepChanged(slots: number, count: number, stepStart: number, ids: number): number;
  holdIds(slots: number, count: number, ids: number): boolean;
  findInBox(slotsEnd: number, list: number, ...box: Corners): number;
  findAwaited(slot: number, corner: number): number;
  beginMilestones(table: number, slotsEnd: number, targetRow: number, wantsLeastMiss: boolean): void;
  finishMilestones(): void;
  noteFinalFaults(slotsEnd: number): void;

  useDirectory(address: number, bits: number): void;
  useGround(y: number, buried: number, surface: number, sky: number): void;
  usePalette(address: number, overhang: number, borderBlock: number): void;
  useCache(bitsX: number, bitsY: number, bitsZ: number): void;
  useBuiltBounds(...box: Corners): void;
  useSensors(address: number, count: number): void;
  putSection(...place: [...section: Point, record: number]): void;
  fetch(...section: Point): number;
  indexSection(section: number): void;
  forgetBoxes(...box: Corners): void;
}
