package teams

import (
	"github.com/owners/owners/owners"
)

// Inventory is what the repository knows and a result does not.
type Inventory struct {
	// Ownership is nil where there is no repository, or its ownership file cannot be read.
	Ownership *owners.File
	Files     []string
}

// filesByTeam includes the teams that own nothing.
func (inventory Inventory) filesByTeam() map[string]int {
	if inventory.Ownership == nil {
		return nil
	}
	files := map[string]int{}
	for _, team := range inventory.Ownership.Teams() {
		files[team] = 0
	}
	for _, name := range inventory.Files {
		for _, team := range orNobody(inventory.Ownership.TeamsOf(name)) {
			files[team]++
		}
	}
	return files
}
