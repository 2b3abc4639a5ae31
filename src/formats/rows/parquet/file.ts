import { type FileMetaData, parquetMetadataAsync, parquetSchema, type SchemaTree } from 'hyparquet';
import { type FileHandle, open } from 'node:fs/promises';
import { UserError } from '../../../base/errors';
import { failAs, STANDARD_INPUT } from '../../../base/files';
import { WILDCARD } from '../fields';

/** A column of values, as Parquet stores it. A struct, list or map is made of such columns. */
export interface Leaf {
  /** Its index among each row group's column chunks. */
  index: number;
  name: string;
  /** Its dotted path as `--field` takes it, with a wildcard for each list. */
  field: string;
  /** The schema's nodes from the root down to this column. */
  schemaPath: SchemaTree[];
  /** Inside a list or a map, so that a row has any number of values. */
  isRepeated: boolean;
}

export class ParquetFile {
  private constructor(
    readonly path: string,
    readonly metadata: FileMetaData,
    readonly leaves: Leaf[],
    private readonly handle: FileHandle,
  ) {}

  static async open(path: string): Promise<ParquetFile> {
    if (path === STANDARD_INPUT) {
      throw new UserError(
        'Parquet cannot be read from standard input, as its index is at the end.',
      );
    }
    const handle = await open(path).catch(failAs(`Cannot read ${path}`));
    try {
      const { size } = await handle.stat();
      const slice = async (start: number, end = size): Promise<ArrayBuffer> =>
        (await readAt(handle, start, end - start)).buffer;
      const metadata = await parquetMetadataAsync(
        { byteLength: size, slice },
        { geoparquet: false },
      );
      const leaves = leafPaths([parquetSchema(metadata)]).map((schemaPath, index) => ({
        index,
        name: schemaPath.at(-1)!.path.join('.'),
        field: fieldOf(schemaPath),
        schemaPath,
        isRepeated: schemaPath
          .slice(1)
          .some(({ element }) => element.repetition_type === 'REPEATED'),
      }));
      return new ParquetFile(path, metadata, leaves, handle);
    } catch (error) {
      await handle.close();
      throw damagedError(path, error);
    }
  }

  read(position: number, length: number): Promise<Uint8Array> {
    return readAt(this.handle, position, length);
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

export function damagedError(path: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError(
    `${path} is not Parquet, or is damaged, cut short or encrypted (${(error as Error).message}).`,
  );
}

async function readAt(
  handle: FileHandle,
  position: number,
  length: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(length);
  const { bytesRead } = await handle.read(bytes, 0, length, position);
  if (bytesRead < length) throw new Error('unexpected end of file');
  return bytes;
}

/** A list is stored as `name.list.element`, or by older writers in two levels or one. */
function fieldOf(schemaPath: SchemaTree[]): string {
  const steps: string[] = [];
  for (let i = 1; i < schemaPath.length; i++) {
    const { element, children } = schemaPath[i];
    const { converted_type, logical_type } = schemaPath[i - 1].element;
    const container = logical_type?.type ?? converted_type ?? '';
    if (element.repetition_type !== 'REPEATED') steps.push(element.name);
    else if (!/^(LIST|MAP)/.test(container)) steps.push(element.name, WILDCARD);
    else {
      steps.push(WILDCARD);
      if (children.length === 1 && !/^array$|_tuple$/.test(element.name)) i++;
    }
  }
  return steps.join('.');
}

function leafPaths(path: SchemaTree[]): SchemaTree[][] {
  const { children, element } = path.at(-1)!;
  return element.type ? [path] : children.flatMap((child) => leafPaths([...path, child]));
}
