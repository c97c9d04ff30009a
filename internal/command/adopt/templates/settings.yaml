# Settings for owners. Every key is optional, and a merge request is judged by those of its base.
# yaml-language-server: $schema=https://raw.githubusercontent.com/owners/owners/main/schemas/owners.schema.json
[[- if .File]]
ownership:
  file: [[.File]]
  dialect: [[.Dialect]]
[[- end]]

# rules:
#   unowned: error            # error, warning, note or off

# teams:
#   [[printf "%q" .Team]]:
#     members: [login]        # may approve for the team
#     handles: ["@org/team"]  # stand for it in `owners export`

# waivers:
#   - {rule: stale-entry, path: planned/operator, reason: lands next week}
