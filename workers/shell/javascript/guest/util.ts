import { format, inspect } from 'node-inspect-extracted';
import util from 'util/';

/** Node's current formatter replaces the package's, which cannot show a Map or a Set. `assert` uses it too. */
export const utilModule = Object.assign(util, { format, inspect });
