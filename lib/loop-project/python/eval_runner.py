import math


def run_eval(tasks, seeds, executor, prices):
    """Runs one trial for each task and seed. `prices` are for a million tokens."""
    pass_count = turn_count = cost = 0
    for task in tasks:
        for seed in seeds:
            files = dict(task.files)
            result = executor.run_agent(task.prompt, files, seed)
            if executor.run_tests(files | task.hidden_tests, list(task.hidden_tests)):
                pass_count += 1
            turn_count += len(result["usage"])
            for usage in result["usage"]:
                cost += (usage["input"] * prices["input"] + usage["output"] * prices["output"]) / 1e6
    trial_count = len(tasks) * len(seeds)
    return {
        "trial_count": trial_count,
        "pass_rate": pass_count / trial_count,
        "mean_turns": turn_count / trial_count,
        "mean_cost": cost / trial_count,
    }


def is_significant(a, b):
    """Returns whether the pass rates of two reports differ by more than two standard errors."""
    count_a, count_b = a["trial_count"], b["trial_count"]
    pooled_rate = (a["pass_rate"] * count_a + b["pass_rate"] * count_b) / (count_a + count_b)
    variance = pooled_rate * (1 - pooled_rate) * (1 / count_a + 1 / count_b)
    return abs(a["pass_rate"] - b["pass_rate"]) > 2 * math.sqrt(variance)
