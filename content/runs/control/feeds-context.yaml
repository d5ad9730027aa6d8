extends: feeds-fix
title: The context of the feeds fix
note: The first model call receives only the fixed part and your prompt.
turns:
  - note: The model asks for two files. Their text will be in the context from the next model call onward.
  - note: This model call receives both files. The edit that it returns is added to the transcript too.
  - note: The edit's result is one line, but its old and new text are sent again as the tool call's arguments.
  - note: The output of the failed test is now in the context. The model asks for `feeds.py` a second time.
  - note: The context now contains two versions of `feeds.py`, because a new read does not replace an earlier one.
  - note: The bug is fixed on disk, but this model call still receives the old test failure.
  - note: The model receives the whole transcript once more, including both copies of `feeds.py`, to write a short answer.
