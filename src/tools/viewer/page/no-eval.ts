// The page's policy forbids making code from text, which zod would otherwise try. This must run before any schema is made.
import { config } from 'zod';

config({ jitless: true });
