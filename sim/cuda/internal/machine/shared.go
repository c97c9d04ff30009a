package machine

import (
	"github.com/owners/owners/sim/cuda/internal/check"
	"github.com/owners/owners/sim/cuda/internal/memory"
	"github.com/owners/owners/sim/cuda/internal/ptx"
)

type sharedVariable struct {
	memory.Region
	history check.History
	used    bool
	// copiers is nil until the first asynchronous copy to the variable.
	copiers []copier
}

// sharedAt returns the variable that a shared address belongs to, or nil.
func (b *block) sharedAt(address uint64) *sharedVariable {
	index := memory.SharedIndex(address)
	if index >= len(b.shared) {
		return nil
	}
	v := b.shared[index]
	if v == nil {
		declared := b.grid.Program.Shared[index]
		if index == 0 {
			declared.Size = b.grid.SharedBytes
		} else if declared.Size > b.grid.staticSharedLimit() {
			return nil
		}
		v = &sharedVariable{Region: memory.Region{
			Name: declared.Name, Space: ptx.Shared, Base: memory.SharedAddress(index), Size: declared.Size,
			Data: make([]byte, declared.Size), Defined: memory.NoneDefined(declared.Size),
		}}
		v.history = check.NewHistory(v.Base, v.Size, b.grid.budget)
		b.shared[index] = v
		b.grid.budget.Charge(v.Size)
	}
	if !v.used {
		v.used = true
		memory.Fill(v.Data, memory.Poison)
		clear(v.Defined)
		clear(v.copiers)
		v.history.Forget()
	}
	return v
}
