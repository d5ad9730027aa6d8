export const evalsFailures = {
  'evals.unexpectedTrial':
    'The agent was run with the prompt {prompt} and the seed {seed}, which is not a remaining trial. Run each task’s prompt once with each of the given seeds.',
  'evals.missingTrial': 'The task {task} was not run with the seed {seed}. Run every task with every seed.',
  'evals.staleFiles':
    'A trial of {task} did not start with the original {path}. The agent changes its files in place, so give each trial a fresh copy.',
  'evals.extraFile':
    'The agent was given {path}, which is not among the files of {task}. An agent can read or edit any test that it is given, so add the hidden tests after it has finished.',
  'evals.noPaths': 'The tests were run without a list of paths. Pass the paths of the task’s hidden tests.',
  'evals.unknownSource':
    'The tests were run on files that lack the source as the agent left it. Pass the trial’s files together with the hidden tests.',
  'evals.missingTest':
    'The test file {path} is not among the files under test. Add the hidden tests to the trial’s files first.',
  'evals.unknownTest':
    '{path} is not one of this task’s test files. Pass the paths of the task’s hidden tests.',
  'evals.invalidReport':
    'The report must have a number for each of {keys}, but your runner returned {value}.',
  'evals.noHiddenTests':
    'Your {key} is {actual}, but the true rate is {expected}, and no hidden test was run. A model can claim a fix that it did not make, edit the visible test, or fix only what that test checks.',
  'evals.trialCount': 'Your {key} is {actual}, but there were {expected} trials, one for each task and seed.',
  'evals.passRate':
    'Your {key} is {actual}, but the true rate is {expected}. It is the fraction of all trials whose final files pass the hidden tests.',
  'evals.meanTurns':
    'Your {key} is {actual}, but the mean is {expected}. Count one turn for each usage entry, and include the trials that failed.',
  'evals.meanCost':
    'Your {key} is {actual}, but the mean is {expected}. Add the input and output cost of every turn, including those of failed trials. The prices are for a million tokens.',
  'evals.noise':
    'Your function says that {a} and {b} passed trials differ significantly, but chance often produces that result. The difference must exceed two standard errors, which depend on both trial counts.',
  'evals.missedDifference':
    'Your function says that {a} and {b} passed trials do not differ significantly, but they are more than two standard errors apart. Use the absolute difference and both trial counts.',
};
