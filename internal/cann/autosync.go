package cann

import (
	"encoding/json"
	"slices"
	"strings"
)

// syncSettingsFile is the name of the list of operators' compiler settings, in the scripts folder.
const syncSettingsFile = "ascendc_config.json"

// syncSettings holds the repository's auto_sync settings, by each operator's folded name.
type syncSettings map[string][]syncSetting

type syncSetting struct {
	Name     string   `json:"name"`
	Chips    []string `json:"compute_units"`
	AutoSync any      `json:"auto_sync"` // one boolean, or one for each chip
}

func (r *Reader) readSyncSettings() (syncSettings, error) {
	settings := syncSettings{}
	for _, file := range r.below("scripts", "/"+syncSettingsFile) {
		text, err := r.tree.ReadFile(file)
		if err != nil {
			return nil, err
		}
		var entries []syncSetting
		if err := json.Unmarshal(text, &entries); err != nil {
			return nil, &FileError{File: file, Reason: "not a JSON list of operators' settings: " + err.Error()}
		}
		for _, entry := range entries {
			name := foldName(entry.Name)
			settings[name] = append(settings[name], entry)
		}
	}
	return settings, nil
}

// foldName makes a folder's name, avg_pool3_d, equal to its operator's type, AvgPool3D.
func foldName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (s syncSettings) allows(name, chip string) bool {
	for _, entry := range s[foldName(name)] {
		if len(entry.Chips) > 0 && !slices.Contains(chipsIn(entry.Chips), chip) {
			continue
		}
		if entry.AutoSync == false {
			return false
		}
		byPart, _ := entry.AutoSync.(map[string]any)
		for part, value := range byPart {
			if socName(part) == chip && value == false {
				return false
			}
		}
	}
	return true
}

// autoSync says whether the vendor's compiler inserts synchronisation in the kernel for a chip.
func (op *operator) autoSync(chip string) (bool, error) {
	settings, err := op.settings()
	return settings.allows(op.name, chip) && op.cmakeAllowsAutoSync(chip), err
}

// cmakeAllowsAutoSync is false if the last of the operator's own calls that speaks of it says so.
func (op *operator) cmakeAllowsAutoSync(chip string) bool {
	allowed := true
	for _, c := range op.callsFor(chip, "add_kernel_sources", "add_ops_compile_options") {
		switch options := splitList(strings.Join(c.args, ";")); {
		case slices.Contains(options, "--cce-auto-sync=off"), strings.EqualFold(strings.Join(c.after("AUTO_SYNC"), ""), "false"):
			allowed = false
		case slices.Contains(options, "--cce-auto-sync=on"):
			allowed = true
		}
	}
	return allowed
}
