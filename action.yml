name: cohort
description: Gate a round of parallel agents on its variety, or audit a repository's branches for repeats.
branding:
  icon: shuffle
  color: blue

inputs:
  round:
    description: A round's folder to gate, such as rounds/3. With the folder of all rounds, the latest that was measured.
  plan:
    description: In place of round, an allocation or an agenda to measure against.
  reports:
    description: With plan, a folder or a pattern of reports.
  changes:
    description: With plan, a pattern of patches, such as diffs/{agent}.patch.
  log:
    description: With neither round nor plan, a log to audit in place of the branches.
  branches:
    description: A pattern of the branches to read, such as try/{agent}. HEAD is the pull request.
  base:
    description: What branches are compared with. By default, the repository's default branch.
  ideas:
    description: An ideas file. For a round, by default the one beside its agenda.
  fail-on-collapse:
    description: true or false. By default, true for a round or a plan, and false for an audit.
  fail-on-repeat:
    description: true fails where a picked branch is the same work as another open branch, or a landed commit.
    default: 'false'
  allow-inconclusive:
    description: true passes a verdict that cannot be told.
    default: 'false'
  working-directory:
    description: Where to run, and what the paths above start from.
    default: .

outputs:
  verdict:
    description: healthy, collapsed or inconclusive.
    value: ${{ steps.run.outputs.verdict }}
  result:
    description: The path of the result, as JSON.
    value: ${{ steps.run.outputs.result }}
  page:
    description: The path of its page, as HTML.
    value: ${{ steps.run.outputs.page }}
  markdown:
    description: The path of the same in Markdown, to post as an issue or a comment.
    value: ${{ steps.run.outputs.markdown }}

runs:
  using: composite
  steps:
    - id: build
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build.sh"
    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COHORT_BIN: ${{ steps.build.outputs.bin }}
        INPUT_ROUND: ${{ inputs.round }}
        INPUT_PLAN: ${{ inputs.plan }}
        INPUT_REPORTS: ${{ inputs.reports }}
        INPUT_CHANGES: ${{ inputs.changes }}
        INPUT_LOG: ${{ inputs.log }}
        INPUT_BRANCHES: ${{ inputs.branches }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_IDEAS: ${{ inputs.ideas }}
        INPUT_FAIL_ON_COLLAPSE: ${{ inputs.fail-on-collapse }}
        INPUT_FAIL_ON_REPEAT: ${{ inputs.fail-on-repeat }}
        INPUT_ALLOW_INCONCLUSIVE: ${{ inputs.allow-inconclusive }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch || github.ref_name }}
      run: bash "$GITHUB_ACTION_PATH/action/run.sh"
