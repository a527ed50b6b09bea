import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** The one in CHROMIUM, or else on the path. */
export function launchChromium(args = []) {
  const executablePath = process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args });
}
