package tensor

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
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
	dtype, ok := numpyCodes[strings.TrimLeft(header.Descr.Type, "<>|=")]
	if !ok {
		return Tensor{}, fmt.Errorf("its elements are of NumPy type %q, which is not a plain number", header.Descr.Type)
	}
	count, err := Elements(dtype, header.Descr.Shape)
	if err != nil {
		return Tensor{}, err
	}
	if len(body) != count*dtype.Size() {
		return Tensor{}, fmt.Errorf("it holds %d bytes of data, but shape %v needs %d", len(body), header.Descr.Shape, count*dtype.Size())
	}
	t := Tensor{DType: dtype, Shape: header.Descr.Shape, Data: slices.Clone(body)}
	if strings.HasPrefix(header.Descr.Type, ">") {
		for element := range slices.Chunk(t.Data, dtype.Size()) {
			slices.Reverse(element)
		}
	}
	if header.Descr.Fortran {
		t = fromColumnMajor(t)
	}
	return t, nil
}

// splitNPY leaves the data to us, because the library cannot read float16.
func splitNPY(data []byte) (header npy.Header, body []byte, err error) {
	notNPY := errors.New("it is not a .npy file")
	defer func() {
		// The library slices a malformed header out of range.
		if recover() != nil {
			err = notNPY
		}
	}()
	stream := bytes.NewReader(data)
	reader, err := npy.NewReader(stream)
	if err != nil {
		return header, nil, notNPY
	}
	return reader.Header, data[len(data)-stream.Len():], nil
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

// EncodeNPY writes a .npy file, with bfloat16 as float32. The library cannot write a shape that is
// known only at run time.
func EncodeNPY(t Tensor) []byte {
	if t.DType == BFloat16 {
		t = t.Widened()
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
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	header := fmt.Sprintf("{'descr': '<%s', 'fortran_order': False, 'shape': (%s), }", code, shape)
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	return slices.Concat(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), []byte(header), t.Data)
}
