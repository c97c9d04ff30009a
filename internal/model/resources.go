package model

// Resources is what one AMDGPU kernel function needs of a compute unit.
type Resources struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	// SGPRs includes ReservedSGPRs, those set aside for VCC, XNACK and flat scratch.
	SGPRs         int `json:"sgprs"`
	ReservedSGPRs int `json:"reserved_sgprs"`
	VGPRs         int `json:"vgprs"`
	AGPRs         int `json:"agprs"`
	LDSBytes      int `json:"lds_bytes"`
	ScratchBytes  int `json:"scratch_bytes"`
	SGPRSpills    int `json:"sgpr_spills"`
	VGPRSpills    int `json:"vgpr_spills"`
	// Occupancy is in waves per execution unit.
	Occupancy int `json:"occupancy"`
	// Limit says which resource bounds Occupancy, and how much of it must go to win the next wave.
	Limit string `json:"limit"`
}
