title: Fix the login test
workspace: login
prompt: The login test fails on main. Fix it. The code is in auth/login.py.
note: Your prompt enters the transcript. The model has not seen the code, so it has to read before it can edit.
turns:
  - note: The model reads the login code, which looks up the email exactly as the user typed it.
    calls:
      - read: auth/login.py
  - note: The model makes a plausible edit, and Pi writes it to disk without asking you.
    say: The lookup is case-sensitive. I'll lower-case the email.
    calls:
      - edit: auth/login.py
        edits:
          - oldText: USERS[email]
            newText: USERS[email.lower()]
  - note: The test still fails. The lookup now finds the user, but the password is rejected.
    calls:
      - bash: python -m pytest -q
        exit: 1
        output: |
          F                                                        [100%]
          ===== FAILURES =====
          ___________________ test_login_ignores_case ____________________

              def test_login_ignores_case():
                  accepted = login("Reader@Example.com", "tea")
          >       assert accepted is True
          E       assert False is True

          tests/test_login.py:6: AssertionError
          ===== short test summary info =====
          FAILED tests/test_login.py::test_login_ignores_case - assert ...
          1 failed
  - note: The model reads the file that it skipped. The password hash is salted with the email as it was first stored.
    say: The lookup works, so the digest must differ. I haven't read how it is made.
    calls:
      - read: auth/passwords.py
  - note: The second edit salts the hash with the stored email instead of the typed one.
    calls:
      - edit: auth/login.py
        edits:
          - oldText: digest(email, password)
            newText: digest(user["email"], password)
  - note: The model runs the same command again, and the test passes.
    calls:
      - bash: python -m pytest -q
        output: |
          .                                                        [100%]
          1 passed
  - note: The model answers without a tool call, which ends the run.
    say: Login now ignores the case of the email, both in the lookup and in the password's salt. The test passes.
