// What the pool's threads load.
import { serve } from '../batch/serve.js';
import { runJob } from './job.js';

export default serve(runJob);
