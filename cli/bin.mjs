#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// The compile cache also stores the result of stripping types.
enableCompileCache();
if (import.meta.url.includes('/node_modules/')) await import('./type-stripping-hook.mjs');
await import('./main.ts');
