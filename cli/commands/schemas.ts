import { mkdirSync } from 'node:fs';
import { writeFileAtomically } from '#compiler/fs/atomic-write.ts';
import { createJsonSchemaFiles, SCHEMA_DIRECTORY } from '#compiler/resources/json-schemas.ts';
import { openCourse, formatDisplayPath } from '../paths.ts';

export function runSchemasCommand(directoryArgument?: string) {
  const directory = openCourse(directoryArgument);
  mkdirSync(directory.toAbsolutePath(SCHEMA_DIRECTORY), { recursive: true });
  for (const [file, content] of createJsonSchemaFiles())
    writeFileAtomically(directory.toAbsolutePath(file), content, { flush: true });
  console.log(`Wrote the schemas to ${formatDisplayPath(directory.toAbsolutePath(SCHEMA_DIRECTORY))}`);
}
