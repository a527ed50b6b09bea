// What the pool's threads load.
import { serve } from '../batch/serve.js';
import { sweepJob } from './job.js';

export default serve(sweepJob);
