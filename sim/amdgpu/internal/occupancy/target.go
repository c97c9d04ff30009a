package occupancy

import "slices"

// simdsPerUnit holds for a compute unit up to gfx9, and for a workgroup processor from gfx10.
const simdsPerUnit = 4

// registerFile is what one SIMD shares out among its waves.
type registerFile struct {
	size, granule int
	// fewestWaves always fit. It is above 1 where a wave cannot address enough to get fewer.
	fewestWaves int
}

// Target describes a processor running waves of one size.
type Target struct {
	waveSize, mostWaves int
	// sgprs has size 0 where every wave has its own.
	sgprs, vgprs registerFile
	// sharedAGPRs lie after the VGPRs, from the next multiple of four, and not in a file of their own.
	sharedAGPRs bool
	// ldsBytes and barriers are shared by the workgroups on one unit.
	ldsBytes, barriers int
}

var (
	gfx6SGPRs = registerFile{size: 512, granule: 8, fewestWaves: 5}
	gfx8SGPRs = registerFile{size: 800, granule: 1, fewestWaves: 7}
)

func gcn(sgprs registerFile, ldsBytes int) Target {
	return Target{waveSize: 64, mostWaves: 10, sgprs: sgprs, vgprs: registerFile{256, 4, 1}, ldsBytes: ldsBytes, barriers: 16}
}

func cdna2() Target {
	t := gcn(gfx8SGPRs, 64<<10)
	t.mostWaves, t.vgprs, t.sharedAGPRs = 8, registerFile{512, 8, 1}, true
	return t
}

func rdna(mostWaves, vgprs, granule int) Target {
	return Target{waveSize: 32, mostWaves: mostWaves, vgprs: registerFile{vgprs, granule, 1}, ldsBytes: 128 << 10, barriers: 32}
}

var families = []struct {
	target     Target
	processors []string
}{
	{gcn(gfx6SGPRs, 32<<10), []string{"gfx600", "gfx601", "gfx602"}},
	{gcn(gfx6SGPRs, 64<<10), []string{"gfx700", "gfx701", "gfx702", "gfx703", "gfx704", "gfx705"}},
	{gcn(gfx8SGPRs, 64<<10), []string{
		"gfx801", "gfx802", "gfx803", "gfx805", "gfx810", "gfx900", "gfx902", "gfx904", "gfx906", "gfx908", "gfx909", "gfx90c",
	}},
	{cdna2(), []string{"gfx90a", "gfx940", "gfx941", "gfx942"}},
	{rdna(20, 1024, 8), []string{"gfx1010", "gfx1011", "gfx1012", "gfx1013"}},
	{rdna(16, 1024, 16), []string{
		"gfx1030", "gfx1031", "gfx1032", "gfx1033", "gfx1034", "gfx1035", "gfx1036", "gfx1102", "gfx1103", "gfx1150", "gfx1152",
	}},
	{rdna(16, 1536, 24), []string{"gfx1100", "gfx1101", "gfx1151", "gfx1200", "gfx1201"}},
}

// Lookup returns a processor's parameters for waves of 32 or 64 lanes.
func Lookup(processor string, waveSize int) (Target, bool) {
	for _, family := range families {
		if !slices.Contains(family.processors, processor) {
			continue
		}
		t := family.target
		if t.waveSize == 32 && waveSize == 64 {
			// Twice the lanes take twice the storage for each register.
			t.waveSize, t.vgprs.size, t.vgprs.granule = 64, t.vgprs.size/2, t.vgprs.granule/2
		}
		return t, t.waveSize == waveSize
	}
	return Target{}, false
}
