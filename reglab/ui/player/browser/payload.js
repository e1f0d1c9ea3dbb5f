// Reads what packing.py wrote, and picks one slider position out of it.

const ARRAYS = { uint8: Uint8Array, float32: Float32Array, float64: Float64Array };

export class PerFrame {
  constructor({ frames, picks }) {
    this.frames = picks ? Array.from(picks, (pick) => frames[pick]) : frames;
  }
}

export const digestOf = (bytes) => bytes.subarray(0, 8).join();

function rows(flat, [count, ...rest]) {
  if (!rest.length) return flat;
  const size = flat.length / count;
  return Array.from({ length: count }, (_, i) => rows(flat.subarray(i * size, (i + 1) * size), rest));
}

export function unpack(bytes) {
  const { buffer } = bytes.slice(); // A copy starts on the boundary that typed arrays need.
  const length = new DataView(buffer).getUint32(8, true);
  const arrays = 16 + Math.ceil(length / 8) * 8;
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 16, length)), (_, value) => {
    if (value?.frames) return new PerFrame(value);
    if (!value?.dtype) return value;
    const size = value.shape.reduce((a, b) => a * b, 1);
    return rows(new ARRAYS[value.dtype](buffer, arrays + value.offset, size), value.shape);
  });
}

export const moves = (value) => value instanceof PerFrame;

export const at = (value, index) => (moves(value) ? value.frames[index] : value);
