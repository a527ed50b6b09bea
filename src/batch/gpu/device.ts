// Finds a GPU through the `webgpu` package, and words all that can go wrong with it.

import { setMaxListeners } from 'node:events';
import { importOptional } from '../../core/shipped.js';
import { printable } from '../../core/words.js';
import type { Adapter } from './adapter.js';
import { unfitForGpu } from './refusal.js';
import { shaderText } from './shader.js';

const SOFTWARE_NAMES = /swiftshader|llvmpipe|lavapipe|basic render/i;

const firstLine = (message: string) => message.trim().split('\n')[0];

async function loadWebGpu() {
  try {
    return await importOptional<typeof import('webgpu')>('webgpu');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ERR_MODULE_NOT_FOUND')
      throw unfitForGpu('the gpu back end needs one more package', 'Run npm install webgpu');
    throw unfitForGpu(`the webgpu package does not load: ${firstLine(message)}`, 'Install it again on this machine');
  }
}

/** Dawn crashes if this is collected while a device of it lives. */
let instance: GPU | undefined;

/** Compiling the shader takes seconds, so a device that has done its work waits so long for the next call. */
const SPARE_MS = 10_000;
const spares: Device[] = [];

export class Device {
  readonly adapter: Adapter;
  readonly usage: typeof GPUBufferUsage;
  private spareTimer: NodeJS.Timeout | undefined;
  private readonly pipelines = new Map<number, Promise<GPUComputePipeline>>();
  private readonly ending = new AbortController();

  private constructor(
    readonly gpu: GPUDevice,
    { description, device, vendor, isFallbackAdapter }: GPUAdapterInfo,
    globals: object,
  ) {
    const name = printable((device || description || vendor).replace(/-$/, ''));
    this.adapter = { name, isSoftware: isFallbackAdapter === true || SOFTWARE_NAMES.test(`${name} ${description}`) };
    this.usage = (globals as typeof globalThis).GPUBufferUsage;
    // One for each chunk under way.
    setMaxListeners(0, this.ended);
    gpu.lost.then(({ message }) => this.fail(`was lost (${firstLine(message) || 'no reason given'})`));
    const onError = ({ error }: GPUUncapturedErrorEvent) => this.fail(`failed (${firstLine(error.message)})`);
    gpu.addEventListener('uncapturederror', onError);
    // Dawn would keep the device, and a thread of its own, for as long as it has a listener.
    this.ended.addEventListener('abort', () => gpu.removeEventListener('uncapturederror', onError));
  }

  static async open(): Promise<Device> {
    const spare = spares.pop();
    clearTimeout(spare?.spareTimer);
    if (spare && !spare.ended.aborted) return spare;
    const { create, globals } = await loadWebGpu();
    instance ??= create([]);
    const adapter = await instance.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);
    if (!adapter) throw unfitForGpu('WebGPU finds no GPU', 'Install its driver, on Linux with Vulkan and libvulkan1');
    const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
    const gpu = await adapter
      .requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } })
      .catch((error: Error) => {
        throw unfitForGpu(`the GPU cannot be opened (${firstLine(error.message)})`, 'Try a newer driver');
      });
    return new Device(gpu, adapter.info, globals);
  }

  get mostBufferBytes(): number {
    // Addresses in the shader are int32.
    return Math.min(this.gpu.limits.maxBufferSize, this.gpu.limits.maxStorageBufferBindingSize, 2 ** 31 - 4);
  }

  pipeline(ruleBits: number): Promise<GPUComputePipeline> {
    const made =
      this.pipelines.get(ruleBits) ??
      this.gpu.createComputePipelineAsync({
        layout: 'auto',
        compute: { module: this.gpu.createShaderModule({ code: shaderText(ruleBits) }) },
      });
    this.pipelines.set(ruleBits, made);
    return this.outcomeOf(made);
  }

  /** With a few bytes to spare, as a binding cannot be empty. */
  bufferWith(words: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const buffer = this.gpu.createBuffer({
      size: Math.max(words.byteLength, 16),
      usage: this.usage.STORAGE | this.usage.COPY_DST,
    });
    this.gpu.queue.writeBuffer(buffer, 0, words);
    return buffer;
  }

  /** Aborts when the device has failed or is no longer wanted, with the reason. */
  get ended(): AbortSignal {
    return this.ending.signal;
  }

  /** Work on a device that has failed may never end, or may end on nonsense. */
  async outcomeOf<Result>(work: Promise<Result>): Promise<Result> {
    await new Promise<void>((resolve) => {
      const settle = () => {
        this.ended.removeEventListener('abort', settle);
        resolve();
      };
      this.ended.addEventListener('abort', settle);
      work.then(settle, (error: Error) => this.fail(`failed (${firstLine(error.message)})`));
      if (this.ended.aborted) settle();
    });
    this.ended.throwIfAborted();
    return work;
  }

  fail(what: string): void {
    this.end(new Error(`the GPU ${this.adapter.name} ${what}. Try a newer driver, or use the cpu back end.`));
  }

  /** Whatever waits for it ends with the first reason that was given. */
  end(reason: unknown): void {
    this.ending.abort(reason);
  }

  /** For one that has no work left. */
  keepAsSpare(): void {
    spares.push(this);
    this.spareTimer = setTimeout(() => spares.splice(spares.indexOf(this), 1)[0].close(), SPARE_MS).unref();
  }

  close(): void {
    this.end(new Error('the GPU was closed.'));
    this.gpu.destroy();
  }
}
