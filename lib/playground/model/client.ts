import type { Connection } from './connection.ts';
import type { ModelClient } from './types.ts';

/** Use one client for a whole run, because it holds the run's thinking. The SDK loads at the first request. */
export declare function createModelClient(connection: Connection): ModelClient;
