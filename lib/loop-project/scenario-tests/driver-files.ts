import javascriptDriver from './javascript/driver.mjs' with { type: 'text' };
import javascriptCalls from './javascript/remote-calls.mjs' with { type: 'text' };
import javascriptFiles from './javascript/temporary-files.mjs' with { type: 'text' };
import javascriptClock from './javascript/virtual-clock.mjs' with { type: 'text' };
import pythonDriver from './python/driver.py' with { type: 'text' };
import pythonCalls from './python/remote_calls.py' with { type: 'text' };
import pythonFiles from './python/temporary_files.py' with { type: 'text' };
import pythonClock from './python/virtual_clock.py' with { type: 'text' };

/** The files that the page and the test command both run, by name. */
export const DRIVER_FILES = {
  python: {
    'driver.py': pythonDriver,
    'remote_calls.py': pythonCalls,
    'temporary_files.py': pythonFiles,
    'virtual_clock.py': pythonClock,
  },
  javascript: {
    'driver.mjs': javascriptDriver,
    'remote-calls.mjs': javascriptCalls,
    'temporary-files.mjs': javascriptFiles,
    'virtual-clock.mjs': javascriptClock,
  },
};
