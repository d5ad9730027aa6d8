id: turn-by-turn
title: Turn by Turn
tagline: See how a coding agent works, one turn at a time
description: >-
  Step through runs of the open-source agent Pi, steer them, break them, and then play the model yourself. For
  programmers who have used an agent and want to be in control of it.
playground: true
playgroundRun: real-model
modules:
  the-loop:
    title: The loop
    summary: What happens between your prompt and the answer.
  control:
    title: Staying in control
    summary: How to redirect a running agent, stop it, and see what the model is sent.
  limits:
    title: Limits
    summary: Guards for a loop that you write yourself. Pi has none of them.
  longer-work:
    title: Longer work
    summary: How an extension chains many runs toward one goal, and decides when to stop.
  practice:
    title: Practice
    summary: Choose the tool calls yourself, and then read the log of a real session.
  write-the-loop:
    title: Write the loop
    summary: Build an agent loop of your own, prove it against failures, and run it on a real model.
  agents-in-production:
    title: Agents in production
    summary: Caching, provider errors, untrusted input and subagents, and how other agents handle them.
  build-the-rest:
    title: Build the rest
    summary: Write the tools, streaming, reasoning, sessions and MCP around your loop, and then measure the agent.
routes:
  - title: If you use an agent
    summary: Predict what your agent will do, redirect it in time, and find out where its tokens went.
    lessons:
      [the-loop, first-fix, steering, stop-and-gate, context, your-own-run, prompt-injection, subagents, other-agents]
  - title: If you build an agent
    summary: Write the loop and the rest of the agent yourself, and test each part against the failures of real use.
    lessons:
      [the-loop, parallel-calls, step-limit, stuck-loops, write-the-loop, error-handling, loop-control, real-model, caching, provider-errors,
       write-tools, streaming, thinking, sessions, mcp, subagents, evals]
