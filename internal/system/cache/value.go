package cache

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"os"
	"path/filepath"
	"time"
)

func (c *Cache) valuePath(key Key) string { return filepath.Join(c.root, valuesDir, string(key)) }

// seal covers the key too, so that an entry under another's name counts as damaged.
func seal(key Key, encoded []byte) []byte {
	hash := sha256.New()
	hash.Write([]byte(key))
	hash.Write(encoded)
	return hash.Sum(nil)
}

func unseal(key Key, data []byte, value any) (cost time.Duration, ok bool) {
	if len(data) < sha256.Size || !bytes.Equal(data[:sha256.Size], seal(key, data[sha256.Size:])) {
		return 0, false
	}
	decoder := gob.NewDecoder(bytes.NewReader(data[sha256.Size:]))
	ok = decoder.Decode(&cost) == nil && decoder.Decode(value) == nil
	return cost, ok
}

// Get decodes the value stored for key into value, and reports whether there was a sound one. cost
// is the time that it took to make.
func (c *Cache) Get(ctx context.Context, key Key, value any) (cost time.Duration, ok bool) {
	key = c.scoped(key)
	data, _ := os.ReadFile(c.valuePath(key)) // what cannot be read has no seal
	if cost, ok = unseal(key, data, value); ok {
		markUsed(c.valuePath(key))
		return cost, true
	}
	if c.remote == nil {
		return 0, false
	}
	if data = c.remote.get(ctx, key); data == nil {
		return 0, false
	}
	cost, ok = unseal(key, data, value)
	if c.remote.received(cost, ok); ok {
		_ = c.write(key, data) // Without it, the next run asks the server again.
	}
	return cost, ok
}

// Put stores a value that took cost to make.
func (c *Cache) Put(key Key, value any, cost time.Duration) error {
	key = c.scoped(key)
	var encoded bytes.Buffer
	encoder := gob.NewEncoder(&encoded)
	if err := errors.Join(encoder.Encode(cost), encoder.Encode(value)); err != nil {
		return err
	}
	if err := c.write(key, append(seal(key, encoded.Bytes()), encoded.Bytes()...)); err != nil {
		return err
	}
	if c.remote != nil {
		c.remote.made(key, c.valuePath(key), cost)
	}
	return nil
}

// write does not wait for the disk, since the checksum catches a torn write.
func (c *Cache) write(key Key, data []byte) error {
	file, err := os.CreateTemp(filepath.Join(c.root, pendingDir), "")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	c.grown.Store(true)
	return os.Rename(file.Name(), c.valuePath(key))
}
