import type { RunScript } from '../types/run-script.ts';

/** The settings in which the runs of a `VariantLab` differ. */
export type Variant = Pick<RunScript, 'noResultText' | 'extraInstruction'>;

/** Returns the distinct values of `setting` in `runs`, in order of first occurrence. */
export const listSettingValues = (runs: RunScript[], setting: keyof Variant) => [
  ...new Set(runs.map((run) => run[setting])),
];

export const filterRunsByVariant = (runs: RunScript[], { noResultText, extraInstruction }: Variant) =>
  runs.filter((run) => run.noResultText === noResultText && run.extraInstruction === extraInstruction);
