name: Game Night check
description: Plays scripted matches against your client, and says where it departs from the protocol.

inputs:
  game:
    description: A game's id, such as uno, or the file of your own game.
    required: true
  command:
    description: The shell command that starts your client.
    required: true
  options:
    description: Flags of gamenight check, split at spaces, such as --faults --junit check.xml.
    default: ""
  working-directory:
    description: Where the check and the client run.
    default: "."

runs:
  using: composite
  steps:
    # The pins are for this version. The client keeps whichever Python the job has.
    - uses: actions/setup-python@v6
      id: python
      with:
        python-version: "3.11"
        update-environment: false
    - name: Install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" "$GITHUB_ACTION_PATH/scripts/install_check.py" "$RUNNER_TEMP/gamenight"
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        CHECK_GAME: ${{ inputs.game }}
        CHECK_COMMAND: ${{ inputs.command }}
        CHECK_OPTIONS: ${{ inputs.options }}
      run: |
        "$RUNNER_TEMP/gamenight/bin/python" -P -m gamenight check "$CHECK_GAME" $CHECK_OPTIONS -- bash -c "$CHECK_COMMAND"
