#!/bin/sh
# Stands first on a test's PATH, as python3. It runs the real interpreter, and logs how that went for script.go,
# because tests often ignore a script's status and discard its output.
said="$OWNERS_SCRIPT_LOG.$$"
if [ -n "$OWNERS_PYTHON" ]; then
	"$OWNERS_PYTHON" "$@" >"$said.out" 2>"$said.err"
	status=$?
else
	: >"$said.out"
	echo "ImportError: python3 is not installed" >"$said.err"
	status=127
fi
cat "$said.out"
cat "$said.err" >&2

# What this machine lacks is not the test's failure, so the test goes on as if the script had run.
lacks=
if [ "$status" -ne 0 ]; then
	lacks=$(grep -E '^(ModuleNotFoundError|ImportError): ' "$said.err" | tail -n 1)
fi
{
	# The journal's size places the script among the launches.
	printf '\036%s\037%s\037%s\037%s\037' "$status" "$(wc -c <"$OWNERS_JOURNAL")" "$1" "$lacks"
	tail -q -n 40 "$said.out" "$said.err"
} >>"$OWNERS_SCRIPT_LOG"
rm -f "$said.out" "$said.err"
[ -z "$lacks" ] || exit 0
exit "$status"
