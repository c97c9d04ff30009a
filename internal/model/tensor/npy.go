package tensor

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// numpyCodes are NumPy's names for our types, less the byte order. It has no bfloat16.
var numpyCodes = map[string]DType{
	"b1": Bool, "i1": Int8, "u1": Uint8, "i2": Int16, "u2": Uint16, "i4": Int32, "u4": Uint32,
	"i8": Int64, "u8": Uint64, "f2": Float16, "f4": Float32, "f8": Float64,
}

// DecodeNPY reads a .npy file, in either byte order and either axis order.
func DecodeNPY(data []byte) (Tensor, error) {
	header, body, err := splitNPY(data)
	if err != nil {
		return Tensor{}, err
	}
	dtype, ok := numpyCodes[strings.TrimLeft(header.Descr, "<>|=")]
	if !ok {
		return Tensor{}, fmt.Errorf("its elements are of NumPy type %q, which is not a plain number", header.Descr)
	}
	count, err := Elements(dtype, header.Shape)
	if err != nil {
		return Tensor{}, err
	}
	if len(body) != count*dtype.Size() {
		return Tensor{}, fmt.Errorf("it holds %d bytes of data, but shape %v needs %d", len(body), header.Shape, count*dtype.Size())
	}
	t := Tensor{DType: dtype, Shape: header.Shape, Data: slices.Clone(body)}
	if strings.HasPrefix(header.Descr, ">") {
		for element := range slices.Chunk(t.Data, dtype.Size()) {
			slices.Reverse(element)
		}
	}
	if header.Fortran {
		t = fromColumnMajor(t)
	}
	return t, nil
}

type npyHeader struct {
	Descr   string `yaml:"descr"`
	Fortran bool   `yaml:"fortran_order"`
	Shape   []int  `yaml:"shape"`
}

const npyMagic = "\x93NUMPY"

// splitNPY is ours because the Go libraries can neither read float16 nor write a shape that is known
// only at run time.
func splitNPY(data []byte) (header npyHeader, body []byte, err error) {
	notNPY := errors.New("it is not a .npy file")
	rest, ok := bytes.CutPrefix(data, []byte(npyMagic))
	if !ok || len(rest) < 6 {
		return header, nil, notNPY
	}
	start, length := 4, int(binary.LittleEndian.Uint16(rest[2:]))
	if version := rest[0]; version > 1 {
		start, length = 6, int(binary.LittleEndian.Uint32(rest[2:]))
	}
	if length > len(rest)-start {
		return header, nil, notNPY
	}
	// The header is a Python literal, which is YAML once its tuples are lists.
	literal := strings.NewReplacer("(", "[", ")", "]").Replace(string(rest[start:][:length]))
	if yaml.Unmarshal([]byte(literal), &header) != nil {
		return header, nil, notNPY
	}
	return header, rest[start+length:], nil
}

func fromColumnMajor(t Tensor) Tensor {
	size := t.DType.Size()
	data := make([]byte, 0, len(t.Data))
	for i := range t.Len() {
		source := 0
		for axis, position := range slices.Backward(coordinates(i, t.Shape)) {
			source = source*t.Shape[axis] + position
		}
		data = append(data, t.Data[source*size:][:size]...)
	}
	t.Data = data
	return t
}

// EncodeNPY writes a .npy file, with the types that NumPy lacks as float32, and a complex tensor as its parts.
func EncodeNPY(t Tensor) []byte {
	if t = t.Parts(); t.DType == BFloat16 || !slices.Contains(DTypes(), t.DType) {
		t = Tensor{DType: Float32, Shape: t.Shape, Data: make([]byte, Float32.Bytes(t.Len()))}.Fill(t.At)
	}
	var code, shape string
	for name, dtype := range numpyCodes {
		if dtype == t.DType {
			code = name
		}
	}
	for _, extent := range t.Shape {
		shape += fmt.Sprintf("%d,", extent)
	}
	const magic, alignment = npyMagic + "\x01\x00", 64
	header := fmt.Sprintf("{'descr': '<%s', 'fortran_order': False, 'shape': (%s), }", code, shape)
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	return slices.Concat(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), []byte(header), t.Data)
}
