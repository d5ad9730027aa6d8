id: turn-by-turn
title: Turn by Turn
tagline: See how a coding agent works, one turn at a time
description: 'For programmers: watch the loop run, steer it, write it, and diagnose your own sessions.'
image: share.png
showcase:
  - title: See the loop
    summary: Step through every model call and tool call.
    run: login-fix
  - title: Steer it
    summary: Redirect a run before it goes wrong.
    run: feeds-steer
    steerInTurn: 4
  - title: Write it
    summary: In Python or TypeScript, tested as you go.
    level: one-tool-call
  - title: Diagnose your own
    summary: Open your agent's log. It stays on your device.
    diagnosis: true
playground: true
playgroundRun: real-model
modules:
  the-loop:
    title: The loop
    summary: See what happens between your prompt and the answer, and then write it yourself.
  control:
    title: Staying in control
    summary: Redirect a running agent, stop it, review its work, and choose the tool calls yourself.
  context-and-errors:
    title: Context and errors
    summary: What the model is sent, and what a loop should do when a tool or the provider fails.
  limits:
    title: Limits
    summary: Keep your loop from running forever, and then run it on a real model.
  longer-work:
    title: Longer work
    summary: When an agent is worth its cost, and how caching, subagents and a loop of runs extend it.
  real-agents:
    title: Real agents
    summary: Untrusted input, the same task in three agents, and the log of your own session.
  build-the-rest:
    title: Build the rest
    summary: Write the tools, streaming, reasoning, sessions and MCP around your loop, and then measure the agent.
routes:
  - id: use
    title: If you use an agent
    summary: Predict what your agent will do, redirect it in time, and find out where its tokens went.
    lessons:
      [the-loop, feeds-fix, steering, stop-and-gate, first-fix, context, caching, subagents, grow-loop, prompt-injection,
       other-agents, your-own-run]
    firstSitting:
      lastLesson: steering
      text: >-
        Try one correction on a task of your own before you go on. The rest of the route covers stopping a run, reviewing
        its work and finding out what it cost.
    ending: >-
      Keep the log reader at hand for the next run that surprises you.
    endingLink: { title: Diagnose a log, path: /replay/ }
  - id: build
    title: If you build an agent
    summary: Write the loop and the rest of the agent yourself, and test each part against the failures of real use.
    lessons:
      [the-loop, feeds-fix, write-the-loop, parallel-calls, steering, context, provider-errors, error-handling, stop-and-gate,
       step-limit, stuck-loops, loop-control, real-model, caching, subagents, prompt-injection, be-the-model, write-tools,
       streaming, thinking, sessions, mcp, evals]
    firstSitting:
      lastLesson: write-the-loop
      text: >-
        When you come back, select Continue on the home page. The next lessons are about parallel tool calls and steering.
    ending: >-
      To run your agent on your own machine, select "Download as a project" in the last level.
    endingLink: { title: Go to the download, path: /lessons/evals/#level-evals }
