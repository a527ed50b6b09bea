/** The functions of assembly/index.ts, which documents them. Addresses are bytes into `memory`. */
export interface KernelExports {
  readonly memory: WebAssembly.Memory;
  readonly HOST_MEMORY_START: WebAssembly.Global;

  useStore(address: number, bytesPerColumn: number): void;
  isObstructed(slot: number): number;
  admit(firstSlot: number, slotsEnd: number, areClear: boolean): void;
  withdraw(slot: number): void;
  step(slotsEnd: number, tick: number, lastTick: number): bigint;
  hashSlots(firstSlot: number, slotsEnd: number): bigint;
  noteFinalFaults(slotsEnd: number): void;

  useDirectory(address: number, bits: number): void;
  useGround(y: number, buried: number, surface: number): void;
  usePalette(address: number, overhang: number, greatestRestitution: number): void;
  useCache(address: number, bitsX: number, bitsY: number, bitsZ: number): void;
  useBuiltBounds(x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): void;
  putSection(x: number, y: number, z: number, section: number): void;
  indexSection(section: number): void;
  disturb(slotsEnd: number, x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): void;
}
