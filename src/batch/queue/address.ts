// The one place that reads a Redis URL. ioredis gets only its parts, so the two cannot disagree about TLS.

import { isIP } from 'node:net';
import { unescape as unescaped } from 'node:querystring';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';

/** Other parameters are refused, since ignoring one such as `ssl=true` would send the password in plain text. */
const SOUND_PARAMETER = /^(db=\d+|family=[046]|password=[^@]*)$/;

/** Zod accepts any value here, since its error would print the password. `readAddress` does the checking. */
export const redisAddress = z.custom<string>();

export type RedisAddress = ReturnType<typeof readAddress>;

function isSound({ protocol, hostname, pathname, searchParams, hash, href }: URL): boolean {
  // An unescaped / ? or # in a password would make the start of it pass for the host.
  const isTailSound = /^\/?\d*$/.test(pathname) && !hash.includes('@');
  const areParametersSound = [...searchParams].every((pair) => SOUND_PARAMETER.test(pair.join('=')));
  const hasStrayPercent = /%(?![\da-f]{2})/i.test(href);
  return /^rediss?:$/.test(protocol) && hostname !== '' && isTailSound && areParametersSound && !hasStrayPercent;
}

/** Gives the options of ioredis that a URL stands for. */
export function readAddress(text: string) {
  const url = typeof text === 'string' && URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !isSound(url)) {
    const forms = 'Use redis://host:6379, or redis://:password@host:6379/0 with signs in the password %-escaped';
    const more = 'For TLS, start it with rediss. After a ? it may have only db, family and password';
    throw new InputError(`is no Redis URL. ${forms}. ${more}.`, { field: ['redis'] });
  }
  const host = url.hostname.replace(/^\[|\]$/g, '').toLowerCase();
  // Other users of a machine can read a command line, but not the environment.
  const privatePassword = process.env.TICKFALL_REDIS_PASSWORD ?? '';
  return {
    host,
    port: Number(url.port || 6379),
    username: unescaped(url.username),
    password: unescaped(url.password) || url.searchParams.get('password') || privatePassword,
    db: Number(url.pathname.slice(1) || url.searchParams.get('db')),
    family: Number(url.searchParams.get('family')),
    // Node sends no server name unless it is given one, and TLS allows no IP address there.
    tls: url.protocol === 'rediss:' ? { servername: isIP(host) ? undefined : host } : undefined,
  };
}
