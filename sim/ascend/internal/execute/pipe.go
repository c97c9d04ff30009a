package execute

import "os"

// Feed returns a pipe from which a program reads the parts, one after another. They must not change
// until it has. Closing the pipe ends the writing.
func Feed(parts [][]byte) (*os.File, error) {
	in, out, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() {
		defer out.Close()
		for _, part := range parts {
			// A program that stops reading has failed, and its own result says how.
			if _, err := out.Write(lend(out, part)); err != nil {
				return
			}
		}
	}()
	return in, nil
}
