// Loaded before the command, with --import. It harms the pool's threads as HARM says.
import threads from 'node:worker_threads';

const { HARM } = process.env;
let started = 0;

threads.Worker = class extends threads.Worker {
  constructor(file, options) {
    const isSecond = ++started === 2;
    super(file, HARM === 'memory' ? { ...options, resourceLimits: { maxOldGenerationSizeMb: 4 } } : options);
    if (HARM === 'start') this.terminate();
    if (HARM === 'kill' && isSecond) this.once('message', () => setTimeout(() => this.terminate(), 200));
  }
};
