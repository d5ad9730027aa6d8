import { z } from 'zod';
import { CONTROLS } from '#lib/widget-data.ts';
import { VIEW_NAMES } from '#machines/player/machine.ts';
import { getGoalId } from '#machines/types/run-script.ts';
import { slugify } from '../../fs/names.ts';
import { createEnumSchema, createObjectSchema } from '../../yaml/schema-helpers.ts';
import { defineWidget } from '../definition.ts';
import { createListSchema, idSchema, modeSchema, runNameSchema } from '../prop-schemas.ts';
import { reportError } from '../run-lookup.ts';
import { omitUnusedFiles } from '../unused-files.ts';

export const stepperWidget = defineWidget({
  name: 'Stepper',
  propsSchema: createObjectSchema({
    run: runNameSchema,
    id: idSchema,
    view: createEnumSchema(VIEW_NAMES).default('transcript'),
    views: createListSchema(createEnumSchema(VIEW_NAMES)).optional(),
    mode: modeSchema,
    interactive: z.boolean().optional(),
    hide: createListSchema(createEnumSchema(CONTROLS)).default([]),
    protocols: z.boolean().optional(),
  }),
  minutes: 1.5,
  getDefaultId: (props) => slugify(props.run),
  loadData(props, context) {
    const highlightedRun = context.resources.resolveRun(props.run, context.location);
    if (!highlightedRun) return undefined;
    const { origin, agent, files } = highlightedRun.run;
    const rejectProp = (prop: string, requirement: string) =>
      reportError(
        context,
        `${prop} requires ${requirement}, and "${props.run}" is not one.`,
        `Remove ${prop}.`,
      );
    if (props.interactive && (origin === 'captured' || agent))
      return rejectProp('"interactive"', 'an authored run of Pi');
    if (props.protocols && !agent) return rejectProp('"protocols"', 'a run with an "agent"');
    if (props.view === 'files' && !files) return rejectProp('view="files"', 'a run with a workspace');
    const hasFilesTab = !props.views || [props.view, ...props.views].includes('files');
    return {
      ...(hasFilesTab ? highlightedRun : omitUnusedFiles(highlightedRun)),
      view: props.view,
      views: props.views && [props.view, ...props.views],
      mode: props.mode,
      hiddenControls: props.hide,
      isInteractive: props.interactive,
      hasProtocolSwitch: props.protocols,
    };
  },
  listTasks: ({ run, isInteractive }, id) =>
    (isInteractive ? run.goals : []).map((goal) => ({
      kind: 'goal',
      id: `${id}/${getGoalId(goal)}`,
      anchor: id,
      label: goal.text,
    })),
});
