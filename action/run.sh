#!/usr/bin/env bash
# Measures a round, or else audits, as the action's inputs say. It ends with cohort's own exit code.
set -euo pipefail

cohort() { node "$COHORT_BIN" "$@"; }
refuse() { echo "::error::$1" && exit 2; }
field() { node -p 'JSON.parse(fs.readFileSync(process.argv[1]))[process.argv[2]] ?? ""' -- "$1" "$2"; }

# switch INPUT VALUE: adds the flag of that name where the value is true.
switch() {
  case $2 in
    [Tt]rue | TRUE) flags+=("--$1") ;;
    [Ff]alse | FALSE) ;;
    *) refuse "The input $1 must be true or false." ;;
  esac
}

plan=$INPUT_PLAN reports=$INPUT_REPORTS changes=$INPUT_CHANGES ideas=$INPUT_IDEAS
if [ -n "$INPUT_ROUND" ]; then
  [ -z "$plan$reports$changes" ] || refuse 'Give either round, or plan with its reports and changes.'
  round=${INPUT_ROUND%/} latest=0
  for measured in "$round"/*/measurement.json; do
    [[ $measured =~ /([1-9][0-9]*)/measurement.json$ ]] && ((BASH_REMATCH[1] > latest)) && latest=${BASH_REMATCH[1]}
  done
  ((latest == 0)) || round=$round/$latest
  [ -f "$round/measurement.json" ] || refuse 'The input round names no measured round. Commit the folder that cohort next wrote.'
  plan=$round/allocation.json reports=$round/reports ideas=${ideas:-$round/../../ideas.yaml}
  [ -z "$(field "$round/measurement.json" changes)" ] || changes="$round/patches/{agent}.patch"
fi

flags=(--format=github)
if [ -n "$plan" ]; then
  [ -z "$INPUT_LOG" ] || refuse 'A log is audited, and a round is measured. Give one of the two.'
  command=measure paths=("$plan" ${reports:+"$reports"}) gates=true reads_git=$INPUT_BRANCHES
else
  [ -z "$reports$changes" ] || refuse 'The inputs reports and changes need plan.'
  command=audit paths=(${INPUT_LOG:+"$INPUT_LOG"}) gates=false reads_git=$INPUT_BRANCHES
  [ -n "$INPUT_LOG" ] || reads_git=yes
fi

if [ -n "$reads_git" ]; then
  # Where git fails, its own message and remedy are already on standard error.
  shallow=$(git rev-parse --is-shallow-repository) || refuse 'git cannot read this checkout. Its message above says why.'
  [ "$shallow" = false ] ||
    refuse 'cohort needs every branch with its history. Give actions/checkout the input fetch-depth: 0.'
  flags+=("--base=${INPUT_BASE:-origin/$DEFAULT_BRANCH}")
fi
flags+=(${INPUT_BRANCHES:+"--branches=$INPUT_BRANCHES"} ${changes:+"--changes=$changes"} ${ideas:+"--ideas=$ideas"})
switch fail-on-collapse "${INPUT_FAIL_ON_COLLAPSE:-$gates}"
switch fail-on-repeat "$INPUT_FAIL_ON_REPEAT"
switch allow-inconclusive "$INPUT_ALLOW_INCONCLUSIVE"

out=$(mktemp -d "$RUNNER_TEMP/cohort.XXXXXX")/$command
status=0
cohort "$command" "${flags[@]}" --output="$out.json" -- ${paths[@]+"${paths[@]}"} || status=$?
if [ -f "$out.json" ]; then
  cohort show "$out.json" --format html >"$out.html"
  cohort show "$out.json" --format markdown >"$out.md"
  printf '%s\n' "verdict=$(field "$out.json" verdict)" "result=$out.json" "page=$out.html" "markdown=$out.md" >>"$GITHUB_OUTPUT"
fi
exit "$status"
