package finding

import "cmp"

// Mismatch describes how an output tensor differs from its reference.
type Mismatch struct {
	Output    string  `json:"output"`
	DType     string  `json:"dtype"`
	Shape     []int   `json:"shape"`
	Differing int     `json:"differing"`
	Total     int     `json:"total"`
	First     Element `json:"first"`
	Worst     Element `json:"worst"`
	Map       Heatmap `json:"map"`
	// Largest is the same fault in the largest case that has it, where that is another case. A pattern
	// that a shrunk case has lost shows there.
	Largest *Mismatch `json:"largest,omitempty"`
}

// Fullest returns the mismatch of the largest case.
func (m *Mismatch) Fullest() *Mismatch { return cmp.Or(m.Largest, m) }

// WithLarger returns a copy with other as its Largest, if that is the larger. other may be nil.
func (m *Mismatch) WithLarger(other *Mismatch) *Mismatch {
	if other == nil || other.Fullest().Total <= m.Fullest().Total {
		return m
	}
	copied := *m
	copied.Largest = other.Fullest()
	return &copied
}

// Element is one differing value. Values are text because JSON has no NaN and rounds 64-bit integers.
type Element struct {
	Index []int  `json:"index"`
	Got   string `json:"got"`
	Want  string `json:"want"`
}

// Heatmap shows where the differences lie. The tensor is laid out as rows of RowLength elements, and
// that matrix is reduced to Rows by Columns cells.
type Heatmap struct {
	RowLength int `json:"row_length"`
	Rows      int `json:"rows"`
	Columns   int `json:"columns"`
	// Cells holds, row by row, the share of each cell that differs: 0 for none, up to 255 for all.
	Cells []byte `json:"cells"`
}
