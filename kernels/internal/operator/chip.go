package operator

import "strings"

// newestChip is the one with registers. Its sources have names and a folder of their own.
const newestChip = "ascend950"

// formerName is what the newest chip was called before its release.
const formerName = "ascend910_95"

// chipOf turns the name of a part, such as Ascend910B1 or ascend950pr_9599, into its chip's. It
// gives nothing for any other word.
func chipOf(part string) string {
	part = strings.ToLower(part)
	if strings.HasPrefix(part, formerName) {
		return newestChip
	}
	for _, chip := range []string{newestChip, "ascend910b", "ascend910_93", "ascend310p", "ascend310b"} {
		if strings.HasPrefix(part, chip) {
			return chip
		}
	}
	if model, ok := strings.CutPrefix(part, "ascend"); ok && model != "" && '0' <= model[0] && model[0] <= '9' {
		return part
	}
	return ""
}

// chipsIn lists the chips that arguments name, also within CMake's lists.
func chipsIn(args []string) []string {
	var chips []string
	for word := range strings.SplitSeq(strings.Join(args, ";"), ";") {
		if chip := chipOf(word); chip != "" {
			chips = append(chips, chip)
		}
	}
	return chips
}

// archFolder is the subfolder for what belongs to one generation of chips.
func archFolder(chip string) string {
	if chip == newestChip {
		return "arch35"
	}
	return "arch22"
}
