package model

import (
	"iter"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/owners/owners/internal/base/yamldoc"
	"github.com/owners/owners/internal/model/generate"
	"github.com/owners/owners/internal/model/tensor"
)

// generatorKeys are the keys of a case that say how to generate, not what to launch.
var generatorKeys = []string{"generate", "count", "seed", "where"}

const (
	defaultSamples = 30
	maxSamples     = 10000
	maxKeptBytes   = 4 << 30
)

// CaseSpec is one item under `cases`: a single case, or a family that is generated from ranges.
type CaseSpec struct {
	Name    string
	Line    int
	Samples []Sample
}

// Sample is a case with its launch, and the means to make smaller ones like it if it was generated.
type Sample struct {
	*Case
	Launch Launch
	// Number counts the generated samples of a family from 1.
	Number int
	family *family
	draw   generate.Draw
}

// family is a case with expressions in place of values.
type family struct {
	reader   *reader
	target   Target
	template *yaml.Node
	space    *generate.Space
}

func (r *reader) caseSpecs(node *yaml.Node, target Target) []*CaseSpec {
	var specs []*CaseSpec
	for _, item := range r.List(node) {
		spec := r.caseSpec(item, target)
		if i := slices.IndexFunc(specs, func(s *CaseSpec) bool { return s.Name == spec.Name }); i >= 0 && spec.Name != "" {
			r.Errorf(item, "a case named %s is already on line %d", spec.Name, specs[i].Line)
		}
		r.countKept(item, spec)
		specs = append(specs, spec)
	}
	return specs
}

func (r *reader) countKept(node *yaml.Node, spec *CaseSpec) {
	before := r.keptBytes
	for _, sample := range spec.Samples {
		for _, arg := range sample.Launch.Args {
			if arg.Expect != nil && arg.Expect.Judge == ByBase {
				r.keptBytes += arg.bytes()
			}
		}
	}
	if before <= maxKeptBytes && r.keptBytes > maxKeptBytes {
		r.Errorf(node, "the outputs that have no reference add up to more than the limit of %d GiB", maxKeptBytes>>30)
	}
}

func (r *reader) caseSpec(node *yaml.Node, target Target) *CaseSpec {
	spec := &CaseSpec{Line: node.Line}
	found, template := keys{}, &yaml.Node{Kind: yaml.MappingNode, Line: node.Line, Column: node.Column}
	for _, pair := range r.Pairs(node) {
		found[pair.Key.Value] = pair.Value
		if !slices.Contains(generatorKeys, pair.Key.Value) {
			template.Content = append(template.Content, pair.Key, pair.Value)
		}
	}
	if found["name"] == nil {
		r.Errorf(node, "a case needs a `name`")
	} else {
		spec.Name = r.matching(found["name"], caseName, "a name without #, @ or brackets, which reports add")
	}
	if found["generate"] == nil {
		r.forbid(found, "without `generate`", generatorKeys...)
		spec.Samples = []Sample{r.readSample(template, target)}
		return spec
	}
	before := len(r.Findings)
	f := &family{reader: r, target: target, template: template, space: generate.ReadSpace(&r.Reader, found["generate"], found["where"])}
	count, seed := defaultSamples, 0
	found.with("seed", func(n *yaml.Node) { seed = r.integer(n, 0) })
	found.with("count", func(n *yaml.Node) {
		if count = r.integer(n, 1); count > maxSamples {
			r.Errorf(n, "`count` is at most %d", maxSamples)
		}
	})
	if len(r.Findings) == before && !r.budget.Exhausted() {
		spec.Samples = f.samples(count, seed)
	}
	return spec
}

// samples reports the mistakes of the first faulty sample only; the rest would repeat them.
func (f *family) samples(count, seed int) []Sample {
	var samples []Sample
	for i, draw := range f.space.Draws(&f.reader.Reader, f.reader.budget, count, seed) {
		sample, r := f.sample(i+1, draw, f.reader.budget)
		for _, problem := range r.Findings {
			problem.Message += " (with " + draw.String() + ")"
			f.reader.Findings = append(f.reader.Findings, problem)
		}
		if len(r.Findings) > 0 {
			return nil
		}
		samples = append(samples, sample)
	}
	return samples
}

func (f *family) sample(number int, draw generate.Draw, budget *generate.Budget) (sample Sample, r *reader) {
	r = f.reader.fresh()
	if node := draw.Expand(&r.Reader, budget, f.template); len(r.Findings) == 0 {
		sample = r.readSample(node, f.target)
	}
	sample.Number, sample.family, sample.draw = number, f, draw
	return sample, r
}

// Generated reports whether the sample was drawn from ranges.
func (s Sample) Generated() bool { return s.family != nil }

// Variables lists the values that a generated sample was made from.
func (s Sample) Variables() string { return s.draw.String() }

// Smaller yields valid samples of the same family that are simpler than s, the boldest steps first.
func (s Sample) Smaller() iter.Seq[Sample] {
	return func(yield func(Sample) bool) {
		for draw := range s.draw.Smaller() {
			if sample, r := s.family.sample(s.Number, draw, generate.NewBudget()); len(r.Findings) == 0 && !yield(sample) {
				return
			}
		}
	}
}

// YAML writes a generated sample as an item to paste under `cases`.
func (s Sample) YAML(name string) (string, error) {
	node := s.draw.Expand(&yamldoc.Reader{}, generate.NewBudget(), s.family.template)
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Value == "name" {
			pair[1].SetString(name)
		}
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode([]*yaml.Node{node})
	return text.String(), err
}

// Bytes is the size of a sample's tensors. Of two that fail, the smaller is the easier to study.
func (s Sample) Bytes() (total int) {
	for _, arg := range s.Launch.Args {
		total += arg.bytes()
	}
	return total
}

func (arg Arg) bytes() int {
	count, _ := tensor.Elements(arg.DType, arg.Shape) // The shape was checked when it was read.
	return count * arg.DType.Size()
}
