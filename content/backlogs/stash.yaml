scope: Get stash ready for its first release.
prompt: Get stash ready for its first release. Work through the backlog in a grow loop.
redirect: Stop there. I want to review this first.
scenarios:
  - title: No blockers
    items:
      - &readme
        task: Update the README's known failures
        run: grow-readme
      - &extract
        task: Add a test for `extract`
        run: grow-extract
      - task: Make search ignore case
        run: grow-search
  - title: A missing file
    items:
      - *readme
      - task: Import the old bookmarks
        run: grow-bookmarks
        blocker: The file `bookmarks.html` is missing.
        lift: Put `bookmarks.html` in the project.
  - title: Needs approval
    items:
      - *readme
      - *extract
      - task: Delete articles older than a year
        blocker: Deleting saved articles needs your approval.
        lift: Approve the deletion.
