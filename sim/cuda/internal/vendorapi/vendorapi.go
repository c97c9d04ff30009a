// Package vendorapi tells a part of CUDA or HIP that we lack from a misspelt name.
package vendorapi

import "regexp"

type family struct {
	name    string
	pattern *regexp.Regexp
}

func familyOf(name, pattern string) family {
	return family{name, regexp.MustCompile(`^(?:` + pattern + `)$`)}
}

const runtime = `(?:cuda|hip)`

var names = []family{
	familyOf("textures, surfaces and arrays", runtime+`\w*(Texture|Surface|Array|ChannelDesc|ChannelFormat|Resource(Desc|Type|View)|AddressMode|FilterMode|ReadMode|BoundaryMode)\w*|`+
		`texture|surface|tex(1D|2D|3D|Cubemap)\w*|surf(1D|2D|3D|Cubemap)\w*`),
	familyOf("3D memory", runtime+`(Malloc3D|Mem(cpy|set)3D\w*|PitchedPtr|Extent|Pos)|make_`+runtime+`\w+`),
	familyOf("graphs", runtime+`(Graph\w*|\w*Capture\w*|\w*NodeParams|UserObject\w*)`),
	familyOf("several devices or processes", runtime+`(Ipc\w+|\w*(Peer|P2P)\w*|ChooseDevice|Device(GetPCIBusId|GetByPCIBusId))`),
	familyOf("graphics", runtime+`(GL|D3D|EGL|Egl|VDPAU)\w+|`+runtime+`\w*External\w+`),
	familyOf("memory pools", runtime+`(\w*MemPool\w*|MallocFromPoolAsync|Mem(Location|Range|Access|Allocation)\w*)`),
	familyOf("launch attributes", runtime+`(Launch(KernelEx\w*|Config\w*|Attribute\w*)|AccessPolicy\w+|AccessProperty\w+|Stream([GS]etAttribute|Attr\w+)|`+
		`GridDependencySynchronize|TriggerProgrammaticLaunchCompletion|CtxResetPersistingL2Cache)|__cluster\w+|__maxnreg__`),
	familyOf("this query", runtime+`(Stream(GetFlags|GetPriority|GetId)|GetDeviceFlags|HostGetFlags|DeviceGetCacheConfig|\w*SharedMem(Config|BankSize\w+)|`+
		`EventRecordWithFlags|EventInterprocess|Memset2DAsync|Occupancy\w+WithFlags|OccupancyAvailable\w+|GetDriverEntryPoint|InitDevice|UUID_t|`+
		`(DevAttr|DeviceAttribute|Limit|Error|FuncAttribute)[A-Z]\w+)`),
	familyOf("the driver API", `cu[A-Z]\w+|CU[a-z]\w+|CU_\w+|CUDA_(SUCCESS|ERROR_\w+)|hipModule\w+`),
	familyOf("a library", `(cu|hip|roc)(blas|dnn|fft|rand|sparse|solver|tensor)\w*|CU(BLAS|DNN|FFT|RAND|SPARSE|SOLVER)_\w+|`+
		`(nccl|npp|nvrtc|nvtx|nvjpeg|nvml)[A-Za-z]\w*|thrust|cub|cutlass|cute|cuda`),
	familyOf("tensor cores", `nvcuda|wmma|rocwmma|__[hi]mma_\w+|__float_to_tf32`),
	familyOf("asynchronous copies", `__pipeline_\w+|__mbarrier_\w+|memcpy_async`),
	familyOf("cooperative groups", `block_tile_memory|(this_)?(multi_grid|cluster)(_group)?|experimental|invoke_one\w*|\w+_(update|store)_async`),
	familyOf("8-bit floats", `__nv_(fp[468]|cvt_)\w*|__hip_fp8\w*`),
	familyOf("this intrinsic", `__v(imax|imin|iadd|ibm)\w+|__(shfl(_up|_down|_xor)?|ballot|all|any|fns|prof_trigger|nv_\w+)|`+
		`(erfcx|cyl_bessel_i[01]|jn|yn|remquo|scalbln|r?norm)f?|__h(max|min)2?_nan|__hcmadd|__h(isnan|(eq|ne|lt|le|gt|ge)u)2|CUDART_\w+`),
	familyOf("AMD builtins", `__builtin_amdgcn_\w+|__(ockl|ocml|hip|amd)_\w+|__AMDGCN_WAVEFRONT_SIZE(__)?|unsafeAtomic\w+|atomicAddNoRet|`+
		`__(reduce_\w+|match_\w+)_sync|hip_bfloat16`),
}

var headers = regexp.MustCompile(`^(cuda_\w+\.h(pp)?|cuda[A-Z]\w*\.h|cu(blas|dnn|fft|file|rand|sparse|solver|tensor|Complex|dla|pti)\w*\.h|` +
	`(nccl|npp|nvrtc|nvToolsExt|nvjpeg|nvml|nvJitLink|nvsci)\w*\.h|(texture|surface)_\w+\.h|channel_descriptor\.h|sm_\d+_\w+\.h|` +
	`(nvtx3|crt|cooperative_groups|hip|hip[a-z]+|roc[a-z]+|ck)/.+)$`)

// Lacks returns the family of a name that the vendor declares and we do not.
func Lacks(name string) (family string, ok bool) { return familyIn(names, name) }

func familyIn(families []family, name string) (string, bool) {
	for _, f := range families {
		if f.pattern.MatchString(name) {
			return f.name, true
		}
	}
	return "", false
}

var packages = []family{
	familyOf("CUB, Thrust or libcu++", `(cub|thrust|cuda|nv)/.+`),
	familyOf("CUTLASS", `(cutlass|cute)/.+`),
	familyOf("PyTorch", `(torch|ATen|c10|THC)/.+`),
	familyOf("TensorFlow", `tensorflow/.+`),
	familyOf("Paddle", `paddle/.+`),
	familyOf("pybind11", `pybind11/.+`),
	familyOf("Python", `Python\.h`),
	familyOf("MPI", `mpi\.h`),
}

// PackageOf returns the well-known package that a header belongs to, if users install that themselves.
func PackageOf(header string) (name string, ok bool) { return familyIn(packages, header) }

// LacksHeader reports whether a header that was not found is the vendor's.
func LacksHeader(path string) bool { return headers.MatchString(path) }
