package host

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/owners/owners/sim/cuda/internal/stream"
)

// errGone is the error once the program has ended, which is its own affair.
var errGone = errors.New("the program has ended")

// call is one request, as runtime/channel.cpp sends it.
type call struct {
	Request request
	Args    [11]uint64
	// Stream is the handle of the stream that the call names. Async is 0 for a call that names none.
	Stream, Async uint64
	// Stack has the addresses in the executable that led to the call, innermost first.
	Stack [12]uint64
}

// reply is a CUDA error code and the call's results.
type reply struct {
	code   code
	values [7]uint64
}

// command is one of the constants below, and its arguments.
type command [9]uint64

// The commands that the runtime obeys while it waits for a reply.
const (
	commandReply = iota
	commandRead
	commandWrite
	commandPrint
	commandProtect
)

const (
	stdout = 1
	stderr = 2
)

// channel reaches the program. After a failure every method does nothing, and err says why.
type channel struct {
	from io.Reader
	to   io.Writer
	err  error
}

func (c *channel) note(err error) {
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("%w: %w", errGone, err)
	}
}

func (c *channel) receive() (next call) {
	if c.err == nil {
		c.note(binary.Read(c.from, binary.NativeEndian, &next))
	}
	return next
}

func (c *channel) send(words command, payload []byte) {
	if c.err == nil {
		c.note(binary.Write(c.to, binary.NativeEndian, words[:]))
	}
	if c.err == nil && len(payload) > 0 {
		_, err := c.to.Write(payload)
		c.note(err)
	}
}

func (c *channel) reply(r reply) {
	words := command{commandReply, uint64(r.code)}
	copy(words[2:], r.values[:])
	c.send(words, nil)
}

func (c *channel) protect(page, count uint64, protection stream.Protection) {
	c.send(command{commandProtect, page * stream.PageSize, count * stream.PageSize, uint64(protection)}, nil)
}

// read fills data from the program's memory.
func (c *channel) read(address uint64, data []byte) []byte {
	if c.send(command{commandRead, address, uint64(len(data))}, nil); c.err == nil {
		_, err := io.ReadFull(c.from, data)
		c.note(err)
	}
	return data
}

// text reads a symbol's name or a message.
func (c *channel) text(address, length uint64) string {
	const longest = 1 << 20 // Templates make names long.
	return string(c.read(address, make([]byte, min(length, longest))))
}

func (c *channel) write(address uint64, data []byte) {
	c.send(command{commandWrite, address, uint64(len(data))}, data)
}

func (c *channel) print(descriptor uint64, text []byte) {
	if len(text) > 0 {
		c.send(command{commandPrint, descriptor, uint64(len(text))}, text)
	}
}
