package proc

import (
	"io"
	"strings"
	"sync"
)

const (
	tailBytes = 4096
	tailLines = 25
)

// capture keeps the end of a child's two streams and counts them against the output limit.
type capture struct {
	limit    int64
	overflow func()

	mu      sync.Mutex
	written int64
	last    []byte
}

// tee returns a stream that is captured and, unless to is nil, passed on.
func (c *capture) tee(to io.Writer) io.Writer { return stream{c, to} }

type stream struct {
	*capture
	to io.Writer
}

func (s stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.written += int64(len(p))
	if s.limit > 0 && s.written > s.limit {
		s.overflow()
		return len(p), nil
	}
	s.last = append(s.last, p[max(0, len(p)-tailBytes):]...)
	s.last = s.last[max(0, len(s.last)-tailBytes):]
	if s.to == nil {
		return len(p), nil
	}
	return s.to.Write(p)
}

func (c *capture) tail() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	lines := strings.Split(strings.TrimRight(strings.ToValidUTF8(string(c.last), "\uFFFD"), "\r\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
