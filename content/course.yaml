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
        These lessons are enough to change how you use an agent. It is a loop that ends when the model stops asking for
        tools, whether or not the work is right, and a message from you can redirect it between turns.

        Try it on your next task: watch whether the failures change, and send one correction as soon as they don't. The
        rest of the route is about stopping a run, reviewing its work and finding out what it cost.
    ending: >-
      One question runs through this route: what was in the transcript when the model chose its next step? It explains a
      forgotten instruction, a large bill and an obeyed injection alike.

      The next time a run surprises you, open its log before you rewrite your prompt. Find the first turn that you would
      have taken differently, and give the agent what it lacked there.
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
        A loop that passes this lesson's levels is a working agent: it calls the model, runs the tools that the model asks
        for, and repeats until a response asks for none.

        It also assumes that nothing goes wrong. The rest of the route breaks that assumption, with a tool that throws, a
        provider that refuses and a model that never stops, and each fix goes into the same function.
    ending: >-
      Every level stays open. If one is unfinished, its failing scenario is a failure that an agent will meet in real use,
      so it is worth going back for.
