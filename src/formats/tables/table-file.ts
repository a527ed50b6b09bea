import { extname } from 'node:path';
import { InputError } from '../../core/errors.js';
import { PendingFile } from '../../core/files/pending-file.js';
import { text } from '../../core/schema.js';
import type { ByteSink, TableColumn, TableEncoder, TableMetadata } from './table.js';
import { CSV, JSON_LINES, textEncoder } from './text.js';

export const tablePathSchema = text('Use the path of a .csv, .jsonl or .parquet file.');

type EncoderMaker = (columns: readonly TableColumn[], sink: ByteSink, metadata?: TableMetadata) => TableEncoder;

export function isParquet(path: string): boolean {
  return extname(path).toLowerCase() === '.parquet';
}

async function encoderFor(path: string): Promise<EncoderMaker> {
  if (isParquet(path)) return (await import('./parquet.js')).parquetEncoder;
  switch (extname(path).toLowerCase()) {
    case '.csv':
      return (columns, sink) => textEncoder(CSV, columns, sink);
    case '.jsonl':
    case '.ndjson':
      return (columns, sink) => textEncoder(JSON_LINES, columns, sink);
    default:
      throw new InputError(`cannot tell a format from the name ${path}. End it with .csv, .jsonl or .parquet.`);
  }
}

export interface TableFile {
  readonly encoder: TableEncoder;
  readonly file: PendingFile;
}

/** The file's extension decides the format. */
export async function openTable(
  path: string,
  columns: readonly TableColumn[],
  metadata?: TableMetadata,
  partialSuffix?: string,
): Promise<TableFile> {
  const makeEncoder = await encoderFor(path);
  const file = new PendingFile(path, partialSuffix);
  try {
    return { encoder: makeEncoder(columns, (bytes) => file.write(bytes), metadata), file };
  } catch (error) {
    file.discard();
    throw error;
  }
}
