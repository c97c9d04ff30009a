//go:build !linux

package execute

import "os"

func lend(_ *os.File, data []byte) []byte { return data }

// ReplyBuffer returns memory that is about to be filled.
func ReplyBuffer(size int) []byte { return make([]byte, size) }
