import javascriptDriver from './javascript/driver.mjs' with { type: 'text' };
import javascriptClock from './javascript/virtual-clock.mjs' with { type: 'text' };
import pythonDriver from './python/driver.py' with { type: 'text' };
import pythonClock from './python/virtual_clock.py' with { type: 'text' };

/** The files that the page and the test command both run, by name. */
export const DRIVER_FILES = {
  python: { 'driver.py': pythonDriver, 'virtual_clock.py': pythonClock },
  javascript: { 'driver.mjs': javascriptDriver, 'virtual-clock.mjs': javascriptClock },
};
