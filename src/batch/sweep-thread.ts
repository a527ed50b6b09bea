// What the pool's threads load.

import { sweepJob } from './sweep/job.js';
import { serve } from './threads/serve.js';

export default serve(sweepJob);
