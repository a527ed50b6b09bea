import crc from 'crc-32';

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export function viewOf(bytes: ArrayBufferView): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** The checksum that zip and PNG use, as an unsigned number. */
export function crc32(view: ArrayBufferView): number {
  return crc.buf(bytesOf(view)) >>> 0;
}
