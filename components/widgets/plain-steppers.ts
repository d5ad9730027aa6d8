// One module, so that a page with both widgets downloads their shared code once.
export { default as Stepper } from '../stepper/stepper.tsx';
export { default as WhatNext } from './questions/what-next.tsx';
