title: Two rejected edits
workspace: login
prompt: In auth/login.py, look the user up by the lower-cased email. Change nothing else.
note: The model has not read the file, but the prompt seems to say enough.
turns:
  - note: The model guesses the code. That text is not in the file, so the tool changes nothing and says why.
    calls:
      - edit: auth/login.py
        fails: true
        edits:
          - oldText: USERS.get(email)
            newText: USERS.get(email.lower())
  - note: The error sends the model to read the file.
    say: My guess was wrong. I'll read the file.
    calls:
      - read: auth/login.py
  - note: This `oldText` is in the file, but more than once. The tool reports the count instead of choosing.
    calls:
      - edit: auth/login.py
        fails: true
        edits:
          - oldText: email
            newText: email.lower()
  - note: With its surrounding text, `oldText` identifies one position, and the edit is applied.
    say: I need more context to identify the lookup.
    calls:
      - edit: auth/login.py
        edits:
          - oldText: USERS[email]
            newText: USERS[email.lower()]
  - note: Each error told the model what to do next, and neither damaged the file.
    say: The lookup now uses the lower-cased email. I have not run the tests.
