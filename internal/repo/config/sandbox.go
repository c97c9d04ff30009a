package config

import (
	"path"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/yamldoc"
)

// SandboxMode says what happens to the code of kernels.
type SandboxMode string

// The empty mode is SandboxAuto.
const (
	// SandboxAuto confines it as far as the system can.
	SandboxAuto SandboxMode = "auto"
	// SandboxRequired refuses to run it where the system cannot confine it fully.
	SandboxRequired SandboxMode = "required"
	SandboxOff      SandboxMode = "off"
)

// Sandbox widens or tightens the confinement of compilers, kernels, scripts and commands.
type Sandbox struct {
	Mode SandboxMode
	// Read holds paths that all of them may read.
	Read   []string
	Grants []Grant
}

// Grant gives more to the `command` kernels in a folder or glob.
type Grant struct {
	Kernel               string
	Read, Write, Devices []string
	Network              bool
}

func (r *reader) sandbox(node *yaml.Node) (s Sandbox) {
	r.Map(node, yamldoc.Fields{
		"mode":   func(n *yaml.Node) { s.Mode = oneOf(r, n, "mode", SandboxAuto, SandboxRequired, SandboxOff) },
		"read":   func(n *yaml.Node) { s.Read = yamldoc.Each(&r.Reader, n, r.machinePath) },
		"grants": func(n *yaml.Node) { s.Grants = yamldoc.Each(&r.Reader, n, r.grant) },
	})
	return s
}

func (r *reader) grant(node *yaml.Node) (g Grant) {
	before := len(r.Findings)
	r.Map(node, yamldoc.Fields{
		"kernel":  func(n *yaml.Node) { g.Kernel = r.glob(n) },
		"read":    func(n *yaml.Node) { g.Read = yamldoc.Each(&r.Reader, n, r.machinePath) },
		"write":   func(n *yaml.Node) { g.Write = yamldoc.Each(&r.Reader, n, r.machinePath) },
		"devices": func(n *yaml.Node) { g.Devices = yamldoc.Each(&r.Reader, n, r.device) },
		"network": func(n *yaml.Node) { g.Network = r.Bool(n) },
	})
	if g.Kernel == "" && len(r.Findings) == before {
		r.Errorf(node, "a grant needs a kernel: a folder or a glob, or `.` for all")
	}
	return g
}

// machinePath refuses a path in the repository, where a change could put a link to anything.
func (r *reader) machinePath(node *yaml.Node) string {
	name := strings.TrimSpace(r.String(node))
	if _, err := path.Match(name, ""); err != nil {
		r.Errorf(node, "%q is not a valid glob", name)
	} else if !path.IsAbs(name) && !strings.HasPrefix(name, "~/") && !strings.HasPrefix(name, "$") {
		r.Errorf(node, "expected a path that starts with /, ~/ or $NAME")
	}
	return name
}

func (r *reader) device(node *yaml.Node) string {
	name := path.Clean(r.String(node))
	if _, err := path.Match(name, ""); err != nil || !strings.HasPrefix(name, "/dev/") {
		r.Errorf(node, "expected a path or glob under /dev/")
	}
	return name
}
