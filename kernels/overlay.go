package kernels

// overlay is one revision's tree with some files taken from another.
type overlay struct {
	Tree
	other Tree
	// fromOther maps a name to the file of the other revision that stands there.
	fromOther map[string]string
	files     []string
}

func (o overlay) locate(name string) (Tree, string) {
	if old, ok := o.fromOther[name]; ok {
		return o.other, old
	}
	return o.Tree, name
}

func (o overlay) Files() []string { return o.files }

func (o overlay) ReadFile(name string) ([]byte, error) {
	tree, name := o.locate(name)
	return tree.ReadFile(name)
}

func (o overlay) ContentID(name string) (string, error) {
	tree, name := o.locate(name)
	return tree.ContentID(name)
}

func (o overlay) Executable(name string) bool {
	tree, name := o.locate(name)
	return tree.Executable(name)
}

// RealPath takes a link of the other revision for the file that it led to there.
func (o overlay) RealPath(name string) (string, error) {
	if _, ok := o.fromOther[name]; ok {
		return name, nil
	}
	return o.Tree.RealPath(name)
}
