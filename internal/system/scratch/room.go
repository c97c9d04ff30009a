package scratch

import (
	"errors"
	"fmt"
	"os"
)

// leastRoom is more than one build writes. A compiler that runs out of room removes its output, so
// the disk is not quite full afterwards.
const leastRoom = 32 << 20

// CheckRoom returns an error if the disk that holds dir may have made a child fail.
func CheckRoom(dir string) error {
	if free, known := freeBytes(dir); known && free < leastRoom {
		return fmt.Errorf("the disk that holds %s is full or nearly so (%d KiB are free)", dir, free>>10)
	}
	// Only a write finds a quota, or a disk with no room for one more file.
	file, err := os.CreateTemp(dir, "room")
	if err == nil {
		_, err = file.Write(make([]byte, 4096))
		err = errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
	if err != nil {
		return fmt.Errorf("the disk that holds %s cannot be written: %w", dir, err)
	}
	return nil
}
